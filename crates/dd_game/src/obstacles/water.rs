//! Water, which has no parapet.

use bevy::prelude::*;
use dd_level::Level;
use dd_physics::{TerrainBuilder, cell_of};

use super::{
    RESERVED,
    area::{cells_of, rectangles},
};
use crate::kernel::{ObstacleApp, ObstacleKind, SimSystems, SimTick, Touches};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<Water>()
        .expect(RESERVED)
        .add_systems(SimTick, report_touches.in_set(SimSystems::Report));
}

/// It takes the place of any platform. Riding or landing in it is a fall, back to dry ground.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[non_exhaustive]
pub struct Water {
    /// Its cells, both corners included.
    pub area: IRect,
}

impl Water {
    /// A rectangle between two corner cells.
    pub fn area(from: impl Into<IVec2>, to: impl Into<IVec2>) -> Self {
        Self { area: IRect::from_corners(from.into(), to.into()) }
    }
}

impl ObstacleKind for Water {
    const KIND: &str = "~";
    const IS_GROUND: bool = true;

    fn bounds(&self) -> IRect {
        self.area
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        for cell in cells_of(self.area) {
            terrain.water(cell);
        }
    }

    fn in_level(level: &Level) -> Vec<Self> {
        let cells = level.map.cells().map(|cell| level.map.is_water(cell).then_some(()));
        rectangles(level.map.size(), cells).into_iter().map(|(area, ())| Self { area }).collect()
    }
}

/// Water is touched by falling into it.
fn report_touches(mut touches: Touches<Water>) {
    touches.report(|water, passage| {
        passage.events.splash.is_some_and(|at| water.area.contains(cell_of(at)))
    });
}
