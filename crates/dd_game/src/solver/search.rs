//! A beam search over one courier's real motion.
//!
//! Each round tries every key on every rider of the beam, and keeps the most promising results. A
//! cell may hold only a few of them, so that slower riders on other lines survive until the rail or
//! the hairpin that shows them to be right.

use std::ops::ControlFlow;

use dd_physics::{
    Clock, Contacts, Courier, IVec2, Input, Key, Round, Stance, TICKS_PER_SECOND, Turn, cell_of,
};
use fnv::FnvHashMap;
use rayon::prelude::*;

use super::{
    SolveError,
    course::{Course, Errands},
    estimate::Estimate,
    props::{Props, Scene},
};

/// In real time a key is held for a multiple of this many ticks: five presses a second at most.
pub const SHORTEST_PRESS: u32 = 13;

/// The share of the beam that one cell may hold.
const CELL_SHARE: usize = 32;

/// What a fall costs besides its time, in ticks: a run to race against should stay up.
const FALL_PENALTY: f32 = 128.0;

/// What a change of key costs: enough to break ties in favour of a run that is easy to follow.
const PRESS_PENALTY: f32 = 0.25;

/// The least gain in a round, in ticks of progress, that counts as crawling and not as standing.
const CRAWL: f32 = 0.05;

/// The search gives up after this many rounds in which no rider got any further.
const PATIENCE: u32 = 200;

/// A lean is told apart from another in so many steps up to the threshold.
const LEAN_STEPS: f32 = 3.1;

/// Where a search begins.
pub(super) struct Start {
    pub scene: Scene,
    pub props: Props,
    pub round: Round,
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

/// One way of having got somewhere.
#[derive(Clone)]
struct Rider {
    scene: Scene,
    errands: Errands,
    /// Its time so far, with penalties, in ticks.
    cost: f32,
    /// See [`Estimate::progress`].
    progress: f32,
    /// Whether it has gained ground, but too little to be told apart from the rider it came from.
    is_crawling: bool,
    press: Press,
}

/// A link in a chain of keys.
#[derive(Clone, Copy)]
struct Press {
    input: Input,
    /// The place of the press before it in the search's trail.
    after: Option<u32>,
}

/// Riders with the same likeness are so alike that only the earliest is worth following.
type Likeness = (usize, [i16; 10]);

impl Rider {
    fn new(start: &Start) -> Self {
        let press = Press { input: start.scene.courier.handling.input(), after: None };
        let (scene, errands) = (start.scene.clone(), Errands::new(start.round));
        Self { scene, errands, cost: 0.0, progress: 0.0, is_crawling: false, press }
    }

    fn rank(&self) -> f32 {
        self.cost - self.progress
    }

    fn likeness(&self, course: &Course) -> Likeness {
        let Courier { position, speed, balance, stance, handling, tick, .. } = self.scene.courier;
        let lean = balance * (LEAN_STEPS / course.rules.tuning().fall_threshold);
        let [at, speed, balance] = [position.at * 3.0, speed * 5.0, lean].map(cell_of);
        let stance = match stance {
            Stance::Fallen { ticks_left } => -1 - ticks_left as i32,
            Stance::Grinding { sideways, .. } => 1 + sideways.abs() as i32,
            _ => 0,
        };
        // Beside a mover's way, waiting changes things.
        let when =
            if course.terrain.is_near_a_lane(position.at) { tick / SHORTEST_PRESS } else { 0 };
        let (height, load) = (position.height, handling.load.into());
        let parts =
            [at.x, at.y, height, speed.x, speed.y, balance.x, balance.y, stance, load, when as i32];
        (self.errands.leg, parts.map(|part| part as i16))
    }
}

impl Course<'_> {
    /// A fast run from `start`, found with a beam of `width` riders.
    pub fn search(
        &self,
        start: &Start,
        width: usize,
        report: &mut dyn FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Plan, SolveError> {
        let mut estimate = Estimate::new(self);
        let mut beam = vec![Rider::new(start)];
        let (mut trail, mut seen) = (Vec::new(), FnvHashMap::default());
        let mut winner: Option<Rider> = None;
        let (mut furthest, mut stalled_rounds) = (f32::NEG_INFINITY, 0);

        while let Some(leader) = beam.first().filter(|_| stalled_rounds < PATIENCE) {
            let legs = beam.iter().map(|rider| rider.errands.leg);
            let (first, last) = (legs.clone().min().unwrap_or(0), legs.max().unwrap_or(0));
            estimate.cover(start.scene.courier.position, first, last);
            seen.retain(|(leg, _), _| *leg >= first);
            if report(estimate.share_done(leader.scene.courier.position.at, leader.errands.leg))
                .is_break()
            {
                return Err(SolveError::Cancelled);
            }
            stalled_rounds = if leader.progress > furthest + 1.0 { 0 } else { stalled_rounds + 1 };
            if stalled_rounds == 0 {
                furthest = leader.progress;
            }

            let base = trail.len();
            trail.extend(beam.iter().map(|rider| rider.press));
            let mut riders = self.expand(&beam, base, &estimate, &start.props);
            for rider in
                riders.iter().filter(|rider| rider.errands.is_done(self) && self.can_go_on(rider))
            {
                if winner.as_ref().is_none_or(|winner| rider.cost < winner.cost) {
                    winner = Some(rider.clone());
                }
            }
            riders.retain(|rider| !rider.errands.is_done(self));
            riders.retain(|rider| winner.as_ref().is_none_or(|winner| rider.cost < winner.cost));
            beam = select(&riders, width, &mut seen, self);
        }

        let Rider { press: last, cost, .. } = winner.ok_or(SolveError::RanOut)?;
        let chain = std::iter::successors(Some(last), |press| Some(trail[press.after? as usize]));
        let mut inputs: Vec<Input> = chain.map(|press| press.input).collect();
        // The chain ends with the key that `start` was already holding.
        inputs.pop();
        inputs.reverse();
        Ok(Plan { inputs, cost })
    }

    /// Where the search expects the courier to be after each of `inputs`.
    pub fn foresee(&self, start: &Start, inputs: &[Input]) -> Vec<Courier> {
        let (mut rider, mut contacts) = (Rider::new(start), Contacts::default());
        let after = |&input: &Input| {
            self.ride(&mut rider, Press { input, after: None }, &start.props, &mut contacts);
            rider.scene.courier
        };
        inputs.iter().map(after).collect()
    }

    /// Every rider after every key, in an order that does not depend on the number of threads.
    fn expand(
        &self,
        beam: &[Rider],
        base: usize,
        estimate: &Estimate,
        props: &Props,
    ) -> Vec<Rider> {
        let wait = [Input::from(Key::Wait)];
        let children = beam.par_iter().enumerate().flat_map_iter(|(index, rider)| {
            let is_fallen = rider.scene.courier.stance.is_fallen();
            let inputs = if is_fallen { &wait } else { Input::choices(self.rules.edition()) };
            let (after, mut contacts) = (Some((base + index) as u32), Contacts::default());
            inputs.iter().filter_map(move |&input| {
                let mut child = rider.clone();
                self.ride(&mut child, Press { input, after }, props, &mut contacts);
                child.progress = estimate.progress(&child.scene.courier, child.errands.leg);
                child.is_crawling = input == rider.press.input
                    && child.progress > rider.progress + CRAWL
                    && child.likeness(self) == rider.likeness(self);
                (!child.errands.is_astray(self)).then_some(child)
            })
        });
        children.collect()
    }

    /// A course that ends before the run does must not end in a fall that nothing can prevent.
    fn can_go_on(&self, rider: &Rider) -> bool {
        let stays_up = |input: &Input| {
            let mut courier = rider.scene.courier;
            (0..TICKS_PER_SECOND)
                .all(|_| courier.advance_with(*input, self.terrain, self.rules).fell.is_none())
        };
        rider.errands.round.is_over() || Input::choices(self.rules.edition()).iter().any(stays_up)
    }

    fn ride(&self, rider: &mut Rider, press: Press, props: &Props, contacts: &mut Contacts) {
        if press.input != rider.press.input {
            rider.cost += PRESS_PENALTY;
        }
        rider.press = press;
        let Rider { scene, errands, cost, .. } = rider;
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

/// The best `width` riders, best first, leaving out crowds and those like an earlier one.
fn select(
    riders: &[Rider],
    width: usize,
    seen: &mut FnvHashMap<Likeness, f32>,
    course: &Course,
) -> Vec<Rider> {
    let mut order: Vec<(f32, usize)> = riders.iter().map(Rider::rank).zip(0..).collect();
    order.par_sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let mut crowds = FnvHashMap::<(usize, IVec2), usize>::default();
    let is_wanted = |rider: &&Rider| {
        let crowd = crowds
            .entry((rider.errands.leg, cell_of(rider.scene.courier.position.at)))
            .or_default();
        if *crowd > width / CELL_SHARE {
            return false;
        }
        let earliest = seen.entry(rider.likeness(course)).or_insert(f32::INFINITY);
        let is_new = rider.cost < *earliest || rider.is_crawling;
        if is_new {
            *earliest = earliest.min(rider.cost);
            *crowd += 1;
        }
        is_new
    };
    order
        .into_iter()
        .map(|(_, index)| &riders[index])
        .filter(is_wanted)
        .take(width)
        .cloned()
        .collect()
}
