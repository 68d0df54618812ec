//! The bones of a figure. In its own frame +x is ahead, +y up and +z to its right.

use crate::prelude::*;

/// Pairs of limbs are in this order: left, and then right.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

/// The lengths of a figure of size 1, in cells. Both bones of a limb are as long.
pub const ARM_BONE: f32 = 0.3;
pub const LEG_BONE: f32 = 0.36;
pub const SPINE: f32 = 0.56;
pub const NECK: f32 = 0.35;
pub const HEAD_RADIUS: f32 = 0.39;

/// How far an ankle is above its sole.
pub const ANKLE: f32 = 0.13;

/// An arm or a leg.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limb {
    /// Where its wrist or ankle is.
    pub end: Vec3,
    /// The way that its elbow or knee points.
    pub bend: Vec3,
}

impl Limb {
    /// Where two bones meet on their way from `root`. If they are too short they stretch.
    pub fn joint(self, root: Vec3, bone: f32) -> Vec3 {
        let along = (self.end - root).normalize_or(Vec3::NEG_Y);
        let out = self.bend.reject_from_normalized(along);
        let slack = bone * bone - root.distance_squared(self.end) / 4.0;
        root.midpoint(self.end)
            + out.normalize_or(along.any_orthonormal_vector()) * slack.max(0.0).sqrt()
    }

    fn moved(self, by: Transform) -> Self {
        Self { end: by * self.end, bend: by.rotation * self.bend }
    }
}

/// A body at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skeleton {
    /// At the hips. Its scale is the figure's size.
    pub torso: Transform,
    pub head: Quat,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    pub soles: [Quat; 2],
}

impl Skeleton {
    pub fn size(&self) -> f32 {
        self.torso.scale.y
    }

    pub fn neck(&self) -> Vec3 {
        self.torso * (Vec3::Y * SPINE)
    }

    /// The middle of the head.
    pub fn head_place(&self) -> Transform {
        let middle = self.neck() + self.head * Vec3::Y * NECK * self.size();
        self.torso.with_translation(middle).with_rotation(self.head)
    }

    pub fn shoulders(&self) -> [Vec3; 2] {
        SIDES.map(|side| self.torso * v(0.0, 0.42, side * 0.26))
    }

    pub fn hips(&self) -> [Vec3; 2] {
        SIDES.map(|side| self.torso * v(0.0, 0.0, side * 0.13))
    }

    /// The same body, put somewhere else.
    pub fn moved(&self, by: Transform) -> Self {
        Self {
            torso: by * self.torso,
            head: by.rotation * self.head,
            arms: self.arms.map(|arm| arm.moved(by)),
            legs: self.legs.map(|leg| leg.moved(by)),
            soles: self.soles.map(|sole| by.rotation * sole),
        }
    }

    /// A share of the way to another. The limbs turn with the torso, and so never pass through it.
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let [from, to] = [self, other].map(|it| it.moved(inverse(it.torso)));
        let limb = |from: Limb, to: Limb| Limb {
            end: from.end.lerp(to.end, share),
            bend: from.bend.normalize_or_zero().lerp(to.bend.normalize_or_zero(), share),
        };
        let own = Self {
            torso: Transform::IDENTITY,
            head: from.head.slerp(to.head, share),
            arms: [0, 1].map(|side| limb(from.arms[side], to.arms[side])),
            legs: [0, 1].map(|side| limb(from.legs[side], to.legs[side])),
            soles: [0, 1].map(|side| from.soles[side].slerp(to.soles[side], share)),
        };
        own.moved(between(self.torso, other.torso, share))
    }
}

/// Of a placement whose scale is the same every way.
fn inverse(place: Transform) -> Transform {
    let (rotation, scale) = (place.rotation.inverse(), place.scale.recip());
    Transform { translation: rotation * -place.translation * scale, rotation, scale }
}

/// A share of the way from one placement to another.
pub fn between(from: Transform, to: Transform, share: f32) -> Transform {
    Transform {
        translation: from.translation.lerp(to.translation, share),
        rotation: from.rotation.slerp(to.rotation, share),
        scale: from.scale.lerp(to.scale, share),
    }
}

/// Tips the upright `towards` a level direction, by as many radians as that is long.
pub fn tilted(towards: Vec3) -> Quat {
    Quat::from_scaled_axis(Vec3::Y.cross(towards))
}

/// Rises smoothly from 0 to 1 as `value` goes from `from` to `to`.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    SmoothStepCurve.sample_clamped((value - from) / (to - from))
}

/// The height of a hop that peaks at 1, when a share of it has passed.
pub fn hop(share: f32) -> f32 {
    (share * (1.0 - share) * 4.0).max(0.0)
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;

    use super::*;

    #[test]
    fn a_limb_keeps_its_bones_and_bends_the_way_it_is_told() {
        for end in [v(0.1, -0.4, 0.2), v(0.0, 0.1, 0.0), Vec3::ZERO, Vec3::X * 0.3] {
            let joint = Limb { end, bend: Vec3::X }.joint(Vec3::ZERO, LEG_BONE);
            assert_abs_diff_eq!(joint.length(), LEG_BONE, epsilon = 1e-5);
            assert_abs_diff_eq!(joint.distance(end), LEG_BONE, epsilon = 1e-5);
            assert!(joint.x >= end.x / 2.0);
        }
    }
}
