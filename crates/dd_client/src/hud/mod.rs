//! The figures and markers shown while riding.

use bevy::prelude::*;

pub(crate) fn plugin(_app: &mut App) {}
