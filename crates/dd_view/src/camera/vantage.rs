//! Where a camera stands, in the terms in which it is moved.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use crate::shapes::PITCH;

/// A camera's place, told from the point that it looks at. Angles are in radians.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vantage {
    pub subject: Vec3,
    pub distance: f32,
    /// How far it has turned from north, counter-clockwise.
    pub yaw: f32,
    /// How far it looks down.
    pub pitch: f32,
    /// How far it has stepped to its right without turning, as a share of the distance. The subject
    /// then shows left of the middle, and the horizon stays level.
    pub shift: f32,
    /// How far it then looks down past the subject without moving, which then shows above the middle.
    pub tilt: f32,
}

impl Default for Vantage {
    fn default() -> Self {
        Self::northwards(Vec3::ZERO, 1.0)
    }
}

impl Vantage {
    /// The angle that a courier is ridden from.
    pub fn northwards(subject: Vec3, distance: f32) -> Self {
        Self { subject, distance, yaw: 0.0, pitch: PITCH, shift: 0.0, tilt: 0.0 }
    }

    /// From one point to another.
    pub fn between(eye: Vec3, subject: Vec3) -> Self {
        let back = eye - subject;
        let (yaw, pitch) = (back.x.atan2(back.z), back.y.atan2(back.xz().length()));
        Self { subject, distance: back.length(), yaw, pitch, shift: 0.0, tilt: 0.0 }
    }

    /// With its subject at a place in the picture, as measured one unit in front of the eye.
    pub fn with_subject_at(self, place: Vec2) -> Self {
        Self { shift: -place.x, tilt: place.y.atan(), ..self }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch - self.tilt)
    }

    pub fn eye(&self) -> Vec3 {
        let untilted = Self { tilt: 0.0, ..*self }.rotation();
        self.subject + untilted * Vec3::new(self.shift, 0.0, 1.0) * self.distance
    }

    /// A share of the way to another, turning the shorter way round.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            subject: self.subject.lerp(other.subject, share),
            distance: self.distance.lerp(other.distance, share),
            yaw: self.yaw + turn_between(self.yaw, other.yaw) * share,
            pitch: self.pitch.lerp(other.pitch, share),
            shift: self.shift.lerp(other.shift, share),
            tilt: self.tilt.lerp(other.tilt, share),
        }
    }
}

/// The least turn that leads from one yaw to another.
pub(crate) fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}
