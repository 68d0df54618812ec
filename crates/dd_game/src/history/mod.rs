//! A run through time: playing it forwards, recording it, and going back.

mod driver;
pub mod hindsight;
mod keyframes;
mod recording;
mod replay;
mod timeline;

use bevy::prelude::*;

pub(crate) use self::replay::Brief;
pub use self::{
    driver::Transport,
    replay::{Mismatch, Path, Playback, REPLAY_VERSION, Replay, ReplayError, SeatResult, watch},
    timeline::{restart, rewind, seek, step},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((timeline::plugin, driver::plugin, hindsight::plugin, replay::plugin));
}
