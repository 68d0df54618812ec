//! The ground that couriers ride on: roads, pavements, ramps and their markings. All of it is flat
//! paint, so nothing here looks like something to steer round.

use std::array;

use bevy::prelude::*;
use dd_level::Style;
use dd_physics::Direction;

use super::{
    Site,
    plan::{Plan, SIDES, Use},
};
use crate::{
    dice::Dice,
    paint::Paint,
    relief::PAINT_DEPTH,
    relief::{LEVEL, height_in, knot, lift},
};

const RAMP: Paint = Paint::hex(0xB4_B0_AC);
const KERB: Paint = Paint::hex(0xB5_AD_B0);
const ROAD_PAINT: Paint = Paint::hex(0xC9_C2_B4);

/// The widest road, in cells, that gets a line down its middle.
const WIDEST_ROAD: i32 = 6;

/// A cell's colour before any light falls on it.
pub fn colour(plan: &Plan, cell: IVec2) -> Paint {
    let paved = is_pavement(plan, cell);
    let local = |cell: IVec2| {
        let (road, pavement) = match plan.style(cell) {
            Style::Harbour => (0x4E_62_76, 0x84_90_98),
            Style::OldTown => (0x52_54_6C, 0x8C_84_82),
            Style::Depot => (0x54_58_62, 0x84_84_84),
        };
        Paint::hex(if paved { pavement } else { road })
    };
    // Districts often meet in the middle of a street, so their colours run into each other.
    let [a, b, c, d] = [(2, 1), (-1, 2), (-2, -1), (1, -2)]
        .map(|(x, y)| local((cell + IVec2::new(x, y)).clamp(IVec2::ZERO, plan.terrain.size() - 1)));
    let paint = a.mix(b, 0.5).mix(c.mix(d, 0.5), 0.5);
    let checker = if (cell.x + cell.y) % 2 == 0 { 0.95 } else { 1.05 };
    let by_height = 0.92 + 1.25 * (1.0 - 0.8_f32.powi(plan.street(cell).unwrap_or(0)));
    paint.shade(checker * by_height * Dice::at(cell, 4).between(0.97, 1.03))
}

fn is_pavement(plan: &Plan, cell: IVec2) -> bool {
    Direction::ALL.iter().map(|way| cell + way.offset()).any(|next| {
        plan.is_water(next) || plan.lot(next).is_some_and(|lot| lot.used_as != Use::Fence)
    })
}

pub fn is_road(plan: &Plan, cell: IVec2) -> bool {
    plan.street(cell).is_some() && !is_pavement(plan, cell)
}

impl Site<'_> {
    pub fn street(&mut self, cell: IVec2) {
        let terrain = &self.plan.terrain;
        let knots: [[Vec3; 3]; 3] = array::from_fn(|row| {
            array::from_fn(|column| {
                let towards = IVec2::new(column as i32, row as i32) - 1;
                lift(cell.as_vec2() + towards.as_vec2() / 2.0, knot(terrain, cell, towards))
            })
        });
        let paint = colour(self.plan, cell);
        let lit = |point, normal, paint: Paint| (point, paint.under(self.light.on(point, normal)));
        let level = knots.as_flattened().iter().all(|knot| (knot.y - knots[1][1].y).abs() < 1e-3);
        if level && self.fine {
            let knots = knots.map(|row| row.map(|point| lit(point, Vec3::Y, paint)));
            // Small triangles are what a software renderer is slowest at.
            if is_evenly_lit(&knots) {
                self.solid.patch([0, 2].map(|y| [0, 2].map(|x| knots[y][x])));
            } else {
                self.solid.patch(knots);
            }
            self.markings(cell, paint);
        } else if level {
            self.solid.patch([0, 2].map(|y| [0, 2].map(|x| lit(knots[y][x], Vec3::Y, paint))));
        } else {
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let rows = [y, y + 1].map(|y| [knots[y][x], knots[y][x + 1]]);
                let normal = (rows[1][1] - rows[0][0]).cross(rows[1][0] - rows[0][1]).normalize();
                let middle = rows.as_flattened().iter().map(|point| point.y).sum::<f32>() / 4.0;
                // A ramp pales from its foot to its top, which shows which way is up.
                let corner = |point: Vec3| {
                    let climbed = point.y / LEVEL - (middle / LEVEL).floor();
                    let ramp =
                        paint.shade(0.55).mix(paint.mix(RAMP, 0.55), climbed.clamp(0.0, 1.0));
                    lit(
                        point,
                        normal.lerp(Vec3::Y, 0.6),
                        if normal.y < 0.999 { ramp } else { paint },
                    )
                };
                self.solid.patch(rows.map(|row| row.map(corner)));
            }
        }
        if self.fine {
            self.kerbs(cell, paint);
        }
    }

    fn kerbs(&mut self, cell: IVec2, paint: Paint) {
        let plan = self.plan;
        for side in SIDES.into_iter().filter(|_| is_pavement(plan, cell)) {
            if plan.street(cell + side) == plan.street(cell) && !is_pavement(plan, cell + side) {
                let (middle, along) = (side.as_vec2() * 0.45, side.perp().as_vec2() / 2.0);
                for half in [-along, along] {
                    self.mark(cell, middle, middle + half, 0.1, paint.mix(KERB, 0.5));
                }
            }
        }
    }

    fn markings(&mut self, cell: IVec2, paint: Paint) {
        let plan = self.plan;
        let (style, mut dice) = (plan.style(cell), Dice::at(cell, 5));
        if is_pavement(plan, cell) || plan.terrain.rails_at(cell).next().is_some() {
            return;
        }
        let worn = paint.mix(ROAD_PAINT, 0.38);
        for way in [IVec2::X, IVec2::Y] {
            let Some((right, left)) = lane(plan, cell, way) else { continue };
            let (along, across) = (way.as_vec2(), way.perp().as_vec2());
            let lane_at = |step: i32| lane(plan, cell + way * step, way);
            let is_mouth = |end: i32| {
                is_road(plan, cell + way * end)
                    && (1..3).all(|ahead| lane_at(end * ahead).is_none())
                    && (1..6).all(|back| lane_at(-end * back) == Some((right, left)))
            };
            if is_mouth(1) || is_mouth(-1) {
                for stripe in [across * -0.25, across * 0.25] {
                    self.mark(cell, stripe - along * 0.45, stripe + along * 0.45, 0.26, worn);
                }
                return;
            }
            let in_the_middle = (0..=1).contains(&(left - right));
            if style != Style::OldTown && in_the_middle && cell.dot(way) % 2 == 0 {
                let middle = across * (left - right) as f32 / 2.0;
                self.mark(cell, middle - along * 0.45, middle + along * 0.45, 0.12, worn);
                return;
            }
        }
        if cell % 3 == IVec2::ONE && dice.chance(0.1) {
            let centre = self.on_street(cell, Vec2::ZERO);
            let light = self.light.on(centre, Vec3::Y);
            let (rim, lid) = (paint.shade(0.62).under(light), paint.shade(0.85).under(light));
            self.solid.ring(centre, 10, (0.2, rim), (0.28, rim));
            self.solid.disc(centre, 10, 0.2, lid);
        } else if style == Style::OldTown && dice.chance(0.22) {
            let first = dice.scatter(0.14);
            for offset in [Vec2::new(-0.16, 0.0), Vec2::new(0.16, 0.0), Vec2::new(0.0, 0.21)] {
                let (middle, half) = (first + offset, Vec2::X * 0.13);
                self.mark(
                    cell,
                    middle - half,
                    middle + half,
                    0.16,
                    paint.shade(dice.between(1.15, 1.4)),
                );
            }
        } else if dice.chance(0.05) {
            let (middle, half) = (dice.scatter(0.15), Vec2::X * dice.between(0.15, 0.3));
            self.mark(cell, middle - half, middle + half, 0.35, paint.shade(0.8));
        }
    }

    /// A stroke of paint that follows the surface, between two offsets from a cell's middle.
    fn mark(&mut self, cell: IVec2, from: Vec2, to: Vec2, width: f32, paint: Paint) {
        let left = (to - from).perp().normalize_or_zero() * width / 2.0;
        let corners = [from - left, to - left, to + left, from + left].map(|offset| {
            let point = self.on_street(cell, offset);
            (point, paint.under(self.light.on(point, Vec3::Y)))
        });
        self.solid.blend(corners);
    }

    /// The point just above the street at an offset from a cell's middle.
    pub fn on_street(&self, cell: IVec2, offset: Vec2) -> Vec3 {
        let at = cell.as_vec2() + offset;
        lift(at, height_in(&self.plan.terrain, cell, at) + PAINT_DEPTH)
    }
}

/// Whether a cell's four corners give the colours between them closely enough.
fn is_evenly_lit(knots: &[[(Vec3, Paint); 3]; 3]) -> bool {
    let paint = |(x, y): (usize, usize)| knots[y][x].1;
    // The four sides, and the diagonal along which the cell is cut into triangles.
    let lines =
        [[(0, 0), (2, 0)], [(0, 2), (2, 2)], [(0, 0), (0, 2)], [(2, 0), (2, 2)], [(0, 0), (2, 2)]];
    lines.into_iter().all(|[a, b]| {
        let middle = ((a.0 + b.0) / 2, (a.1 + b.1) / 2);
        paint(a).mix(paint(b), 0.5).passes_for(paint(middle))
    })
}

/// The cells of road to the right and left of `cell`, if it is in a road that runs along `way`.
fn lane(plan: &Plan, cell: IVec2, way: IVec2) -> Option<(i32, i32)> {
    let room = |side: IVec2| (0..WIDEST_ROAD).find(|step| !is_road(plan, cell + side * (step + 1)));
    let (right, left) = (room(-way.perp())?, room(way.perp())?);
    (is_road(plan, cell) && (1..WIDEST_ROAD).contains(&(right + left))).then_some((right, left))
}
