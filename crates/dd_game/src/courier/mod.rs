//! Couriers and props: their components, their seats and keys, and the systems that move them.

mod body;
mod contact;
mod crash;
mod happened;
mod input;
mod movement;
mod newcomers;
mod parcel;
mod pose;
mod seat;
mod waypoint;

use bevy::prelude::*;

pub(crate) use self::newcomers::{Newcomers, place_newcomers};
pub use self::{
    body::{
        Balance, Courier, CourierState, Events, Handling, Intent, Mass, Position, Prop, Rival,
        Speed, Sprint, Stance, Turn,
    },
    contact::BouncedOff,
    crash::Crash,
    happened::{Happened, TickLog, What},
    input::{Controls, Inputs, SeatControls, run_tick},
    movement::Nudge,
    parcel::{Badge, Parcel, ParcelKind, Stack},
    pose::{Pose, TickPose, correct_smoothly},
    seat::{BySeat, Player, Progress, Seat, Seats},
    waypoint::{Waypoint, WaypointKind, Waypoints},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        (body::plugin, newcomers::plugin, seat::plugin, input::plugin),
        (movement::plugin, contact::plugin, happened::plugin, pose::plugin),
        (crash::plugin, parcel::plugin, waypoint::plugin),
    ));
}
