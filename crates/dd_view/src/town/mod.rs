//! The scenery, derived from the terrain.

mod build;
mod builder;
mod buildings;
mod chunks;
mod cutaway;
mod edges;
mod footprint;
mod garlands;
mod light;
#[cfg(test)]
mod no_gaps;
mod ornaments;
mod outline;
mod paints;
mod parapets;
mod parcelling;
mod paving;
mod plan;
mod roofs;
mod rooftops;
mod sea;
mod slants;
mod staircases;
mod streets;
mod sun;

use bevy::prelude::*;

pub(crate) use self::chunks::{Town, build_still};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((chunks::plugin, cutaway::plugin, sun::plugin));
}
