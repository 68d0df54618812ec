//! Bevy and egui with the game's camera and nothing to draw. `scripts/frame-rate` holds the game's
//! frame rate against this one.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    prelude::*,
    render::view::NoIndirectDrawing,
};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default()))
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, show_label)
        .run()
}

fn spawn_camera(mut commands: Commands, mut clusters: ResMut<GlobalClusterSettings>) {
    clusters.gpu_clustering = None;
    commands.spawn((
        Camera3d::default(),
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::None, Msaa::Off),
        NoIndirectDrawing,
    ));
}

fn show_label(mut contexts: EguiContexts) -> Result {
    egui::Window::new("Empty").show(contexts.ctx_mut()?, |ui| ui.label("Nothing to draw"));
    Ok(())
}
