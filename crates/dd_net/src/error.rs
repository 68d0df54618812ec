//! Why a game could not be joined, or has ended.

use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Its text is a sentence for the player.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each has its sentence")]
pub enum RoomError {
    // It stays the first, so that every version reads it.
    #[error("The host has another version of the game. You both need the same one.")]
    OtherVersion,
    #[error(
        "No game answered. Check that the host's is still open, and that you are on its network or have an invitation over the internet."
    )]
    NoAnswer,
    #[error("The invitation's relay does not answer. Check your connection to the internet.")]
    NoRelay,
    #[error("The network cannot be used on this machine.")]
    NoNetwork,
    #[error(
        "A browser needs an invitation over the internet. Ask the host to choose \"Invite over the internet\"."
    )]
    NeedsRelay,
    #[error("That is not this game's room code. Ask the host for its invitation.")]
    WrongCode,
    #[error("There have been too many wrong codes from here. Try again in ten seconds.")]
    TooManyTries,
    #[error("That game is full.")]
    Full,
    #[error("That game has begun. You can join when the host is back in the lobby.")]
    Begun,
    #[error("The host has left.")]
    HostLeft,
    #[error("The connection to the host was lost. Join again to come back to your seat.")]
    HostLost,
    #[error("Your game fell out of step with the host's, and cannot go on.")]
    Desync,
    #[error("The level is too large to send: the limit is 2 MB.")]
    TooLarge,
    #[error("A Race needs a level with deliveries, and this one has none.")]
    NoDeliveries,
    #[error("A Rush or a Crew needs a level with two stops or more, such as `city` writes.")]
    NoStops,
    #[error("The host's level cannot be ridden here. It may have obstacles that this game lacks.")]
    Unreadable,
}
