use bevy::prelude::*;
use dd_physics::{Feature, TerrainBuilder};

use super::Obstacle;

/// A fixed disc of infinite mass. Bouncing off it never fells an upright courier.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Bumper {
    /// Its cell.
    pub at: IVec2,
}

impl Bumper {
    /// A bumper in the middle of a cell.
    pub fn at(cell: impl Into<IVec2>) -> Self {
        Self { at: cell.into() }
    }
}

impl Obstacle for Bumper {
    fn stamp(&self, terrain: &mut TerrainBuilder) {
        terrain.feature(self.at, Feature::Bumper);
    }
}
