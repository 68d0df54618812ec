//! Finds fast runs, rides like a person, and rates a level and sets its medals by both.
//!
//! ```
//! use dd_game::Setup;
//! use dd_level::{Delivery, Level};
//!
//! let mut level = Level::new("Yard", (12, 5).into());
//! level.deliveries.push(Delivery { from: (9, 2).into(), to: (1, 2).into() });
//! let run = dd_solver::solve(&Setup::new(level), |_| std::ops::ControlFlow::Continue(()))?;
//! assert!(run.finished() && run.verify().is_ok());
//! # Ok::<(), dd_solver::SolveError>(())
//! ```

mod beam;
mod clear_disc;
mod coach;
mod course;
mod estimate;
mod line;
mod medals;
mod order;
mod props;
mod rating;
mod riders;
mod search;
mod simple;
mod stall;
mod technique;

#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, iter, ops::ControlFlow, sync::Arc};

use bevy::math::IVec2;
use dd_game::{Ground, Itinerary, Replay, Seat, Setup, Simulation, restart};
use dd_level::route::{Reach, Streets};
use dd_physics::{Clock, Input, Terrain};
use dd_words::{Phrase, ToPhrase, phrase};
use thiserror::Error;

use self::{
    course::Course,
    props::Props,
    search::{Plan, Start, words_per_press},
};

pub use self::{
    coach::{Advice, Lesson, coach, coach_without},
    line::{Line, OtherWay},
    medals::{Proof, cautious_seconds, prove, prove_lesson},
    rating::{Rating, rate, rate_with},
    riders::{ModelRider, RiderRun},
    search::SHORTEST_PRESS,
    technique::Technique,
};

/// The candidates in the beam. The second is tried only if the first finds nothing.
const BEAM_WIDTHS: [usize; 2] = [640, 5120];

/// The same after another body has spoilt a plan, which may happen again and again.
const REPLAN_WIDTHS: [usize; 2] = [128, 1024];

/// The beam that scouts each order of the stops, when there are several.
const SCOUT_WIDTH: usize = 80;

/// Carrying less never makes up for a way that is more than this many times as long.
const LONGEST_DETOUR: f32 = 1.4;
/// The solver gives up after so many spoilt plans.
const MOST_REPLANS: usize = 200;

/// Why no run was found.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{}", self.to_phrase())]
pub enum SolveError {
    /// The level never finishes.
    NoDeliveries,
    /// No run exists.
    SealedOff {
        /// The delivery, counted from 1.
        delivery: usize,
        /// `"pick-up"` or `"hand-over"`.
        what: &'static str,
        /// Where that is.
        cell: IVec2,
    },
    /// A run may still exist.
    RanOut,
    /// The caller said to stop.
    Cancelled,
}

impl ToPhrase for SolveError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::NoDeliveries => phrase!("solver-no-deliveries"),
            Self::SealedOff { delivery, what, cell } => {
                phrase!("solver-sealed-off", delivery, x = cell.x, y = cell.y, what)
            }
            Self::RanOut => phrase!("solver-ran-out"),
            Self::Cancelled => phrase!("solver-cancelled"),
        }
    }
}

/// Searches for one player's fast run through a level's deliveries, on all cores. The result is the same
/// whatever their number, and never slower than holding one key or riding as a rival would.
///
/// `report` is told from time to time how far along the search is, from 0 to 1, and can cancel it.
pub fn solve(
    setup: &Setup,
    mut report: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Replay, SolveError> {
    let mut simulation = Simulation::new(setup.clone().with_seats(1));
    let script = find_script(&mut simulation, &mut report)?;
    Ok(record(&mut simulation, &script))
}

/// A fast run that presses no key of the `untaught` techniques.
pub fn solve_without(
    untaught: &BTreeSet<Technique>,
    setup: &Setup,
    mut report: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Replay, SolveError> {
    let mut simulation = Simulation::new(setup.clone().with_seats(1));
    let inputs = technique::inputs_without(untaught, &setup.rules());
    follow_plans(&mut simulation, &inputs, &mut report)?;
    Ok(simulation.replay())
}

fn record(simulation: &mut Simulation, script: &[Input]) -> Replay {
    restart(simulation.world());
    for &input in script {
        simulation.play(input);
    }
    simulation.replay()
}

/// The words of the best run that is found, by searching or by simple riding.
fn find_script(
    simulation: &mut Simulation,
    report: &mut dyn FnMut(f32) -> ControlFlow<()>,
) -> Result<Vec<Input>, SolveError> {
    let inputs = simulation.world().resource::<Setup>().rules().inputs();
    let searched = match follow_plans(simulation, inputs, report) {
        Err(SolveError::RanOut) => None,
        outcome => Some(outcome?),
    };
    let to_beat = simulation.run().finished.unwrap_or(u32::MAX);
    simple::fastest_ride(simulation, to_beat, report)?.or(searched).ok_or(SolveError::RanOut)
}

/// Plans for the courier and the props, and rides the plan in the full simulation. Whenever a rival
/// knocks the courier off it, plans again from there.
fn follow_plans(
    simulation: &mut Simulation,
    inputs: &[Input],
    report: &mut dyn FnMut(f32) -> ControlFlow<()>,
) -> Result<Vec<Input>, SolveError> {
    let setup = simulation.world().resource::<Setup>().clone();
    let terrain = &simulation.world().resource::<Ground>().0.clone();
    check_not_sealed(&setup, terrain)?;
    let (streets, rules) = (&Streets::racing(terrain), &setup.rules());
    let mut script = Vec::new();
    for attempt in 0..=MOST_REPLANS {
        let itinerary = simulation.of_seat::<Itinerary>(Seat::FIRST);
        let itinerary = itinerary.ok_or(SolveError::NoDeliveries)?.clone();
        let (parcels, deliveries) = (*itinerary.parcels(), itinerary.deliveries());
        let (props, scene) = Props::of(simulation.world(), rules);
        let stops = &order::stops_left(&parcels, deliveries, terrain);
        let mut orders = order::orders(&parcels, stops, scene.courier.position, streets);
        orders.dedup();
        let shortest = orders.iter().map(|order| order.length).fold(f32::MAX, f32::min);
        orders.retain(|order| order.length <= shortest * LONGEST_DETOUR);
        let course = Course { terrain, streets, rules, inputs, deliveries, stops };
        let courses: Vec<_> =
            orders.iter().map(|order| Course { stops: &order.stops, ..course }).collect();
        let start = &Start { scene, props, parcels };
        let [narrow, wide] = if attempt == 0 { BEAM_WIDTHS } else { REPLAN_WIDTHS };
        let (course, plan) = match best_plan(&courses, start, narrow, report) {
            Err(SolveError::RanOut) => best_plan(&courses, start, wide, report)?,
            outcome => outcome?,
        };
        for (&input, foreseen) in plan.inputs.iter().zip(course.foresee(start, &plan.inputs)) {
            for word in iter::repeat_n(input, words_per_press(setup.clock) as usize) {
                simulation.play(word);
                script.push(word);
            }
            if simulation.run().finished.is_some() {
                return Ok(script);
            }
            if simulation.player() != foreseen {
                break;
            }
        }
    }
    Err(SolveError::RanOut)
}

/// The fastest plan for any of the courses. Those that a narrow beam shows to be slow get no more.
fn best_plan<'a>(
    courses: &[Course<'a>],
    start: &Start,
    width: usize,
    report: &mut dyn FnMut(f32) -> ControlFlow<()>,
) -> Result<(Course<'a>, Plan), SolveError> {
    let scouting = courses.len() * SCOUT_WIDTH;
    let is_worth_scouting = scouting < (courses.len() - 1) * width;
    let to_scout = if is_worth_scouting { courses } else { &[] };
    let share = if is_worth_scouting { scouting as f32 / (scouting + width) as f32 } else { 0.0 };
    let scouts = plans(to_scout, start, SCOUT_WIDTH, &mut |done| report(done * share))?;

    let best = scouts.iter().map(|(_, plan)| plan.cost).fold(f32::MAX, f32::min);
    let is_slow = |course: &Course| {
        scouts.iter().any(|(it, plan)| {
            it.stops == course.stops && plan.cost > best * slowest_scout(course.rules.clock())
        })
    };
    let rest: Vec<_> = courses.iter().copied().filter(|course| !is_slow(course)).collect();
    let full = plans(&rest, start, width, &mut |done| report(share + done * (1.0 - share)))?;
    let plans = full.into_iter().chain(scouts);
    plans.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost)).ok_or(SolveError::RanOut)
}

/// A course is searched in full if its scout takes at most this many times as long as the best.
/// Turn by turn, a narrow beam is a much rougher guide.
fn slowest_scout(clock: Clock) -> f32 {
    match clock {
        Clock::Real => 1.03,
        Clock::Turn => 1.1,
    }
}

/// Searches each course, and leaves out those for which the search runs out.
fn plans<'a>(
    courses: &[Course<'a>],
    start: &Start,
    width: usize,
    report: &mut dyn FnMut(f32) -> ControlFlow<()>,
) -> Result<Vec<(Course<'a>, Plan)>, SolveError> {
    let mut plans = Vec::new();
    for (done, course) in courses.iter().enumerate() {
        let report = &mut |share| report((done as f32 + share) / courses.len() as f32);
        match course.search(start, width, report) {
            Err(SolveError::RanOut) => {}
            outcome => plans.push((*course, outcome?)),
        }
    }
    Ok(plans)
}

fn check_not_sealed(setup: &Setup, terrain: &Arc<Terrain>) -> Result<(), SolveError> {
    let reach = Reach::of_run(&setup.level, terrain.clone(), &setup.rules());
    reach.sealed_stops(&setup.level).first().map_or(Ok(()), |stop| {
        Err(SolveError::SealedOff { delivery: stop.delivery + 1, what: stop.what, cell: stop.cell })
    })
}
