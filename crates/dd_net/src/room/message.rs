//! What a host and a guest tell each other once, beside the [`Status`] of every tick.

use dd_game::{Entrant, Format, Replay, Seat, Setup};
use dd_level::ObstacleKinds;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

use crate::{
    error::RoomError,
    link::{Link, Packet},
    network::LARGEST_SETUP,
    round::Status,
};

/// A round's place in a cup.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupRound {
    /// From 1.
    pub number: u8,
    /// How many the cup has.
    pub of: u8,
    /// Each seat's from the rounds before, which someone who comes back may have missed.
    pub points: [u16; Seat::ALL.len()],
}

impl CupRound {
    /// A round that is in no cup.
    pub const ONLY: Self = Self { number: 1, of: 1, points: [0; Seat::ALL.len()] };
}

/// By which a host knows a guest whose connection broke. Nobody else learns it.
pub(super) type Ticket = [u8; 16];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum FromHost {
    Lobby { players: Vec<Entrant>, yours: u8 },
    Round { number: u16, cup: CupRound, seat: u8, setup: PackedSetup },
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum FromGuest {
    /// The first on each link.
    Hello(Hello),
    Choose(Entrant),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub ticket: Ticket,
    pub entrant: Entrant,
    /// The number of the round that it is riding, which need not be sent again.
    pub round: Option<u16>,
}

pub(super) fn send(link: &mut Link, message: &impl Serialize) {
    link.send(Packet::Message(postcard::to_allocvec(message).unwrap_or_default()));
}

pub(super) fn send_status(link: &mut Link, status: &Status) {
    link.send(Packet::Datagram(postcard::to_allocvec(status).unwrap_or_default()));
}

/// A contest as the text of a replay with no keys, deflated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PackedSetup(Vec<u8>);

impl PackedSetup {
    pub fn new(setup: &Setup) -> Result<Self, RoomError> {
        let text = Replay::unridden(setup.clone()).to_text();
        match setup.mode.contest().map(|contest| contest.format) {
            _ if text.len() > LARGEST_SETUP => Err(RoomError::TooLarge),
            Some(Format::Race) if setup.level.deliveries.is_empty() => Err(RoomError::NoDeliveries),
            Some(Format::Rush | Format::Crew) if setup.level.stops.len() < 2 => {
                Err(RoomError::NoStops)
            }
            _ => Ok(Self(compress_to_vec(text.as_bytes(), 6))),
        }
    }

    /// The contest, and a guest's seat in it.
    pub fn open(&self, seat: u8, kinds: &ObstacleKinds) -> Option<(Setup, Seat)> {
        let text = String::from_utf8(decompress_to_vec_with_limit(&self.0, LARGEST_SETUP).ok()?);
        let setup = Replay::parse_with(&text.ok()?, kinds).ok()?.setup().clone();
        let seat = *Seat::ALL[1..setup.seats].get(usize::from(seat).checked_sub(1)?)?;
        setup.mode.contest().is_some().then_some((setup, seat))
    }
}
