//! What buildings of every district are put together from.

use std::f32::consts::FRAC_PI_2;

use crate::{
    prelude::*,
    town::paints::{LANTERN, LANTERN_HALO, TRIM},
};

pub const TIMBER: Paint = Paint::hex(0x7A_56_44);
const DARK_GLASS: Paint = Paint::hex(0x44_4C_78);

const ROOF_TILES: Bond = Bond::new(0.3, 0.24, 0.1, 0.22);

/// A footprint being built on. The origin is the middle of its floor, with +x east and +z south.
pub struct Plot<'a> {
    pub model: &'a mut Model,
    /// Lights to put a halo round.
    pub lights: Vec<Vec3>,
    /// Half its width and depth, less a margin.
    pub half: Vec2,
    pub eaves: f32,
    /// For its south, east, north and west sides, the world height up to which the neighbours hide it.
    /// `None` for a side that gets no trimmings at all.
    pub screened: [Option<f32>; 4],
    pub fine: bool,
    pub is_lavish: bool,
    pub dice: CellDice,
}

impl Plot<'_> {
    /// Four walls up to the eaves, darker at the foot. They need a roof or a [`lid`](Self::lid).
    pub fn walls(&mut self, paint: Paint) {
        let corner = v(self.half.x, 0.0, self.half.y);
        self.model.sides(-corner, corner.with_y(self.eaves), 0.0, paint.shade(0.62), paint);
    }

    /// A flat top for the walls.
    pub fn lid(&mut self, paint: Paint) {
        self.model.plate(Vec3::Y * self.eaves, self.half.x * 2.0, self.half.y * 2.0, paint);
    }

    /// Draws on each side that shows, given its width, in a frame whose +z points out of it.
    pub fn facades(&mut self, mut draw: impl FnMut(&mut Model, f32, &mut CellDice)) {
        let Vec2 { x, y } = self.half;
        let sides = [
            (Vec3::Z * y, 0.0, x),
            (Vec3::X * x, 1.0, y),
            (Vec3::Z * -y, 2.0, x),
            (Vec3::X * -x, -1.0, y),
        ];
        for ((origin, quarters, half), screened) in sides.into_iter().zip(self.screened) {
            if screened.is_some() {
                self.model.hidden_below = screened;
                self.model.at(origin, quarters * FRAC_PI_2, |model| {
                    draw(model, half * 2.0, &mut self.dice);
                });
            }
        }
        self.model.hidden_below = None;
    }

    /// A pitched roof in rows of tiles, with its ridge running east or else north. Returns its rise.
    pub fn gable(&mut self, eastward: bool, pitch: f32, roof: Paint, wall: Paint) -> f32 {
        const OVERHANG: f32 = 0.12;
        let half = if eastward { self.half.yx() } else { self.half };
        let (rise, rows) = ((half.x * pitch).min(self.eaves * 0.58), if self.fine { 4 } else { 1 });
        let (length, fine) = (half.y + OVERHANG / 2.0, self.fine);
        let (ridge, eave) = (v(0.0, rise + 0.06, 0.0), v(half.x + OVERHANG, -0.02, 0.0));
        let bond = if eastward { ROOF_TILES } else { ROOF_TILES.turned() };
        for turn in [0.0, 2.0] {
            let yaw = (turn + f32::from(eastward)) * FRAC_PI_2;
            self.model.at(Vec3::Y * self.eaves, yaw, |model| {
                let corner = v(half.x, 0.0, half.y);
                model.face([corner.with_x(-half.x), corner, v(0.0, rise, half.y)], wall);
                let end = Vec3::Z * length;
                for row in 0..rows {
                    let [high, low] =
                        [row, row + 1].map(|n| ridge.lerp(eave, n as f32 / rows as f32));
                    let tiles = roof.shade(self.dice.between(0.95, 1.05)).laid(bond);
                    let corners = [low + end, low - end, high - end, high + end];
                    model.gradient(corners, tiles.shade(1.1), tiles.shade(0.76));
                }
                if fine {
                    let (drop, fascia) = (Vec3::Y * 0.1, roof.mix(TRIM, 0.55));
                    let (peak, right, left) = (ridge + end, eave + end, eave.with_x(-eave.x) + end);
                    for (a, b) in [(peak, right), (left, peak), (right, eave - end)] {
                        model.face([a - drop, b - drop, b, a], fascia);
                    }
                    model.bar(ridge, ridge + end, 0.1, roof.shade(0.75));
                    if rise > 0.75 {
                        window(model, v(0.0, 0.08, half.y), Vec2::splat(0.24), &mut self.dice);
                    }
                }
            });
        }
        rise
    }

    /// The middles of the footprint's cells.
    pub fn cells(&self) -> Vec<Vec3> {
        let rows = bays(self.half.y * 2.0, 1.0);
        rows.flat_map(|z| bays(self.half.x * 2.0, 1.0).map(move |x| v(x, 0.0, z))).collect()
    }

    /// A lantern with a halo.
    pub fn beacon(&mut self, at: Vec3, radius: f32) {
        self.model.ball(at, 6, radius, LANTERN);
        self.lights.push(at);
    }

    /// Adds the halos of its lights, in the same frame as it was built in.
    pub fn light_up(&self, glow: &mut Model) {
        for light in &self.lights {
            glow.halo(*light + v(0.0, 0.5, 0.4), 1.1, LANTERN_HALO);
        }
    }
}

/// The middles of as many bays of about `spacing` as fit a width.
pub fn bays(width: f32, spacing: f32) -> impl Iterator<Item = f32> + Clone {
    let count = (width / spacing).round().max(1.0);
    (0..count as u32).map(move |bay| ((bay as f32 + 0.5) / count - 0.5) * width)
}

/// A framed window on a wall that faces +z. Most are lit after dark.
pub fn window(model: &mut Model, sill: Vec3, size: Vec2, dice: &mut CellDice) {
    let lit = Paint::hex(dice.pick([0xF0_B4_58, 0xF0_C4_74, 0xF0_A0_48])).lamp();
    let glass = if dice.chance(0.62) { lit } else { DARK_GLASS };
    model.panel(sill + v(0.0, -0.05, 0.012), size.x + 0.1, size.y + 0.1, TRIM);
    model.panel(sill + Vec3::Z * 0.024, size.x, size.y, glass);
}

/// Now and then puts someone at a window of this width, or flowers under it.
pub fn window_life(model: &mut Model, sill: Vec3, width: f32) {
    let place = (model.frame.transform_point3(sill) * 8.0).as_ivec3().xz();
    let dice = &mut CellDice::at(place + IVec2::X * (sill.y * 999.0) as i32, 17);
    if dice.chance(0.2) {
        model.block(sill + v(0.0, -0.02, 0.05), v(0.25, 0.16, 0.1), clothes(dice));
        model.ball(sill + v(0.0, 0.24, 0.1), 5, 0.1, complexion(dice));
    } else if dice.chance(0.3) {
        let flowers = Paint::hex(dice.pick([0x5C_90_54, 0xD8_80_98]));
        model.block(sill + v(0.0, -0.1, 0.06), v(width + 0.1, 0.1, 0.12), flowers);
    }
}

/// Onlookers wear no red, which is for people whom a courier can run into.
pub fn clothes(dice: &mut CellDice) -> Paint {
    Paint::hex(dice.pick([0x5C_84_B8, 0x68_A0_88, 0xE8_E0_C8, 0xD0_B0_60]))
}

pub fn complexion(dice: &mut CellDice) -> Paint {
    Paint::hex(dice.pick([0xF4_C4_9C, 0xD0_98_70, 0x98_64_44]))
}

/// A slatted door for vans and trolleys.
pub fn shutter(model: &mut Model, x: f32, width: f32, paint: Paint) {
    model.panel(v(x, 0.0, 0.012), width + 0.14, 0.82, IRON);
    for slat in 0..3 {
        let paint = paint.shade(0.7 + 0.15 * slat as f32);
        model.panel(v(x, slat as f32 * 0.25, 0.024), width, 0.23, paint);
    }
    model.block(v(x, 0.88, 0.06), v(0.2, 0.07, 0.12), LANTERN);
}

pub fn tree(model: &mut Model, foot: Vec3, size: f32, dice: &mut CellDice) {
    let leaves = Paint::hex(dice.pick([0x5E_8E_58, 0x74_9C_58, 0x4C_7E_60, 0xA0_98_50]));
    let placement = Transform::from_translation(foot).with_scale(Vec3::splat(size));
    model.within(placement.with_rotation(Quat::from_rotation_y(dice.between(0.0, 6.0))), |model| {
        model.bar(Vec3::ZERO, Vec3::Y * 0.6, 0.13, TIMBER);
        if dice.chance(0.3) {
            let needles = Paint::hex(0x44_74_5C);
            model.lathe(Vec3::ZERO, 6, &[(0.5, 0.35), (0.2, 0.95)], needles.shade(0.8));
            model.lathe(Vec3::ZERO, 6, &[(0.38, 0.85), (0.0, 1.6)], needles);
        } else {
            model.ball(Vec3::Y * 0.92, 6, 0.48, leaves);
            model.ball(v(0.3, 0.7, 0.15), 5, 0.3, leaves.shade(0.8));
        }
    });
}

pub fn wooden_crate(model: &mut Model, foot: Vec3, size: f32, dice: &mut CellDice) {
    let wood = Paint::hex(0xB4_90_68).shade(dice.between(0.75, 1.1));
    model.block(foot, Vec3::splat(size), wood);
    let inner = size * 0.72;
    for quarters in [0.0, 1.0, 2.0, 3.0] {
        model.at(foot, quarters * FRAC_PI_2, |model| {
            model.panel(v(0.0, size * 0.14, size / 2.0 + 0.01), inner, inner, wood.shade(0.7));
        });
    }
    model.plate(foot + Vec3::Y * (size + 0.01), inner, inner, wood.shade(0.8));
}
