//! Where the ground ends: drops, the quay round the map, and the walls, parapets and lamps along them.

use super::{
    builder::{ChunkBuilder, Detail},
    buildings::{Frontage, wall_paint},
    paints::{COPING, LANTERN, LANTERN_HALO, stone},
    parapets::{has_parapet, lamp_side},
    plan::SIDES,
    roofs::STOREY_LEVELS,
};
use crate::prelude::*;

const PARAPET_HEIGHT: f32 = 0.2;
const PARAPET_THICKNESS: f32 = 0.24;

/// The width of the pale stones that mark the top of every drop.
const EDGING: f32 = 0.42;

/// The height of a course of masonry.
const COURSE: f32 = 0.5;

/// A stretch of a cell's side, from left to right as seen from outside.
#[derive(Clone, Copy)]
pub struct Edge {
    pub left: Vec3,
    pub right: Vec3,
}

impl Edge {
    fn out(self) -> Vec3 {
        (self.right - self.left).cross(Vec3::Y).normalize()
    }

    /// The yaw that turns +z outwards.
    fn yaw(self) -> f32 {
        self.out().zx().to_angle()
    }
}

impl ChunkBuilder<'_> {
    pub fn edges(&mut self, cell: IVec2) {
        let (plan, terrain) = (self.plan, &self.plan.terrain);
        for side in SIDES {
            let next = cell + side;
            let drops = plan.street(cell).zip(plan.street(next)).is_some_and(|(a, b)| a - b >= 2);
            let is_outer = drops || plan.is_water(next);
            let cut_beside = plan.section(next).filter(|it| Some(*it) != plan.section(cell));
            if !is_outer && cut_beside.is_none() {
                continue;
            }
            let alongs = [-side.perp(), IVec2::ZERO, side.perp()];
            let [left, middle, right] = alongs.map(|along| {
                let at = cell.as_vec2() + (side + along).as_vec2() / 2.0;
                lift(at, knot(terrain, cell, side + along))
            });
            let feet = alongs.map(|it| if drops { knot(terrain, next, it - side) } else { WATER });
            let foot = feet.into_iter().fold(f32::MAX, f32::min);
            let whole = [Edge { left, right }];
            let halves = [Edge { left, right: middle }, Edge { left: middle, right }];
            let is_straight = (left.y + right.y - 2.0 * middle.y).abs() < 1e-3;
            for &edge in if is_straight { &whole[..] } else { &halves } {
                if let Some(section) = cut_beside {
                    // A house stands back from its plinth, and the gap shows down to its floor.
                    let floor = plan.footprint(next).map(|it| it.floor as f32 * LEVEL);
                    let bottom = floor.into_iter().fold(section.stump, f32::min);
                    self.party_wall(cell, edge, bottom, is_outer.then_some(foot));
                }
                if is_outer {
                    self.outer_wall(cell, side, edge, foot);
                    self.brink(cell, side, edge);
                }
            }
            if self.fine && has_parapet(plan, cell, side) {
                self.on_parapet(cell, side, Edge { left, right });
            }
        }
    }

    /// What shows of a cell's side, down to `bottom`, when the building beside it is cut away. Its own
    /// wall ends at `foot`, if it has one.
    fn party_wall(&mut self, cell: IVec2, edge: Edge, bottom: f32, foot: Option<f32>) {
        let [left, right] = [edge.left, edge.right].map(|it| it.with_y(foot.unwrap_or(it.y)));
        if left.y.max(right.y) > bottom {
            let (paint, low) = (self.wall_paint(cell), bottom.min(left.y).min(right.y));
            let corners = [left.with_y(low), right.with_y(low), right, left];
            self.solid.gradient(corners, paint.shade(0.5), paint.shade(0.8));
        }
    }

    fn wall_paint(&self, cell: IVec2) -> Paint {
        match self.plan.roof(cell) {
            Some(lot) => wall_paint(self.plan.style(lot.cells.min), lot.cells.min),
            None => stone(self.plan.style(cell)),
        }
    }

    /// The wall under a drop: a building's under a roof, and masonry elsewhere.
    fn outer_wall(&mut self, cell: IVec2, side: IVec2, edge: Edge, foot: f32) {
        let Some(lot) = self.plan.roof(cell) else {
            return self.masonry(edge.left, edge.right, foot, stone(self.plan.style(cell)));
        };
        let is_level = edge.left.y == edge.right.y && edge.left.distance(edge.right) > 0.9;
        if !is_level || !self.frontage(lot.cells, cell, side, edge, foot) {
            self.masonry(edge.left, edge.right, foot, self.wall_paint(cell));
        }
    }

    /// The storeys under one side of a cell of a building that covers `cells`. Returns whether there
    /// is room for any.
    pub fn frontage(
        &mut self,
        cells: IRect,
        cell: IVec2,
        side: IVec2,
        edge: Edge,
        foot: f32,
    ) -> bool {
        let (plan, style) = (self.plan, self.plan.style(cells.min));
        // In the water it stands on a quay.
        let floor = foot.max(0.0);
        let frontage = Frontage {
            style,
            wall: wall_paint(style, cells.min),
            height: edge.left.y - floor,
            is_on_street: plan.street(cell + side).is_some_and(|it| it as f32 * LEVEL == floor),
            ends: [-side.perp(), side.perp()].map(|along| !cells.contains(cell + along)),
            is_lavish: self.detail == Detail::Lavish,
        };
        if frontage.height < STOREY_LEVELS as f32 * LEVEL {
            return false;
        }
        if foot < floor {
            self.masonry(edge.left.with_y(floor), edge.right.with_y(floor), foot, stone(style));
        }
        self.solid.at(edge.left.midpoint(edge.right).with_y(floor), edge.yaw(), |model| {
            frontage.wall(model);
            if self.fine {
                frontage.trimmings(model, &mut CellDice::at(cell * 2 + side, 34));
            }
        });
        true
    }

    /// Marks the top of a drop, and puts a parapet on it if it has one.
    fn brink(&mut self, cell: IVec2, side: IVec2, edge: Edge) {
        let Edge { left, right } = edge;
        let is_quay = self.plan.is_water(cell + side) && self.plan.roof(cell).is_none();
        let has_parapet = has_parapet(self.plan, cell, side);
        if !(is_quay && has_parapet) {
            let width = if is_quay { 0.16 } else { EDGING };
            let [outer, inner] = [0.0, width].map(|inset| {
                [left, right].map(|end| {
                    let at = flatten(end - edge.out() * inset) - cell.as_vec2();
                    self.on_street(cell, at) + Vec3::Y * PAINT_DEPTH / 3.0
                })
            });
            let paint = COPING.laid(Bond::new(0.5, 0.5, 0.2, 0.12));
            self.solid.face([outer[0], outer[1], inner[1], inner[0]], paint);
        }
        if has_parapet {
            let (out, paint) = (edge.out() * PARAPET_THICKNESS / 2.0, self.wall_paint(cell));
            let (up, sink) = (Vec3::Y * PARAPET_HEIGHT, Vec3::Y * 0.05);
            let corners = [left + out, right + out, right - out, left - out];
            for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)].map(|(a, b)| (corners[a], corners[b])) {
                self.solid.gradient([a - sink, b - sink, b + up, a + up], paint.shade(0.7), paint);
            }
            self.solid.face(corners.map(|corner| corner + up), COPING.shade(1.1));
        }
    }

    /// Piers at a parapet's ends and along a quay, and chimneys on a roof's.
    fn on_parapet(&mut self, cell: IVec2, side: IVec2, edge: Edge) {
        let (plan, paint) = (self.plan, self.wall_paint(cell));
        let is_roof = plan.roof(cell).is_some();
        let at_corner = |along| !has_parapet(plan, cell + along, side);
        // Posts along a drop would make it look like a fence.
        let is_quay = plan.is_water(cell + side) && !is_roof;
        let ends = [at_corner(-side.perp()), at_corner(side.perp())];
        if ends[0] || is_quay && cell.dot(side.perp()) % 2 == 0 {
            self.pier(edge.left, paint);
        }
        if ends[1] {
            self.pier(edge.right, paint);
        }
        let is_free = ends == [false; 2] && lamp_side(plan, cell) != Some(side);
        let has_turn = cell.element_sum() % 3 == 0 && CellDice::at(cell, 35).chance(0.75);
        if is_roof && is_free && has_turn {
            self.chimney(cell, edge.left.midpoint(edge.right), edge.yaw());
        }
    }

    pub fn street_lamp(&mut self, cell: IVec2) {
        let Some(side) = lamp_side(self.plan, cell) else { return };
        let foot = self.on_street(cell, side.as_vec2() / 2.0);
        if self.plan.roof(cell).is_some() {
            self.roof_lantern(foot + Vec3::Y * PARAPET_HEIGHT);
        } else {
            self.lamp(foot, lift(-side.as_vec2(), 0.0));
        }
    }

    /// A face of stone from a top edge down to `foot`, in courses that darken towards it.
    pub fn masonry(&mut self, left: Vec3, right: Vec3, foot: f32, stone: Paint) {
        let mut dice = CellDice::at((left.xz() * 2.0).as_ivec2(), 6);
        let height = left.y.min(right.y) - foot;
        let courses = if self.fine { (height / COURSE).round().clamp(1.0, 12.0) } else { 1.0 };
        for course in 0..courses as u32 {
            let stone = stone.shade(dice.between(0.84, 1.08));
            let corner = |top: Vec3, course: u32| {
                let y = foot.lerp(top.y, course as f32 / courses);
                (top.with_y(y), stone.shade((0.4 + (y - foot) * 0.7).min(1.0)))
            };
            let corners = [(left, 0), (right, 0), (right, 1), (left, 1)];
            self.solid.blend(corners.map(|(top, above)| corner(top, course + above)));
        }
    }

    fn pier(&mut self, foot: Vec3, stone: Paint) {
        let (min, max) = (foot - v(0.16, 0.05, 0.16), foot + v(0.16, PARAPET_HEIGHT + 0.12, 0.16));
        self.solid.tapered(min, max, 0.0, stone.shade(0.6), COPING);
    }

    /// A lamp whose lantern hangs `out` over the street.
    fn lamp(&mut self, foot: Vec3, out: Vec3) {
        let top = foot + Vec3::Y * 1.45;
        let lantern = top + out * 0.28 - Vec3::Y * 0.27;
        self.glow.halo(lantern + v(0.0, 0.35, 0.25), 0.65, LANTERN_HALO);
        self.solid.lathe(lantern, 4, &[(0.08, 0.0), (0.14, 0.22)], LANTERN);
        if self.fine {
            self.solid.bar(foot, top, 0.07, IRON);
            self.solid.bar(top, top + out * 0.28, 0.06, IRON);
            self.solid.lathe(lantern, 4, &[(0.13, 0.22), (0.0, 0.33)], IRON);
        }
    }
}
