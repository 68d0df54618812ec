//! Lights the town by its sky, with a sun that casts shadows on the better presets.

use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap};

use super::chunks::Town;
use crate::{
    prelude::*,
    render::{LayerMaterial, Lighting},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sun).add_systems(
        PostUpdate,
        (light_the_town, clear_to_horizon, fit_shadows).chain().in_set(ViewSystems::Draw),
    );
}

/// The light itself is the shader's. This one is there for its shadow map.
#[derive(Component)]
struct Sun;

fn spawn_sun(mut commands: Commands) {
    let light = DirectionalLight { shadow_maps_enabled: true, ..default() };
    commands.spawn((Name::new("Sun"), Sun, light, Visibility::Hidden));
}

fn light_the_town(
    town: Res<Town>,
    quality: Res<ActiveQuality>,
    layers: Res<LayerMaterials>,
    mut materials: ResMut<Assets<LayerMaterial>>,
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

/// Beyond the town that is drawn, there is only the haze that it fades into.
fn clear_to_horizon(town: Res<Town>, mut cameras: Query<&mut Camera, With<Pane>>) {
    let horizon = Color::from(LinearRgba::from_vec3(Lighting::of(town.sky()).horizon));
    for mut camera in &mut cameras {
        if matches!(camera.clear_color, ClearColorConfig::Custom(colour) if colour != horizon) {
            camera.clear_color = horizon.into();
        }
    }
}

/// The cameras look down, so one cascade round the ground that they see is enough.
fn fit_shadows(sights: Sights, mut cascades: Single<&mut CascadeShadowConfig, With<Sun>>) {
    let nearest = sights.iter().map(|it| it.depths.start).fold(f32::MAX, f32::min);
    let furthest = sights.iter().map(|it| it.depths.end).fold(0.0, f32::max);
    if nearest >= furthest {
        return;
    }
    // In steps, or the edges of shadows would crawl whenever a camera eases.
    let stepped = |depth: f32| ((depth.max(0.5).log2() * 8.0).floor() / 8.0).exp2();
    let builder = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: stepped(nearest),
        maximum_distance: stepped(furthest) * 1.1,
        ..default()
    };
    **cascades = builder.build();
}
