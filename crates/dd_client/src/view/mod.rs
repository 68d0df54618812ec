//! The 3D picture.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
