//! From shapes to pixels: the material and its light, the meshes of a frame, and the quality settings.

mod auto_quality;
mod batching;
mod canvas;
mod cutaway;
mod graphics;
mod lighting;
mod material;
mod pane;
mod parts;
mod preset;
mod renderer;

use bevy::prelude::*;

pub(crate) use self::{
    canvas::{Canvas, Canvases},
    cutaway::{CutFor, Cutaway},
    lighting::Lighting,
    material::{DrawLayer, LayerMaterial, LayerMaterials},
    pane::{Pane, own_layer},
};
pub use self::{
    graphics::{Graphics, Quality},
    pane::Viewers,
    preset::ActiveQuality,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        renderer::plugin,
        material::plugin,
        batching::plugin,
        pane::plugin,
        canvas::plugin,
        parts::plugin,
        preset::plugin,
    ));
}
