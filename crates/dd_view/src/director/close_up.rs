//! A courier from close by, beside a menu.

use std::f32::consts::{PI, TAU};

use super::framing::{FLATTEST, Framing, Scene, eased};
use crate::{
    camera::{Vantage, turn_between},
    prelude::*,
};

/// The cells that the picture is high, and the fewest that the room beside the menu is wide and high.
const HEIGHT: f32 = 5.2;
const ROOM: Vec2 = Vec2::new(3.8, 3.2);

/// It stands at most so many times as far for lack of room.
const FURTHEST: f32 = 3.0;

/// The sides that it chooses among.
const SIDES: u8 = 24;

/// The best side is this far round from straight in front.
const THREE_QUARTERS: f32 = 0.6;

/// What a radian counts against a side: of extra pitch, away from the best side, away from the
/// sunlit south, and away from where the camera is.
const STEEPNESS_COST: f32 = 4.0;
const BEHIND_COST: f32 = 0.3;
const SHADE_COST: f32 = 0.2;
const TRAVEL_COST: f32 = 0.15;

/// It looks for another side when houses have raised it by so much, but not more often than this.
const TOO_STEEP: f32 = 14.0_f32.to_radians();
const SHORTEST_HOLD: f32 = 1.5;

/// If no side was any flatter, it looks again after so many seconds.
const LONGEST_STEEP_HOLD: f32 = 4.0;

/// How quickly it swings, as a rate of decay a second, and the seconds that it takes to get going.
const SWING: f32 = 2.6;
const RUN_UP: f32 = 0.6;

/// It sways by this angle to each side, once in so many seconds.
const SWAY: f32 = 0.12;
const SWAY_TIME: f32 = 11.0;

impl Framing {
    pub fn close_up(&mut self, chest: Vec3, is_cut: bool, scene: &Scene) -> Vantage {
        let usual = HEIGHT / 2.0 / scene.spread.y;
        let to_fit = (ROOM / (scene.room.size() * scene.spread).max(Vec2::splat(f32::EPSILON)))
            .max_element();
        self.wanted = Vantage {
            subject: chest,
            distance: to_fit.clamp(usual, usual * FURTHEST),
            pitch: if is_cut { FLATTEST } else { self.wanted.pitch },
            ..self.wanted.with_subject_at(scene.room.center() * scene.spread)
        };
        let needed = scene.skyline.raised_to_show(scene.subject.knees(), self.wanted).pitch;
        let is_blocked = needed > self.wanted.pitch + if scene.may_swing { TOO_STEEP } else { 0.0 };
        let may_improve =
            self.wanted.pitch > FLATTEST + TOO_STEEP && self.held > LONGEST_STEEP_HOLD;
        if is_cut || may_improve || is_blocked && (self.held > SHORTEST_HOLD || !scene.may_swing) {
            self.choose_side(scene);
        }
        if !scene.may_swing {
            return self.wanted;
        }

        let before = self.vantage;
        // It keeps up with the courier at once, and only closes in by degrees.
        let moved = self.chest.map_or(Vec3::ZERO, |before| chest - before);
        let before = Vantage { subject: before.subject + moved, ..before };
        let yaw = self.wanted.yaw + SWAY * (self.age / SWAY_TIME * TAU).sin();
        let share = eased(SWING * (self.held / RUN_UP).min(1.0), scene.real_seconds);
        let swung = before.towards(Vantage { yaw, ..self.wanted }, share);
        self.over_the_roofs(Vantage { pitch: FLATTEST, ..swung }, false, scene.real_seconds, scene)
    }

    fn choose_side(&mut self, scene: &Scene) {
        let Scene { subject, skyline, .. } = *scene;
        let (knees, rests_at) = (subject.knees(), subject.ahead(0.4, skyline));
        let from = |yaw: f32| {
            // A house that only just misses the courier would fill half of the picture.
            let views =
                [(knees, -SWAY), (knees, 0.0), (knees, SWAY), (rests_at, -SWAY), (rests_at, SWAY)];
            let pitches = views.map(|(point, aside)| {
                let subject = self.wanted.subject + point - knees;
                let flat = Vantage { subject, yaw: yaw + aside, pitch: FLATTEST, ..self.wanted };
                skyline.raised_to_show(point, flat).pitch
            });
            Vantage { yaw, pitch: pitches.into_iter().fold(FLATTEST, f32::max), ..self.wanted }
        };
        let front = subject.yaw().map_or(0.0, |behind| behind + PI);
        let cost = |side: &Vantage| {
            let away_from = |yaw| turn_between(yaw, side.yaw).abs();
            side.pitch * STEEPNESS_COST
                + (away_from(front) - THREE_QUARTERS).abs() * BEHIND_COST
                + away_from(0.0) * SHADE_COST
                + away_from(self.vantage.yaw) * TRAVEL_COST
        };
        let sides = (0..SIDES).map(|side| from(f32::from(side) / f32::from(SIDES) * TAU));
        self.wanted = sides.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(self.wanted);
        self.held = 0.0;
    }
}
