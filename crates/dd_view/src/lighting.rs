//! The light of each sky, and the sun that casts its shadows on the better presets.

use bevy::{
    light::{CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap},
    prelude::*,
    render::render_resource::ShaderType,
};
use dd_level::Sky;

use crate::{
    ActiveQuality, Quality, ViewSystems,
    material::{LayerMaterial, LayerMaterials},
    model::v,
    sight::Sights,
    town::Town,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sun)
        .add_systems(PostUpdate, (light_the_town, fit_shadows).chain().in_set(ViewSystems::Draw));
}

/// What the shader lights everything by. Colours are linear.
#[derive(Clone, Copy, Debug, PartialEq, ShaderType)]
pub(crate) struct Lighting {
    /// It is always on the camera's side of the town, since the far sides of houses are not built.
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
                ..dusk
            },
            Sky::Noon => Self {
                to_sun: v(-0.52, 0.78, 0.348),
                lamps: 0.0,
                sunlight: v(1.08, 0.94, 0.66),
                fill: 0.08,
                skylight: v(0.3, 0.42, 0.66),
                western_haze: v(0.6, 0.75, 0.9),
                eastern_haze: v(0.45, 0.68, 0.95),
                water: v(0.8, 1.45, 1.45),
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
            },
            _ => dusk,
        }
    }
}

/// The light itself is the shader's. This one is there for its shadow map.
#[derive(Component)]
struct Sun;

fn spawn_sun(mut commands: Commands) {
    let light = DirectionalLight { shadow_maps_enabled: true, ..default() };
    commands.spawn((Sun, light, Visibility::Hidden));
}

fn light_the_town(
    (town, quality): (Res<Town>, Res<ActiveQuality>),
    (layers, mut materials): (Res<LayerMaterials>, ResMut<Assets<LayerMaterial>>),
    mut shadow_map: ResMut<DirectionalLightShadowMap>,
    sun: Single<(&mut Transform, &mut Visibility), With<Sun>>,
    mut shown: Local<Option<(Sky, Quality)>>,
) {
    let wanted = (town.sky(), **quality);
    if shown.replace(wanted) == Some(wanted) {
        return;
    }
    let (mut transform, mut visibility) = sun.into_inner();
    let is_baked = **quality == Quality::Low;
    layers.light(&mut materials, town.sky(), is_baked);
    *transform = Transform::default().looking_to(-Lighting::of(town.sky()).to_sun, Vec3::Y);
    *visibility = if is_baked { Visibility::Hidden } else { Visibility::Visible };
    shadow_map.size = if **quality == Quality::High { 2048 } else { 1024 };
}

/// The camera looks down, so one cascade round the ground that it sees is enough.
fn fit_shadows(sights: Sights, mut cascades: Single<&mut CascadeShadowConfig, With<Sun>>) {
    let Some(height) = sights.iter().map(|it| it.height).reduce(f32::max).filter(|it| *it > 0.0)
    else {
        return;
    };
    // In steps, or the edges of shadows would crawl whenever the camera eases.
    let height = (height.log2() * 8.0).round() / 8.0;
    let height = height.exp2();
    let builder = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: height * 0.8,
        maximum_distance: height * 2.15,
        ..default()
    };
    **cascades = builder.build();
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
