//! Walls, which the view draws as houses.

use bevy::prelude::*;
use dd_level::{Level, Obstacle, Tile};
use dd_physics::{Feature, TerrainBuilder};

use super::{
    RESERVED,
    area::{cells_of, rectangles},
};
use crate::kernel::{ObstacleApp, ObstacleKind, SimSystems, SimTick, Touches};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<Wall>()
        .expect(RESERVED)
        .add_systems(SimTick, report_touches.in_set(SimSystems::Report));
}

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

impl ObstacleKind for Wall {
    const KIND: &str = "Wall";

    fn bounds(&self) -> IRect {
        self.area
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        for cell in cells_of(self.area) {
            terrain.feature(cell, Feature::Wall);
        }
    }

    fn in_level(level: &Level) -> Vec<Self> {
        let tiles =
            level.map.cells().map(|cell| level.map.get(cell).filter(|it| *it == Tile::Wall));
        let drawn = rectangles(level.map.size(), tiles).into_iter().map(|(area, _)| Self { area });
        let listed = level.obstacles.iter().filter_map(|obstacle| match *obstacle {
            Obstacle::Wall { at } => Some(Self::at(at)),
            _ => None,
        });
        drawn.chain(listed).collect()
    }
}

/// A wall is touched by running into it, hard or softly.
fn report_touches(mut touches: Touches<Wall>) {
    touches.report(|wall, passage| passage.struck(wall.area));
}
