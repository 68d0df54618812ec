//! A round's tapes, its rollback, and keeping pace with the others.

use std::time::Duration;

use bevy::prelude::*;
use dd_game::{Autopilot, Progress, Run, Seat, Seats};
use dd_physics::{Input, Key};

use super::{
    rollback::{LONGEST_GUESS, Rollback, TickKeys},
    status::Status,
    tape::{Tape, TapeKey},
};
use crate::error::RoomError;

const COUNTDOWN: Duration = Duration::from_secs(3);

/// A machine that is ahead waits out one tick in so many.
const WAIT_EVERY: u32 = 8;

/// A guest that is behind runs so many ticks in the time of one.
const CATCH_UP: u32 = 32;

/// No honest guest's keys get further than this ahead of the host's own tick.
const FURTHEST_AHEAD: u32 = 4 * LONGEST_GUESS;

/// A guest keeps no longer a tape, which is 18 hours'.
const LONGEST_TAPE: u32 = 1 << 22;

pub(crate) struct RoundPlay {
    pub number: u16,
    pub seat: Seat,
    pub starts_at: Option<Duration>,
    pub is_over: bool,
    /// When it last got on by a tick.
    pub moved_at: Duration,
    /// On the host: the seats whose keys its rivals make now.
    pub rivals: [bool; Seat::ALL.len()],
    seats: usize,
    /// The host's, as far as they are known here.
    tapes: [Tape; Seat::ALL.len()],
    /// A guest's own keys. Until the host's tape has them they are guesses too, since a rival may
    /// have taken over.
    pressed: Tape,
    rollback: Rollback,
    /// The ticks by which it is ahead of the peer that is furthest behind, smoothed.
    advantage: f32,
    since_wait: u32,
}

impl RoundPlay {
    pub fn new(number: u16, seat: Seat, seats: usize, now: Duration) -> Self {
        Self {
            number,
            seat,
            starts_at: None,
            is_over: false,
            moved_at: now,
            rivals: default(),
            seats,
            tapes: default(),
            pressed: default(),
            rollback: default(),
            advantage: 0.0,
            since_wait: 0,
        }
    }

    fn is_host(&self) -> bool {
        self.seat == Seat::FIRST
    }

    pub fn tick(&self) -> u32 {
        self.rollback.tick()
    }

    /// The ticks for which every seat's key is known.
    fn known(&self) -> u32 {
        self.tapes[..self.seats].iter().map(Tape::len).min().unwrap_or_default()
    }

    pub fn begin_countdown(&mut self, now: Duration) {
        if self.starts_at.is_none() {
            self.moved_at = *self.starts_at.insert(now + COUNTDOWN);
        }
    }

    /// Whether a rival steered a seat in the latest tick that is known.
    pub fn is_rival(&self, seat: Seat) -> bool {
        self.tapes[seat.index()].last().is_by_rival()
    }

    /// Whether the game is waiting for a seat's keys.
    pub fn is_held_up_by(&self, seat: Seat) -> bool {
        !self.is_over && self.lead_over(seat) + 2 >= LONGEST_GUESS as i16
    }

    fn lead_over(&self, seat: Seat) -> i16 {
        (i64::from(self.tick()) - i64::from(self.tapes[seat.index()].len())).clamp(-999, 999) as i16
    }

    /// How far ahead of a peer it is. Each sees the other's keys late, and half the difference cancels that.
    pub fn advantage_over(&self, peer: Seat, theirs: &Status) -> f32 {
        (f32::from(self.lead_over(peer)) - f32::from(theirs.lead)) / 2.0
    }

    /// For the peer in a seat, which last said `theirs`.
    pub fn status(&self, peer: Seat, theirs: &Status) -> Status {
        let unheard = |seat: Seat| match theirs.heard[seat.index()] {
            heard if self.is_host() => self.tapes[seat.index()].after(heard),
            heard if seat == self.seat => self.pressed.after(heard),
            _ => default(),
        };
        Status {
            round: self.number,
            has_begun: self.starts_at.is_some(),
            is_over: self.is_over,
            tick: self.tick(),
            heard: self.tapes.each_ref().map(Tape::len),
            keys: Seat::ALL.map(unheard),
            lead: self.lead_over(peer),
            check: self.rollback.check(),
        }
    }

    /// On the host: takes a guest's keys for its own seat, unless a rival has that.
    pub fn hear_guest(&mut self, seat: Seat, status: &Status) -> Result<(), RoomError> {
        if !self.rivals[seat.index()] {
            let ((from, keys), longest) =
                (&status.keys[seat.index()], self.tick() + FURTHEST_AHEAD);
            let keys = keys.iter().map(|key| key.by_rival(false));
            self.tapes[seat.index()].continue_with(*from, keys, longest);
        }
        self.compare(status)
    }

    /// On a guest: takes the host's tapes.
    pub fn hear_host(&mut self, status: &Status, now: Duration) -> Result<(), RoomError> {
        for (tape, (from, keys)) in self.tapes.iter_mut().zip(&status.keys).take(self.seats) {
            tape.continue_with(*from, keys.iter().copied(), LONGEST_TAPE);
        }
        if status.tick > 0 {
            self.starts_at = Some(self.starts_at.map_or(now, |start| start.min(now)));
        } else if status.has_begun {
            self.begin_countdown(now);
        }
        self.compare(status)
    }

    fn compare(&self, status: &Status) -> Result<(), RoomError> {
        let differs =
            status.check.is_some_and(|(tick, hash)| self.rollback.contradicts(tick, hash));
        if differs { Err(RoomError::Desync) } else { Ok(()) }
    }

    /// One tick's worth. `next_key` is only asked when a new tick needs one.
    pub fn ride(
        &mut self,
        world: &mut World,
        now: Duration,
        advantage: f32,
        next_key: impl FnOnce(u32) -> Option<Input>,
    ) {
        let has_begun = self.starts_at.is_some_and(|start| now >= start);
        if self.is_over || !has_begun || self.should_wait(advantage) {
            return;
        }
        if let Some(latest) = self.tick().checked_sub(1) {
            // A rival who has just taken over owes the keys that everyone is waiting for.
            self.steer_rivals(world, latest);
        }
        let (before, known) = (self.tick(), self.known());
        self.with_keys(|rollback, keys| {
            rollback.correct(world, known, keys);
            for tick in (before..known.saturating_sub(2)).take(CATCH_UP as usize) {
                if !has_ended(world, rollback) {
                    rollback.catch_up(world, keys(tick));
                }
            }
        });
        let has_room_to_guess = self.tick() < self.rollback.confirmed() + LONGEST_GUESS;
        if has_room_to_guess && !has_ended(world, &self.rollback) {
            self.press_own_key(world, next_key);
            self.steer_rivals(world, self.tick());
            self.with_keys(|rollback, keys| rollback.guess(world, keys(rollback.tick())));
        }
        if self.tick() > before {
            self.moved_at = now;
        }
        self.is_over = has_ended(world, &self.rollback);
    }

    /// Lends the rollback each tick's keys: the true ones where they are known, and else the likeliest.
    fn with_keys(&mut self, work: impl FnOnce(&mut Rollback, &dyn Fn(u32) -> TickKeys)) {
        let Self { rollback, tapes, pressed, seat: own, .. } = self;
        let key = |seat: Seat, tick: u32| {
            let tape = &tapes[seat.index()];
            let is_steered_here = seat == *own && !tape.last().is_by_rival();
            tape.get(tick).or(pressed.get(tick).filter(|_| is_steered_here)).unwrap_or(tape.last())
        };
        work(rollback, &|tick| Seat::ALL.map(|seat| key(seat, tick)));
    }

    fn should_wait(&mut self, advantage: f32) -> bool {
        self.advantage = self.advantage.lerp(advantage, 0.1);
        self.since_wait += 1;
        let waits = self.advantage > 1.0 && self.since_wait >= WAIT_EVERY;
        if waits {
            self.since_wait = 0;
        }
        waits
    }

    fn press_own_key(&mut self, world: &mut World, next_key: impl FnOnce(u32) -> Option<Input>) {
        let (tick, seats) = (self.tick(), *world.resource::<Seats>());
        let has_finished =
            seats.get(self.seat).and_then(|own| world.get::<Progress>(own)?.finished).is_some();
        let brake_at_the_end = |input| if has_finished { Key::Brake.into() } else { input };
        let own = if self.is_host() { &mut self.tapes[0] } else { &mut self.pressed };
        own.fill_through(tick, || TapeKey::of(next_key(tick).map(brake_at_the_end)));
    }

    /// Makes the rivals' tapes reach a tick.
    fn steer_rivals(&mut self, world: &mut World, tick: u32) {
        let seats = *world.resource::<Seats>();
        for (seat, courier) in seats.iter() {
            let mut courier = world.entity_mut(courier);
            if self.rivals[seat.index()] {
                let wish = courier.entry::<Autopilot>().or_default().get().wish();
                self.tapes[seat.index()]
                    .fill_through(tick, || TapeKey::of(Some(wish)).by_rival(true));
            } else if seat != self.seat && courier.contains::<Autopilot>() {
                // Its keys come from elsewhere.
                courier.remove::<Autopilot>();
            }
        }
    }
}

/// Whether no late key can change the end. Once every script has run out, ticks are confirmed that the
/// world has not run.
fn has_ended(world: &World, rollback: &Rollback) -> bool {
    let run = world.resource::<Run>();
    run.finished.unwrap_or(run.tick + 1) <= rollback.confirmed()
}
