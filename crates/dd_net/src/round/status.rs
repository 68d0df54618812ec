//! The datagram that a host and a guest send each other in every tick.

use dd_game::Seat;
use serde::{Deserialize, Serialize};

use super::tape::TapeKey;

/// How one machine's round stands. It has every key that the receiver may lack, so the next makes up
/// for a lost one a tick later, where a stream would hold everything up for a round trip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Status {
    pub round: u16,
    /// From the host: everyone is ready, and the countdown is on.
    pub has_begun: bool,
    pub is_over: bool,
    /// The ticks that it has run.
    pub tick: u32,
    /// The length of each of its tapes.
    pub heard: [u32; Seat::ALL.len()],
    /// For each seat, a tick and the keys from then on.
    pub keys: [(u32, Vec<TapeKey>); Seat::ALL.len()],
    /// The ticks by which it is ahead of the receiver's keys.
    pub lead: i16,
    /// A tick whose keys are all known, and the hash of the state then.
    pub check: Option<(u32, u64)>,
}
