//! Parcels, and their badges.

use dd_game::{Badge, Parcel, ParcelKind};

use super::body::{Pen, Shape};
use crate::prelude::*;

/// A parcel's size, in cells.
pub const PARCEL: Vec3 = v(0.56, 0.45, 0.56);

pub const CARDBOARD: Paint = Paint::hex(0xD8_A8_68);
const TAPE: Paint = Paint::hex(0xF4_E4_C0);
pub const INK: Paint = Paint::hex(0x28_26_48).glowing();

/// The place of a parcel that stands on a point of the street.
pub fn lying(foot: Vec3) -> Transform {
    Transform::from_translation(foot + Vec3::Y * PARCEL.y / 2.0)
        .with_rotation(Quat::from_rotation_y(0.4))
}

/// A box round the middle of `place`, which shows its kind and its badge.
pub fn parcel(pen: &mut Pen, place: Transform, parcel: Parcel) {
    pen.part(place, parcel, wrapped);
}

fn wrapped(shape: &mut Shape, parcel: Parcel) {
    let (wrapping, strap) = match parcel.kind {
        ParcelKind::Heavy => (Paint::hex(0x78_80_90), INK),
        ParcelKind::Fragile => (Paint::hex(0xF8_F0_F0), Paint::hex(0xE0_48_48)),
        ParcelKind::Plain => (CARDBOARD, TAPE),
    };
    shape.block(Vec3::ZERO, PARCEL, wrapping);
    shape.marks(|model| {
        let half = PARCEL * v(0.515, 0.51, 0.11);
        model.cuboid(-half, half, strap);
        model.disc(Vec3::Y * PARCEL.y * 0.53, 12, PARCEL.x * 0.4, Paint::WHITE.glowing());
        badge(model, Vec3::Y * PARCEL.y * 0.55, PARCEL.x * 0.28, parcel.badge, INK);
    });
}

/// A badge's shape, lying level.
pub fn badge(model: &mut Model, centre: Vec3, radius: f32, badge: Badge, paint: Paint) {
    let (sides, scale) = match badge {
        Badge::Circle => (14, 0.85),
        Badge::Triangle => (3, 1.15),
        Badge::Square => (4, 1.05),
    };
    model.disc(centre, sides, radius * scale, paint);
}
