//! A beam search over one courier's real motion.
//!
//! Each round tries every key on every rider of the beam, and keeps the most promising results. A
//! cell may hold only a few of them, so that slower riders on other lines survive until the rail or
//! the hairpin that shows them to be right.

use std::ops::ControlFlow;

use dd_physics::{
    Clock, Courier, IVec2, Key, Position, RADIUS, Rules, Stance, Terrain, Vec2, cell_of,
};
use fnv::FnvHashMap;
use rayon::prelude::*;

use super::{SolveError, estimate::Estimate};

/// In real time a key is held for a multiple of this many ticks: five presses a second at most.
pub const SHORTEST_PRESS: u32 = 13;

/// The share of the beam that one cell may hold.
const CELL_SHARE: usize = 32;

/// What a fall costs besides its time, in ticks: a run to race against should stay up.
const FALL_PENALTY: f32 = 128.0;

/// What each tick spent touching a prop costs. The search cannot foresee the bounce.
const PROP_PENALTY: f32 = 32.0;

/// What a change of key costs: enough to break ties in favour of a run that is easy to follow.
const PRESS_PENALTY: f32 = 0.25;

/// A rider this near a prop's centre counts as touching it.
const PROP_CLEARANCE: f32 = 2.0 * RADIUS + 0.15;

/// The search gives up after this many rounds in which no rider got any further.
const PATIENCE: u32 = 200;

/// What a search rides through.
pub(super) struct Course<'a> {
    pub terrain: &'a Terrain,
    pub rules: &'a Rules,
    /// Those still to be reached, in order. Not empty.
    pub waypoints: &'a [Position],
    /// Where the props are, sorted from west to east.
    pub props: &'a [Vec2],
}

/// The words of an input script that one choice of key lasts.
pub(super) fn words_per_press(clock: Clock) -> u32 {
    match clock {
        Clock::Real => SHORTEST_PRESS,
        Clock::Turn => 1,
    }
}

/// One way of having got somewhere.
#[derive(Clone, Copy)]
struct Rider {
    courier: Courier,
    /// The index of the waypoint that it is heading for.
    leg: usize,
    /// Its time so far, with penalties, in ticks.
    cost: f32,
    /// See [`Estimate::progress`].
    progress: f32,
    press: Press,
}

/// A link in a chain of keys.
#[derive(Clone, Copy)]
struct Press {
    key: Key,
    /// The place of the press before it in the search's trail.
    after: Option<u32>,
}

/// Riders with the same likeness are so alike that only the earliest is worth following.
type Likeness = (usize, [i16; 8]);

impl Rider {
    fn rank(&self) -> f32 {
        self.cost - self.progress
    }

    fn likeness(&self) -> Likeness {
        let Courier { position, speed, balance, stance, .. } = self.courier;
        let [at, speed, balance] = [position.at * 3.0, speed * 5.0, balance * 2.0].map(cell_of);
        let stance = match stance {
            Stance::Fallen { ticks_left } => -1 - ticks_left as i32,
            Stance::Grinding { sideways, .. } => 1 + sideways as i32,
            _ => 0,
        };
        let parts = [at.x, at.y, position.height, speed.x, speed.y, balance.x, balance.y, stance];
        (self.leg, parts.map(|part| part as i16))
    }
}

impl Course<'_> {
    /// The keys of a fast run from `start`, one for each press, found with a beam of `width` riders.
    pub fn search(
        &self,
        start: Courier,
        width: usize,
        report: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Vec<Key>, SolveError> {
        let mut estimate = Estimate::new(self.terrain, self.rules, self.waypoints);
        let press = Press { key: start.handling.key, after: None };
        let mut beam = vec![Rider { courier: start, leg: 0, cost: 0.0, progress: 0.0, press }];
        let (mut trail, mut seen) = (Vec::new(), FnvHashMap::default());
        let mut winner: Option<Rider> = None;
        let (mut furthest, mut stalled_rounds) = (f32::NEG_INFINITY, 0);

        while let Some(leader) = beam.first().filter(|_| stalled_rounds < PATIENCE) {
            let legs = beam.iter().map(|rider| rider.leg);
            let (first, last) = (legs.clone().min().unwrap_or(0), legs.max().unwrap_or(0));
            estimate.cover(start.position, first, last);
            seen.retain(|(leg, _), _| *leg >= first);
            if report(estimate.share_done(leader.courier.position.at, leader.leg)).is_break() {
                return Err(SolveError::Cancelled);
            }
            stalled_rounds = if leader.progress > furthest + 1.0 { 0 } else { stalled_rounds + 1 };
            if stalled_rounds == 0 {
                furthest = leader.progress;
            }

            let base = trail.len();
            trail.extend(beam.iter().map(|rider| rider.press));
            let mut riders = self.expand(&beam, base, &estimate);
            for rider in riders.iter().filter(|rider| rider.leg == self.waypoints.len()) {
                if winner.is_none_or(|winner| rider.cost < winner.cost) {
                    winner = Some(*rider);
                }
            }
            riders.retain(|rider| winner.is_none_or(|winner| rider.cost < winner.cost));
            beam = select(&riders, width, &mut seen);
        }

        let last = winner.ok_or(SolveError::RanOut)?.press;
        let chain = std::iter::successors(Some(last), |press| Some(trail[press.after? as usize]));
        let mut keys: Vec<Key> = chain.map(|press| press.key).collect();
        // The chain ends with the key that `start` was already holding.
        keys.pop();
        keys.reverse();
        Ok(keys)
    }

    /// Every rider after every key, in an order that does not depend on the number of threads.
    fn expand(&self, beam: &[Rider], base: usize, estimate: &Estimate) -> Vec<Rider> {
        let children = |(index, rider): (usize, &Rider)| {
            let (rider, after) = (*rider, Some((base + index) as u32));
            let keys = if rider.courier.stance.is_fallen() { &[Key::Wait][..] } else { &Key::ALL };
            keys.iter().map(move |&key| {
                let mut child = self.ride(rider, Press { key, after });
                child.progress = estimate.progress(&child.courier, child.leg);
                child
            })
        };
        beam.par_iter().enumerate().flat_map_iter(children).collect()
    }

    fn ride(&self, mut rider: Rider, press: Press) -> Rider {
        if press.key != rider.press.key {
            rider.cost += PRESS_PENALTY;
        }
        rider.press = press;
        let Rider { courier, leg, cost, .. } = &mut rider;
        for _ in 0..words_per_press(self.rules.clock()) {
            courier.play(press.key, self.terrain, self.rules, |courier, events| {
                if *leg == self.waypoints.len() {
                    return;
                }
                *cost += 1.0;
                if events.fell.is_some() {
                    *cost += FALL_PENALTY;
                }
                if self.touches_prop(courier.position.at) {
                    *cost += PROP_PENALTY;
                }
                if !courier.stance.is_fallen() {
                    let passed = |next: &&Position| courier.position.passed(**next, events.moved);
                    *leg += self.waypoints[*leg..].iter().take_while(passed).count();
                }
            });
        }
        rider
    }

    fn touches_prop(&self, at: Vec2) -> bool {
        let first = self.props.partition_point(|prop| prop.x < at.x - PROP_CLEARANCE);
        self.props[first..]
            .iter()
            .take_while(|prop| prop.x <= at.x + PROP_CLEARANCE)
            .any(|prop| prop.distance_squared(at) < PROP_CLEARANCE * PROP_CLEARANCE)
    }
}

/// The best `width` riders, best first, leaving out crowds and those like an earlier one.
fn select(riders: &[Rider], width: usize, seen: &mut FnvHashMap<Likeness, f32>) -> Vec<Rider> {
    let mut order: Vec<(f32, usize)> = riders.iter().map(Rider::rank).zip(0..).collect();
    order.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let mut crowds = FnvHashMap::<(usize, IVec2), usize>::default();
    let is_wanted = |rider: &Rider| {
        let crowd = crowds.entry((rider.leg, cell_of(rider.courier.position.at))).or_default();
        if *crowd > width / CELL_SHARE {
            return false;
        }
        let earliest = seen.entry(rider.likeness()).or_insert(f32::INFINITY);
        let is_new = rider.cost < *earliest;
        if is_new {
            *earliest = rider.cost;
            *crowd += 1;
        }
        is_new
    };
    order.into_iter().map(|(_, index)| riders[index]).filter(is_wanted).take(width).collect()
}
