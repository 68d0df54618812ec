//! Everything that is drawn in 3D. It only reads the simulation.
//!
//! There are no model files, textures or lights. Shapes are built in code, with the dusk baked into
//! their vertex colours: the town once, in chunks, and whatever moves afresh each frame.

mod camera;
mod canvas;
mod dice;
mod figures;
mod graphics;
mod guides;
mod hint;
mod jobs;
mod jolt;
mod lens;
mod machines;
mod material;
mod model;
mod overview;
mod paint;
mod particles;
mod quality;
mod relief;
mod sketch;
mod town;

use bevy::{asset::AssetEventSystems, camera::visibility::VisibilitySystems, prelude::*};
use bevy_egui::EguiPostUpdateSet;

pub use self::{
    camera::{CameraRig, Focus},
    figures::Ghost,
    graphics::{Graphics, Quality},
    guides::ShowGuides,
    lens::Lens,
    relief::to_world,
    sketch::Sketch,
};

/// The order of a frame's drawing, in `PostUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ViewSystems {
    /// The camera moves, before the interface asks where things show.
    Aim,
    /// Figures in sight are animated.
    Pose,
    /// Shapes are built.
    Draw,
    /// They are handed to the renderer.
    Upload,
}

pub(crate) fn plugin(app: &mut App) {
    use ViewSystems::{Aim, Draw, Pose, Upload};
    app.configure_sets(
        PostUpdate,
        (
            Aim.before(EguiPostUpdateSet::EndPass),
            Pose.after(EguiPostUpdateSet::EndPass),
            Draw,
            Upload
                .before(AssetEventSystems)
                .before(TransformSystems::Propagate)
                .before(VisibilitySystems::VisibilityPropagate),
        )
            .chain(),
    )
    .add_plugins((
        (material::plugin, canvas::plugin, quality::plugin, camera::plugin, jolt::plugin),
        (town::plugin, machines::plugin, figures::plugin, jobs::plugin, particles::plugin),
        (overview::plugin, guides::plugin, hint::plugin, sketch::plugin),
    ));
}
