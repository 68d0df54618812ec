//! Vans, trams, people and crane loads. In its own frame each faces +x.

use std::f32::consts::{PI, TAU};

use dd_physics::TICK;

use super::shown::ShownMover;
use crate::prelude::*;

const GLASS: Paint = Paint::hex(0x2C_38_58);
const LAMP: Paint = Paint::hex(0xFF_F0_B8).bright();
const SHADE: Paint = Paint::hex(0x0C_08_24).glowing().faded(0.3);
/// The ticks that turning round at the end of a path is drawn to take.
const TURN_TICKS: u32 = 14;
/// A person flinches from a courier within this many cells.
const FLINCH: f32 = 1.5;

impl ShownMover<'_> {
    /// In cells a second.
    fn speed(&self) -> f32 {
        let [now, next] =
            [0, 1].map(|ahead| self.mover.pose(self.moment.tick().wrapping_add(ahead), 0.0).at);
        now.distance(next) / TICK
    }

    /// Its heading, with an about-turn spread over a moment.
    fn yaw(&self) -> f32 {
        let now = self.moment.tick();
        let is_reversed =
            |ago: &u32| self.mover.pose(now - ago, 0.0).heading.dot(self.pose.heading) < -0.99;
        let since = (1..TURN_TICKS.min(now)).find(is_reversed).unwrap_or(TURN_TICKS);
        self.pose.heading.to_angle() + PI * (1.0 - since as f32 / TURN_TICKS as f32)
    }

    /// Its shadow, a pool of light where it will be in a moment, and after dark its headlamps' beams.
    fn cast_on_street(&self, model: &mut Model, yaw: f32) {
        let (half, glow) = (self.mover.half_size(), LAMP.glowing().faded(0.3));
        let reach = half.x + 0.6 + self.speed() * 0.6;
        model.at(self.foot + Vec3::Y * 0.05, yaw, |model| {
            model.plate(Vec3::ZERO, half.x * 2.0 + 0.16, half.y * 2.0 + 0.2, SHADE);
            for side in [-0.3, 0.3].into_iter().filter(|_| self.has_headlights) {
                let (beam, tip) = (LAMP.glowing().faded(0.36), half.x + 5.0);
                model.blend([
                    (v(half.x, 0.0, side), beam),
                    (v(tip - 0.8, 0.0, side + 1.1), beam.faded(0.0)),
                    (v(tip, 0.0, side), beam.faded(0.0)),
                    (v(tip - 0.8, 0.0, side - 1.1), beam.faded(0.0)),
                ]);
            }
            let (near, far) = (v(half.x, 0.0, half.y * 0.8), v(reach, 0.0, half.y * 1.4));
            let pool = [near.with_z(-near.z), near, far, far.with_z(-far.z)];
            model.gradient(pool, glow, glow.faded(0.0));
        });
    }
}

pub(super) fn van(canvas: &mut Canvas, shown: &ShownMover) {
    let paint = Paint::hex([0xF0_52_4A, 0xE8_68_58, 0xD8_40_58][shown.number % 3]);
    let yaw = shown.yaw();
    shown.cast_on_street(&mut canvas.decals, yaw);
    let jiggle = (shown.moment.seconds() * 19.0 + shown.number as f32).sin() * 0.012;
    shown.stand(canvas, yaw, |model| {
        model.at(Vec3::Y * jiggle, 0.0, |model| model.part(paint, van_body));
    });
}

fn van_body(model: &mut Model, paint: Paint) {
    for (x, z) in [(-0.58, -0.42), (-0.58, 0.42), (0.6, -0.42), (0.6, 0.42)] {
        model.block(v(x, 0.0, z), v(0.36, 0.34, 0.16), CHARCOAL);
    }
    model.tapered(v(-0.98, 0.16, -0.47), v(0.98, 0.56, 0.47), 0.02, paint.shade(0.7), paint);
    model.tapered(v(-0.96, 0.56, -0.46), v(0.22, 1.12, 0.46), 0.04, CREAM.shade(0.85), CREAM);
    model.cuboid(v(-0.8, 0.72, -0.465), v(0.06, 0.86, 0.465), paint);
    model.cuboid(v(-0.92, 1.12, -0.12), v(0.18, 1.13, 0.12), paint);
    model.sides(v(0.2, 0.56, -0.44), v(0.8, 0.9, 0.44), 0.08, GLASS, GLASS.shade(2.0));
    model.cuboid(v(0.2, 0.9, -0.38), v(0.73, 0.95, 0.38), paint);
    for z in [-0.3, 0.3] {
        model.block(v(0.95, 0.36, z), v(0.1, 0.22, 0.2), LAMP);
        model.block(v(-0.97, 0.4, z), v(0.06, 0.12, 0.16), Paint::from(palette::DANGER).bright());
    }
}

pub(super) fn tram(canvas: &mut Canvas, shown: &ShownMover) {
    let (paint, yaw) = (Paint::from(palette::TRAFFIC), shown.pose.heading.to_angle());
    shown.cast_on_street(&mut canvas.decals, yaw);
    shown.stand(canvas, yaw, |model| model.part(paint, tram_body));
}

fn tram_body(model: &mut Model, paint: Paint) {
    model.cuboid(v(-2.1, 0.0, -0.42), v(2.1, 0.2, 0.42), CHARCOAL);
    model.tapered(v(-2.38, 0.16, -0.54), v(2.38, 0.7, 0.54), 0.0, paint.shade(0.6), paint);
    let lit = LAMP.lamp();
    model.sides(v(-2.3, 0.7, -0.5), v(2.3, 1.2, 0.5), 0.0, lit.shade(0.45), lit.shade(0.7));
    for post in -3..=3 {
        model.block(v(post as f32 * 0.75, 0.7, 0.0), v(0.14, 0.5, 1.04), CREAM);
    }
    model.tapered(v(-2.38, 1.2, -0.55), v(2.38, 1.4, 0.55), 0.12, CREAM.shade(0.8), CREAM);
    model.cuboid(v(-1.7, 1.4, -0.2), v(1.7, 1.5, 0.2), paint);
    model.bar(v(0.3, 1.5, 0.0), v(-0.2, 1.8, 0.0), 0.06, CHARCOAL);
    model.bar(v(-0.2, 1.8, 0.0), v(0.2, 2.05, 0.0), 0.06, CHARCOAL);
    model.bar(v(0.2, 2.05, -0.35), v(0.2, 2.05, 0.35), 0.06, CHARCOAL);
    model.block(v(2.36, 0.36, 0.0), v(0.12, 0.24, 0.3), LAMP);
    model.block(v(-2.37, 0.4, 0.0), v(0.06, 0.14, 0.5), Paint::from(palette::DANGER).bright());
}

pub(super) fn person(canvas: &mut Canvas, shown: &ShownMover) {
    let coat = Paint::hex([0xE8_58_50, 0xE0_88_70, 0xC8_48_70][shown.number % 3]);
    let skin = [SKIN, Paint::hex(0xA8_70_4C)][shown.number % 2];
    let fright = ((FLINCH - shown.nearest_body) * 2.0).clamp(0.0, 1.0);
    let stride = (shown.moment.seconds() * TAU * 1.3).sin() * shown.speed().min(1.0) * 0.17;
    shadow(&mut canvas.decals, shown.foot, 0.42);
    let draw = |model: &mut Model| {
        model.part((coat, skin), |model, (coat, skin)| {
            model.lathe(Vec3::ZERO, 7, &[(0.25, 0.32), (0.19, 0.76), (0.08, 0.84)], coat);
            model.ball(Vec3::Y, 7, 0.2, skin);
        });
        model.at(Vec3::Y * (1.1 + fright * 0.25), 0.0, |model| {
            model.part(coat.shade(0.5), |model, felt| {
                let hat = [(0.28, 0.0), (0.16, 0.04), (0.14, 0.18), (0.0, 0.2)];
                model.lathe(Vec3::ZERO, 7, &hat, felt);
            });
        });
        for side in [-1.0, 1.0] {
            model.limb(v(0.0, 0.36, side * 0.1), v(stride * side, 0.0, side * 0.1), 0.13, DENIM);
            let shoulder = v(0.0, 0.74, side * 0.2);
            let hand = v(-stride * side, -0.34, side * 0.08).lerp(v(0.1, 0.36, side * 0.2), fright);
            model.limb(shoulder, shoulder + hand, 0.1, coat);
        }
    };
    shown.stand(canvas, shown.yaw(), |model| model.at(Vec3::Y * fright * 0.14, 0.0, draw));
}

/// A crate in a sling, on a rope that rises out of the picture.
pub(super) fn crane_load(canvas: &mut Canvas, shown: &ShownMover) {
    const ROPE: f32 = 7.0;
    let middle = shown.mover.path().sum::<Vec2>() / 2.0;
    let hook = shown.foot + Vec3::Y * 1.9;
    let up = (lift(middle, hook.y + ROPE) - hook).normalize();
    shadow(&mut canvas.decals, shown.foot, 0.95);
    let swing = Quat::from_rotation_arc(Vec3::Y, up.lerp(Vec3::Y, 0.6).normalize());
    canvas.figures.styled(shown.style, |model| {
        model.turned(hook, swing, |model| model.fixed_part(slung_crate));
    });
    let top = hook + up * ROPE;
    // Two ribbons that cross, so that one shows from any side.
    for half in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| side * 0.035) {
        let rope = [hook - half, hook + half, top + half, top - half];
        canvas.glows.gradient(rope, CHARCOAL, CHARCOAL.faded(0.0));
    }
}

/// It hangs from the origin.
fn slung_crate(model: &mut Model) {
    let paint = Paint::from(palette::TRAFFIC);
    for (band, paint) in [paint.shade(0.7), CREAM, paint].into_iter().enumerate() {
        let low = -1.65 + band as f32 * 0.33;
        model.drum(Vec3::Y * low, 8, 0.66, 0.33, paint);
    }
    for (x, z) in [(-0.4, -0.4), (-0.4, 0.4), (0.4, -0.4), (0.4, 0.4)] {
        model.bar(v(x, -0.66, z), Vec3::ZERO, 0.05, CHARCOAL);
    }
    model.ball(Vec3::ZERO, 6, 0.16, Paint::from(palette::GRIND));
}
