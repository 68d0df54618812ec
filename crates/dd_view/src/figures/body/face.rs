//! A head, and what its face can say.

use std::f32::consts::FRAC_PI_2;

use super::{
    pen::{OUTLINE, Pen, Shape},
    skeleton::{HEAD_RADIUS, SIDES},
};
use crate::prelude::*;

const WHITE: Paint = Paint::WHITE.glowing();
const MOUTH: Paint = Paint::hex(0x70_1C_34).glowing();
const BLUSH: Paint = Paint::hex(0xFF_78_78);

/// The seconds from one blink to the next, and those that it lasts.
const BLINK_PERIOD: f32 = 3.7;
const BLINK: f32 = 0.12;

/// What a face shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    #[default]
    Calm,
    Keen,
    Worried,
    Scared,
    Dazed,
    Glad,
    Cross,
    Sad,
}

/// A bare head.
pub fn head(pen: &mut Pen, place: Transform, skin: Paint, mood: Mood, seconds: f32) {
    let is_blinking = mood == Mood::Calm && seconds % BLINK_PERIOD > BLINK_PERIOD - BLINK;
    pen.part(place, (skin, mood, is_blinking), |shape, (skin, mood, is_blinking)| {
        shape.egg(Vec3::ZERO, Vec3::splat(HEAD_RADIUS), skin);
        shape.detail(|shape| {
            shape.egg(on_face(0.0, -0.17), Vec3::splat(0.042), skin.mix(BLUSH, 0.3));
            for side in SIDES {
                spot(shape, on_face(side * 0.66, -0.28), 0.065, 0.045, skin.mix(BLUSH, 0.6));
                eye(shape, side, mood, is_blinking);
            }
            mouth(shape, mood);
        });
    });
}

/// The point of the head at so many radians to its right, and up.
fn on_face(right: f32, up: f32) -> Vec3 {
    Quat::from_rotation_y(-right) * Quat::from_rotation_z(up) * Vec3::X * HEAD_RADIUS
}

/// An oval that lies on the face.
fn spot(shape: &mut Shape, at: Vec3, half_width: f32, half_height: f32, paint: Paint) {
    let outwards = Transform::IDENTITY.looking_to(-at, Vec3::Y).rotation;
    shape.turned(at, outwards * Quat::from_rotation_x(FRAC_PI_2), |shape| {
        shape.within(Transform::from_scale(v(half_width, 1.0, half_height)), |shape| {
            shape.lathe(Vec3::ZERO, 12, &[(1.0, -0.01), (0.8, 0.008), (0.0, 0.016)], paint);
        });
    });
}

/// A line through points of the face.
fn line<const N: usize>(shape: &mut Shape, points: [(f32, f32); N]) {
    for pair in points.map(|(right, up)| on_face(right, up) * 1.01).windows(2) {
        shape.rod(pair[0], pair[1], [0.02; 2], OUTLINE);
    }
}

fn eye(shape: &mut Shape, side: f32, mood: Mood, is_blinking: bool) {
    let [inner, middle, outer] = [0.2, 0.36, 0.52].map(|it| it * side);
    let centre = on_face(middle, -0.02);
    match mood {
        _ if is_blinking => line(shape, [(inner, -0.04), (middle, -0.08), (outer, -0.04)]),
        Mood::Glad => line(shape, [(inner, -0.08), (middle, 0.08), (outer, -0.08)]),
        Mood::Dazed => {
            line(shape, [(inner, -0.16), (outer, 0.14)]);
            line(shape, [(inner, 0.14), (outer, -0.16)]);
        }
        Mood::Scared => {
            spot(shape, centre, 0.125, 0.145, OUTLINE);
            spot(shape, centre * 1.03, 0.108, 0.128, WHITE);
            spot(shape, centre * 1.07, 0.036, 0.042, OUTLINE);
        }
        _ => {
            spot(shape, centre, 0.058, 0.09, OUTLINE);
            spot(shape, on_face(middle + 0.04, 0.06) * 1.04, 0.022, 0.028, WHITE);
        }
    }
    match mood {
        Mood::Keen | Mood::Cross => line(shape, [(inner * 0.8, 0.16), (outer * 1.1, 0.32)]),
        Mood::Worried | Mood::Sad => line(shape, [(inner * 0.8, 0.35), (outer * 1.1, 0.22)]),
        _ => {}
    }
    if mood == Mood::Sad {
        spot(shape, on_face(outer, -0.3) * 1.03, 0.04, 0.07, Paint::hex(0x70_C8_FF).glowing());
    }
}

/// A crescent that reaches so many radians to each side, between two `lips` at its middle.
fn grin(shape: &mut Shape, raised: f32, reach: f32, lips: [f32; 2], paint: Paint) {
    const CORNERS: f32 = -0.27;
    let edges = [-1.0, -0.8, -0.45, 0.0, 0.45, 0.8, 1.0].map(|across: f32| {
        let open = (1.0 - across * across).sqrt();
        lips.map(|lip| on_face(across * reach, CORNERS.lerp(lip, open)) * raised)
    });
    shape.marks(|model| {
        for pair in edges.windows(2) {
            model.sheet([pair[0][0], pair[0][1], pair[1][1], pair[1][0]], paint);
        }
    });
}

fn mouth(shape: &mut Shape, mood: Mood) {
    let centre = on_face(0.0, -0.5);
    match mood {
        Mood::Calm => line(shape, [(-0.24, -0.4), (-0.1, -0.5), (0.1, -0.5), (0.24, -0.4)]),
        Mood::Cross | Mood::Sad => {
            line(shape, [(-0.22, -0.56), (-0.09, -0.46), (0.09, -0.46), (0.22, -0.56)]);
        }
        Mood::Keen | Mood::Worried => {
            spot(shape, centre, 0.125, 0.058, OUTLINE);
            spot(shape, centre * 1.025, 0.105, 0.04, WHITE);
        }
        Mood::Scared | Mood::Dazed => {
            spot(shape, centre, 0.075, 0.08, MOUTH);
            spot(shape, on_face(0.0, -0.6) * 1.03, 0.045, 0.035, BLUSH.glowing());
        }
        Mood::Glad => {
            grin(shape, 1.015, 0.4, [-0.34, -0.72], MOUTH);
            grin(shape, 1.025, 0.3, [-0.35, -0.44], WHITE);
            spot(shape, on_face(0.0, -0.62) * 1.02, 0.055, 0.03, BLUSH.glowing());
        }
    }
}
