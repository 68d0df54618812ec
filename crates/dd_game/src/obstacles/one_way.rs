use bevy::prelude::*;
use dd_physics::{Direction, Feature, TerrainBuilder};

use super::Obstacle;

/// A gate that lets a body through only while its Speed has a part along `direction`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct OneWay {
    /// Its cell.
    pub at: IVec2,
    /// The way that it opens.
    pub direction: Direction,
}

impl OneWay {
    /// A gate on one cell.
    pub fn at(cell: impl Into<IVec2>, direction: Direction) -> Self {
        Self { at: cell.into(), direction }
    }
}

impl Obstacle for OneWay {
    fn stamp(&self, terrain: &mut TerrainBuilder) {
        terrain.feature(self.at, Feature::OneWay(self.direction));
    }
}
