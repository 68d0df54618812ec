//! The player's settings and bindings: what they are, how they are kept, and applying them.

mod action;
mod display;
mod document;
mod keycaps;
mod language;
mod merge;
mod pacing;
mod saving;

use bevy::prelude::*;

pub use self::language::SystemLanguages;
pub(crate) use self::{
    action::{Action, Bindings, Button},
    document::{Settings, Volumes},
    keycaps::Keycaps,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((saving::plugin, display::plugin, language::plugin, pacing::plugin));
}
