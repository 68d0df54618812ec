//! What a rider's body remembers from frame to frame: its springs, and how far it is into each pose.

use std::f32::consts::{PI, TAU};

use dd_physics::{Tuning, balance::ground_lean};

use super::spring::{Spring, Swing};
use crate::prelude::*;

/// The body keeps up with the Balance. The stack and the scarf lag behind it, and the knees bounce.
const BODY: Swing = Swing { frequency: 20.0, decay: 20.0 };
const STACK: Swing = Swing { frequency: 11.0, decay: 4.0 };
const SCARF: Swing = Swing { frequency: 6.0, decay: 8.0 };
const KNEES: Swing = Swing { frequency: 11.0, decay: 7.0 };
const CHANGE_OF_HANDS: Swing = Swing { frequency: 7.0, decay: 11.0 };

/// How quickly it turns and changes pose, as a rate of decay a second.
const EASING: f32 = 12.0;

/// After so many seconds, every spring is still.
const SETTLING: f32 = 10.0;

/// The cells that one push of the foot covers.
const STRIDE: f32 = 3.4;

/// The knees' speed after a landing, for each level a second of the drop, and its least and most.
const LANDING: f32 = 1.8;
const LANDINGS: [f32; 2] = [12.0, 24.0];

/// The stack changes hands once this much of the heading is across the picture.
const ACROSS: f32 = 0.4;

/// Below this Speed, one who has finished turns to the camera.
const STOPPED: f32 = 0.5;

/// Directions are on the map, and each pose counts from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    pub yaw: f32,
    /// Of length 1 at the fall threshold.
    pub lean: Spring<Vec2>,
    /// The lean as the stack feels it.
    pub sway: Spring<Vec2>,
    /// The Speed as the scarf feels it, of length 1 when running flat out.
    pub speed: Spring<Vec2>,
    /// How far a landing has bent the knees.
    pub squat: Spring<f32>,
    /// Where the stack is held: from -1 on the picture's left to 1 on its right.
    pub stack_side: Spring<f32>,
    pub strides: f32,
    pub push: f32,
    pub sprint: f32,
    /// Positive to the left.
    pub carve: f32,
    pub brake: f32,
    pub grind: f32,
    pub flight: f32,
    pub joy: f32,
    /// The latest climb of a flight, until it lands.
    pub climb: Option<f32>,
}

impl Motion {
    pub fn facing(yaw: f32) -> Self {
        Self { yaw, ..default() }
    }

    /// As it would be after holding a pose for long.
    pub fn settled(mut self, pose: &Pose, tuning: &Tuning, eye: &Transform) -> Self {
        self.follow(pose, tuning, eye, SETTLING);
        self
    }

    pub fn ride(&mut self, cells: f32) {
        self.strides = (self.strides + cells / STRIDE).fract();
    }

    pub fn follow(&mut self, pose: &Pose, tuning: &Tuning, eye: &Transform, seconds: f32) {
        let share = 1.0 - (-EASING * seconds).exp();
        let right = flatten(*eye.right());
        let is_cheering = pose.finished && pose.speed.length() < STOPPED;
        let heading =
            if is_cheering { -right.perp() } else { pose.speed + pose.key.heading() * 0.6 };
        if heading.length() > 0.05 {
            self.yaw += ((heading.to_angle() - self.yaw + PI).rem_euclid(TAU) - PI) * share;
        }

        let lean = (ground_lean(pose.balance) / tuning.fall_threshold).clamp_length_max(1.0);
        let speed = (pose.speed / tuning.top_speed().max(0.1)).clamp_length_max(1.0);
        self.lean.follow(lean, BODY, seconds);
        self.sway.follow(lean, STACK, seconds);
        self.speed.follow(speed, SCARF, seconds);
        if let (Some(climb), None) = (self.climb, pose.climb) {
            self.squat.speed = (-climb * LANDING).clamp(LANDINGS[0], LANDINGS[1]);
        }
        self.climb = pose.climb;
        self.squat.follow(0.0, KNEES, seconds);

        // The stack trails, which leaves the way ahead clear.
        let across = Vec2::from_angle(self.yaw).dot(right);
        let side = if across.abs() > ACROSS { -across } else { self.stack_side.value };
        self.stack_side.follow(side.signum(), CHANGE_OF_HANDS, seconds);

        let is_rolling = !pose.grinding && pose.climb.is_none();
        let is_steering = is_rolling && matches!(pose.key, Key::Push(_));
        let is_sliding = is_rolling && pose.key == Key::Brake;
        let carve = (speed.perp_dot(pose.key.heading()) * 1.5).clamp(-1.0, 1.0);
        for (value, target) in [
            (&mut self.push, f32::from(is_steering && !pose.sprint) * (1.0 - carve.abs())),
            (&mut self.sprint, f32::from(is_steering && pose.sprint)),
            (&mut self.carve, f32::from(is_steering) * carve),
            (&mut self.brake, f32::from(is_sliding) * (speed.length() * 6.0).min(1.0)),
            (&mut self.grind, f32::from(pose.grinding)),
            (&mut self.flight, f32::from(pose.climb.is_some())),
            (&mut self.joy, f32::from(pose.finished && is_rolling)),
        ] {
            *value = value.lerp(target, share);
        }
    }
}
