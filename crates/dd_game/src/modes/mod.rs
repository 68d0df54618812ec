//! What a run is for: each mode gives the seats their waypoints, their score and their finish.

mod last_call;
mod miss;
mod race;
mod route;
mod rush;
pub mod shift;

use bevy::prelude::*;

pub use self::{last_call::LAST_CALL, race::Racer, route::Itinerary, rush::Rush};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        miss::plugin,
        race::plugin,
        route::plugin,
        rush::plugin,
        last_call::plugin,
        shift::plugin,
    ))
    .configure_sets(crate::kernel::SimTick, (JobSystems::Shift, JobSystems::Rush).chain());
}

/// The parts of a tick in which jobs are dealt and paid. The other modes' systems come before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum JobSystems {
    Shift,
    Rush,
}
