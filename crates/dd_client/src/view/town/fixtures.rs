//! The still parts of rails and gates. What moves on them is in `view::machines`.

use bevy::prelude::*;
use dd_physics::{Direction, Feature, Rail, RailMode};

use super::{Site, edges::IRON};
use crate::{
    palette,
    view::{
        model::v,
        paint::Paint,
        relief::{LEVEL, RAIL_TOP, lift, rail_bed},
    },
};

/// How far a boost strip lies above its bed.
pub const STRIP_TOP: f32 = 0.05;

/// The height of a gate's arch: a courier fits under it.
pub const ARCH_HEIGHT: f32 = 1.55;

const POST: Paint = Paint::hex(0xA8_A8_B8);
const TUBE: f32 = 0.15;

impl Site<'_> {
    pub fn fixtures(&mut self, cell: IVec2) {
        for rail in self.plan.terrain.rails_at(cell) {
            self.rail(rail, cell);
        }
        if let Some(Feature::OneWay(way)) = self.plan.terrain.feature(cell) {
            self.gate(cell, way);
        }
    }

    /// One cell's length of a rail.
    fn rail(&mut self, rail: &Rail, cell: IVec2) {
        let step = rail.direction().offset().as_vec2();
        let bed = |along: f32| rail_bed(&self.plan.terrain, rail, cell.as_vec2() + step * along);
        let [from, middle, to] = [-0.5, 0.0, 0.5].map(bed);
        let ground = self.on_street(cell, Vec2::ZERO);
        // From two levels down a rail is a wall, and has to look like one.
        let aloft = middle.y - ground.y > 1.5 * LEVEL;
        if aloft {
            let half = v(step.length() / 2.0, 0.0, 0.46);
            self.solid.at(ground, step.to_angle(), |model| {
                let (stone, top) = (Paint::hex(0x8C_88_94), middle.y - ground.y - 0.01);
                model.tapered(
                    (-half).with_y(-LEVEL),
                    half.with_y(top),
                    0.0,
                    stone.shade(0.3),
                    stone,
                );
            });
        }
        match rail.mode() {
            RailMode::Grind => {
                let paint = Paint::from(palette::GRIND).shade(1.15);
                let (first, last) = rail.ends();
                // The ends dip, so that a rail can be seen to be ridden on to.
                let rise =
                    |is_end: bool| Vec3::Y * if is_end { 0.02 } else { RAIL_TOP - TUBE / 2.0 };
                let top = middle + rise(false);
                self.solid.bar(from + rise(cell == first), top, TUBE, paint);
                self.solid.bar(top, to + rise(cell == last), TUBE, paint);
                self.solid.bar(if aloft { middle } else { ground }, top, 0.1, POST);
                self.solid.block(if aloft { middle } else { ground }, v(0.22, 0.04, 0.3), POST);
                let shade = Paint::hex(0x10_0C_28).faded(0.4).glowing();
                let [from, to] = [-0.5, 0.5]
                    .map(|along| self.on_street(cell, step * along + Vec2::new(0.3, 0.1)));
                self.glow.stroke(from, to, 0.24, shade);
            }
            _ => {
                let paint = Paint::from(palette::BOOST).glowing();
                let up = Vec3::Y * STRIP_TOP;
                let side = lift(rail.direction().unit().perp(), 0.0) * 0.42;
                for (from, to) in [(from + up, middle + up), (middle + up, to + up)] {
                    self.solid.stroke(from, to, 0.84, paint.shade(0.13));
                    for edge in [side, -side] {
                        self.solid.bar(from + edge, to + edge, 0.08, paint.shade(0.8));
                    }
                }
                if middle.y - ground.y > 0.1 && !aloft {
                    self.solid.bar(ground, middle, 0.3, IRON);
                }
            }
        }
    }

    /// An arch, with an arrow on the side that is open and a cross on the side that is not.
    fn gate(&mut self, cell: IVec2, way: Direction) {
        let paint = Paint::from(palette::GATE);
        let has_twin = |side: i32| {
            let beside = cell + way.turned(side).offset();
            self.plan.terrain.feature(beside) == Some(Feature::OneWay(way))
        };
        let posts = [(-1.0, has_twin(-2)), (1.0, has_twin(2))];
        let half = way.offset().as_vec2().length() / 2.0;
        // These lie on the cells before and behind, where the arch cannot hide them.
        let [before, behind] = [-1, 1].map(|side| {
            let next = cell + way.offset() * side;
            let is_bare = self.plan.terrain.can_step(if side < 0 { next } else { cell }, way)
                && self.plan.terrain.feature(next).is_none();
            is_bare.then(|| self.on_street(next, Vec2::ZERO) + Vec3::Y * 0.04)
        });
        if let Some(spot) = before {
            let (ahead, paint) = (lift(way.unit(), 0.0), paint.glowing().faded(0.8));
            self.glow.stroke(spot - ahead * 0.35, spot, 0.16, paint);
            let wing = Vec3::Y.cross(ahead) * 0.26;
            self.glow.face([spot + ahead * 0.38, spot + wing, spot - wing], paint);
        }
        if let Some(spot) = behind {
            let spot = spot - lift(way.unit(), 0.0) * 0.15;
            self.glow.cross(spot, 0.17, 0.1, Paint::from(palette::DANGER).glowing().faded(0.7));
        }
        let foot = self.on_street(cell, Vec2::ZERO) + Vec3::Y * 0.02;
        self.solid.at(foot, way.unit().to_angle(), |model| {
            model.stroke(Vec3::X * -0.48, Vec3::X * 0.48, 0.96, paint.shade(0.1).glowing());
            model.chevron(Vec3::Y * 0.015, Vec3::X * 0.3, 0.36, paint.glowing());
            model.block(Vec3::Y * ARCH_HEIGHT, v(0.12, 0.14, half * 2.0), paint.shade(1.1));
            // A row of gates shares one arch, so that no post stands in the way.
            for (side, _) in posts.into_iter().filter(|(_, has_twin)| !has_twin) {
                model.block(
                    v(0.0, -0.2, side * half),
                    v(0.13, ARCH_HEIGHT + 0.42, 0.13),
                    paint.shade(1.1),
                );
            }
        });
    }
}
