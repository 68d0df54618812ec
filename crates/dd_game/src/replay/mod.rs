//! A run through time: playing it forwards, recording it, and going back.

mod driver;
mod hash;
pub mod hindsight;
mod keyframes;
mod recording;
mod snapshot;
mod stored;
mod timeline;

use bevy::prelude::*;

pub(crate) use self::stored::CompactRun;
pub use self::{
    driver::TimeControls,
    hash::{replay_hash, state_hash},
    snapshot::Snapshot,
    stored::{Mismatch, Path, Playback, REPLAY_VERSION, Replay, ReplayError, SeatResult, watch},
    timeline::{restart, restart_from_checkpoint, rewind, seek, step},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        hash::plugin,
        timeline::plugin,
        driver::plugin,
        hindsight::plugin,
        stored::plugin,
    ));
}
