//! Measures how dangerous a level is.

use std::ops::{ControlFlow, Range};

use dd_game::{Replay, Setup, Simulation, What};
use dd_physics::{Clock, Input, Key, TICK};

use super::{ModelRider, RiderRun, SolveError, find_script, record};

/// A threshold that no lean comes near.
const NO_THRESHOLD: f32 = 1000.0;
/// A lean beyond this share of the threshold is on the edge.
const EDGE: f32 = 0.7;
/// A rider counts as lost after this many times the top time, and [`GRACE`].
const LIMIT: f32 = 5.0;
/// In seconds: time for a few falls on a very short level.
const GRACE: f32 = 20.0;

/// What a level asks of a rider, in real time.
#[derive(Clone, Debug)]
pub struct Rating {
    /// The solver's run.
    pub top: Replay,
    /// Whether a run that is solved with Balance switched off falls when it is on.
    pub balance_matters: bool,
    /// How much longer the top run takes than that run, as a share of it.
    pub balance_cost: f32,
    /// The share of the top run with the lean over 70% of the threshold.
    pub time_on_edge: f32,
    /// The top run's changes of direction or brake in a second, sprint aside.
    pub decisions_per_second: f32,
    /// The top run's longest time with one direction, in seconds.
    pub dead_time: f32,
    /// The runs of each rider that was sent out.
    pub riders: Vec<(ModelRider, Vec<RiderRun>)>,
}

/// The seconds after which a rider counts as lost, on a level with this top time.
pub(super) fn time_limit(top: f32) -> f32 {
    top * LIMIT + GRACE
}

/// Solves a level with and without Balance, and sends out the three riders. See
/// [`solve`](super::solve) for `report`.
pub fn rate(
    setup: &Setup,
    report: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Rating, SolveError> {
    rate_with(setup, &ModelRider::ALL, 0..ModelRider::SEEDS, report)
}

/// The same with these `riders` and `seeds`, such as those that a level was not built against.
pub fn rate_with(
    setup: &Setup,
    riders: &[ModelRider],
    seeds: Range<u64>,
    mut report: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Rating, SolveError> {
    let setup = setup.clone().with_seats(1).with_clock(Clock::Real);
    let mut unbalanced = setup.clone();
    unbalanced.tuning.fall_threshold = NO_THRESHOLD;
    let mut solve = |setup: &Setup, done: f32| {
        let mut simulation = Simulation::new(setup.clone());
        let mut script = find_script(&mut simulation, &mut |share| report(done + share / 4.0))?;
        let run = record(&mut simulation, &script);
        script.truncate(run.ticks() as usize);
        Ok((run, script))
    };
    let (top, script) = solve(&setup, 0.0)?;
    let (free, free_script) = solve(&unbalanced, 0.25)?;

    let (limit, mut runs) = (time_limit(top.seconds()), Vec::new());
    for &rider in riders {
        if report(0.5 + 0.5 * runs.len() as f32 / riders.len() as f32).is_break() {
            return Err(SolveError::Cancelled);
        }
        runs.push((rider, rider.runs_with(setup.rules().inputs(), &setup, seeds.clone(), limit)));
    }

    let keys: Vec<Key> = script.iter().map(|input| input.key).collect();
    let presses: Vec<usize> = keys.chunk_by(|a, b| a == b).map(<[Key]>::len).collect();
    let (ticks_on_edge, _) = strain(&setup, &script);
    Ok(Rating {
        balance_matters: strain(&setup, &free_script).1 > strain(&unbalanced, &free_script).1,
        balance_cost: (top.seconds() / free.seconds() - 1.0).max(0.0),
        time_on_edge: ticks_on_edge as f32 / script.len() as f32,
        decisions_per_second: presses.len().saturating_sub(1) as f32 / top.seconds(),
        dead_time: presses.into_iter().max().unwrap_or(0) as f32 * TICK,
        top,
        riders: runs,
    })
}

/// The ticks of a script that are spent on the edge, and its falls.
fn strain(setup: &Setup, script: &[Input]) -> (u32, usize) {
    let mut simulation = Simulation::new(setup.clone());
    let (mut ticks_on_edge, mut falls) = (0, 0);
    for &input in script {
        falls += simulation.play(input).iter().filter(|it| matches!(it, What::Fell(_))).count();
        let lean = simulation.player().balance.length();
        ticks_on_edge += u32::from(lean > EDGE * setup.tuning.fall_threshold);
    }
    (ticks_on_edge, falls)
}
