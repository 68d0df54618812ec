//! One courier's state, the stages of its tick, and [`Courier::advance`], which composes them.
//!
//! Each stage is inlined, and keeps what is rare in a function of its own. So an ordinary tick makes no call.

mod advance;
mod air;
mod body;
mod causes;
mod forecast;
mod grind;
mod lean;
mod movers;
mod parcel_trip;
mod parcels;
mod possible;
mod put_back;
mod rail_path;
mod respite;
mod state;
mod steer;
mod sweep;
mod topple;
mod turn;

pub use self::{
    advance::Courier,
    air::fly,
    body::{Body, PassThrough},
    causes::{BalanceParts, Cause},
    forecast::{Forecast, Outlook, RISKY_LEAN},
    grind::grind,
    lean::{BalanceTerms, lean, stagger},
    movers::meet_movers,
    parcel_trip::ParcelTrip,
    parcels::{ParcelState, Parcels, spill_cells},
    possible::{Entry, Launch, Limits},
    put_back::PutBack,
    respite::Respite,
    state::{Events, Fall, Handling, Stance},
    steer::{SpeedTerms, drift, steer},
    sweep::{slide, travel},
    topple::{recover, topple},
    turn::Turn,
};
pub(crate) use self::{
    advance::Stage,
    lean::landing_shove,
    sweep::{EASE, LONGEST_LEG},
};
