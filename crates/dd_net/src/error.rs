//! Why a game could not be joined, or has ended.

use dd_words::{Phrase, ToPhrase, phrase};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// Its text is a sentence for the player.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq, Serialize, Deserialize)]
#[error("{}", self.to_phrase())]
#[expect(missing_docs, reason = "each has its sentence")]
pub enum RoomError {
    // It stays the first, so that every version reads it.
    OtherVersion,
    NoAnswer,
    NoRelay,
    NoNetwork,
    NeedsRelay,
    WrongCode,
    TooManyTries,
    Full,
    Begun,
    HostLeft,
    HostLost,
    Desync,
    TooLarge,
    NoDeliveries,
    NoStops,
    Unreadable,
}

impl ToPhrase for RoomError {
    fn to_phrase(&self) -> Phrase {
        phrase!(match self {
            Self::OtherVersion => "room-other-version",
            Self::NoAnswer => "room-no-answer",
            Self::NoRelay => "room-no-relay",
            Self::NoNetwork => "room-no-network",
            Self::NeedsRelay => "room-needs-relay",
            Self::WrongCode => "room-wrong-code",
            Self::TooManyTries => "room-too-many-tries",
            Self::Full => "room-full",
            Self::Begun => "room-begun",
            Self::HostLeft => "room-host-left",
            Self::HostLost => "room-host-lost",
            Self::Desync => "room-desync",
            Self::TooLarge => "room-too-large",
            Self::NoDeliveries => "room-no-deliveries",
            Self::NoStops => "room-no-stops",
            Self::Unreadable => "room-unreadable",
        })
    }
}
