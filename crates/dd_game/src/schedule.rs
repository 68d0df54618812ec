//! The order of a tick, written down once.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// One tick of the simulation. `FixedUpdate` runs it in play; tests, `simulate` and seeking run it
/// directly. Two systems whose order could change the result are an error.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SimTick;

/// The parts of a [`SimTick`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SimSystems {
    /// Spawned and despawned obstacles reach the ground, and the player's key its intent.
    World,
    /// Rivals write their intents.
    Decide,
    /// Intents change Speed and Balance.
    Steer,
    /// Bodies that are about to touch bounce.
    Contact,
    /// Bodies move.
    Travel,
    /// Couriers stagger, fall and get up.
    Topple,
    /// Parcels change hands, and the run may end.
    Score,
}

pub(crate) fn plugin(app: &mut App) {
    use SimSystems::*;
    app.edit_schedule(SimTick, |schedule| {
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            })
            .configure_sets((World, Decide, Steer, Contact, Travel, Topple, Score).chain());
    });
}
