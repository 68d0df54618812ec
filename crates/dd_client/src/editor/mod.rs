//! The level editor.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
