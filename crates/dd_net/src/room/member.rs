//! A guest as its host sees it, and whether it is fit to steer.

use std::time::Duration;

use dd_game::{Entrant, Seat};

use super::message::{self, FromHost, Hello, Ticket};
use crate::{
    error::RoomError,
    link::{Link, Packet},
    round::{LONGEST_GUESS, RoundPlay, Status},
};

/// How long a guest may hold the game up, or be silent, before nobody waits for it.
pub(super) const PATIENCE: Duration = Duration::from_secs(4);

/// How long a guest keeps up with a rival in its seat before it has that back. A hidden window that
/// draws once a second never does.
const PROBATION: Duration = Duration::from_millis(1500);

pub(super) struct Member {
    pub ticket: Ticket,
    pub entrant: Entrant,
    /// `None` while it is away and its seat is kept.
    pub link: Option<Link>,
    /// Its latest in this round.
    pub status: Option<Status>,
    pub heard_at: Duration,
    /// The lobby as it was last told.
    pub lobby: Option<FromHost>,
    /// The time for which the others have waited for it, less half of that for which they have not.
    held_up: Duration,
    kept_up: Duration,
}

impl Member {
    pub fn new(Hello { ticket, entrant, .. }: Hello, link: Link, now: Duration) -> Self {
        Self {
            ticket,
            entrant: Entrant { is_rival: false, ..entrant },
            link: Some(link),
            status: None,
            heard_at: now,
            lobby: None,
            held_up: Duration::ZERO,
            kept_up: Duration::ZERO,
        }
    }

    pub fn send(&mut self, message: &FromHost) {
        self.link.iter_mut().for_each(|link| message::send(link, message));
    }

    pub fn close(&mut self, cause: RoomError) {
        self.link.take().into_iter().for_each(|mut link| link.send(Packet::Closed(cause)));
    }

    pub fn begin_round(&mut self) {
        (self.status, self.lobby) = (None, None);
        (self.held_up, self.kept_up) = (Duration::ZERO, Duration::ZERO);
    }

    /// Whether a rival should steer its seat, now that `elapsed` has passed.
    pub fn needs_rival(&mut self, seat: Seat, play: &RoundPlay, elapsed: Duration) -> bool {
        let Some(status) = self.status.as_ref().filter(|_| self.link.is_some()) else {
            return self.link.is_none() || play.starts_at.is_some();
        };
        if play.rivals[seat.index()] {
            let keeps_up = status.tick.saturating_add(LONGEST_GUESS) >= play.tick();
            self.kept_up = if keeps_up { self.kept_up + elapsed } else { Duration::ZERO };
            self.held_up = Duration::ZERO;
            play.tick() > 0 && self.kept_up < PROBATION
        } else {
            self.held_up = if play.is_held_up_by(seat) {
                self.held_up + elapsed
            } else {
                self.held_up.saturating_sub(elapsed / 2)
            };
            self.kept_up = Duration::ZERO;
            self.held_up > PATIENCE
        }
    }
}
