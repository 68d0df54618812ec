//! One-way gates.

use bevy::prelude::*;
use dd_level::{Level, Obstacle};
use dd_physics::{Direction, Feature, TerrainBuilder};

use super::RESERVED;
use crate::kernel::{ObstacleApp, ObstacleKind, SimSystems, SimTick, Touches};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<OneWay>()
        .expect(RESERVED)
        .add_systems(SimTick, report_touches.in_set(SimSystems::Report));
}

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

impl ObstacleKind for OneWay {
    const KIND: &str = "OneWay";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.at, self.at)
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        terrain.feature(self.at, Feature::OneWay(self.direction));
    }

    fn in_level(level: &Level) -> Vec<Self> {
        let gates = level.obstacles.iter().filter_map(|obstacle| match *obstacle {
            Obstacle::OneWay { at, direction } => Some(Self { at, direction }),
            _ => None,
        });
        gates.collect()
    }
}

/// A gate is touched by going through it, or by being turned back.
fn report_touches(mut touches: Touches<OneWay>) {
    touches.report(|gate, passage| passage.entered(gate.bounds()) || passage.struck(gate.bounds()));
}
