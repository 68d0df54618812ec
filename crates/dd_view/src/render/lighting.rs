//! The light of each sky.

use bevy::{prelude::*, render::render_resource::ShaderType};
use dd_level::Sky;

use crate::shapes::v;

/// What the shader lights everything by. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq, ShaderType)]
pub(crate) struct Lighting {
    /// It is always in the south, so that it lights the walls that a rider sees.
    pub to_sun: Vec3,
    /// How bright the town's lamps are: 0 by day.
    pub lamps: f32,
    sunlight: Vec3,
    /// Added to whatever affects a courier, so that it stands out.
    fill: f32,
    skylight: Vec3,
    /// How much the water glints.
    glints: f32,
    western_haze: Vec3,
    eastern_haze: Vec3,
    water: Vec3,
    /// What the far distance fades to.
    pub horizon: Vec3,
}

impl Lighting {
    pub fn of(sky: Sky) -> Self {
        let dusk = Self {
            to_sun: v(-0.78, 0.42, 0.464),
            lamps: 0.6,
            sunlight: v(1.4, 0.88, 0.36),
            fill: 0.24,
            skylight: v(0.24, 0.32, 0.62),
            glints: 1.0,
            western_haze: v(0.85, 0.36, 0.22),
            eastern_haze: v(0.22, 0.14, 0.42),
            water: v(0.85, 0.62, 0.85),
            horizon: v(0.5, 0.27, 0.3),
        };
        match sky {
            Sky::Morning => Self {
                to_sun: v(0.76, 0.52, 0.39),
                lamps: 0.0,
                sunlight: v(1.3, 1.0, 0.58),
                fill: 0.16,
                skylight: v(0.37, 0.46, 0.66),
                western_haze: v(0.5, 0.62, 0.85),
                eastern_haze: v(1.1, 0.82, 0.5),
                water: v(1.1, 1.15, 1.1),
                horizon: v(0.66, 0.66, 0.68),
                ..dusk
            },
            Sky::Noon => Self {
                to_sun: v(-0.52, 0.78, 0.348),
                lamps: 0.0,
                sunlight: v(1.08, 0.94, 0.66),
                fill: 0.1,
                skylight: v(0.3, 0.42, 0.66),
                western_haze: v(0.6, 0.75, 0.9),
                eastern_haze: v(0.45, 0.68, 0.95),
                water: v(0.8, 1.45, 1.45),
                horizon: v(0.42, 0.62, 0.82),
                ..dusk
            },
            Sky::Night => Self {
                to_sun: v(0.62, 0.66, 0.424),
                lamps: 1.15,
                sunlight: v(0.09, 0.16, 0.34),
                fill: 0.55,
                skylight: v(0.075, 0.1, 0.26),
                glints: 2.0,
                western_haze: v(0.07, 0.04, 0.2),
                eastern_haze: v(0.04, 0.1, 0.26),
                water: v(0.25, 0.24, 0.45),
                horizon: v(0.025, 0.03, 0.11),
            },
            Sky::Rain => Self {
                to_sun: v(-0.45, 0.8, 0.397),
                lamps: 0.5,
                sunlight: v(0.2, 0.22, 0.23),
                fill: 0.34,
                skylight: v(0.33, 0.46, 0.62),
                glints: 0.3,
                western_haze: v(0.42, 0.55, 0.66),
                eastern_haze: v(0.34, 0.48, 0.6),
                water: v(0.75, 0.72, 0.68),
                horizon: v(0.26, 0.35, 0.44),
            },
            Sky::Dusk => dusk,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sky_has_its_own_light_from_the_cameras_side() {
        for (index, sky) in Sky::ALL.iter().enumerate() {
            let lighting = Lighting::of(*sky);
            assert!((lighting.to_sun.length() - 1.0).abs() < 0.01, "{sky:?}");
            assert!(lighting.to_sun.z > 0.2, "{sky:?}");
            assert!(Sky::ALL[..index].iter().all(|other| Lighting::of(*other) != lighting));
        }
    }

    #[test]
    fn what_affects_a_courier_is_well_lit_even_in_shadow() {
        for lighting in Sky::ALL.iter().copied().map(Lighting::of) {
            assert!(lighting.skylight.y + lighting.fill > 0.5, "{lighting:?}");
        }
    }
}
