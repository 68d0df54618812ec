//! The coach: where a run lost most time, and what would have been quicker.
//!
//! The run is cut into stretches. From the player's own state at each end of one, the solver looks for
//! the quickest way to a stop a little further on. What could still be gained at its start but no
//! longer at its end was lost within it.

mod lesson;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::ControlFlow,
};

use dd_game::{Ground, Itinerary, Pose, Replay, Seat, Simulation, Snapshot};
use dd_level::route::Streets;
use dd_physics::{Courier, Input, Parcels, TICKS_PER_SECOND, Turn};
use dd_words::{Phrase, ToPhrase};
use serde::{Deserialize, Serialize};

use super::{
    course::Course,
    order::{self, Visit},
    props::Props,
    search::{Start, words_per_press},
    technique::{Technique, inputs_without},
};

pub use self::lesson::Lesson;

/// The ticks of a stretch.
const STRETCH: u32 = 96;
/// A stretch is judged at the first stop that comes at least this many ticks after its end, so that
/// a line which only looks quick has time to pay for it.
const SEQUEL: u32 = TICKS_PER_SECOND;
/// The riders in a search's beam.
const WIDTH: usize = 48;
/// Less than this, in ticks, is not worth a word.
const LEAST_GAIN: u32 = 7;
const MOST_ADVICE: usize = 3;
/// Only so many ticks of a run are looked at.
const LONGEST_RUN: usize = 180 * TICKS_PER_SECOND as usize;

/// A place where a run could have been quicker. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// What the better line does differently.
    pub lesson: Lesson,
    /// The tick of the run after which the better line parts from it.
    pub from_tick: u32,
    /// The tick in which the run made the stop that the two are compared at.
    pub until_tick: u32,
    /// The pick-ups and hand-overs that are made by then.
    pub waypoints_reached: usize,
    /// The better line makes that stop at least so many ticks sooner.
    pub gain: u32,
    /// Its input in each tick.
    pub inputs: Vec<Input>,
    /// How it looks after each.
    pub poses: Vec<Pose>,
}

impl ToPhrase for Advice {
    fn to_phrase(&self) -> Phrase {
        let tenths = self.gain * 10 / TICKS_PER_SECOND;
        self.lesson.advice(&format!("{}.{}", tenths / 10, tenths % 10))
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_phrase().fmt(f)
    }
}

/// The run at the end of a stretch.
struct Checkpoint {
    tick: u32,
    world: Snapshot,
    start: Start,
}

/// A line from a mark that has been ridden in the full simulation.
#[derive(Clone)]
struct BetterLine {
    inputs: Vec<Input>,
    couriers: Vec<Courier>,
}

/// A run, ridden again.
struct Review {
    simulation: Simulation,
    ground: Ground,
    streets: Streets,
    itinerary: Itinerary,
    /// The player after each tick, and first before any.
    couriers: Vec<Courier>,
    /// The parcels after each of those.
    parcels_after: Vec<Parcels>,
    marks: Vec<Checkpoint>,
    /// What no line may use.
    unknown: BTreeSet<Technique>,
}

/// Finds the three stretches of a finished route that cost most, in the order in which they come. Each
/// claim has been ridden in the full simulation.
///
/// `report` is told the best advice so far after each stretch, and can cut the search short.
pub fn coach(run: &Replay, report: impl FnMut(&[Advice]) -> ControlFlow<()>) -> Vec<Advice> {
    coach_without(&BTreeSet::new(), run, report)
}

/// [`coach`] for a lesson. Its lines use none of the `untaught` techniques, except any that the run does.
pub fn coach_without(
    untaught: &BTreeSet<Technique>,
    run: &Replay,
    mut report: impl FnMut(&[Advice]) -> ControlFlow<()>,
) -> Vec<Advice> {
    let Some(mut review) = Review::of(run, untaught) else { return Vec::new() };
    let (mut best, mut lines) = (Vec::<Advice>::new(), BTreeMap::new());
    for stretch in 0..review.marks.len() {
        let end = review.marks.get(stretch + 1).map_or(u32::MAX, |mark| mark.tick);
        let until = review.stop_after(end.saturating_add(SEQUEL));
        let [line, later] = [stretch, stretch + 1].map(|mark| {
            lines.entry((mark, until)).or_insert_with(|| review.quickest(mark, until)).clone()
        });
        let arrival = |mark: usize, line: &Option<BetterLine>| {
            line.as_ref()
                .map_or(until, |line| until.min(review.marks[mark].tick + line.inputs.len() as u32))
        };
        let gain = arrival(stretch + 1, &later).saturating_sub(arrival(stretch, &line));
        if let Some(line) = line.filter(|_| gain >= LEAST_GAIN) {
            best.push(review.advise(stretch, until, gain, line));
            best.sort_by_key(|advice| std::cmp::Reverse(advice.gain));
            best.truncate(MOST_ADVICE);
            best.sort_by_key(|advice| advice.from_tick);
        }
        if report(&best).is_break() {
            break;
        }
    }
    best
}

impl Review {
    /// `None` for a run that its first seat's inputs alone do not finish in the same way.
    fn of(run: &Replay, untaught: &BTreeSet<Technique>) -> Option<Self> {
        let (rules, mut simulation) = (run.setup().rules(), Simulation::new(run.setup().clone()));
        let itinerary = simulation.of_seat::<Itinerary>(Seat::FIRST)?.clone();
        let (mut couriers, mut parcels_after, mut marks) =
            (vec![simulation.player()], vec![*itinerary.parcels()], Vec::<Checkpoint>::new());
        for (tick, input) in (0..).zip(run.first_seats_inputs()).take(LONGEST_RUN) {
            let (courier, parcels) = (couriers[tick as usize], parcels_after[tick as usize]);
            let can_choose = courier.turn == Turn::Ready && !courier.stance.is_fallen();
            if can_choose && marks.last().is_none_or(|last| tick >= last.tick + STRETCH) {
                let (props, scene) = Props::of(simulation.world(), &rules);
                marks.push(Checkpoint {
                    tick,
                    world: Snapshot::save(simulation.world()),
                    start: Start { scene, props, parcels },
                });
            }
            simulation.step(input.into());
            couriers.push(simulation.player());
            parcels_after.push(*simulation.of_seat::<Itinerary>(Seat::FIRST)?.parcels());
        }
        let is_same =
            simulation.run().finished == Some(run.ticks()) || run.ticks() as usize > LONGEST_RUN;
        let ground = simulation.world().resource::<Ground>().clone();
        let streets = Streets::racing(&ground);
        let unknown = untaught - &Technique::used_along(&couriers, &ground);
        let review = Self {
            simulation,
            ground,
            streets,
            itinerary,
            couriers,
            parcels_after,
            marks,
            unknown,
        };
        (is_same && run.finished() && !run.marks().switched_clock).then_some(review)
    }

    /// The ticks in which the run got further through its stops than ever before.
    fn stop_ticks(&self) -> impl Iterator<Item = u32> {
        let mut most = 0;
        (0..)
            .zip(&self.parcels_after)
            .filter(move |(_, parcels)| {
                let is_further = parcels.reached() > most;
                most = most.max(parcels.reached());
                is_further
            })
            .map(|(tick, _)| tick)
    }

    /// The first of those from a tick on, or else the last.
    fn stop_after(&self, tick: u32) -> u32 {
        self.stop_ticks().find(|stop| *stop >= tick).or(self.stop_ticks().last()).unwrap_or(0)
    }

    /// The stops that are left at a mark and made by a tick, in the order in which the player made them.
    fn stops_between(&self, mark: &Checkpoint, until: u32) -> Vec<Visit> {
        let mut stops =
            order::stops_left(&mark.start.parcels, self.itinerary.deliveries(), &self.ground);
        stops.retain(|stop| stop.is_made(&self.parcels_after[until as usize]));
        stops.sort_by_cached_key(|stop| {
            self.parcels_after[mark.tick as usize..]
                .iter()
                .position(|parcels| stop.is_made(parcels))
        });
        stops
    }

    /// The solver's line from a mark to the stop that the player made in a tick, if it has one that
    /// stays up among the other bodies.
    fn quickest(&mut self, mark: usize, until: u32) -> Option<BetterLine> {
        let mark = self.marks.get(mark).filter(|mark| mark.tick < until)?;
        let rules = &self.simulation.world().resource::<dd_game::Setup>().rules();
        let stops = &Some(self.stops_between(mark, until)).filter(|stops| !stops.is_empty())?;
        let course = Course {
            terrain: &self.ground,
            streets: &self.streets,
            rules,
            inputs: &inputs_without(&self.unknown, rules),
            deliveries: self.itinerary.deliveries(),
            stops,
        };
        let plan = course.search(&mark.start, WIDTH, &mut |_| ControlFlow::Continue(())).ok()?;

        mark.world.load(self.simulation.world());
        let mut line = BetterLine { inputs: Vec::new(), couriers: Vec::new() };
        for input in plan
            .inputs
            .into_iter()
            .flat_map(|it| std::iter::repeat_n(it, words_per_press(rules.clock()) as usize))
        {
            loop {
                dd_game::run_tick(self.simulation.world(), input.into());
                let courier = Some(self.simulation.player()).filter(|it| !it.stance.is_fallen())?;
                line.inputs.push(input);
                line.couriers.push(courier);
                let parcels = self.simulation.of_seat::<Itinerary>(Seat::FIRST)?.parcels();
                if stops.iter().all(|stop| stop.is_made(parcels)) {
                    let used = Technique::used_along(&line.couriers, &self.ground);
                    return used.is_disjoint(&self.unknown).then_some(line);
                }
                if courier.turn == Turn::Ready {
                    break;
                }
            }
        }
        None
    }

    fn advise(&mut self, stretch: usize, until_tick: u32, gain: u32, line: BetterLine) -> Advice {
        let from_tick = self.marks[stretch].tick;
        let end =
            self.marks.get(stretch + 1).map_or(self.couriers.len(), |mark| mark.tick as usize + 1);
        let ridden = &self.couriers[from_tick as usize..end];
        let rules = self.simulation.world().resource::<dd_game::Setup>().rules();
        Advice {
            lesson: Lesson::between(
                ridden,
                &line.couriers[..line.couriers.len().min(STRETCH as usize)],
            ),
            from_tick,
            until_tick,
            waypoints_reached: self.parcels_after[until_tick as usize].reached(),
            gain,
            poses: line.couriers.iter().map(|courier| Pose::of(courier, &rules)).collect(),
            inputs: line.inputs,
        }
    }
}
