//! One shot in one pane, from frame to frame. The follow and the orbit are here, and the rest beside it.

use std::{f32::consts::FRAC_PI_2, ops::RangeInclusive};

use super::{
    Shot,
    clearance::{STEEPEST, Skyline},
};
use crate::{
    camera::{Vantage, turn_between},
    prelude::*,
};

/// The flattest that a shot looks. The town has no sky, so the horizon stays above the picture.
pub(super) const FLATTEST: f32 = 24.0_f32.to_radians();

/// A courier is looked at by the chest, and is seen when the knees are. Both are in cells.
const CHEST: f32 = 1.0;
const KNEES: f32 = 0.4;

/// A camera starts to rise this many seconds before a house would be in its way.
const FORESIGHT: f32 = 0.35;

/// How quickly it rises, sinks again, and follows a change of height, as rates of decay a second.
const RISING: f32 = 5.0;
const SINKING: f32 = 1.5;
const CLIMBING: f32 = 7.0;

/// A courier who is further than this from where its speed would have taken it was put there.
const LONGEST_STEP: f32 = 3.0;

const FOLLOW_DISTANCE: f32 = 12.0;
const FOLLOW_PITCH: f32 = 26.0_f32.to_radians();
/// How far ahead of the courier it looks, in cells.
const FOLLOW_LEAD: f32 = 1.5;
/// How quickly it swings round behind a courier at [`BRISK`] speed, as a rate of decay a second.
const FOLLOW_SWING: f32 = 2.2;
const BRISK: f32 = 4.0;

const ORBIT_DISTANCES: RangeInclusive<f32> = 5.0..=50.0;

/// The courier that a shot is of.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub foot: Vec3,
    /// In cells a second.
    pub velocity: Vec3,
}

impl Subject {
    pub fn of(pose: &Pose, terrain: &Terrain, pace: f32) -> Self {
        let ground = underfoot(terrain, pose.at, pose.height);
        let foot = ground.with_y(ground.y.max(pose.climb.map_or(WATER, |_| pose.height * LEVEL)));
        Self { foot, velocity: lift(pose.speed * pace, 0.0) }
    }

    pub fn knees(&self) -> Vec3 {
        self.foot + Vec3::Y * KNEES
    }

    /// The yaw of a camera that looks the way it is going, if it is.
    pub fn yaw(&self) -> Option<f32> {
        (self.velocity.length() > 0.1).then(|| flatten(self.velocity).to_angle() - FRAC_PI_2)
    }

    /// Where its knees will be in so many seconds if it goes straight on, short of any wall.
    pub fn ahead(&self, seconds: f32, skyline: Skyline) -> Vec3 {
        let (from, way) = (self.knees(), self.velocity * seconds);
        let steps = (way.length() * 2.0).ceil().max(1.0);
        let points = (1..=steps as u32).map(|step| from + way * step as f32 / steps);
        points.take_while(|point| skyline.is_open(*point)).last().unwrap_or(from)
    }
}

/// How the viewer has moved an orbit in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orbiting {
    pub turn: Vec2,
    pub zoom: f32,
}

impl Default for Orbiting {
    fn default() -> Self {
        Self { turn: Vec2::ZERO, zoom: 1.0 }
    }
}

/// All that a frame of a shot depends on.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub subject: Subject,
    pub skyline: Skyline<'a>,
    /// Where the camera would be with no shot.
    pub rig: Vantage,
    /// Half the picture's size, one unit in front of the eye.
    pub spread: Vec2,
    /// The part of the picture that is not covered, between -1 and 1.
    pub room: Rect,
    pub orbiting: Orbiting,
    pub real_seconds: f32,
    /// A replay's cameras go by these, so that it looks the same at any speed.
    pub play_seconds: f32,
    /// Whether a shot that nobody asked for may move by itself.
    pub may_swing: bool,
}

/// What a shot remembers.
pub(super) struct Framing {
    /// Where the camera was in the latest frame.
    pub vantage: Vantage,
    /// Where it would like to be, were there no houses.
    pub wanted: Vantage,
    /// The courier's chest, which eases up and down. `None` at a cut.
    pub chest: Option<Vec3>,
    /// The seconds since the shot began, and since it last chose a place.
    pub age: f32,
    pub held: f32,
}

/// The share of the way that is covered in so many seconds, at a rate of decay.
pub(super) fn eased(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

impl Framing {
    /// A shot that takes over from a camera there.
    pub fn new(vantage: Vantage) -> Self {
        Self { vantage, wanted: vantage, chest: None, age: 0.0, held: 0.0 }
    }

    pub fn advance(&mut self, shot: &Shot, scene: &Scene) -> Vantage {
        let Subject { foot, velocity } = scene.subject;
        let (now, reach) =
            (foot + Vec3::Y * CHEST, LONGEST_STEP + velocity.length() * scene.play_seconds);
        let before = self.chest.filter(|before| before.xz().distance(now.xz()) < reach);
        let climbed = eased(CLIMBING, scene.real_seconds.max(scene.play_seconds));
        let chest = before.map_or(now, |before| now.with_y(before.y.lerp(now.y, climbed)));
        let is_cut = before.is_none();
        let (skyline, knees) = (scene.skyline, scene.subject.knees());
        let close_by = |vantage| skyline.backed_out(skyline.raised_to_show(knees, vantage));
        self.vantage = match shot {
            Shot::FlyOver(flight) => skyline.backed_out(flight.vantage(scene.rig)),
            Shot::Group(points) => skyline.backed_out(self.group(points, scene)),
            Shot::CloseUp => close_by(self.close_up(chest, is_cut, scene)),
            Shot::Follow => close_by(self.follow(chest, is_cut, scene)),
            Shot::Trackside => close_by(self.trackside(chest, is_cut, scene)),
            Shot::Orbit => close_by(self.orbit(chest, is_cut, scene)),
        };
        self.chest = Some(chest);
        self.age += scene.real_seconds;
        self.held += scene.real_seconds;
        self.vantage
    }

    fn follow(&mut self, chest: Vec3, is_cut: bool, scene: &Scene) -> Vantage {
        let (before, subject) = (self.wanted.yaw, scene.subject);
        let haste = (subject.velocity.length() / BRISK).min(1.0);
        let swung = if is_cut { 1.0 } else { eased(FOLLOW_SWING * haste, scene.play_seconds) };
        let yaw = before + turn_between(before, subject.yaw().unwrap_or(before)) * swung;
        self.wanted = Vantage {
            subject: chest + Quat::from_rotation_y(yaw) * Vec3::NEG_Z * FOLLOW_LEAD,
            distance: FOLLOW_DISTANCE,
            yaw,
            pitch: FOLLOW_PITCH,
            shift: 0.0,
            tilt: 0.0,
        };
        self.over_the_roofs(self.wanted, is_cut, scene.play_seconds, scene)
    }

    fn orbit(&mut self, chest: Vec3, is_cut: bool, scene: &Scene) -> Vantage {
        let (Orbiting { turn, zoom }, before) = (scene.orbiting, self.wanted);
        let (nearest, furthest) = ORBIT_DISTANCES.into_inner();
        self.wanted = Vantage {
            subject: chest,
            distance: (before.distance / zoom).clamp(nearest, furthest),
            yaw: before.yaw + turn.x,
            pitch: (before.pitch + turn.y).clamp(FLATTEST, STEEPEST),
            shift: 0.0,
            tilt: 0.0,
        };
        // The viewer's own tilt takes effect at once. Only what the houses add is eased.
        self.vantage.pitch += self.wanted.pitch - before.pitch;
        self.over_the_roofs(self.wanted, is_cut, scene.real_seconds, scene)
    }

    /// The `wanted` vantage, with a pitch that eases towards one that stays clear for a moment.
    pub fn over_the_roofs(
        &self,
        wanted: Vantage,
        is_cut: bool,
        seconds: f32,
        scene: &Scene,
    ) -> Vantage {
        let (knees, skyline) = (scene.subject.knees(), scene.skyline);
        let [now, soon] = [knees, scene.subject.ahead(FORESIGHT, skyline)].map(|point| {
            let moved = Vantage { subject: wanted.subject + point - knees, ..wanted };
            skyline.raised_to_show(point, moved).pitch
        });
        let (pitch, before) = (now.max(soon), self.vantage.pitch);
        let share = if is_cut {
            1.0
        } else {
            eased(if pitch > before { RISING } else { SINKING }, seconds)
        };
        Vantage { pitch: before.lerp(pitch, share).clamp(FLATTEST, STEEPEST), ..wanted }
    }
}
