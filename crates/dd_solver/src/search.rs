//! A beam search over one courier's real motion.
//!
//! Each round tries every key on every candidate of the beam, and keeps the most promising results.

use std::{collections::LinkedList, ops::ControlFlow};

use dd_physics::{Clock, Contacts, Courier, Input, Key, Parcels, TICKS_PER_SECOND, Turn, cell_of};
use fnv::FnvHashMap;
use rayon::prelude::*;

use super::{
    SolveError,
    beam::{Candidate, Press, Rank, select},
    course::Course,
    estimate::Estimate,
    props::{Props, Scene},
    stall::{Round, Stall},
};

/// In real time a key is held for a multiple of this many ticks: five presses a second at most.
pub const SHORTEST_PRESS: u32 = 13;

/// What a fall costs besides its time, in ticks: a run to race against should stay up.
const FALL_PENALTY: f32 = 128.0;

/// What a change of key costs: enough to break ties in favour of a run that is easy to follow.
const PRESS_PENALTY: f32 = 0.25;

/// The least gain in a round, in ticks of progress, that counts as crawling and not as standing.
const CRAWL: f32 = 0.05;

/// While the way is barred, one place in so many of the beam is for riders who hold back.
const HOLDING_BACK: usize = 16;

/// While its riders wait, the beam loses one in so many each round, until so many are left. By
/// then those who could not stop have fallen behind.
const THINNING: usize = 16;

/// Where a search begins.
pub(super) struct Start {
    pub scene: Scene,
    pub props: Props,
    pub parcels: Parcels,
}

/// What a search has found.
pub(super) struct Plan {
    /// One for each press.
    pub inputs: Vec<Input>,
    /// Its time, with penalties, in ticks.
    pub cost: f32,
}

/// The words of an input script that one choice of key lasts.
pub(super) fn words_per_press(clock: Clock) -> u32 {
    match clock {
        Clock::Real => SHORTEST_PRESS,
        Clock::Turn => 1,
    }
}

impl Course<'_> {
    /// A fast run from `start`, found with a beam of `width` candidates.
    pub fn search(
        &self,
        start: &Start,
        width: usize,
        report: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Plan, SolveError> {
        let mut estimate = Estimate::new(self);
        let mut beam = vec![Candidate::new(&start.scene, start.parcels)];
        let (mut trail, mut seen) = (Vec::new(), FnvHashMap::default());
        let mut winner: Option<Candidate> = None;
        let (mut stall, mut earliest_leg) = (Stall::new(self.terrain), 0);

        while let Some(leader) = beam.first() {
            let legs = beam.iter().map(|candidate| candidate.errands.leg);
            let (first, last) = (legs.clone().min().unwrap_or(0), legs.max().unwrap_or(0));
            estimate.cover(start.scene.courier.position, first, last);
            if first > earliest_leg {
                earliest_leg = first;
                seen.retain(|(leg, _), _| *leg >= first);
            }
            if report(estimate.share_done(leader.scene.courier.position.at, leader.errands.leg))
                .is_break()
            {
                return Err(SolveError::Cancelled);
            }
            let round = stall.next_round(&leader.scene.courier, leader.progress);
            let width = match round {
                Round::Race | Round::HeldUp => width,
                Round::Wait => {
                    // Having been somewhere before the wait is no better than being there after it.
                    seen.clear();
                    beam.len() - beam.len() / THINNING
                }
                Round::GiveUp => break,
            };

            let base = trail.len();
            trail.extend(beam.iter().map(|candidate| candidate.press));
            let children = self.expand(&beam, round, base, &estimate, &start.props);
            let (done, mut candidates): (Vec<_>, Vec<_>) =
                children.iter().flatten().partition(|child| child.errands.is_done(self));
            let wins = |candidate: &Candidate, winner: &Option<Candidate>| {
                winner.as_ref().is_none_or(|winner| candidate.cost < winner.cost)
            };
            for candidate in done {
                if wins(candidate, &winner) && self.can_go_on(candidate) {
                    winner = Some(candidate.clone());
                }
            }
            candidates.retain(|candidate| wins(candidate, &winner));
            let mut best = |width, rank: Rank| select(&candidates, width, rank, &mut seen, self);
            let slow = match round {
                Round::Race => Vec::new(),
                _ => best(width / HOLDING_BACK, Candidate::rank_for_waiting),
            };
            beam = best(width - slow.len(), Candidate::rank);
            beam.extend(slow);
        }

        let Candidate { press: last, cost, .. } = winner.ok_or(SolveError::RanOut)?;
        let chain = std::iter::successors(Some(last), |press| Some(trail[press.after? as usize]));
        let mut inputs: Vec<Input> = chain.map(|press| press.input).collect();
        // The chain ends with the key that `start` was already holding.
        inputs.pop();
        inputs.reverse();
        Ok(Plan { inputs, cost })
    }

    /// Where the search expects the courier to be after each of `inputs`.
    pub fn foresee(&self, start: &Start, inputs: &[Input]) -> Vec<Courier> {
        let (mut candidate, mut contacts) =
            (Candidate::new(&start.scene, start.parcels), Contacts::default());
        let after = |&input: &Input| {
            self.ride(&mut candidate, Press { input, after: None }, &start.props, &mut contacts);
            candidate.scene.courier
        };
        inputs.iter().map(after).collect()
    }

    /// Every candidate after every key, in an order that does not depend on the number of threads.
    fn expand(
        &self,
        beam: &[Candidate],
        round: Round,
        base: usize,
        estimate: &Estimate,
        props: &Props,
    ) -> LinkedList<Vec<Candidate>> {
        let [wait, brake] = [Key::Wait, Key::Brake].map(|key| [Input::from(key)]);
        let inputs = if round == Round::Wait { &brake } else { self.inputs };
        let children = beam.par_iter().enumerate().flat_map_iter(|(index, candidate)| {
            let is_fallen = candidate.scene.courier.stance.is_fallen();
            let inputs = if is_fallen { &wait } else { inputs };
            let (after, mut contacts) = (Some((base + index) as u32), Contacts::default());
            inputs.iter().filter_map(move |&input| {
                let mut child = candidate.clone();
                self.ride(&mut child, Press { input, after }, props, &mut contacts);
                child.progress = estimate.progress(&child.scene.courier, child.errands.leg);
                child.moment = self.moment(&child.scene.courier, round);
                let is_waiting = round != Round::Race
                    && child.moment.is_some()
                    && !matches!(input.key, Key::Push(_));
                child.is_crawling = input == candidate.press.input
                    && (child.progress > candidate.progress + CRAWL || is_waiting)
                    && child.likeness(self) == candidate.likeness(self);
                (!child.errands.is_astray(self)).then_some(child)
            })
        });
        children.collect_vec_list()
    }

    /// The time in presses, where waiting changes things: beside a mover's way, and in a zone that
    /// comes and goes. A zone counts only once the way is barred, since most are mere gusts.
    fn moment(&self, courier: &Courier, round: Round) -> Option<u32> {
        let at = courier.position.at;
        let is_timed = || self.terrain.zones_at(cell_of(at)).any(|it| it.timetable().is_some());
        let matters = self.terrain.is_near_a_lane(at) || round != Round::Race && is_timed();
        matters.then_some(courier.tick / SHORTEST_PRESS)
    }

    /// A course that ends before the run does must not end in a fall that nothing can prevent.
    fn can_go_on(&self, candidate: &Candidate) -> bool {
        let stays_up = |input: &Input| {
            let mut courier = candidate.scene.courier;
            (0..TICKS_PER_SECOND)
                .all(|_| courier.advance(*input, self.terrain, self.rules).fell.is_none())
        };
        candidate.errands.parcels.is_over() || self.inputs.iter().any(stays_up)
    }

    fn ride(
        &self,
        candidate: &mut Candidate,
        press: Press,
        props: &Props,
        contacts: &mut Contacts,
    ) {
        if press.input != candidate.press.input {
            candidate.cost += PRESS_PENALTY;
        }
        candidate.press = press;
        let Candidate { scene, errands, cost, .. } = candidate;
        let mut words_left = words_per_press(self.rules.clock());
        while words_left > 0 {
            let events = scene.advance(press.input, self, props, contacts);
            words_left -= u32::from(scene.courier.turn == Turn::Ready);
            if !errands.is_done(self) {
                *cost += if events.fell.is_some() { 1.0 + FALL_PENALTY } else { 1.0 };
                errands.follow(&mut scene.courier, &events, self);
            }
        }
    }
}
