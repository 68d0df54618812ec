//! Blends the poses of a ride, and throws the result the way of the lean.
//!
//! It plays to the camera: the chest turns so that both arms show, and a lean along the line of sight,
//! which a tilt alone would hardly show, is acted out by the limbs.

use std::f32::consts::TAU;

use super::{motion::Motion, stack::hold_stack};
use crate::{
    figures::body::{ANKLE, DECK, Limb, Mood, Posture, SIDES, Skeleton, Wheels, hop, ramp, tilted},
    prelude::*,
};

/// The body's tilt at the fall threshold, in radians.
const FULL_TILT: f32 = 0.72;

/// The share of a tilt towards the camera that is left out, or the helmet would hide all the rest.
const FORESHORTENING: f32 = 0.42;

/// Between these shares of the threshold the arms go up, and between the next they whirl and a foot lifts.
const ALARM: [f32; 2] = [0.6, 0.76];
const PANIC: [f32; 2] = [0.8, 0.92];

/// The radians a second at which arms whirl, and the jumps a second of a celebration.
const WHIRL: f32 = 19.0;
const CHEERS: f32 = 0.9;

/// How high the hips are above the ankles, standing at ease.
const LEGS: f32 = 0.67;

/// How far the chin is raised, in radians, so that a camera overhead sees a face.
const CHIN_UP: f32 = 0.3;

/// One pose, without the lean.
#[derive(Clone, Copy)]
struct Stance {
    /// How far the hips are lowered, and the back bent forwards in radians.
    crouch: f32,
    stoop: f32,
    /// From the shoulder, with +z outwards.
    hand: Vec3,
}

const COAST: Stance = Stance { crouch: 0.0, stoop: 0.0, hand: v(0.06, -0.47, 0.24) };
const PUSH: Stance = Stance { crouch: 0.1, stoop: 0.2, hand: v(0.06, -0.36, 0.28) };
const CARVE: Stance = Stance { crouch: 0.18, stoop: 0.1, hand: v(0.1, -0.14, 0.55) };
const SPRINT: Stance = Stance { crouch: 0.27, stoop: 0.3, hand: v(-0.46, 0.02, 0.34) };
const BRAKE: Stance = Stance { crouch: 0.24, stoop: -0.1, hand: v(0.25, 0.0, 0.5) };
const GRIND: Stance = Stance { crouch: 0.2, stoop: 0.1, hand: v(0.0, 0.04, 0.6) };
const FLIGHT: Stance = Stance { crouch: 0.3, stoop: 0.1, hand: v(-0.05, 0.3, 0.5) };
const LAND: Stance = Stance { crouch: 0.42, stoop: 0.5, hand: v(0.2, -0.3, 0.46) };
const TEETER: Stance = Stance { crouch: 0.02, stoop: 0.0, hand: v(0.0, 0.2, 0.58) };
const CHEER: Stance = Stance { crouch: 0.0, stoop: -0.1, hand: v(0.08, 0.44, 0.44) };

impl Stance {
    fn towards(self, (other, share): (Self, f32)) -> Self {
        Self {
            crouch: self.crouch.lerp(other.crouch, share),
            stoop: self.stoop.lerp(other.stoop, share),
            hand: self.hand.lerp(other.hand, share),
        }
    }
}

/// A courier to be posed.
#[derive(Clone, Copy)]
pub struct Rider {
    pub motion: Motion,
    /// Where its wheels are.
    pub foot: Vec3,
    pub size: f32,
    pub wheels: Wheels,
    pub is_loaded: bool,
    /// The camera that it plays to.
    pub eye: Transform,
    pub seconds: f32,
}

impl Rider {
    /// How far it has got, from 0 to 1, with being alarmed at its lean.
    pub fn alarm(&self) -> f32 {
        ramp(self.motion.lean.value.length(), ALARM[0], ALARM[1])
    }

    /// The same for the last moments before a fall.
    pub fn panic(&self) -> f32 {
        ramp(self.motion.lean.value.length(), PANIC[0], PANIC[1])
    }

    pub fn posture(&self) -> Posture {
        let motion = &self.motion;
        let (board, jump) = (self.board(), self.jump());
        let mut skeleton = self.torso(board);
        let toes = |side: f32| Quat::from_rotation_y(side * -0.35 - self.showing_off());
        skeleton.soles = SIDES.map(|side| board.rotation * toes(side));
        skeleton.legs = SIDES.map(|side| self.leg(side, &skeleton, board));
        let shoulders = skeleton.shoulders();
        skeleton.arms = [0, 1].map(|it| self.arm(SIDES[it], shoulders[it]));
        let skeleton = skeleton.moved(Transform::from_xyz(0.0, jump * 0.6, 0.0));

        // A cheering skater flips the board under each jump.
        let flips = f32::from(self.wheels == Wheels::Board && motion.joy > 0.9);
        let flip = Quat::from_rotation_x(ramp(self.cheer(), 0.1, 0.5) * TAU * flips);
        let middle = Vec3::Y * DECK * 0.6;
        let board = board
            * Transform::from_translation(middle + Vec3::Y * jump * 0.3 * flips)
                .with_rotation(flip)
            * Transform::from_translation(-middle);

        let (helmet, wind) = (skeleton.head_place(), -self.own(motion.speed.value));
        let own = Posture { skeleton, board, helmet, wind, mood: self.mood(), ..default() };
        let place = Transform {
            translation: self.foot,
            rotation: Quat::from_rotation_y(motion.yaw),
            scale: Vec3::splat(self.size),
        };
        let mut posture = own.moved(place);
        hold_stack(&mut posture, self);
        posture
    }

    /// A direction on the map, in the body's own frame.
    fn own(&self, direction: Vec2) -> Vec3 {
        lift(Vec2::from_angle(-self.motion.yaw).rotate(direction), 0.0)
    }

    fn picture_right(&self) -> Vec3 {
        self.own(flatten(*self.eye.right()))
    }

    fn camera_side(&self) -> Vec3 {
        self.picture_right().cross(Vec3::Y)
    }

    fn lean(&self) -> Vec3 {
        self.own(self.motion.lean.value)
    }

    /// The tilt that shows a lean on the map, in radians.
    pub(super) fn tilt_for(&self, lean: Vec2) -> Vec2 {
        let to_camera = -flatten(*self.eye.right()).perp();
        (lean - to_camera * lean.dot(to_camera).max(0.0) * FORESHORTENING) * FULL_TILT
    }

    /// With the brake on, it hangs back from the board as well.
    fn tilt(&self) -> Vec3 {
        self.own(self.tilt_for(self.motion.lean.value)) - Vec3::X * self.motion.brake * 0.45
    }

    /// The chest's turn: to the camera as it rides across the picture, and from it as it rides away.
    fn twist(&self) -> Quat {
        let to_camera = self.camera_side();
        let angle = -0.8 * to_camera.z * (1.0 + 1.9 * to_camera.x.min(0.0));
        Quat::from_rotation_y(angle * (1.0 - 0.4 * self.motion.sprint))
    }

    fn pushing(&self) -> f32 {
        self.motion.push * (1.0 - self.alarm())
    }

    fn stride(&self) -> Vec2 {
        // It starts with the foot well back, since one who has yet to move is pushing off.
        Vec2::from_angle((self.motion.strides + 0.42) * TAU)
    }

    /// How much of one round of a celebration has passed.
    fn cheer(&self) -> f32 {
        (self.seconds * CHEERS).fract()
    }

    /// The radians by which a cheering skater turns the board, to show its side.
    fn showing_off(&self) -> f32 {
        f32::from(self.wheels == Wheels::Board) * self.motion.joy * 1.35
    }

    fn jump(&self) -> f32 {
        hop(self.cheer() / 0.6) * self.motion.joy
    }

    fn stance(&self) -> Stance {
        let motion = &self.motion;
        let unsteady = ramp(self.lean().length(), 0.1, ALARM[0]);
        let gathering = hop((self.cheer() - 0.6) / 0.4) * motion.joy;
        [
            (PUSH, motion.push),
            (CARVE, motion.carve.abs().max(unsteady)),
            (SPRINT, motion.sprint),
            (BRAKE, motion.brake),
            (GRIND, motion.grind),
            (FLIGHT, motion.flight),
            (TEETER, self.alarm() * (1.0 - 0.6 * motion.sprint * (1.0 - self.panic()))),
            (LAND, motion.squat.value.clamp(-0.1, 1.0) * (1.0 - self.panic())),
            (CHEER, motion.joy),
            (Stance { crouch: 0.2, hand: v(0.2, 0.15, 0.36), ..CHEER }, gathering),
        ]
        .into_iter()
        .fold(COAST, Stance::towards)
    }

    fn mood(&self) -> Mood {
        let motion = &self.motion;
        match () {
            () if motion.joy > 0.5 => Mood::Glad,
            () if self.panic() > 0.5 => Mood::Scared,
            () if self.alarm() > 0.5 => Mood::Worried,
            () if motion.flight > 0.5 => Mood::Glad,
            () if motion.sprint.max(motion.grind).max(motion.brake) > 0.5 => Mood::Keen,
            () => Mood::Calm,
        }
    }

    /// It swings into a carve, goes across the way in a slide, and tips on to its edge with the lean.
    fn board(&self) -> Transform {
        let (motion, lean) = (&self.motion, self.lean());
        let nimble = if self.wheels == Wheels::Trike { 0.4 } else { 1.0 };
        let swing = motion.carve * 0.45 - motion.brake * 1.15 - motion.grind * 0.7;
        let nose_up = motion.flight * (motion.climb.unwrap_or(0.0) * 0.05).clamp(-0.3, 0.45);
        let tip = lean * lean.length() * 0.45 - Vec3::X * (motion.brake * 0.4 + nose_up);
        let rotation =
            tilted(tip * nimble) * Quat::from_rotation_y(swing * nimble + self.showing_off());
        let wheels =
            SIDES.into_iter().flat_map(|end| SIDES.map(|it| v(end * 0.45, 0.0, it * 0.22)));
        let lowest = wheels.map(|wheel| (rotation * wheel).y).fold(0.0, f32::min);
        // In a grind the deck is on the rail, and in flight the knees draw it up.
        let height = -lowest - motion.grind * 0.1 + motion.flight * 0.2;
        Transform::from_xyz(0.0, height, 0.0).with_rotation(rotation)
    }

    /// The spine bends further than the legs tilt, and the head tries to stay level.
    fn torso(&self, board: Transform) -> Skeleton {
        let (stance, tilt) = (self.stance(), self.tilt());
        let dip = self.pushing() * self.stride().y.max(0.0) * 0.09;
        let breath = (self.seconds * 2.5).sin() * 0.01;
        let legs = Vec3::Y * (LEGS - stance.crouch - dip + breath) - Vec3::X * stance.stoop * 0.2;
        let hips = board * (Vec3::Y * (DECK + ANKLE)) + tilted(tilt * 0.9) * legs;
        // A stoop is a tilt too, and is held back in the same way.
        let stoop = stance.stoop * (1.0 - self.camera_side().x.max(0.0) * 0.7);
        let back = tilted(tilt * 1.15 + Vec3::X * stoop) * self.twist();
        let glance = self.motion.carve * 0.4 - self.camera_side().z * 0.45;
        let to_camera = tilt.dot(self.camera_side()).max(0.0) * self.camera_side();
        let chin = Quat::from_rotation_z(CHIN_UP * (0.7 + 0.5 * self.camera_side().x));
        Skeleton {
            torso: Transform::from_translation(hips).with_rotation(back),
            head: tilted((tilt - to_camera) * 0.75) * Quat::from_rotation_y(glance) * chin,
            ..default()
        }
    }

    fn leg(&self, side: f32, skeleton: &Skeleton, board: Transform) -> Limb {
        let (stride, lean) = (self.stride(), self.lean());
        let mut end = if self.wheels == Wheels::Skates {
            let stroke = stride * side * self.motion.push.max(self.motion.sprint);
            let out = stroke.y.max(0.0);
            board * v(stroke.x * 0.25, DECK + ANKLE + out * 0.1, side * (0.17 + out * 0.25))
        } else {
            board * v(side * -0.24, DECK + ANKLE, side * 0.07)
        };
        if self.wheels != Wheels::Skates && side > 0.0 {
            // The back foot pushes along the street, and swings forwards through the air.
            let raised = (-stride.y).max(0.0) * 0.25 + (-stride.x).max(0.0) * 0.22;
            end = end.lerp(v(stride.x * 0.42 - 0.2, ANKLE + raised, 0.32), self.pushing());
        }

        // The foot that has no weight on it kicks out against the lean, and to the side, where it shows.
        let (way, outwards) = (lean.normalize_or_zero(), self.twist() * Vec3::Z * side);
        let is_free = ramp(side * (0.35 - way.dot(self.twist() * Vec3::Z)), -0.1, 0.1);
        let shake = (self.seconds * WHIRL * 0.7).sin() * 0.07;
        let kick = (outwards * 0.8 - way * 0.6).normalize_or_zero() * 0.68 + Vec3::Y * shake;
        let lifted = is_free * (self.panic() * 0.75 + self.alarm() * 0.25);
        end = end.lerp(skeleton.torso.translation + kick, lifted);
        end += v(0.0, 0.1, side * 0.22) * self.jump();
        Limb { end, bend: self.twist() * v(1.0, 0.0, side * 0.55) + lean * 0.8 }
    }

    fn arm(&self, side: f32, shoulder: Vec3) -> Limb {
        let chest = tilted(self.tilt() * 0.7) * self.twist();
        let swing = Vec3::X * self.stride().x * side * -0.3 * self.pushing();
        let whirl = Vec2::from_angle(self.seconds * WHIRL + side * 1.3).extend(0.0);
        let whirl = whirl * (self.alarm() * 0.06 + self.panic() * 0.2);
        let hand = (self.stance().hand + Vec3::Y * self.panic() * 0.15) * v(1.0, 1.0, side)
            + swing
            + whirl;
        Limb {
            end: shoulder + (chest * hand).clamp_length_max(0.64),
            bend: chest * v(-0.7, -0.6, side * 0.3),
        }
    }
}
