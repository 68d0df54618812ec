//! The colour of a surface, and how it takes the light.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;

// The paints that figures, obstacles and the town have in common.
pub(crate) const IRON: Paint = Paint::hex(0x34_32_48);
pub(crate) const CHARCOAL: Paint = Paint::hex(0x28_26_38);
pub(crate) const IVORY: Paint = Paint::hex(0xF8_F4_EC);
pub(crate) const CREAM: Paint = Paint::hex(0xF8_F0_E0);
pub(crate) const SKIN: Paint = Paint::hex(0xF4_C4_9C);
pub(crate) const DENIM: Paint = Paint::hex(0x3C_48_80);

/// The colour of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    linear: Vec3,
    alpha: f32,
    shine: Shine,
    /// The shares of the sun, the sky and the street lamps that reach it.
    exposure: Vec3,
    bond: Bond,
}

/// The light that a surface gives of itself. The shader knows these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shine {
    None,
    Even,
    Bright,
    Lamp,
}

/// Stones, bricks or boards in courses, which the shader draws over a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bond([u8; 4]);

impl Bond {
    pub const PLAIN: Self = Self::new(1.0, 1.0, 0.0, 0.0);

    /// A stone is up to 4 cells `wide` and `high`, and courses run along its longer side. `joints` is how
    /// dark the gaps are and `mottling` how much the stones differ, both up to 1.
    pub const fn new(wide: f32, high: f32, joints: f32, mottling: f32) -> Self {
        let (wide, high) = ((wide * 60.0) as u8, (high * 60.0) as u8);
        Self([wide, high, (joints * 255.0) as u8, (mottling * 255.0) as u8])
    }

    /// With its courses across what they were.
    pub const fn turned(self) -> Self {
        let [wide, high, joints, mottling] = self.0;
        Self([high, wide, joints, mottling])
    }
}

impl Paint {
    /// Plain white.
    pub const WHITE: Self = Self::hex(0xFF_FF_FF);

    /// From sRGB, written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        // A cubic fit of the sRGB curve, since `powf` is not `const`.
        const fn linear(byte: u32) -> f32 {
            let c = (byte & 0xFF) as f32 / 255.0;
            c * (c * (c * 0.305_306 + 0.682_171) + 0.012_523)
        }
        let linear = Vec3::new(linear(rgb >> 16), linear(rgb >> 8), linear(rgb));
        let exposure = Vec3::new(1.0, 1.0, 0.0);
        Self { linear, alpha: 1.0, shine: Shine::None, exposure, bond: Bond::PLAIN }
    }

    /// Showing as it is, whatever the light.
    pub const fn glowing(self) -> Self {
        Self { shine: Shine::Even, ..self }
    }

    /// Glowing, and with a bloom round it on the presets that have one.
    pub const fn bright(self) -> Self {
        Self { shine: Shine::Bright, ..self }
    }

    /// Bright while the town's lamps are lit. By day it is dark glass, or unseen if it is see-through.
    pub const fn lamp(self) -> Self {
        Self { shine: Shine::Lamp, ..self }
    }

    /// With its opacity multiplied.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { alpha: self.alpha * opacity, ..self }
    }

    /// Darker below 1, lighter above.
    pub fn shade(self, factor: f32) -> Self {
        Self { linear: self.linear * factor, ..self }
    }

    /// A share of the way to another.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self { linear: self.linear.lerp(other.linear, share), ..self }
    }

    /// Reached by only these shares of the sun, the sky and the street lamps, and shaded by the fourth.
    pub(crate) fn under(self, light: Vec4) -> Self {
        Self { exposure: light.truncate(), ..self.shade(light.w) }
    }

    pub(crate) const fn laid(self, bond: Bond) -> Self {
        Self { bond, ..self }
    }

    pub(crate) fn rgba(self) -> [f32; 4] {
        self.linear.extend(self.alpha).to_array()
    }

    /// Its exposure and its shine, as a vertex holds them.
    pub(crate) fn light(self) -> [u8; 4] {
        let Vec3 { x: sun, y: sky, z: lamps } = self.exposure * 255.0;
        [sun as u8, sky as u8, lamps as u8, self.shine as u8]
    }

    pub(crate) fn bond(self) -> [u8; 4] {
        self.bond.0
    }
}

impl Hash for Paint {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.rgba().map(f32::to_bits), self.light(), self.bond).hash(hasher);
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        let linear = color.to_linear();
        Self { linear: linear.to_vec3(), alpha: linear.alpha, ..Self::WHITE }
    }
}

impl From<[u8; 3]> for Paint {
    /// From sRGB bytes, as in the [palette](dd_game::palette).
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::hex(u32::from_be_bytes([0, red, green, blue]))
    }
}
