//! Someone who is waiting for a parcel, or has just had one.

use std::f32::consts::TAU;

use dd_game::Parcel;

use super::{
    body::{
        ANKLE, Clothes, HEAD_RADIUS, Limb, Mood, Pen, SIDES, SKINS, Shape, Skeleton, head, hop,
        ramp, tilted,
    },
    parcels::parcel,
};
use crate::prelude::*;

/// Recipients are a little smaller than couriers.
const SIZE: f32 = 0.66;

/// The seconds that a thrown parcel takes to arrive.
const THROW: f32 = 0.28;

const COATS: [u32; 3] = [0xF8_F0_E4, 0xF8_DC_8C, 0xC0_E0_F8];
const TRIMS: [u32; 3] = [0xD8_58_78, 0x48_88_68, 0x58_58_A8];
const HAIR: [u32; 3] = [0x38_28_2C, 0xC8_68_30, 0xE0_E0_E8];

/// What a recipient is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// The parcel has yet to be picked up.
    Waiting,
    Waving,
    /// It is nearly there.
    Reaching,
    /// It is late.
    Tapping,
    /// It has been ruined on the way.
    Despairing,
    /// It has arrived: in time and whole, late, or dented.
    Cheering,
    Scolding,
    Grieving,
}

/// A recipient at one instant. The badge of the parcel picks their looks.
#[derive(Clone, Copy, Debug)]
pub struct Recipient {
    pub parcel: Parcel,
    /// Where they stand and which way they face.
    pub place: Transform,
    pub act: Act,
    /// The seconds since the parcel arrived, or any clock until then.
    pub seconds: f32,
    /// Where it was thrown from, once it has been.
    pub thrown_from: Option<Vec3>,
}

/// An act at one instant. Hands are from the shoulder, with +z outwards.
struct Gesture {
    hands: [Vec3; 2],
    /// How far the feet are off the ground, and how far the knees are bent.
    jump: f32,
    crouch: f32,
    /// The tilt of the back and of the head, in radians.
    back: Vec3,
    nod: Vec3,
    mood: Mood,
}

impl Act {
    fn gesture(self, seconds: f32) -> Gesture {
        let beat = |rate: f32| (seconds * rate * TAU).sin();
        let (hanging, on_hip) = (v(0.04, -0.52, 0.16), v(0.02, -0.34, 0.08));
        let at_ease = Gesture {
            hands: [hanging; 2],
            jump: 0.0,
            crouch: 0.0,
            back: Vec3::Z * beat(0.25) * 0.04,
            nod: Vec3::X * -0.3,
            mood: Mood::Calm,
        };
        match self {
            Self::Waiting => at_ease,
            Self::Waving => Gesture {
                hands: [hanging, v(0.08, 0.45, 0.4 + beat(2.2) * 0.18)],
                jump: beat(1.1).abs() * 0.14,
                back: Vec3::Z * -0.14,
                ..at_ease
            },
            Self::Reaching => Gesture {
                hands: [v(0.5, 0.12, 0.2); 2],
                crouch: 0.12 + beat(3.0) * 0.03,
                back: Vec3::X * 0.15,
                mood: Mood::Glad,
                ..at_ease
            },
            Self::Tapping => Gesture { hands: [on_hip; 2], mood: Mood::Cross, ..at_ease },
            Self::Despairing => Gesture {
                hands: [v(0.16, 0.45, 0.2); 2],
                crouch: 0.15,
                back: Vec3::Z * beat(1.5) * 0.18,
                mood: Mood::Scared,
                ..at_ease
            },
            Self::Cheering => Gesture {
                hands: [v(0.42, -0.12, 0.03); 2],
                jump: beat(1.2).abs() * 0.3,
                back: v(-0.1, 0.0, beat(1.2) * 0.12),
                mood: Mood::Glad,
                ..at_ease
            },
            Self::Scolding => Gesture {
                hands: [v(0.25, -0.42, 0.2), v(0.25, 0.36 + beat(5.0) * 0.1, 0.36)],
                back: Vec3::X * 0.12,
                mood: Mood::Cross,
                ..at_ease
            },
            Self::Grieving => Gesture {
                hands: [v(0.4, -0.3, 0.05); 2],
                crouch: 0.08 + beat(3.0) * 0.015,
                back: Vec3::X * 0.15,
                nod: v(-0.15, 0.0, 0.2),
                mood: Mood::Sad,
                ..at_ease
            },
        }
    }
}

impl Recipient {
    pub fn draw(&self, pen: &mut Pen) {
        let caught = self.thrown_from.map_or(1.0, |_| ramp(self.seconds, THROW, THROW + 0.15));
        let (reaching, _) = self.posed(Act::Reaching);
        let (acting, mood) = self.posed(self.act);
        let skeleton = reaching.towards(&acting, caught);

        let look = self.parcel.badge as usize;
        let (skin, trim) = (SKINS[(look + 2) % 3], Paint::hex(TRIMS[look]));
        let clothes = Clothes {
            top: Paint::hex(COATS[look]),
            collar: trim,
            shorts: trim,
            shins: trim,
            hands: skin,
            shoes: IRON,
            is_uniform: false,
        };
        clothes.draw(pen, &skeleton, [1.0, 0.92, 1.2][look]);
        head(pen, skeleton.head_place(), skin, mood, self.seconds);
        pen.part(skeleton.head_place(), look, hair);

        let Some(from) = self.thrown_from else { return };
        let [left, right] = skeleton.arms.map(|arm| arm.end);
        let hands = if self.act == Act::Scolding { left } else { left.midpoint(right) };
        let flown = (self.seconds / THROW).min(1.0);
        let held = hands + skeleton.torso.rotation * v(0.12, 0.08, 0.0);
        let mut place =
            skeleton.torso.with_translation(from.lerp(held, flown) + Vec3::Y * hop(flown) * 0.6);
        place.rotate_local_z(flown * TAU);
        if self.act == Act::Grieving {
            place.rotate_local_x(0.3);
            place.scale *= v(1.15, 0.5, 1.2);
        }
        parcel(pen, place, self.parcel);
    }

    fn posed(&self, act: Act) -> (Skeleton, Mood) {
        let Gesture { hands, jump, crouch, back, nod, mood } = act.gesture(self.seconds);
        let torso =
            Transform::from_xyz(0.0, ANKLE + 0.69 - crouch, 0.0).with_rotation(tilted(back));
        let mut skeleton = Skeleton { torso, head: tilted(back + nod), ..default() };
        let shoulders = skeleton.shoulders();
        for (index, side) in SIDES.into_iter().enumerate() {
            let end = shoulders[index] + torso.rotation * (hands[index] * v(1.0, 1.0, side));
            skeleton.arms[index] = Limb { end, bend: v(-0.3, -0.4, side) };
            skeleton.legs[index] = Limb { end: v(0.0, ANKLE, side * 0.17), bend: Vec3::X };
            skeleton.soles[index] = Quat::from_rotation_y(side * -0.35);
        }
        if act == Act::Tapping {
            skeleton.soles[1] *= Quat::from_rotation_z((self.seconds * 9.0).sin().abs() * 0.7);
        }
        let own = Transform::from_xyz(0.0, jump, 0.0).with_scale(Vec3::splat(SIZE));
        (skeleton.moved(self.place * own), mood)
    }
}

/// A bun, bunches, or grey hair under a hat.
fn hair(shape: &mut Shape, look: usize) {
    let (hair, trim) = (Paint::hex(HAIR[look]), Paint::hex(TRIMS[look]));
    shape.shell(HEAD_RADIUS + 0.035, 0.6..4.0, hair, hair);
    match look {
        0 => shape.egg(v(-0.12, 0.5, 0.0), Vec3::splat(0.2), hair),
        1 => SIDES
            .into_iter()
            .for_each(|it| shape.egg(v(-0.08, 0.1, it * 0.5), v(0.16, 0.2, 0.16), hair)),
        _ => shape.turned(v(-0.08, 0.3, 0.0), Quat::from_rotation_z(0.3), |hat| {
            let felt = [(0.0, 0.0), (0.46, 0.0), (0.3, 0.05), (0.27, 0.26), (0.0, 0.3)];
            hat.lathe(Vec3::ZERO, 12, &felt, trim);
        }),
    }
}
