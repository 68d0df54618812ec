//! A one-way gate is an arch, with flaps that blow the way that it lets through.

use dd_physics::Feature;

use super::{drawing::CellDrawing, look::Look, map_mark::MapMark};
use crate::prelude::*;

/// A courier fits under it.
const ARCH_HEIGHT: f32 = 1.55;

impl Look for OneWay {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), palette::GATE)
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        arch(drawing, self.direction);
        flaps(drawing, self.direction);
    }
}

/// An arch, with a welcome mat on the side that is open and a no-entry sign on the side that is not.
fn arch(drawing: &mut CellDrawing, way: Direction) {
    let cell = drawing.cell;
    let paint = Paint::from(palette::GATE);
    let has_twin = |side: i32| {
        let beside = cell + way.turned(side).offset();
        drawing.terrain.feature(beside) == Some(Feature::OneWay(way))
    };
    let posts = [(-1.0, has_twin(-2)), (1.0, has_twin(2))];
    let half = way.offset().as_vec2().length() / 2.0;
    // These lie on the cells before and behind, where the arch cannot hide them.
    let [before, behind] = [-1, 1].map(|side| {
        let next = cell + way.offset() * side;
        let is_bare = drawing.terrain.can_step(if side < 0 { next } else { cell }, way)
            && drawing.terrain.feature(next).is_none();
        is_bare.then(|| surface(drawing.terrain, next))
    });
    // They are road signs, and so nothing like the marks of the forecast ring.
    let (spot, yaw) = (Vec3::Y * 0.04, way.unit().to_angle());
    if let Some(surface) = before {
        drawing.decals.in_frame(surface, |model| {
            let ahead = lift(way.unit(), 0.0);
            for (along, width) in [(-0.3, 0.3), (0.0, 0.55), (0.3, 0.8)] {
                let [from, to] = [-0.06, 0.06].map(|edge| spot + ahead * (along + edge));
                model.stroke(from, to, width, paint.glowing().faded(0.7));
            }
        });
    }
    if let Some(surface) = behind {
        drawing.decals.in_frame(surface, |model| {
            model.disc(spot, 12, 0.3, Paint::hex(0xC8_38_38).glowing());
            model.plate(spot, 0.4, 0.11, Paint::WHITE.glowing());
        });
    }
    let (surface, above) = (drawing.surface(), Vec3::Y * 0.02);
    drawing.solid.in_frame(surface, |model| model.at(above, yaw, |model| arrow(model, paint)));
    let foot = drawing.ground(Vec2::ZERO) + above;
    drawing.solid.at(foot, yaw, |model| {
        model.block(Vec3::Y * ARCH_HEIGHT, v(0.12, 0.14, half * 2.0), paint.shade(1.1));
        // A row of gates shares one arch, so that no post stands in the way.
        for (side, _) in posts.into_iter().filter(|(_, has_twin)| !has_twin) {
            let post = v(0.13, ARCH_HEIGHT + 0.42, 0.13);
            model.block(v(0.0, -0.2, side * half), post, paint.shade(1.1));
        }
    });
}

/// The plate under the arch, which points along x.
fn arrow(model: &mut Model, paint: Paint) {
    model.plate(Vec3::ZERO, 0.96, 0.96, paint.shade(0.22).glowing());
    let (white, up) = (Paint::WHITE.glowing(), Vec3::Y * 0.015);
    model.stroke(up - Vec3::X * 0.4, up + Vec3::X * 0.1, 0.13, white);
    model.face([up + Vec3::X * 0.42, up + v(0.05, 0.0, -0.22), up + v(0.05, 0.0, 0.22)], white);
}

/// Strips that hang from the arch, and that a passing body pushes aside.
fn flaps(drawing: &mut CellDrawing, way: Direction) {
    let (foot, seconds) = (drawing.ground(Vec2::ZERO), drawing.seconds);
    let pushed = (1.3 - drawing.distance_to_nearest_body()).clamp(0.0, 0.9);
    let paint = Paint::from(palette::GATE).glowing().faded(0.35);
    drawing.glows.at(foot + Vec3::Y * ARCH_HEIGHT, way.unit().to_angle(), |model| {
        for z in [-0.32, 0.0, 0.32] {
            let flutter = (seconds * 3.0 + flatten(foot).element_sum() + z * 4.0).sin() * 0.1;
            let swing = Vec2::from_angle(0.4 + flutter + pushed) * 0.75;
            let (top, tip, half) = (Vec3::Z * z, v(swing.y, -swing.x, z), Vec3::Z * 0.14);
            model.sheet([top - half, top + half, tip + half, tip - half], paint);
        }
    });
}
