//! Puts a torso and limbs on a skeleton.

use std::f32::consts::FRAC_PI_2;

use super::{
    pen::{Pen, Shape},
    skeleton::{ANKLE, ARM_BONE, LEG_BONE, SPINE, Skeleton},
};
use crate::prelude::*;

/// The colours of skin that figures have.
pub const SKINS: [Paint; 4] =
    [SKIN, Paint::hex(0xB8_7C_54), Paint::hex(0xE8_B0_80), Paint::hex(0x94_5E_40)];

/// What anyone wears below the neck.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Clothes {
    pub top: Paint,
    pub collar: Paint,
    pub shorts: Paint,
    pub shins: Paint,
    pub hands: Paint,
    pub shoes: Paint,
    /// Whether the top has a courier's stripe, and the envelope on its back.
    pub is_uniform: bool,
}

impl Clothes {
    /// `girth` is 1 for a usual build.
    pub fn draw(self, pen: &mut Pen, skeleton: &Skeleton, girth: f32) {
        let size = skeleton.size();
        pen.part(skeleton.torso * Transform::from_scale(v(girth, 1.0, girth)), self, torso);
        // A bone runs up its own y, and stretches to wherever its end is.
        let mut bone = |from: Vec3, to: Vec3, length: f32, build: fn(&mut Shape, Self)| {
            let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
            let scale = v(size, from.distance(to) / length, size);
            pen.part(Transform { translation: from, rotation: along, scale }, self, build);
        };
        for (arm, shoulder) in skeleton.arms.into_iter().zip(skeleton.shoulders()) {
            let elbow = arm.joint(shoulder, ARM_BONE * size);
            bone(shoulder, elbow, ARM_BONE, upper_arm);
            bone(elbow, arm.end, ARM_BONE, forearm);
        }
        for (leg, hip) in skeleton.legs.into_iter().zip(skeleton.hips()) {
            let knee = leg.joint(hip, LEG_BONE * size);
            bone(hip, knee, LEG_BONE, thigh);
            bone(knee, leg.end, LEG_BONE, shin);
        }
        for sole in soles(skeleton) {
            pen.part(sole, self, shoe);
        }
    }
}

/// Where each shoe meets what it stands on.
pub fn soles(skeleton: &Skeleton) -> [Transform; 2] {
    [0, 1].map(|side| {
        let ankle = skeleton.torso.with_translation(skeleton.legs[side].end);
        ankle.with_rotation(skeleton.soles[side]) * Transform::from_xyz(0.0, -ANKLE, 0.0)
    })
}

fn torso(shape: &mut Shape, clothes: Clothes) {
    shape.egg(Vec3::ZERO, v(0.2, 0.15, 0.25), clothes.shorts);
    shape.within(Transform::from_scale(v(0.88, 1.0, 1.0)), |shape| {
        let top = [(0.0, 0.03), (0.27, 0.04), (0.31, 0.14), (0.31, 0.36), (0.24, 0.5), (0.0, 0.56)];
        shape.lathe(Vec3::ZERO, 12, &top, clothes.top);
        if clothes.is_uniform {
            let hem = [(0.275, 0.035), (0.312, 0.12)];
            shape.detail(|it| it.lathe(Vec3::ZERO, 12, &hem, IVORY));
        }
    });
    shape.egg(Vec3::Y * (SPINE - 0.02), v(0.24, 0.09, 0.25), clothes.collar);
    shape.detail(|shape| {
        if !clothes.is_uniform {
            for height in [0.16, 0.31] {
                shape.egg(v(0.265, height, 0.0), Vec3::splat(0.035), clothes.collar);
            }
            return;
        }
        shape.block(v(0.262, 0.26, 0.0), v(0.02, 0.28, 0.045), IVORY);
        shape.block(v(-0.255, 0.28, 0.0), v(0.05, 0.19, 0.28), IVORY);
        shape.turned(v(-0.283, 0.28, 0.0), Quat::from_rotation_z(FRAC_PI_2), |flap| {
            flap.marks(|model| {
                for corner in [-0.13, 0.13] {
                    model.stroke(v(0.085, 0.0, corner), Vec3::X * -0.02, 0.025, CHARCOAL);
                }
            });
        });
    });
}

fn upper_arm(shape: &mut Shape, clothes: Clothes) {
    shape.rod(Vec3::ZERO, Vec3::Y * ARM_BONE, [0.115, 0.095], clothes.top);
}

fn forearm(shape: &mut Shape, clothes: Clothes) {
    shape.rod(Vec3::ZERO, Vec3::Y * (ARM_BONE - 0.08), [0.095, 0.09], clothes.top);
    shape.egg(Vec3::Y * (ARM_BONE + 0.05), v(0.125, 0.135, 0.125), clothes.hands);
}

fn thigh(shape: &mut Shape, clothes: Clothes) {
    shape.rod(Vec3::ZERO, Vec3::Y * (LEG_BONE - 0.05), [0.125, 0.12], clothes.shorts);
}

fn shin(shape: &mut Shape, clothes: Clothes) {
    shape.rod(Vec3::ZERO, Vec3::Y * LEG_BONE, [0.09, 0.075], clothes.shins);
    if clothes.is_uniform {
        shape.egg(Vec3::Y * 0.02, Vec3::splat(0.12), clothes.top);
    }
}

fn shoe(shape: &mut Shape, clothes: Clothes) {
    shape.rod(v(-0.03, 0.11, 0.0), v(0.16, 0.095, 0.0), [0.115, 0.1], clothes.shoes);
}
