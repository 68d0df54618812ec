//! A scarf streams out behind, so that even a still picture shows which way its wearer is going, and how fast.

use super::{
    Posture,
    pen::{Pen, Shape},
};
use crate::prelude::*;

/// The length of each piece, and their widths from the neck outwards.
const PIECE: f32 = 0.27;
const WIDTHS: [f32; 4] = [0.7, 0.9, 1.05, 1.15];

/// How quickly it flutters, in radians a second, and how far each piece is behind the last.
const FLUTTER: f32 = 17.0;
const LAG: f32 = 1.5;

pub fn scarf(pen: &mut Pen, posture: &Posture, paint: Paint, seconds: f32) {
    let Posture { skeleton, wind, .. } = posture;
    let (strength, size) = (wind.length().min(1.0), skeleton.size());
    let behind = (*wind - skeleton.torso.local_x() * 0.2).normalize_or(Vec3::NEG_X);
    let aside = behind.cross(Vec3::Y);
    // It lies flat on the back at rest, and turns its width to the riding camera in the wind.
    let face = (behind * (1.0 - strength)) + v(0.0, PITCH.sin(), PITCH.cos()) * strength;
    let length = size * (0.55 + 0.6 * strength);
    let mut from = skeleton.neck() + behind * 0.27 * size;
    for (number, width) in (1_u8..).zip(WIDTHS) {
        let far = f32::from(number) / WIDTHS.len() as f32;
        let wave = Vec2::from_angle(seconds * FLUTTER - f32::from(number) * LAG);
        let flutter = (Vec3::Y * wave.y + aside * (wave.x * 0.7 + 0.5)) * strength * 0.5;
        let droop = Vec3::NEG_Y * (1.0 - strength) * (1.5 + 5.0 * far);
        let way = (behind + flutter * (0.4 + far * 0.6) + droop).normalize_or(Vec3::NEG_Y);
        let place = Transform::from_translation(from)
            .aligned_by(Dir3::Y, way, Dir3::Z, face)
            .with_scale(v(size * width, length, size));
        pen.part(place, (paint, far == 1.0), piece);
        from += way * length * PIECE;
    }
}

fn piece(shape: &mut Shape, (paint, is_last): (Paint, bool)) {
    shape.within(Transform::from_scale(v(1.0, 1.0, 0.3)), |shape| {
        if !is_last {
            return shape.rod(Vec3::ZERO, Vec3::Y * PIECE, [0.085, 0.1], paint);
        }
        for side in [-1.0, 1.0] {
            shape.rod(
                Vec3::X * side * 0.03,
                v(side * 0.11, PIECE * 1.2, 0.0),
                [0.075, 0.015],
                paint,
            );
        }
    });
}
