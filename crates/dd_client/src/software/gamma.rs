//! On the Low preset in software, the picture holds sRGB's own numbers.
//!
//! Otherwise the driver decodes and encodes a pixel each time that anything is drawn on it, which is a
//! fifth of a frame. This way only vertices are converted.

use bevy::{
    camera::{CompositingSpace, Hdr, RenderTarget},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        render_resource::{
            CachedRenderPipelineId, DownlevelFlags, PipelineCache, SpecializedRenderPipeline,
            TextureFormat,
        },
        renderer::RenderAdapter,
        sync_world::MainEntity,
        view::ExtractedView,
    },
};
use bevy_egui::render::{
    EguiPipeline, EguiPipelineKey,
    systems::{EguiPipelines, queue_pipelines_system},
};
use dd_view::ViewSystems;

/// The picture's, with the channels in the order that windows have them.
pub(super) const FORMAT: TextureFormat = TextureFormat::Bgra8Unorm;

/// It suits only an app whose every shader allows for it, so it is no part of `ClientPlugin`.
pub(crate) struct GammaPicture;

impl Plugin for GammaPicture {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        // Bevy asks for an sRGB view of such a picture too, which WebGL cannot give.
        let has_views = app.world().get_resource::<RenderAdapter>().is_some_and(|adapter| {
            adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::VIEW_FORMATS)
        });
        if !has_views || !dd_view::renders_in_software(app.world()) {
            return;
        }
        if cfg!(not(target_os = "macos")) {
            super::plain_window::plugin(app);
        }
        app.add_systems(PostUpdate, choose_space.after(ViewSystems::Draw));
        app.sub_app_mut(RenderApp).add_systems(
            Render,
            (
                set_format
                    .after(RenderSystems::ExtractCommands)
                    .before(RenderSystems::PrepareAssets),
                retarget_interface.in_set(RenderSystems::Queue).after(queue_pipelines_system),
            ),
        );
    }
}

/// The cameras of a split screen draw into one picture, so each of the window's needs it.
fn choose_space(
    cameras: Query<(Entity, &RenderTarget, Has<Hdr>, Has<CompositingSpace>)>,
    mut commands: Commands,
) {
    for (camera, target, is_hdr, is_gamma) in &cameras {
        if is_hdr && is_gamma {
            commands.entity(camera).remove::<CompositingSpace>();
        } else if !is_hdr && !is_gamma && matches!(target, RenderTarget::Window(_)) {
            commands.entity(camera).insert(CompositingSpace::Srgb);
        }
    }
}

pub(super) fn is_gamma(camera: &ExtractedCamera) -> bool {
    camera.compositing_space == Some(CompositingSpace::Srgb)
}

fn set_format(mut views: Query<(&ExtractedCamera, &mut ExtractedView)>) {
    for (_, mut view) in views.iter_mut().filter(|(camera, _)| is_gamma(camera)) {
        view.target_format = FORMAT;
    }
}

/// bevy_egui takes every picture that is not HDR for a linear one.
fn retarget_interface(
    cameras: Query<(&MainEntity, &ExtractedView)>,
    (cache, egui): (Res<PipelineCache>, Res<EguiPipeline>),
    mut pipelines: ResMut<EguiPipelines>,
    mut queued: Local<Option<CachedRenderPipelineId>>,
) {
    let for_gamma = *queued.get_or_insert_with(|| {
        let mut pipeline = egui.specialize(EguiPipelineKey { target_format: FORMAT });
        pipeline.vertex.shader_defs.push("GAMMA".into());
        pipeline.fragment.iter_mut().for_each(|stage| stage.shader_defs.push("GAMMA".into()));
        cache.queue_render_pipeline(pipeline)
    });
    for (camera, _) in cameras.iter().filter(|(_, view)| view.target_format == FORMAT) {
        pipelines.0.entry(*camera).and_modify(|pipeline| *pipeline = for_gamma);
    }
}
