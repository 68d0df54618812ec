//! Applies the quality preset and the render scale to the camera.

use bevy::{
    asset::{AssetPath, embedded_asset, embedded_path},
    camera::MainPassResolutionOverride,
    core_pipeline::fullscreen_material::{FullscreenMaterial, FullscreenMaterialPlugin},
    ecs::query::QueryItem,
    light::cluster::GlobalClusterSettings,
    prelude::*,
    render::{
        extract_component::ExtractComponent, render_resource::ShaderType,
        renderer::RenderAdapterInfo, sync_component::SyncComponent,
    },
    shader::ShaderRef,
};

use crate::{Graphics, Quality, ViewCamera, ViewSystems};

pub(crate) fn plugin(app: &mut App) {
    embedded_asset!(app, "finish.wgsl");
    app.add_plugins(FullscreenMaterialPlugin::<Finish>::default())
        .init_resource::<Graphics>()
        .insert_resource(ActiveQuality(Quality::Low))
        .add_systems(Startup, skip_light_clustering.run_if(renders_in_software))
        .add_systems(PostUpdate, (choose_preset, apply).chain().in_set(ViewSystems::Draw));
}

/// The preset in force, which is never `Auto`.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Deref)]
pub struct ActiveQuality(Quality);

/// Whether the picture is drawn with no graphics card. It is known once Bevy's plugins have finished.
pub fn renders_in_software(world: &World) -> bool {
    is_software(world.get_resource())
}

fn is_software(adapter: Option<&RenderAdapterInfo>) -> bool {
    // Bevy does not export the type of `device_type`, so it is told by name.
    adapter.is_none_or(|info| format!("{:?}", info.device_type) == "Cpu")
}

/// A pass between the world and the interface. It stretches a picture that was drawn small, or
/// else smooths its edges.
#[derive(Component, Clone, Copy, Default, PartialEq, ShaderType)]
struct Finish {
    /// The world's picture, in pixels.
    drawn: UVec2,
    /// The window, in pixels.
    shown: UVec2,
}

impl FullscreenMaterial for Finish {
    fn fragment_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("finish.wgsl")).with_source("embedded").into()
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

/// There are no lights to sort, and in software even sorting none is slow.
fn skip_light_clustering(mut settings: If<ResMut<GlobalClusterSettings>>) {
    settings.gpu_clustering = None;
}

fn choose_preset(
    graphics: Res<Graphics>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut active: ResMut<ActiveQuality>,
) {
    if graphics.is_changed() {
        active.0 = match graphics.quality {
            Quality::Auto if is_software(adapter.as_deref()) => Quality::Low,
            Quality::Auto => Quality::High,
            chosen => chosen,
        };
    }
}

fn apply(
    mut commands: Commands,
    (graphics, quality): (Res<Graphics>, Res<ActiveQuality>),
    camera: Single<(Entity, &Camera, &mut Msaa, Option<&Finish>), With<ViewCamera>>,
) {
    let (entity, camera, mut msaa, current) = camera.into_inner();
    msaa.set_if_neq(if quality.0 == Quality::High { Msaa::Sample4 } else { Msaa::Off });
    let shown = camera.physical_viewport_size().unwrap_or(UVec2::ONE);
    let drawn = (shown.as_vec2() * graphics.render_scale).as_uvec2().min(shown).max(UVec2::ONE);
    let wanted =
        (drawn != shown || quality.0 == Quality::Medium).then_some(Finish { drawn, shown });
    if wanted.as_ref() != current {
        match wanted {
            Some(finish) => commands.entity(entity).insert(finish),
            None => commands.entity(entity).remove::<Finish>(),
        };
    }
}
