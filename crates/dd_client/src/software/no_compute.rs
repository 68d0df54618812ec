//! Bevy lists a frame's meshes in compute shaders. In software those run on the same cores, and each
//! holds the frame up, so it is told to do as it does in WebGL, which has none.

use bevy::{
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport},
        init_gpu_resource,
    },
};

/// It goes after `RenderPlugin`, which finds the renderer, and before `PbrPlugin`, which picks its systems.
pub(crate) struct NoComputeShaders;

impl Plugin for NoComputeShaders {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        if dd_view::renders_in_software(app.world()) {
            let renderer = app.sub_app_mut(RenderApp);
            deny_support(renderer.world_mut());
            // Bevy asks the device again as the renderer starts.
            let asked = init_gpu_resource::<GpuPreprocessingSupport>;
            renderer.add_systems(RenderStartup, deny_support.after(asked));
        }
    }
}

fn deny_support(world: &mut World) {
    world.insert_resource(GpuPreprocessingSupport {
        max_supported_mode: GpuPreprocessingMode::None,
    });
}
