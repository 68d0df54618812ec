//! A host and a guest begin a round, while the fuzzer changes their packets and adds its own, as a
//! peer who has the code could. Since it starts from their real packets, no seed goes out of date.

use std::time::Duration;

use dd_game::{Contest, Entrant, Format, Setup, Simulation, shift::Scoring};
use dd_level::{Delivery, Level, ObstacleKinds};
use dd_net::{CupRound, Link, Packet, Room};
use dd_physics::Key;

const BEATS: u8 = 32;
const BEAT: Duration = Duration::from_millis(250);

/// The beat in which the host starts the round. Its countdown then takes twelve.
const START: u8 = 4;

/// A first byte that has the round ridden, which is slow.
const RIDE: u8 = b'R';

/// Something done to the packets that one room receives in one beat.
struct Meddling<'a> {
    beat: u8,
    receiver: usize,
    kind: u8,
    offset: usize,
    bytes: &'a [u8],
}

impl<'a> Meddling<'a> {
    /// Takes a byte for the beat, the kind and the receiver; an offset; a length; and so many bytes.
    fn take(input: &mut &'a [u8]) -> Option<Self> {
        let &[how, offset, length] = input.split_off(..3)? else { return None };
        Some(Self {
            beat: how >> 3,
            kind: how >> 1 & 3,
            receiver: usize::from(how & 1),
            offset: offset.into(),
            bytes: input.split_off(..input.len().min(length.into()))?,
        })
    }

    /// Adds a packet, replaces a byte of each, or else breaks the link.
    fn apply(&self, packets: &mut Vec<Packet>, is_broken: &mut bool) {
        match self.kind {
            0 => packets.push(Packet::Datagram(self.bytes.to_vec())),
            1 => packets.push(Packet::Message(self.bytes.to_vec())),
            2 => packets.iter_mut().for_each(|packet| self.splice_into(packet)),
            _ => *is_broken = true,
        }
    }

    fn splice_into(&self, packet: &mut Packet) {
        if let Packet::Datagram(bytes) | Packet::Message(bytes) = packet
            && self.offset < bytes.len()
        {
            bytes.splice(self.offset..=self.offset, self.bytes.iter().copied());
        }
    }
}

/// Gives each room a new link, and returns the other ends.
fn connect(rooms: &mut [Room; 2]) -> [Link; 2] {
    rooms.each_mut().map(|room| {
        let [near, far] = Link::pair();
        room.connect(near);
        far
    })
}

fn race(players: &[Entrant]) -> Setup {
    let scoring = Scoring::parse(include_str!("../../assets/scoring.ron")).unwrap();
    let contest = Contest::new(Format::Race, Entrant::field(players.to_vec(), 3), 0);
    let mut level = Level::new("Yard", (9, 9).into());
    level.deliveries.push(Delivery { from: (2, 2).into(), to: (6, 6).into() });
    Setup::new(level).with_contest(contest, scoring)
}

pub fn packets(bytes: &[u8]) {
    let Some((&plan, mut rest)) = bytes.split_first() else { return };
    let meddlings = Vec::from_iter(std::iter::from_fn(|| Meddling::take(&mut rest)));
    let mut rooms = [Room::host(None, Entrant::default(), 4), Room::guest(Entrant::default())];
    let mut ends = connect(&mut rooms);
    let (kinds, mut games) = (ObstacleKinds::default(), [None, None]);
    for beat in 0..BEATS {
        let mut is_broken = false;
        for (from, to) in [(0, 1), (1, 0)] {
            let mut packets = ends[from].receive();
            for meddling in meddlings.iter().filter(|it| (it.beat, it.receiver) == (beat, to)) {
                meddling.apply(&mut packets, &mut is_broken);
            }
            packets.into_iter().for_each(|packet| ends[to].send(packet));
        }
        if is_broken {
            ends = connect(&mut rooms);
        }
        if beat == START {
            let setup = race(rooms[0].players());
            rooms[0].start(setup, CupRound::ONLY).unwrap();
        }
        for (room, game) in rooms.iter_mut().zip(&mut games) {
            room.poll(BEAT * u32::from(beat), &kinds);
            if let Some(round) = room.take_round().filter(|_| plan == RIDE) {
                *game = Some(Simulation::new(round.setup));
            }
            if let Some(game) = game {
                room.ride(game.world(), |_| Some(Key::Wait.into()));
            }
            assert!(room.players().len() <= 4);
        }
    }
    // Left alone, the two get as far as riding.
    if plan == RIDE && meddlings.is_empty() {
        assert!(games.iter().all(|game| game.as_ref().is_some_and(|it| it.run().tick > 0)));
    }
}
