//! The host: it seats guests, sends them each round, and passes on everyone's keys.

use std::time::Duration;

use dd_game::{Entrant, Mode, Seat, Setup};

use super::{
    member::{Member, PATIENCE},
    message::{self, CupRound, FromGuest, FromHost, Hello, PackedSetup},
    state::{NewRound, RoomEvent, RoomState},
};
use crate::{
    error::RoomError,
    link::{Link, Packet},
    round::{RoundPlay, Status},
};

/// How long the start waits for a guest to load the level. A later one takes over from a rival.
const LOADING: Duration = Duration::from_secs(10);

/// How long a newcomer waits for a namesake's seat, in case that is itself before a crash.
const NAMESAKE: Duration = PATIENCE.saturating_add(Duration::from_secs(2));
const MOST_NEWCOMERS: usize = 8;

pub(super) struct Host {
    /// The guest in each seat after the first, up to as many as may join.
    members: Vec<Option<Member>>,
    newcomers: Vec<Newcomer>,
    /// The latest that was started.
    round: Option<SentRound>,
}

/// Someone who knows the code, and has no seat yet.
struct Newcomer {
    link: Link,
    hello: Option<Hello>,
    since: Duration,
}

struct SentRound {
    number: u16,
    cup: CupRound,
    setup: PackedSetup,
    at: Duration,
}

impl SentRound {
    fn for_seat(&self, seat: Seat) -> FromHost {
        let Self { number, cup, ref setup, .. } = *self;
        FromHost::Round { number, cup, seat: seat.index() as u8, setup: setup.clone() }
    }
}

fn seated(members: &mut [Option<Member>]) -> impl Iterator<Item = (Seat, &mut Member)> {
    let seats = Seat::ALL.into_iter().skip(1).zip(members);
    seats.filter_map(|(seat, member)| Some((seat, member.as_mut()?)))
}

impl Host {
    pub fn new(players: usize) -> Self {
        let members = (1..players.min(Seat::ALL.len())).map(|_| None).collect();
        Self { members, newcomers: Vec::new(), round: None }
    }

    pub fn seats(&self) -> usize {
        self.members.len() + 1
    }

    fn present(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().flatten().filter(|member| member.link.is_some())
    }

    pub fn is_anyone_away(&self) -> bool {
        self.members.iter().flatten().any(|member| member.link.is_none())
    }

    pub fn connect(&mut self, mut link: Link, now: Duration) {
        if self.newcomers.len() < MOST_NEWCOMERS {
            self.newcomers.push(Newcomer { link, hello: None, since: now });
        } else {
            link.send(Packet::Closed(RoomError::Full));
        }
    }

    pub fn start(
        &mut self,
        room: &mut RoomState,
        mut setup: Setup,
        cup: CupRound,
    ) -> Result<(), RoomError> {
        let is_empty = |seat: usize| self.members.get(seat - 1).is_none_or(Option::is_none);
        let rivals = std::array::from_fn(|seat| (1..setup.seats).contains(&seat) && is_empty(seat));
        if let Mode::Contest(contest) = &mut setup.mode {
            for (entrant, is_rival) in contest.entrants.iter_mut().zip(rivals) {
                entrant.is_rival = is_rival;
            }
        }
        let number = self.round.as_ref().map_or(0, |round| round.number.wrapping_add(1));
        let round = SentRound { number, cup, setup: PackedSetup::new(&setup)?, at: room.now };
        for left_out in self.members.iter_mut().skip(setup.seats - 1).filter_map(Option::take) {
            { left_out }.close(RoomError::Full);
        }
        for (seat, member) in seated(&mut self.members) {
            member.begin_round();
            member.send(&round.for_seat(seat));
        }
        self.round = Some(round);
        room.begin(number, NewRound { setup, seat: Seat::FIRST, cup }).rivals = rivals;
        Ok(())
    }

    pub fn listen(&mut self, room: &mut RoomState, elapsed: Duration) {
        seated(&mut self.members).for_each(|(seat, member)| hear(room, seat, member));
        if room.play.is_none() {
            // Seats close up in the lobby, and never between the rounds of a cup.
            self.members.iter_mut().for_each(|seat| _ = seat.take_if(|it| it.link.is_none()));
            self.members.sort_by_key(Option::is_none);
        }
        for newcomer in std::mem::take(&mut self.newcomers) {
            self.greet(room, newcomer);
        }
        let Some(play) = &mut room.play else { return self.tell_of_lobby(room) };
        let is_late = self.round.as_ref().is_some_and(|round| room.now > round.at + LOADING);
        if is_late || self.present().all(|member| member.status.is_some()) {
            play.begin_countdown(room.now);
        }
        for (seat, member) in seated(&mut self.members) {
            play.rivals[seat.index()] = member.needs_rival(seat, play, elapsed);
        }
    }

    /// Seats a newcomer, turns it away, or has it wait.
    fn greet(&mut self, room: &RoomState, Newcomer { mut link, mut hello, since }: Newcomer) {
        for packet in link.receive() {
            if let Packet::Message(bytes) = packet {
                match (postcard::from_bytes(&bytes), &mut hello) {
                    (Ok(FromGuest::Hello(first)), None) => hello = Some(first),
                    (Ok(FromGuest::Choose(entrant)), Some(hello)) => hello.entrant = entrant,
                    _ => {}
                }
            }
        }
        let is_namesake =
            |hello: &Hello| self.present().any(|it| it.entrant.name == hello.entrant.name);
        let may_wait = room.now < since + NAMESAKE && hello.as_ref().is_none_or(is_namesake);
        match (hello.as_ref().and_then(|hello| self.place_for(hello, room)), hello) {
            _ if link.is_broken() => {}
            (Some(place), Some(hello)) => self.seat(place, hello, link, room),
            (_, hello) if may_wait => self.newcomers.push(Newcomer { link, hello, since }),
            (_, None) => {}
            _ if self.present().count() == self.members.len() => {
                link.send(Packet::Closed(RoomError::Full));
            }
            _ => link.send(Packet::Closed(RoomError::Begun)),
        }
    }

    /// Its own, by its ticket or else by its name, or in the lobby a free one.
    fn place_for(&self, hello: &Hello, room: &RoomState) -> Option<usize> {
        let taken_by = |is_it: &dyn Fn(&Member) -> bool| {
            self.members.iter().position(|member| member.as_ref().is_some_and(is_it))
        };
        taken_by(&|it| it.ticket == hello.ticket)
            .or_else(|| taken_by(&|it| it.link.is_none() && it.entrant.name == hello.entrant.name))
            .or_else(|| {
                self.members.iter().position(Option::is_none).filter(|_| room.play.is_none())
            })
    }

    fn seat(&mut self, place: usize, hello: Hello, link: Link, room: &RoomState) {
        let is_known = self.members[place].as_ref().is_some_and(|it| it.ticket == hello.ticket);
        let riding = hello.round.filter(|_| is_known);
        let member = self.members[place].insert(Member::new(hello, link, room.now));
        let round =
            self.round.as_ref().filter(|it| room.play.is_some() && riding != Some(it.number));
        round.into_iter().for_each(|round| member.send(&round.for_seat(Seat::ALL[place + 1])));
    }

    fn tell_of_lobby(&mut self, room: &mut RoomState) {
        let guests = self.members.iter().flatten().map(|member| member.entrant.clone());
        room.players = Entrant::field([room.me.clone()].into_iter().chain(guests), 0);
        for (seat, member) in seated(&mut self.members) {
            let lobby =
                FromHost::Lobby { players: room.players.clone(), yours: seat.index() as u8 };
            if member.lobby.as_ref() != Some(&lobby) {
                member.send(&lobby);
                member.lobby = Some(lobby);
            }
        }
    }

    /// Tells each guest that has loaded the round how that stands.
    pub fn send_status(&mut self, play: &RoundPlay) {
        for (seat, member) in seated(&mut self.members) {
            if let Member { link: Some(link), status: Some(theirs), .. } = member {
                message::send_status(link, &play.status(seat, theirs));
            }
        }
    }

    pub fn close(&mut self) {
        seated(&mut self.members).for_each(|(_, member)| member.close(RoomError::HostLeft));
        self.newcomers.iter_mut().for_each(|it| it.link.send(Packet::Closed(RoomError::HostLeft)));
    }

    pub fn advantage(&mut self, play: &RoundPlay) -> f32 {
        seated(&mut self.members)
            .filter(|(seat, _)| !play.rivals[seat.index()])
            .filter_map(|(seat, member)| Some(play.advantage_over(seat, member.status.as_ref()?)))
            .fold(0.0, f32::max)
    }

    /// Whether every guest who is listening has all that it needs of the round.
    pub fn is_settled(&self, now: Duration) -> bool {
        self.present().all(|member| {
            now > member.heard_at + PATIENCE || member.status.as_ref().is_some_and(|it| it.is_over)
        })
    }
}

fn hear(room: &mut RoomState, seat: Seat, member: &mut Member) {
    let mut end = None;
    for packet in member.link.as_mut().map(Link::receive).unwrap_or_default() {
        match (packet, &mut room.play) {
            (Packet::Message(bytes), _) => {
                if let Ok(FromGuest::Choose(entrant)) = postcard::from_bytes(&bytes) {
                    member.entrant = Entrant { is_rival: false, ..entrant };
                }
            }
            (Packet::Datagram(bytes), Some(play)) => {
                let status = postcard::from_bytes::<Status>(&bytes).ok();
                if let Some(status) = status.filter(|status| status.round == play.number) {
                    end = end.or(play.hear_guest(seat, &status).err());
                    (member.status, member.heard_at) = (Some(status), room.now);
                }
            }
            (Packet::Datagram(_), None) => {}
            (Packet::Closed(cause), _) => end = end.or(Some(cause)),
        }
    }
    if end == Some(RoomError::Desync) {
        room.events.push(RoomEvent::OutOfStep(seat));
        member.close(RoomError::Desync);
    }
    member.link.take_if(|link| link.is_broken() || end.is_some());
}
