//! Grind rails and boost rails.

use bevy::prelude::*;
use dd_level::{Level, Obstacle};
use dd_physics::{RailMode, TerrainBuilder, stage};

use super::RESERVED;
use crate::kernel::{
    ActiveRules, Balance, Events, Handling, Nudge, ObstacleApp, ObstacleKind, Position, SimSystems,
    SimTick, Speed, Stance, Touches,
};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<Rail>()
        .expect(RESERVED)
        .add_systems(SimTick, grind.in_set(SimSystems::Steer).after(SimSystems::Equations))
        .add_systems(SimTick, report_touches.in_set(SimSystems::Report));
}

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

impl ObstacleKind for Rail {
    const KIND: &str = "Rail";

    fn bounds(&self) -> IRect {
        let (from, to) = self.ends();
        IRect::from_corners(from, to)
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        terrain.rail(self.0);
    }

    fn in_level(level: &Level) -> Vec<Self> {
        let rails = level.obstacles.iter().filter_map(|obstacle| match *obstacle {
            Obstacle::Rail { from, to, height, mode } => {
                level.map.get(from).and(level.map.get(to)).and(Self::new(from, to, height, mode))
            }
            _ => None,
        });
        rails.collect()
    }
}

/// Holds each grinding courier to its rail, and makes it wobble.
fn grind(
    rules: Res<ActiveRules>,
    mut couriers: Query<(
        (&mut Stance, &mut Speed, &mut Balance, &mut Handling),
        (&mut Events, &mut Nudge, &Position),
    )>,
) {
    for (rider, (mut events, mut nudge, position)) in &mut couriers {
        let (mut stance, mut speed, mut balance, mut handling) = rider;
        **nudge = stage::grind(
            &mut stance,
            &mut speed,
            &mut balance,
            &mut handling,
            &mut events,
            position.at,
            &rules,
        );
    }
}

/// A rail is touched by getting on to it.
fn report_touches(mut touches: Touches<Rail>) {
    touches.report(|rail, passage| passage.events.mounted && passage.rail == Some(rail.0));
}
