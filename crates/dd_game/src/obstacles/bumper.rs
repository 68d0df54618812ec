//! Bumpers.

use bevy::prelude::*;
use dd_level::{Level, Obstacle};
use dd_physics::{Feature, TerrainBuilder};

use super::RESERVED;
use crate::kernel::{ObstacleApp, ObstacleKind, SimSystems, SimTick, Touches};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<Bumper>()
        .expect(RESERVED)
        .add_systems(SimTick, report_touches.in_set(SimSystems::Report));
}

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

impl ObstacleKind for Bumper {
    const KIND: &str = "Bumper";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.at, self.at)
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        terrain.feature(self.at, Feature::Bumper);
    }

    fn in_level(level: &Level) -> Vec<Self> {
        let bumpers = level.obstacles.iter().filter_map(|obstacle| match *obstacle {
            Obstacle::Bumper { at } => Some(Self { at }),
            _ => None,
        });
        bumpers.collect()
    }
}

/// A bumper is touched by bouncing off it.
fn report_touches(mut touches: Touches<Bumper>) {
    touches.report(|bumper, passage| passage.events.bumper == Some(bumper.at));
}
