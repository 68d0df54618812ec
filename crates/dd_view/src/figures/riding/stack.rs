//! The stack is held up on one hand, as a waiter holds a tray, beside the head as the camera sees it.

use dd_level::MAX_CARRY;

use super::poses::Rider;
use crate::{
    figures::{
        body::{HEAD_RADIUS, Limb, Posture, SIDES, ramp, tilted},
        parcels::PARCEL,
    },
    prelude::*,
};

/// How far from the neck it is held, and how far round from straight behind, in radians.
const REACH: f32 = 0.8;
const ROUND: f32 = 1.35;

/// The share of the body's tilt that each parcel has, from the bottom up.
const BEND: [f32; MAX_CARRY as usize] = [0.6, 1.0, 1.35, 1.45, 1.4, 1.3];

/// How far askew each is stacked, in radians.
const ASKEW: [f32; MAX_CARRY as usize] = [0.25, -0.2, 0.45, 0.0, 0.35, -0.15];

/// How far each parcel slides over the one below, for each radian of that tilt.
const SLIDE: f32 = 0.12;

/// No parcel's middle comes nearer than this to the line from the head to the eye.
const CLEARANCE: f32 = HEAD_RADIUS + 0.42;

/// Places the parcels of a posture that is in the world, and if it has any puts a hand under them.
pub fn hold_stack(posture: &mut Posture, rider: &Rider) {
    let Rider { motion, size, eye, .. } = *rider;
    let Posture { skeleton, parcels, .. } = posture;
    // It changes hands round the far side.
    let far = Vec3::Y.cross(*eye.right());
    let out = Quat::from_rotation_y(-motion.stack_side.value * ROUND) * far;
    let tilt = lift(rider.tilt_for(motion.sway.value), 0.0);
    let head = skeleton.head_place().translation;
    let to_eye = (eye.translation - head).normalize_or(Vec3::Y);
    // The stack floats apart in flight.
    let pitch = PARCEL.y * size * (1.0 + 0.3 * motion.flight + 0.15 * rider.panic());

    let mut foot = skeleton.neck() + tilted(tilt * 0.5) * (out * REACH - Vec3::Y * 0.08) * size;
    for ((parcel, bend), turn) in parcels.iter_mut().zip(BEND).zip(ASKEW) {
        let tipped = tilted(tilt * bend);
        let half = tipped * Vec3::Y * pitch / 2.0;
        let nearest = head + to_eye * (foot + half - head).dot(to_eye).max(0.0);
        let away = foot + half - nearest;
        let middle = nearest + away.normalize_or(out) * away.length().max(CLEARANCE * size);
        let rotation = tipped * Quat::from_rotation_y(motion.yaw + turn);
        *parcel = Transform { translation: middle, rotation, scale: Vec3::splat(size) };
        foot = middle + half + tilt * SLIDE * size;
    }

    let palm = parcels[0] * (Vec3::NEG_Y * (PARCEL.y / 2.0 + 0.14));
    for (arm, side) in skeleton.arms.iter_mut().zip(SIDES).filter(|_| rider.is_loaded) {
        let share = ramp(skeleton.torso.local_z().dot(out) * side, -0.25, 0.0);
        *arm = Limb { end: arm.end.lerp(palm, share), bend: arm.bend.lerp(Vec3::NEG_Y, share) };
    }
}
