//! The order of a tick, written down once.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

/// One tick of the simulation. It runs 64 times a second from `FixedUpdate`, and again whenever time
/// is rewound, so its systems should depend on nothing but the state that is
/// [declared](crate::RewindApp).
///
/// Its systems run one at a time. Order yours against each other wherever the result depends on it.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct SimTick;

/// The parts of a [`SimTick`]. They run in the order `World`, `Decide`, `Steer`, `Contact`,
/// `Travel`, `Topple`, `Report`, `Score`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SimSystems {
    /// Spawned and despawned obstacles reach the ground, and each seat's key its intent.
    World,
    /// Rivals and bots write their intents.
    Decide,
    /// Intents change Speed and Balance.
    Steer,
    /// Bodies that are about to touch bounce.
    Contact,
    /// Bodies move.
    Travel,
    /// Couriers stagger, fall and get up.
    Topple,
    /// What the motion did is logged, and obstacles say what touched them.
    Report,
    /// Parcels change hands, and the run may end.
    Score,
    /// The first part of `Steer`: the equations of Speed and Balance, before any rail has its say.
    Equations,
    /// The part of `Report` that runs only while some obstacle has [`ReportsTouches`](crate::ReportsTouches).
    Touches,
}

/// Brings the [`Ground`](crate::Ground) up to date at the start of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroundSystems;

/// The work after [`SimSystems::Score`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Closing {
    /// Stacks weigh on their couriers, and the run ends if every seat has finished.
    Finish,
    /// What the tick spawned or despawned takes its place.
    ApplyEdits,
}

pub(super) fn plugin(app: &mut App) {
    use SimSystems::*;
    app.edit_schedule(SimTick, |schedule| {
        schedule
            .set_executor(SingleThreadedExecutor::new())
            .configure_sets((World, Decide, Steer, Contact, Travel, Topple, Report, Score).chain())
            .configure_sets((Equations.in_set(Steer), Touches.in_set(Report)))
            .configure_sets((Closing::Finish, Closing::ApplyEdits).chain().after(Score));
    });
}
