//! What every feature stands on: the tick, bodies, seats, the ground and snapshots.
//!
//! The kernel names no feature. All that it offers them is public, so another crate can do whatever
//! they do.

mod body;
mod contact;
mod digest;
mod ground;
mod happened;
mod input;
mod kinds;
mod layout;
mod metronome;
mod movement;
mod newcomers;
mod parcel;
mod pose;
mod run;
mod schedule;
mod seat;
mod snapshot;
mod state;
mod touch;

use bevy::prelude::*;
pub use dd_level::Dice;

pub use self::{
    body::{
        Balance, BodyId, Courier, CourierState, Events, Handling, Intent, Mass, Position, Prop,
        Rival, Speed, Sprint, Stance, Turn,
    },
    contact::BouncedOff,
    digest::{Digest, StateHasher},
    ground::{Edited, Ground, apply_edits},
    happened::{Happened, TickLog, What},
    input::{Controls, Inputs, run_tick},
    kinds::{ObstacleApp, ObstacleKind, ObstacleKinds, spawn_obstacles},
    metronome::Metronome,
    movement::Nudge,
    parcel::{Badge, Cargo, Parcel, ParcelKind, Waypoint, WaypointKind, Waypoints},
    pose::{Pose, correct_smoothly},
    run::{ActiveRules, Marks, Run, RunCleared, RunStarted, clear_run},
    schedule::{SimSystems, SimTick},
    seat::{Own, PerSeat, Player, Progress, Seat, Seats},
    snapshot::Snapshot,
    state::{RewindApp, replay_hash, state_hash},
    touch::{Passage, ReportsTouches, Touched, Touches},
};

/// Adds the kernel and the built-in `features`. [`replay_hash`] covers the state of exactly these.
pub(crate) fn build<M>(app: &mut App, features: impl bevy::app::Plugins<M>) {
    state::declare_built_in(app, |app| {
        app.add_plugins((
            (schedule::plugin, metronome::plugin, run::plugin, ground::plugin, kinds::plugin),
            (body::plugin, newcomers::plugin, seat::plugin, input::plugin, parcel::plugin),
            (movement::plugin, contact::plugin, happened::plugin, pose::plugin),
        ))
        .add_plugins(features);
    });
}
