//! When each seat passed a route's checkpoints. None is required, and they count in any order, so a
//! short cut loses only the times of those that it leaves out.

use bevy::prelude::*;
use dd_level::obstacles::Checkpoint;
use serde::{Deserialize, Serialize};

use crate::{
    courier::{Events, Position, Progress, Stance},
    ground::ReportsTouches,
    obstacles::Touched,
    tick::{RewindApp, Run, SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    let note = note_times.run_if(any_with_component::<Checkpoint>);
    app.snapshot_component::<CheckpointTimes>()
        .register_type::<(Checkpoint, CheckpointTimes)>()
        .add_systems(SimTick, note.in_set(SimSystems::Report));
}

/// When a courier first passed a checkpoint.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckpointTime {
    /// Which. It is known by its place, so that a run can be compared after others have been added or moved.
    pub checkpoint: Checkpoint,
    /// The tick in which it did.
    pub tick: u32,
}

/// The checkpoints that a seat has passed, in the order in which it did. It comes with an
/// [`Itinerary`](crate::Itinerary).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref)]
#[reflect(Component)]
pub struct CheckpointTimes(pub(crate) Vec<CheckpointTime>);

impl CheckpointTimes {
    /// The tick in which a checkpoint was passed, if it was.
    pub fn tick_at(&self, checkpoint: Checkpoint) -> Option<u32> {
        self.iter().find(|time| time.checkpoint == checkpoint).map(|time| time.tick)
    }

    /// The last that was passed before a tick.
    pub fn latest_before(&self, tick: u32) -> Option<CheckpointTime> {
        self.iter().rfind(|time| time.tick < tick).copied()
    }
}

fn note_times(
    checkpoints: Query<(Entity, &Checkpoint, Has<ReportsTouches>)>,
    mut couriers: Query<(Entity, &Position, &Events, &Stance, &Progress, &mut CheckpointTimes)>,
    run: Res<Run>,
    mut commands: Commands,
) {
    for (body, position, events, stance, progress, mut times) in &mut couriers {
        // A fall can put a courier back across a line, and is no moment to set off from.
        if stance.is_fallen() || progress.finished.is_some() {
            continue;
        }
        let touched = checkpoints.iter().filter(|(_, checkpoint, _)| {
            times.tick_at(**checkpoint).is_none()
                && checkpoint.is_touched(position.at, events.moved)
        });
        let mut touched = Vec::from_iter(touched);
        // The order of a query is not stable, and this one is recorded.
        touched.sort_by_key(|(_, it, _)| [it.from.to_array(), it.to.to_array()]);
        for (entity, &checkpoint, reports_touches) in touched {
            times.0.push(CheckpointTime { checkpoint, tick: run.tick });
            if reports_touches {
                commands.trigger(Touched { entity, body });
            }
        }
    }
}
