//! Where points of the map show in the window, for whatever draws over the picture.

use bevy::prelude::*;

/// Takes (east, north, level) to logical pixels from the window's top left, after the divide by w.
/// Whatever draws the world inserts it, and keeps it up to date in [`ProjectionSystems`].
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct MapToScreen(pub Mat4);

/// Where in `PostUpdate` [`MapToScreen`] is written.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProjectionSystems;
