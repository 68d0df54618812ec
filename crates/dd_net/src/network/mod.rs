//! Carrying a room's links over `iroh`: QUIC by public key, through routers and relays.

mod admission;
mod caller;
mod carry;
mod endpoint;
mod lan;
mod listener;
mod proof;
#[cfg(not(target_family = "wasm"))]
mod relay_server;
mod task;

#[cfg(not(target_family = "wasm"))]
pub use self::relay_server::{Certificate, RelayServer};
pub(crate) use self::{caller::Caller, carry::LARGEST_SETUP, lan::Listing};
pub use self::{
    lan::{Finder, FoundGame, PORT, parse_address},
    listener::{Listener, RelayState},
};
