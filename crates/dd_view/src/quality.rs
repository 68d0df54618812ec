//! Applies the quality preset and the render scale to the camera.

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    camera::{Hdr, MainPassResolutionOverride},
    core_pipeline::Core3dSystems,
    core_pipeline::fullscreen_material::{FullscreenMaterial, FullscreenMaterialPlugin},
    ecs::{query::QueryItem, schedule::ScheduleConfigs, system::BoxedSystem},
    light::cluster::GlobalClusterSettings,
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter, bloom},
    prelude::*,
    render::{
        extract_component::ExtractComponent, render_resource::ShaderType,
        renderer::RenderAdapterInfo, sync_component::SyncComponent,
    },
    shader::ShaderRef,
};

use crate::{Graphics, Quality, ViewCamera, ViewSystems};

/// Only what is brighter than white blooms, so the palette stays as it is.
const BLOOM: Bloom = Bloom {
    intensity: 0.42,
    low_frequency_boost: 0.25,
    prefilter: BloomPrefilter { threshold: 1.15, threshold_softness: 0.25 },
    composite_mode: BloomCompositeMode::Additive,
    max_mip_dimension: 256,
    ..Bloom::NATURAL
};

/// It is mild, because traffic has to be seen at the picture's edge.
const TILT_SHIFT: f32 = 0.0028;

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "finish.wgsl");
    app.add_plugins(FullscreenMaterialPlugin::<Finish>::default())
        .init_resource::<Graphics>()
        .init_resource::<ActiveQuality>()
        .add_systems(Startup, skip_light_clustering.run_if(renders_in_software))
        .add_systems(PostUpdate, (choose_preset, apply).chain().in_set(ViewSystems::Draw));
}

/// The preset in force, which is never `Auto`.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct ActiveQuality(Quality);

impl Default for ActiveQuality {
    fn default() -> Self {
        Self(Quality::Low)
    }
}

/// Whether the picture is drawn with no graphics card. It is known once Bevy's plugins have finished.
pub fn renders_in_software(world: &World) -> bool {
    is_cpu(world.get_resource())
}

pub(crate) fn is_software(adapter: Option<Res<RenderAdapterInfo>>) -> bool {
    is_cpu(adapter.as_deref())
}

fn is_cpu(adapter: Option<&RenderAdapterInfo>) -> bool {
    // Bevy does not export the type of `device_type`, so it is told by name.
    adapter.is_none_or(|info| format!("{:?}", info.device_type) == "Cpu")
}

/// A pass between the world and the interface. It stretches a picture that was drawn small, smooths
/// its edges, and blurs its top and bottom as if the town were a model.
#[derive(Component, Clone, Copy, Default, PartialEq, ShaderType)]
struct Finish {
    /// The world's picture, in pixels.
    drawn: UVec2,
    /// The window, in pixels.
    shown: UVec2,
    /// How much edges are smoothed, from 0 to 1.
    smoothing: f32,
    /// The radius of the blur at the top, as a share of the height.
    tilt_shift: f32,
}

impl FullscreenMaterial for Finish {
    fn fragment_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("finish.wgsl")).with_source("embedded").into()
    }

    fn schedule_configs(system: ScheduleConfigs<BoxedSystem>) -> ScheduleConfigs<BoxedSystem> {
        system.in_set(Core3dSystems::PostProcess).before(bloom)
    }
}

impl SyncComponent for Finish {
    type Target = (Self, MainPassResolutionOverride);
}

impl ExtractComponent for Finish {
    type QueryData = &'static Self;
    type QueryFilter = ();
    type Out = (Self, MainPassResolutionOverride);

    fn extract_component(finish: QueryItem<Self::QueryData>) -> Option<Self::Out> {
        Some((*finish, MainPassResolutionOverride(finish.drawn)))
    }
}

/// There are no lamps to sort, and in software even sorting none is slow.
fn skip_light_clustering(mut settings: If<ResMut<GlobalClusterSettings>>) {
    settings.gpu_clustering = None;
}

fn choose_preset(
    graphics: Res<Graphics>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut active: ResMut<ActiveQuality>,
) {
    if graphics.is_changed() {
        active.set_if_neq(ActiveQuality(match graphics.quality {
            Quality::Auto if is_cpu(adapter.as_deref()) => Quality::Low,
            Quality::Auto => Quality::High,
            chosen => chosen,
        }));
    }
}

fn apply(
    mut commands: Commands,
    (graphics, quality): (Res<Graphics>, Res<ActiveQuality>),
    cameras: Query<(Entity, &Camera, Ref<ViewCamera>, Option<&Finish>)>,
) {
    let (is_low, is_high) = (quality.0 == Quality::Low, quality.0 == Quality::High);
    for (entity, camera, marker, current) in &cameras {
        let mut entity = commands.entity(entity);
        if quality.is_changed() || marker.is_added() {
            entity.insert(if is_high { Msaa::Sample4 } else { Msaa::Off });
            if is_low {
                entity.remove::<(Bloom, Hdr)>()
            } else {
                entity.insert((BLOOM, Hdr))
            };
        }
        let shown = camera.physical_viewport_size().unwrap_or(UVec2::ONE);
        let drawn = (shown.as_vec2() * graphics.render_scale).as_uvec2().min(shown).max(UVec2::ONE);
        let (smoothing, tilt_shift) =
            (f32::from(quality.0 == Quality::Medium), if is_low { 0.0 } else { TILT_SHIFT });
        let wanted =
            (drawn != shown || !is_low).then_some(Finish { drawn, shown, smoothing, tilt_shift });
        if wanted.as_ref() != current {
            match wanted {
                Some(finish) => entity.insert(finish),
                None => entity.remove::<Finish>(),
            };
        }
    }
}
