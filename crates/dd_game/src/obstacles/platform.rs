use bevy::prelude::*;
use dd_physics::TerrainBuilder;

use super::{Obstacle, cells_of};

/// Ground to ride on. One level up slows a courier and one down speeds it up; two up is a wall, and
/// two down has a parapet. Where platforms overlap the higher counts, and where there is none the
/// map ends. Cells run from (0, 0) to [`dd_physics::MAX_SIDE`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Platform {
    /// Its cells, both corners included.
    pub area: IRect,
    /// Its level.
    pub height: u8,
}

impl Platform {
    /// A rectangle between two corner cells.
    pub fn area(from: impl Into<IVec2>, to: impl Into<IVec2>, height: u8) -> Self {
        Self { area: IRect::from_corners(from.into(), to.into()), height }
    }
}

impl Obstacle for Platform {
    fn stamp(&self, terrain: &mut TerrainBuilder) {
        for cell in cells_of(self.area) {
            terrain.platform(cell, self.height);
        }
    }
}
