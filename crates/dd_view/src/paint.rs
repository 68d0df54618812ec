//! Colours, and the dusk light that falls on them.
//!
//! Lighting is worked out when a face is built and kept in its vertices, so that a pixel costs the
//! GPU next to nothing.

use bevy::prelude::*;

/// The way to the sun, which is low in the west-south-west.
pub(crate) const SUN: Vec3 = Vec3::new(-0.78, 0.42, 0.464);

/// What a face turned to the sun gets from it.
const SUNLIGHT: Vec3 = Vec3::new(1.3, 0.88, 0.42);

/// What every face gets from the violet sky.
const SKYLIGHT: Vec3 = Vec3::new(0.38, 0.40, 0.68);

/// The light on a face, given the shares of the sun and of the sky that reach it.
pub(crate) fn daylight(normal: Vec3, sun: f32, sky: f32) -> Vec3 {
    SUNLIGHT * (normal.dot(SUN).max(0.0) * sun) + SKYLIGHT * ((0.8 + 0.2 * normal.y) * sky)
}

/// The colour of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    linear: Vec3,
    alpha: f32,
    /// It shows as it is, whatever the light.
    glows: bool,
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
        Self { linear, alpha: 1.0, glows: false }
    }

    /// Showing as it is, whatever the light.
    pub const fn glowing(self) -> Self {
        Self { glows: true, ..self }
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

    /// As it looks in this light, which then replaces the plain daylight.
    pub(crate) fn under(self, light: Vec3) -> Self {
        Self { linear: self.linear * light, glows: true, ..self }
    }

    /// Whether the two are too alike to tell apart in a gradient.
    pub(crate) fn passes_for(self, other: Self) -> bool {
        const SHARE: f32 = 0.1;
        (self.linear - other.linear).abs().cmple(other.linear * SHARE).all()
    }

    /// The vertex colour.
    pub(crate) fn lit(self, light: Vec3) -> [f32; 4] {
        let rgb = if self.glows { self.linear } else { self.linear * light };
        [rgb.x, rgb.y, rgb.z, self.alpha]
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        let linear = color.to_linear();
        Self { linear: linear.to_vec3(), alpha: linear.alpha, glows: false }
    }
}

impl From<[u8; 3]> for Paint {
    /// From sRGB bytes, as in the [palette](dd_game::palette).
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Color::srgb_u8(red, green, blue).into()
    }
}
