//! What might have been: the player's last ride under other constants, or with another key.

mod fit;
mod history;
mod missed_save;
mod progress;
mod ride_loop;
mod stretch;
mod trace;

use bevy::prelude::*;

use self::history::PastTick;
pub(super) use self::history::{Before, remember};
pub(crate) use self::stretch::Choice;
pub use self::{
    fit::Outcome,
    history::History,
    missed_save::{MissedSave, find_missed_save},
    ride_loop::RideLoop,
    stretch::Stretch,
    trace::{Trace, TracePoint},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((history::plugin, ride_loop::plugin));
}

pub(super) fn forget_after(world: &mut World, tick: u32) {
    world.resource_mut::<History>().forget_after(tick);
}
