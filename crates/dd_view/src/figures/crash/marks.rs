//! What is drawn round a fall, as a comic would. Like the fall, it goes by the tick.

use std::f32::consts::TAU;

use dd_physics::{Fall, RADIUS};

use super::tumble::Tumble;
use crate::{
    figures::body::{GOLD, Mood, Pen, Posture, hop},
    prelude::*,
};

/// The seconds for which the star of a blow shows.
const BLOW: f32 = 0.22;

/// The ripples that a swimmer makes each second.
const RIPPLES: f32 = 1.8;

impl Tumble {
    /// Stars round a dazed head, or a lifebuoy round a wet body.
    pub fn draw_trimmings(&self, pen: &mut Pen, posture: &Posture, share: f32) {
        let (seconds, skeleton) = (share * self.duration(), &posture.skeleton);
        if self.crash.cause == Fall::Water {
            let size = (hop(share) * 4.0 - 1.5).clamp(0.0, 1.0);
            let chest = Transform::from_xyz(0.0, 0.45, 0.0).with_scale(Vec3::splat(size));
            if size > 0.0 {
                lifebuoy(pen, skeleton.torso * chest);
            }
        }
        for index in (0..3_u8).filter(|_| posture.mood == Mood::Dazed) {
            let turn = seconds * 9.0 + f32::from(index) * TAU / 3.0;
            let at = skeleton.head_place().translation + lift(Vec2::from_angle(turn) * 0.5, 0.55);
            let place = Transform::from_translation(at).with_rotation(Quat::from_rotation_y(turn));
            pen.part(place, (), |shape, ()| {
                for point in (0..5_u8).map(|it| Vec2::from_angle(f32::from(it) * TAU / 5.0)) {
                    shape.rod(Vec3::ZERO, lift(point * 0.14, 0.0), [0.06, 0.015], GOLD.glowing());
                }
            });
        }
    }

    /// One under the body, unless that is over water.
    pub fn draw_shadow(&self, model: &mut Model, terrain: &Terrain, posture: &Posture) {
        let under = flatten(posture.skeleton.neck());
        if let Some(street) = height_at(terrain, under) {
            shadow(model, lift(under, street), 0.7);
        }
    }

    /// Rings on the water round a swimmer.
    pub fn draw_ripples(&self, model: &mut Model, share: f32) {
        let seconds = share * self.duration();
        let swimmer = self.at(seconds).skeleton.torso.translation;
        for offset in [0.0, 0.33, 0.67].into_iter().filter(|_| swimmer.y < WATER + 0.2) {
            let age = (seconds * RIPPLES + offset).fract();
            let foam = Paint::WHITE.glowing().faded((1.0 - age) * (1.0 - self.risen(share)));
            let (centre, radius) = (swimmer.with_y(WATER + 0.03), 0.5 + age * 1.3);
            model.ring(centre, 20, (radius, foam), (radius + 0.1, foam));
        }
    }

    /// A star where a wall or a mover struck. It is a flash, which the player may have switched off.
    pub fn draw_blow(&self, model: &mut Model, share: f32) {
        let (points, colour) = match self.crash.cause {
            Fall::Wall => (7_u8, palette::CREAM),
            Fall::Hit => (11, palette::GRIND),
            _ => return,
        };
        let age = share * self.duration() / BLOW;
        if age >= 1.0 {
            return;
        }
        let at = self.origin + lift(-self.crash.jolt.normalize_or_zero() * RADIUS, 1.0);
        let (paint, radius) = (Paint::from(colour).glowing(), 0.9 + 0.8 * age.sqrt());
        let corner = |half_steps: u8, radius: f32| {
            lift(
                Vec2::from_angle(f32::from(half_steps) * TAU / f32::from(points * 2)) * radius,
                0.0,
            )
        };
        model.facing_camera(at, |model| {
            for step in (0..points).map(|point| point * 2) {
                let [before, after] = [step, step + 2].map(|it| corner(it, radius * 0.55));
                let spike = [Vec3::ZERO, before, corner(step + 1, radius), after];
                model.face(spike, paint.faded(1.0 - age.powi(3)));
            }
        });
    }
}

fn lifebuoy(pen: &mut Pen, place: Transform) {
    pen.part(place, (), |shape, ()| {
        for (index, (from, to)) in spokes(12).enumerate() {
            let paint = if index % 3 == 0 { IVORY } else { palette::TRAFFIC.into() };
            shape.rod(from * 0.48, to * 0.48, [0.13; 2], paint);
        }
    });
}
