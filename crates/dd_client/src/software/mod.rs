//! What makes the game cheaper to draw with no graphics card.

mod gamma;
mod no_compute;
mod plain_window;
mod thin_triangles;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, render::EGUI_SHADER_HANDLE};

pub(crate) use self::{gamma::GammaPicture, no_compute::NoComputeShaders};

/// Adds egui, unless the app has.
pub(crate) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<EguiPlugin>() {
        // Choosing among an array of textures is slow in software, and there are few to choose from.
        #[allow(clippy::needless_update, reason = "another crate's features add fields")]
        let egui = EguiPlugin { bindless_mode_array_size: None, ..default() };
        app.add_plugins(egui)
            .add_systems(Startup, replace_shader.run_if(dd_view::renders_in_software));
    }
    app.add_plugins(thin_triangles::plugin);
}

fn replace_shader(mut shaders: If<ResMut<Assets<Shader>>>) -> Result {
    Ok(shaders
        .insert(&EGUI_SHADER_HANDLE, Shader::from_wgsl(include_str!("interface.wgsl"), file!()))?)
}
