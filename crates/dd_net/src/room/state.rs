//! What a host and a guest both keep, and hand to their room's owner.

use std::time::Duration;

use dd_game::{Entrant, Seat, Setup};

use super::message::CupRound;
use crate::{error::RoomError, round::RoundPlay};

/// A round to start, with [`start_run`](dd_game::start_run), before the room is next ridden.
#[derive(Clone, Debug)]
pub struct NewRound {
    /// The host's level, constants and entrants.
    pub setup: Setup,
    /// This player's.
    pub seat: Seat,
    /// Its place in a cup.
    pub cup: CupRound,
}

/// Something to tell the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEvent {
    /// A rival has taken over from the player in this seat.
    Replaced(Seat),
    /// The player has this seat back.
    Returned(Seat),
    /// For the host: this guest's game no longer agreed with the host's.
    OutOfStep(Seat),
}

/// What a host and a guest both keep.
#[derive(Default)]
pub(super) struct RoomState {
    /// The time for which the room has been polled.
    pub now: Duration,
    pub me: Entrant,
    pub players: Vec<Entrant>,
    /// This player's among them.
    pub place: usize,
    pub play: Option<RoundPlay>,
    pub next: Option<NewRound>,
    pub events: Vec<RoomEvent>,
    pub fault: Option<RoomError>,
    /// For each player's seat, whether a rival is known to have it.
    replaced: [Option<bool>; Seat::ALL.len()],
}

impl RoomState {
    pub fn begin(&mut self, number: u16, round: NewRound) -> &mut RoundPlay {
        let play = RoundPlay::new(number, round.seat, round.setup.seats, self.now);
        let is_a_players = |seat| round.setup.entrant(seat).is_some_and(|it| !it.is_rival);
        self.replaced = Seat::ALL.map(|seat| is_a_players(seat).then_some(false));
        self.next = Some(round);
        self.play.insert(play)
    }

    /// Tells of each seat that has changed hands.
    pub fn note_rivals(&mut self) {
        let Some(play) = &self.play else { return };
        for (seat, known) in Seat::ALL.into_iter().zip(&mut self.replaced) {
            let is_rival = play.is_rival(seat);
            if *known == Some(!is_rival) {
                *known = Some(is_rival);
                let event = if is_rival { RoomEvent::Replaced } else { RoomEvent::Returned };
                self.events.push(event(seat));
            }
        }
    }
}
