//! Platforms: the ground itself.

use bevy::prelude::*;
use dd_level::Level;
use dd_physics::TerrainBuilder;

use super::{
    RESERVED,
    area::{cells_of, rectangles},
};
use crate::kernel::{ObstacleApp, ObstacleKind, SimSystems, SimTick, Touches};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<Platform>()
        .expect(RESERVED)
        .add_systems(SimTick, report_touches.in_set(SimSystems::Report));
}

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

impl ObstacleKind for Platform {
    const KIND: &str = "Platform";
    const IS_GROUND: bool = true;

    fn bounds(&self) -> IRect {
        self.area
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        for cell in cells_of(self.area) {
            terrain.platform(cell, self.height);
        }
    }

    fn in_level(level: &Level) -> Vec<Self> {
        let areas = rectangles(level.map.size(), level.heights().into_iter().map(Some));
        areas.into_iter().map(|(area, height)| Self { area, height }).collect()
    }
}

/// A platform is touched by riding on to it, or into its side.
fn report_touches(mut touches: Touches<Platform>) {
    touches.report(|platform, passage| {
        let is_on_top = passage.position.height == i32::from(platform.height);
        let is_below = passage.position.height < i32::from(platform.height);
        is_on_top && passage.entered(platform.area) || is_below && passage.struck(platform.area)
    });
}
