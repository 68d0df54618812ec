//! The campaign and its picker.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
