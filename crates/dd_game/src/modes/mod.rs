//! What a run is for: each mode gives the seats their waypoints, their score and their finish.

mod checkpoints;
mod last_call;
mod miss;
mod places;
mod race;
mod route;
mod rush;
pub mod shift;

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    courier::{CourierState, Events, Progress, Stack},
    tick::SimTick,
};

pub(crate) use self::rush::ParcelPlace;
pub use self::{
    checkpoints::{CheckpointTime, CheckpointTimes},
    last_call::LAST_CALL,
    places::Places,
    race::Racer,
    route::Itinerary,
    rush::Rush,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        checkpoints::plugin,
        miss::plugin,
        places::plugin,
        race::plugin,
        route::plugin,
        rush::plugin,
        last_call::plugin,
        shift::plugin,
    ))
    .configure_sets(SimTick, (JobSystems::Shift, JobSystems::Rush).chain());
}

/// A seat's courier after the tick's motion, with what a mode keeps up for it.
#[derive(QueryData)]
#[query_data(mutable)]
struct Carrier {
    state: CourierState,
    events: &'static Events,
    stack: &'static mut Stack,
    progress: &'static mut Progress,
}

/// The parts of a tick in which jobs are dealt and paid. The other modes' systems come before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum JobSystems {
    Shift,
    Rush,
}
