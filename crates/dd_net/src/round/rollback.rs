//! Running ticks on guessed keys, and running them again once the true ones differ.

use std::collections::{BTreeMap, VecDeque};

use bevy::prelude::*;
use dd_game::{Inputs, Run, Seat, Seats, Snapshot, correct_smoothly, replay_hash, step};
use dd_physics::TICKS_PER_SECOND;

use super::{announced::Announced, tape::TapeKey};

/// The most ticks that are guessed before the game waits: half a second, for a key's way through the
/// host to another guest.
pub(crate) const LONGEST_GUESS: u32 = 32;

/// The hashes that are kept to compare, one for each second.
const CHECKS_KEPT: usize = 16;

/// One tick's keys.
pub(crate) type TickKeys = [TapeKey; Seat::ALL.len()];

#[derive(Default)]
pub(crate) struct Rollback {
    /// The ticks that have been run with nothing but true keys.
    confirmed: u32,
    /// Each tick since.
    guesses: VecDeque<Guess>,
    hashes: BTreeMap<u32, u64>,
    announced: Announced,
}

struct Guess {
    before: Snapshot,
    keys: TickKeys,
}

impl Rollback {
    /// The tick whose keys are wanted next, counting from 0.
    pub fn tick(&self) -> u32 {
        self.confirmed + self.guesses.len() as u32
    }

    pub fn confirmed(&self) -> u32 {
        self.confirmed
    }

    /// The latest hash that no rollback can change, and its tick.
    pub fn check(&self) -> Option<(u32, u64)> {
        self.hashes.range(..=self.confirmed).next_back().map(|(tick, hash)| (*tick, *hash))
    }

    pub fn contradicts(&self, tick: u32, hash: u64) -> bool {
        tick <= self.confirmed && self.hashes.get(&tick).is_some_and(|own| *own != hash)
    }

    /// Runs again from the first tick whose keys were not what `keys` now says. The first `known` ticks'
    /// are true.
    pub fn correct(&mut self, world: &mut World, known: u32, keys: impl Fn(u32) -> TickKeys) {
        let mut guesses = (self.confirmed..).zip(&self.guesses);
        if let Some(wrong) = guesses.position(|(tick, guess)| guess.keys != keys(tick)) {
            let undone = self.guesses.split_off(wrong);
            self.announced.undo_after(self.tick());
            correct_smoothly(world, |world| {
                undone[0].before.load(world);
                for _ in &undone {
                    self.guess(world, keys(self.tick()));
                }
            });
        }
        while self.confirmed < known && self.guesses.pop_front().is_some() {
            self.confirmed += 1;
        }
    }

    /// Runs the next tick, in a way that can be undone.
    pub fn guess(&mut self, world: &mut World, keys: TickKeys) {
        let before = Snapshot::save(world);
        if self.run(world, keys) {
            self.announced.announce(world);
        }
        self.guesses.push_back(Guess { before, keys });
    }

    /// Runs a tick of long ago, whose keys are true, with nothing seen or heard of it.
    pub fn catch_up(&mut self, world: &mut World, keys: TickKeys) {
        debug_assert!(self.guesses.is_empty());
        self.run(world, keys);
        self.confirmed += 1;
    }

    /// Returns whether the world moved. It stops for good in the first tick in which every script has run out.
    fn run(&mut self, world: &mut World, keys: TickKeys) -> bool {
        let (tick, run, seats) =
            (self.tick(), *world.resource::<Run>(), *world.resource::<Seats>());
        let pressed = || seats.iter().map(|(seat, _)| (seat, keys[seat.index()]));
        let has_stopped = run.tick < tick && run.finished.is_none();
        let moves = !has_stopped && !pressed().all(|(_, key)| key.is_done());
        if moves {
            let add = |inputs: Inputs, (seat, key): (Seat, TapeKey)| inputs.with(seat, key.input());
            step(world, pressed().fold(Inputs::default().binding(), add));
        }
        if (tick + 1).is_multiple_of(TICKS_PER_SECOND) {
            self.hashes.insert(tick + 1, replay_hash(world));
            if self.hashes.len() > CHECKS_KEPT {
                self.hashes.pop_first();
            }
        }
        moves
    }
}
