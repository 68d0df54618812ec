//! The ground that couriers ride on: roads, pavements, ramps and their markings. All of it is flat
//! paint, so nothing here looks like something to steer round.

use std::array;

use super::{
    builder::{ChunkBuilder, Detail},
    footprint::LandUse,
    paving::{self, is_pavement, is_road},
    plan::{SIDES, TownPlan},
};
use crate::prelude::*;

const RAMP: Paint = Paint::hex(0xD8_D0_C4);
const TREADS: Bond = Bond::new(4.0, 0.2, 0.55, 0.1);
const ROAD_PAINT: Paint = Paint::hex(0xE0_DC_D0);

/// The widest road, in cells, that gets a line down its middle.
const WIDEST_ROAD: i32 = 6;

impl ChunkBuilder<'_> {
    pub fn street(&mut self, cell: IVec2) {
        let terrain = &self.plan.terrain;
        let knots: [[Vec3; 3]; 3] = array::from_fn(|row| {
            array::from_fn(|column| {
                let towards = IVec2::new(column as i32, row as i32) - 1;
                lift(cell.as_vec2() + towards.as_vec2() / 2.0, knot(terrain, cell, towards))
            })
        });
        let paint = paving::of(self.plan, cell);
        if knots.as_flattened().iter().any(|knot| (knot.y - knots[1][1].y).abs() > 1e-3) {
            return self.ramp(knots, paint);
        }
        let lit = knots.map(|row| row.map(|point| (point, self.light.on(point))));
        let painted = |(point, light)| (point, paint.under(light));
        let tolerance = if self.detail == Detail::Lavish { 0.09 } else { 0.2 };
        if !self.fine || is_evenly_lit(&lit, tolerance) {
            self.ground.patch([0, 2].map(|y| [0, 2].map(|x| painted(lit[y][x]))));
        } else {
            self.ground.patch(lit.map(|row| row.map(painted)));
        }
        if let Some(lot) = self.plan.roof(cell).filter(|_| self.fine) {
            self.skylight(cell, lot);
        } else if self.fine {
            let paint = paint.laid(Bond::PLAIN);
            self.markings(cell, paint);
            self.kerbs(cell);
            if self.detail == Detail::Lavish {
                self.leaves(cell);
            }
        }
    }

    /// A cell that slopes has treads across the slope, and pales from its foot to its top.
    fn ramp(&mut self, knots: [[Vec3; 3]; 3], paint: Paint) {
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let corners = [knots[y][x], knots[y][x + 1], knots[y + 1][x + 1], knots[y + 1][x]];
            let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize();
            let foot = (corners.iter().map(|point| point.y).sum::<f32>() / 4.0 / LEVEL).floor();
            let treads = if normal.x.abs() > normal.z.abs() { TREADS.turned() } else { TREADS };
            let corner = |point: Vec3| {
                let climbed = (point.y / LEVEL - foot).clamp(0.0, 1.0);
                let ramp = paint.shade(0.6).mix(paint.mix(RAMP, 0.5), climbed).laid(treads);
                (point, if normal.y < 0.999 { ramp } else { paint }.under(self.light.on(point)))
            };
            self.ground.blend(corners.map(corner));
        }
    }

    /// A kerb along each side of a road cell that meets the pavement. Where two sides do, the pavement cuts
    /// the corner, so that a kerb that runs at a slant is straight.
    fn kerbs(&mut self, cell: IVec2) {
        let plan = self.plan;
        if !is_road(plan, cell) {
            return;
        }
        let paved = Vec::from_iter(SIDES.into_iter().filter(|side| {
            plan.street(cell + *side) == plan.street(cell) && is_pavement(plan, cell + *side)
        }));
        let pavement = paving::pavement(plan, cell);
        let ends = match paved[..] {
            [a, b] if a != -b => {
                let corner = (a + b).as_vec2() / 2.0;
                let corners = [-corner.perp(), corner, corner.perp()].map(|offset| {
                    let point = self.on_street(cell, offset) - Vec3::Y * PAINT_DEPTH / 2.0;
                    (point, pavement.under(self.light.on(point)))
                });
                self.ground.blend(corners);
                vec![(corner.perp(), -corner.perp())]
            }
            _ => paved
                .iter()
                .map(|side| side.as_vec2() / 2.0)
                .map(|middle| (middle + middle.perp(), middle - middle.perp()))
                .collect(),
        };
        let pavement = pavement.laid(Bond::PLAIN);
        for (from, to) in ends {
            let gutter = (from - to).perp().normalize() * 0.1;
            if self.detail == Detail::Lavish {
                self.mark(cell, from + gutter, to + gutter, 0.07, pavement.shade(0.22));
            }
            self.mark(cell, from, to, 0.13, pavement.shade(1.35));
        }
    }

    /// Fallen leaves, near a lawn, a garden or a hedge.
    fn leaves(&mut self, cell: IVec2) {
        let is_green = |cell| {
            self.plan.is_lawn(cell)
                || self.plan.footprint(cell).is_some_and(|footprint| {
                    footprint.style == Style::OldTown
                        && matches!(footprint.used_as, LandUse::Yard | LandUse::Fence)
                })
        };
        let mut dice = CellDice::at(cell, 15);
        let around = SIDES.into_iter().flat_map(|side| [side, side, side * 2]);
        let near = around.filter(|side| is_green(cell + *side)).count();
        for _ in 0..near.min(3) {
            if dice.chance(0.3) {
                continue;
            }
            let (middle, half) =
                (dice.scatter(0.4), Vec2::from_angle(dice.between(0.0, 3.2)) * 0.1);
            let leaf = Paint::hex(dice.pick([0xD0_90_38, 0xB8_60_34, 0xC8_B0_48, 0x84_9C_48]));
            let corners = [half, half.perp() * 0.55, -half, half.perp() * -0.55]
                .map(|it| self.on_street(cell, middle + it) + Vec3::Y * 0.008);
            self.ground.face(corners, leaf.under(self.light.on(corners[0])));
        }
    }

    fn markings(&mut self, cell: IVec2, paint: Paint) {
        let plan = self.plan;
        let (style, mut dice) = (plan.style(cell), CellDice::at(cell, 5));
        if !is_road(plan, cell) || plan.terrain.rails_at(cell).next().is_some() {
            return;
        }
        let worn =
            paint.mix(if style == Style::Depot { Paint::hex(0xD8_C0_78) } else { ROAD_PAINT }, 0.6);
        for way in [IVec2::X, IVec2::Y] {
            let Some((right, left)) = lane(plan, cell, way) else { continue };
            let (along, across) = (way.as_vec2(), way.perp().as_vec2());
            let lane_at = |step: i32| lane(plan, cell + way * step, way);
            let is_mouth = |end: i32| {
                is_road(plan, cell + way * end)
                    && (1..3).all(|ahead| lane_at(end * ahead).is_none())
                    && (1..6).all(|back| lane_at(-end * back) == Some((right, left)))
            };
            if (is_mouth(1) || is_mouth(-1))
                && CellDice::at(cell + way.perp() * left, 16).chance(0.45)
            {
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
            let light = self.light.on(centre);
            let (rim, lid) = (paint.shade(0.62).under(light), paint.shade(0.85).under(light));
            self.ground.ring(centre, 10, (0.2, rim), (0.28, rim));
            self.ground.disc(centre, 10, 0.2, lid);
        }
    }

    /// A stroke of paint that follows the surface, between two offsets from a cell's middle.
    fn mark(&mut self, cell: IVec2, from: Vec2, to: Vec2, width: f32, paint: Paint) {
        let left = (to - from).perp().normalize_or_zero() * width / 2.0;
        let corners = [from - left, to - left, to + left, from + left].map(|offset| {
            let point = self.on_street(cell, offset);
            (point, paint.under(self.light.on(point)))
        });
        // The ground's shader would let puddles lie on it, but costs more.
        if self.detail == Detail::Lavish { &mut self.ground } else { &mut self.solid }
            .blend(corners);
    }
}

/// Whether a cell's four corners give the light between them closely enough.
fn is_evenly_lit(knots: &[[(Vec3, Vec4); 3]; 3], tolerance: f32) -> bool {
    let light = |(x, y): (usize, usize)| knots[y][x].1;
    // The four sides, and the diagonal along which the cell is cut into triangles.
    let lines =
        [[(0, 0), (2, 0)], [(0, 2), (2, 2)], [(0, 0), (0, 2)], [(2, 0), (2, 2)], [(0, 0), (2, 2)]];
    lines.into_iter().all(|[a, b]| {
        light(a)
            .midpoint(light(b))
            .abs_diff_eq(light(((a.0 + b.0) / 2, (a.1 + b.1) / 2)), tolerance)
    })
}

/// The cells of road to the right and left of `cell`, if it is in a road that runs along `way`.
fn lane(plan: &TownPlan, cell: IVec2, way: IVec2) -> Option<(i32, i32)> {
    let room = |side: IVec2| (0..WIDEST_ROAD).find(|step| !is_road(plan, cell + side * (step + 1)));
    let (right, left) = (room(-way.perp())?, room(way.perp())?);
    (is_road(plan, cell) && (1..WIDEST_ROAD).contains(&(right + left))).then_some((right, left))
}
