//! The 3D picture of Dangerous Deliveries, as a Bevy plugin. It only reads the simulation.
//!
//! Add [`ViewPlugin`] after `DefaultPlugins` and [`dd_game::GamePlugin`]. It spawns its own camera,
//! which follows the player; `examples/own_app.rs` is a whole app.
//!
//! - **Aim the camera** through [`CameraRig`], and trade looks for speed through [`Graphics`].
//! - **Let it turn** where nobody steers, by giving the [`Director`] a [`Shot`].
//! - **Follow another seat, or split the screen** among several, through [`Viewers`].
//! - **Give an obstacle of your own a look** and a colour on the maps with [`LookApp`], and particles
//!   for its touches with a [`Burst`].
//! - **Draw over the world** with [`Sketch`], and find what is under a pixel with [`Lens`].
//! - **Have a level's picture taken** by [`Portraits`].
//!
//! There are no model files or textures. Shapes are built in code: the town once, in chunks, figures
//! once, in parts that move, and marks afresh each frame.

// Each folder uses only those above it.
mod frame;

mod shapes;

mod render;

mod camera;

mod prelude;

mod town;

mod figures;

mod effects;

mod obstacles;

mod guides;

mod director;

mod portrait;

use bevy::prelude::*;

pub use self::{
    camera::{CameraRig, Covered, Focus, Lens, PaneLens, ShowMap, ViewCamera},
    director::{Director, FlyOver, Shot},
    effects::{Burst, ParticleKind},
    figures::{Board, Ghost, Helmet, Jacket, Outfit, Trail},
    frame::{Moment, ViewSystems},
    guides::{RingMarks, RingOnScreen, ShowGuides, Sketch},
    obstacles::{CellDrawing, Look, LookApp, Looks, MapMark},
    portrait::{PortraitKey, Portraits},
    render::{ActiveQuality, Graphics, Quality, Viewers},
    shapes::{Model, Paint, to_world},
};

/// The town, the figures, the guides and the camera that looks at them.
///
/// It switches off Bevy's GPU light clustering and GPU mesh preprocessing, for the whole app.
#[derive(Clone, Copy, Debug, Default)]
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            frame::plugin,
            render::plugin,
            camera::plugin,
            town::plugin,
            figures::plugin,
            effects::plugin,
            obstacles::plugin,
            guides::plugin,
            director::plugin,
            portrait::plugin,
        ));
    }
}
