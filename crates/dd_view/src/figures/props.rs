//! Loose props.

use dd_physics::RADIUS;

use crate::prelude::*;

const CAST_IRON: Paint = Paint::hex(0x38_38_4C);

/// A ball, a bin, a cart or a weight, by its mass. It has `rolled` so many cells along +x.
pub fn prop(model: &mut Model, mass: f32, rolled: f32) {
    match mass {
        ..15.0 => {
            let roll = Quat::from_rotation_z(-rolled / RADIUS) * Quat::from_rotation_x(0.6);
            model.turned(Vec3::Y * RADIUS, roll, |model| model.fixed_part(ball));
        }
        ..60.0 => model.fixed_part(bin),
        ..200.0 => model.fixed_part(cart),
        _ => model.fixed_part(weight),
    }
}

fn ball(model: &mut Model) {
    let rings = [(0.0, -0.3), (0.2, -0.23), (0.29, -0.08), (0.29, 0.08), (0.2, 0.23), (0.0, 0.3)];
    for (band, pair) in rings.windows(2).enumerate() {
        let paint = if band % 2 == 0 { Paint::hex(0x48_A0_E8) } else { IVORY };
        model.lathe(Vec3::ZERO, 9, pair, paint);
    }
}

fn bin(model: &mut Model) {
    let tin = Paint::hex(0x84_C0_60);
    model.lathe(Vec3::ZERO, 8, &[(0.24, 0.0), (0.28, 0.3)], tin.shade(0.7));
    model.lathe(Vec3::ZERO, 8, &[(0.28, 0.3), (0.29, 0.42)], IVORY);
    model.lathe(Vec3::ZERO, 8, &[(0.29, 0.42), (0.3, 0.58), (0.33, 0.6), (0.0, 0.72)], tin);
    model.block(Vec3::Y * 0.7, v(0.18, 0.06, 0.05), CAST_IRON);
}

fn cart(model: &mut Model) {
    let wood = Paint::hex(0xC8_84_48);
    model.tapered(v(-0.28, 0.14, -0.24), v(0.28, 0.5, 0.24), -0.04, wood.shade(0.6), wood);
    for (x, z) in [(-0.2, -0.26), (-0.2, 0.26), (0.2, -0.26), (0.2, 0.26)] {
        model.block(v(x, 0.0, z), v(0.18, 0.18, 0.07), CAST_IRON);
    }
    for (x, z) in [(-0.14, -0.11), (0.14, -0.1), (-0.12, 0.12), (0.15, 0.12), (0.0, 0.0)] {
        model.ball(v(x, 0.66 - x.abs() * 0.7, z), 5, 0.13, Paint::hex(0xA8_D0_58));
    }
}

fn weight(model: &mut Model) {
    let steel = Paint::hex(0x88_90_A8);
    model.tapered(v(-0.3, 0.0, -0.3), v(0.3, 0.62, 0.3), 0.09, steel.shade(0.35), steel);
    model.bar(v(-0.12, 0.6, 0.0), v(-0.12, 0.8, 0.0), 0.08, IVORY);
    model.bar(v(-0.16, 0.8, 0.0), v(0.16, 0.8, 0.0), 0.08, IVORY);
    model.bar(v(0.12, 0.8, 0.0), v(0.12, 0.6, 0.0), 0.08, IVORY);
}
