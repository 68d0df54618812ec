//! A guest: it greets the host on each link that it is given, and trades keys with it.

use std::time::Duration;

use dd_game::{Entrant, Seat};
use dd_level::ObstacleKinds;

use super::{
    message::{self, FromGuest, FromHost, Hello, Ticket},
    state::{NewRound, RoomState},
};
use crate::{
    code::random,
    error::RoomError,
    link::{Link, Packet},
    round::{RoundPlay, Status},
};

/// How long a round may stand still, though the host's machine answers.
const STANDSTILL: Duration = Duration::from_secs(45);

pub(super) struct Guest {
    /// `None` before the first, and while another is being made.
    link: Option<Link>,
    ticket: Ticket,
    /// The host's latest in this round.
    status: Status,
}

impl Guest {
    pub fn new() -> Self {
        Self { link: None, ticket: random(), status: Status::default() }
    }

    pub fn is_connected(&self) -> bool {
        self.link.is_some()
    }

    pub fn connect(&mut self, link: Link, room: &RoomState) {
        let (ticket, round) = (self.ticket, room.play.as_ref().map(|play| play.number));
        let hello = Hello { ticket, entrant: room.me.clone(), round };
        message::send(self.link.insert(link), &FromGuest::Hello(hello));
    }

    pub fn choose(&mut self, me: Entrant) {
        if let Some(link) = &mut self.link {
            message::send(link, &FromGuest::Choose(me));
        }
    }

    pub fn listen(&mut self, room: &mut RoomState, kinds: &ObstacleKinds) -> Result<(), RoomError> {
        for packet in self.link.as_mut().map(Link::receive).unwrap_or_default() {
            match (packet, &mut room.play) {
                (Packet::Message(bytes), _) => {
                    let message =
                        postcard::from_bytes(&bytes).map_err(|_| RoomError::Unreadable)?;
                    self.hear(room, message, kinds)?;
                }
                (Packet::Datagram(bytes), Some(play)) => {
                    let status = postcard::from_bytes::<Status>(&bytes).ok();
                    if let Some(status) = status.filter(|status| status.round == play.number) {
                        play.hear_host(&status, room.now)?;
                        self.status = status;
                    }
                }
                (Packet::Datagram(_), None) => {}
                (Packet::Closed(cause), _) => return Err(cause),
            }
        }
        self.link.take_if(|link| link.is_broken());
        let is_stuck = |play: &RoundPlay| !play.is_over && room.now > play.moved_at + STANDSTILL;
        if room.play.as_ref().is_some_and(is_stuck) { Err(RoomError::HostLost) } else { Ok(()) }
    }

    fn hear(
        &mut self,
        room: &mut RoomState,
        message: FromHost,
        kinds: &ObstacleKinds,
    ) -> Result<(), RoomError> {
        match message {
            FromHost::Lobby { mut players, yours } => {
                players.truncate(Seat::ALL.len());
                (room.players, room.place) = (players, yours.into());
                (room.play, room.next) = (None, None);
            }
            FromHost::Round { number, cup, seat, setup } => {
                let (setup, seat) = setup.open(seat, kinds).ok_or(RoomError::Unreadable)?;
                self.status = Status::default();
                room.begin(number, NewRound { setup, seat, cup });
            }
        }
        Ok(())
    }

    pub fn send_status(&mut self, play: &RoundPlay) {
        if let Some(link) = &mut self.link {
            message::send_status(link, &play.status(Seat::FIRST, &self.status));
        }
    }

    pub fn close(&mut self, cause: RoomError) {
        self.link.take().into_iter().for_each(|mut link| link.send(Packet::Closed(cause)));
    }

    pub fn advantage(&self, play: &RoundPlay) -> f32 {
        play.advantage_over(Seat::FIRST, &self.status)
    }

    /// Whether the host has all that it needs of the round.
    pub fn is_settled(&self) -> bool {
        self.status.is_over
    }
}
