//! The kernel and the built-in features, put together.

use bevy::prelude::*;

use crate::{ai, history, kernel, modes, obstacles, setup};

/// The whole simulation. It needs only Bevy's `TimePlugin`, which `MinimalPlugins` includes.
#[derive(Clone, Copy, Debug, Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        let features =
            (obstacles::plugin, setup::plugin, history::plugin, ai::plugin, modes::plugin);
        kernel::build(app, features);
    }
}
