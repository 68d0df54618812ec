//! Colours, and the dusk light that falls on them.
//!
//! Lighting is worked out when a face is built and kept in its vertices, so that a pixel costs the
//! GPU next to nothing.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::palette;

/// The way to the sun, which is low in the west-south-west.
pub(super) const SUN: Vec3 = Vec3::new(-0.78, 0.42, 0.464);

/// What a face turned to the sun gets from it.
const SUNLIGHT: Vec3 = Vec3::new(1.3, 0.88, 0.42);

/// What every face gets from the violet sky.
const SKYLIGHT: Vec3 = Vec3::new(0.38, 0.40, 0.68);

/// The light on a face, given the shares of the sun and of the sky that reach it.
pub(super) fn daylight(normal: Vec3, sun: f32, sky: f32) -> Vec3 {
    SUNLIGHT * (normal.dot(SUN).max(0.0) * sun) + SKYLIGHT * ((0.8 + 0.2 * normal.y) * sky)
}

/// The colour of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paint {
    linear: Vec3,
    alpha: f32,
    /// It shows as it is, whatever the light.
    glows: bool,
}

impl Paint {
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

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self { linear: self.linear.lerp(other.linear, share), ..self }
    }

    /// As it looks in this light, which then replaces the plain daylight.
    pub fn under(self, light: Vec3) -> Self {
        Self { linear: self.linear * light, glows: true, ..self }
    }

    /// Whether the two are too alike to tell apart in a gradient.
    pub fn passes_for(self, other: Self) -> bool {
        const SHARE: f32 = 0.1;
        (self.linear - other.linear).abs().cmple(other.linear * SHARE).all()
    }

    /// The vertex colour.
    pub fn lit(self, light: Vec3) -> [f32; 4] {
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

impl From<Color32> for Paint {
    fn from(colour: Color32) -> Self {
        palette::in_world(colour).into()
    }
}
