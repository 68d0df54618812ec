use bevy::prelude::*;
use dd_physics::{Feature, TerrainBuilder};

use super::{Obstacle, cells_of};

/// Solid at every height. Bumping into it is a fall; a slow brush rebounds.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Wall {
    /// Its cells, both corners included.
    pub area: IRect,
}

impl Wall {
    /// One cell.
    pub fn at(cell: impl Into<IVec2>) -> Self {
        let cell = cell.into();
        Self::area(cell, cell)
    }

    /// A rectangle between two corner cells.
    pub fn area(from: impl Into<IVec2>, to: impl Into<IVec2>) -> Self {
        Self { area: IRect::from_corners(from.into(), to.into()) }
    }
}

impl Obstacle for Wall {
    fn stamp(&self, terrain: &mut TerrainBuilder) {
        for cell in cells_of(self.area) {
            terrain.feature(cell, Feature::Wall);
        }
    }
}
