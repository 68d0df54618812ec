//! A bad network in virtual time, with a headless player at each end. It opens no socket.

use std::time::Duration;

use bevy::prelude::*;
use dd_game::{Entrant, Happened, Seat, Setup, Simulation};
use dd_level::ObstacleKinds;
use dd_net::{CupRound, Link, Packet, Room, RoomEvent};
use dd_physics::{Clock, Input, TICK};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::rig::random_inputs;

/// What QUIC promises of messages, over a line whose round trip takes 150 ms, where each way varies by 20,
/// and one datagram in twenty is lost.
pub struct Wire {
    /// The host's and the guest's.
    pub ends: [Link; 2],
    /// To each of those, with when it is due.
    pub flying: [Vec<(Duration, Packet)>; 2],
    pub is_cut: bool,
}

impl Wire {
    /// Returns whether a room has let go of it, and all that it sent has arrived.
    fn carry(&mut self, now: Duration, rng: &mut ChaCha8Rng) -> bool {
        for (from, to) in [(0, 1), (1, 0)] {
            for packet in self.ends[from].receive() {
                let is_datagram = matches!(packet, Packet::Datagram(_));
                assert!(!matches!(&packet, Packet::Datagram(bytes) if bytes.len() > 1100));
                let delay = if is_datagram { rng.random_range(55..=95) } else { 95 };
                if !(self.is_cut || is_datagram && rng.random_bool(0.05)) {
                    self.flying[to].push((now + Duration::from_millis(delay), packet));
                }
            }
            for (_, packet) in self.flying[to].extract_if(.., |(due, _)| *due <= now) {
                self.ends[to].send(packet);
            }
        }
        !self.is_cut
            && [0, 1]
                .into_iter()
                .any(|end| self.ends[end].is_broken() && self.flying[1 - end].is_empty())
    }
}

pub struct Peer {
    pub room: Room,
    pub game: Option<(Simulation, Seat)>,
    pub keys: Vec<Input>,
    pub heard: Vec<Happened>,
    pub news: Vec<RoomEvent>,
    /// The beats in which a round was under way and got no further.
    pub stalls: u32,
    /// The beats from one of its frames to the next. As in Bevy, a frame runs 16 ticks at most.
    pub frame: u32,
}

impl Peer {
    fn run_frame(&mut self, now: Duration) {
        let Self { room, game, keys, heard, news, stalls, frame } = self;
        room.poll(now, &ObstacleKinds::default());
        news.extend(room.take_events());
        if let Some(round) = room.take_round() {
            *game = Some((Simulation::new(round.setup), round.seat));
        }
        let Some((simulation, seat)) = game else { return };
        for _ in 0..(*frame).min(16) {
            let before = simulation.run().tick;
            room.ride(simulation.world(), |tick| keys.get(tick as usize).copied());
            heard.extend(simulation.world().resource_mut::<Messages<Happened>>().drain());
            simulation.world().clear_trackers();
            if simulation.run().tick > before && !news.contains(&RoomEvent::Replaced(*seat)) {
                let acted = simulation.world().resource::<dd_game::Inputs>().input(*seat);
                let is_own =
                    keys.get(simulation.run().tick as usize - 1).is_none_or(|key| *key == acted);
                assert!(
                    is_own || acted.key == dd_physics::Key::Brake || room.is_replaced(),
                    "a player's own key acts in the tick of its press"
                );
            }
            *stalls += u32::from(simulation.run().tick == before && before > 0 && !room.is_over());
        }
    }
}

pub struct Net {
    pub peers: Vec<Peer>,
    /// From the host to each of the peers, of which the first is itself.
    pub wires: Vec<Option<Wire>>,
    pub rng: ChaCha8Rng,
    beats: u32,
}

impl Net {
    /// A lobby with room for four, and so many in it.
    pub fn lobby(players: usize) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(1);
        let mut net = Self { peers: Vec::new(), wires: Vec::new(), rng, beats: 0 };
        net.add(Room::host(None, Entrant::new("Host", 0), 4));
        for guest in 1..players {
            net.knock(&format!("Guest {guest}"));
            net.until(|net| {
                net.peers.iter().all(|peer| peer.room.players().len() == net.peers.len())
            });
        }
        net
    }

    fn add(&mut self, room: Room) {
        let keys = random_inputs(self.peers.len() as u64, Clock::Real, 601);
        let (heard, news) = default();
        self.peers.push(Peer { room, game: None, keys, heard, news, stalls: 0, frame: 1 });
        self.wires.push(None);
    }

    pub fn knock(&mut self, name: &str) {
        self.add(Room::guest(Entrant::new(name, 0)));
        self.connect(self.peers.len() - 1);
    }

    /// Lays a new wire to a guest.
    pub fn connect(&mut self, guest: usize) {
        let ends = [0, guest].map(|peer| {
            let [near, far] = Link::pair();
            self.peers[peer].room.connect(near);
            far
        });
        self.wires[guest] = Some(Wire { ends, flying: default(), is_cut: false });
    }

    /// The last guest's program ends with no goodbye. Returns its wire, which the host holds open until
    /// that is dropped.
    pub fn crash_last(&mut self) -> Option<Wire> {
        self.peers.pop();
        self.wires.pop().flatten()
    }

    pub fn start(&mut self, setup: Setup) {
        self.peers[0].room.start(setup, CupRound::ONLY).unwrap();
    }

    /// One tick's time.
    pub fn beat(&mut self) {
        self.beats += 1;
        let now = Duration::from_secs_f32(TICK) * self.beats;
        for wire in &mut self.wires {
            wire.take_if(|wire| wire.carry(now, &mut self.rng));
        }
        for peer in self.peers.iter_mut().filter(|peer| self.beats.is_multiple_of(peer.frame)) {
            peer.run_frame(now);
        }
    }

    /// Returns the seconds that it took.
    pub fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> f32 {
        let beats = (0..800 * 64).position(|_| {
            self.beat();
            done(self)
        });
        beats.expect("the network hangs") as f32 * TICK
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..seconds * 64).for_each(|_| self.beat());
    }

    pub fn tick(&self) -> u32 {
        self.peers[0].game.as_ref().map_or(0, |(simulation, _)| simulation.run().tick)
    }

    /// Plays on until the round is over for all who are still in it. They must agree on a run that verifies.
    pub fn finish(&mut self) -> dd_game::Replay {
        self.until(|net| {
            net.peers.iter().all(|peer| peer.room.is_settled() || peer.room.fault().is_some())
        });
        let stayers = self.peers.iter_mut().filter(|peer| peer.room.fault().is_none());
        let runs = Vec::from_iter(stayers.map(|peer| peer.game.as_mut().unwrap().0.replay()));
        assert!(
            runs.iter()
                .all(|run| run.hash() == runs[0].hash() && run.to_text() == runs[0].to_text())
        );
        assert_eq!(runs[0].verify(), Ok(()));
        runs[0].clone()
    }

    pub fn faults(&self) -> Vec<Option<dd_net::RoomError>> {
        self.peers.iter().map(|peer| peer.room.fault()).collect()
    }
}
