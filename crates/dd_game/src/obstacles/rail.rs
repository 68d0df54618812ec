use bevy::prelude::*;
use dd_physics::{RailMode, TerrainBuilder};

use super::Obstacle;

/// A grind rail, which holds its rider, or a boost rail, which pushes whoever is on it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[component(immutable)]
pub struct Rail(pub dd_physics::Rail);

impl Rail {
    /// The rail between two cells, or `None` unless they lie along one of the eight directions.
    pub fn new(
        from: impl Into<IVec2>,
        to: impl Into<IVec2>,
        height: u8,
        mode: RailMode,
    ) -> Option<Self> {
        dd_physics::Rail::new(from.into(), to.into(), height, mode).map(Self)
    }
}

impl Obstacle for Rail {
    fn stamp(&self, terrain: &mut TerrainBuilder) {
        terrain.rail(self.0);
    }
}
