//! Dangerous Deliveries between machines. A [`Room`] is one player's end of a game: [`poll`](Room::poll)
//! it often, start each [`NewRound`] that it hands over in your world, and [`ride`](Room::ride) it once a tick.
//!
//! Only keys travel. The host keeps a tape of each seat's, and every machine runs the whole simulation
//! from its copy of the tapes, guessing the latest keys and rolling back where it guessed wrongly.
//!
//! `iroh` carries it, encrypted, and a host admits whoever has its [`Invitation`]. A room itself knows only
//! its [`Link`]s and the time that it is told, so a test can run hours of bad network in seconds.

mod error;

mod code;

mod link;

mod invitation;

mod round;

mod network;

mod room;

#[cfg(not(target_family = "wasm"))]
pub use self::network::{Certificate, RelayServer};
pub use self::{
    code::Code,
    error::RoomError,
    invitation::{Invitation, Relay},
    link::{Link, Packet},
    network::{Finder, FoundGame, Listener, PORT, RelayState, parse_address},
    room::{CupRound, NewRound, Room, RoomEvent},
};
