//! Medal times that are known to be possible, because a run has earned each end of the range.

use std::{collections::BTreeSet, ops::ControlFlow, sync::Arc};

use dd_game::{Replay, Setup, Simulation};
use dd_level::{
    Level, Medals,
    obstacles::{Rail, RailPath},
};
use dd_physics::{Clock, Key, RailMode};

use super::{
    ModelRider, RiderRun, SolveError, find_script,
    rating::time_limit,
    record,
    simple::set_autopilot,
    solve_without,
    technique::{Technique, inputs_without},
};

/// Gold, silver and bronze as multiples of the top time, before any loosening.
const MULTIPLES: [f32; 3] = [1.08, 1.25, 1.6];

/// Where no rider sets it, a lesson's bronze is at least this multiple of the fastest time with the keys that have been taught.
const LESSON_SLACK: f32 = 1.25;

/// A level's medals, with the runs that prove them.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The level, with its medals set.
    pub level: Arc<Level>,
    /// The top run on each clock, in the order of the level's medals.
    pub runs: [Replay; 2],
    /// The time of the cautious run on each clock, if it finished.
    pub cautious: [Option<f32>; 2],
    /// The runs that set gold, silver and bronze in real time. Only a level with a sprint has them, and
    /// only if each [`ModelRider`] can finish it without a fall.
    pub medal_runs: Option<[Replay; 3]>,
}

/// Solves `level` on both clocks and sets its medals. See [`solve`](super::solve) for `report`.
pub fn prove(
    level: &Level,
    mut report: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Proof, SolveError> {
    let setup = Setup::new(level.clone());
    let mut solve_on = |clock, done: f32| {
        let setup = setup.clone().with_clock(clock);
        let mut simulation = Simulation::new(setup.clone());
        let script = find_script(&mut simulation, &mut |share| report(done + share / 2.0))?;
        let top = record(&mut simulation, &script);
        let cautious = cautious_seconds(setup, time_limit(top.seconds()));
        Ok((medals(clock, top.seconds(), cautious), top, cautious))
    };
    let mut found = [solve_on(Clock::Real, 0.0)?, solve_on(Clock::Turn, 0.5)?];
    let (real, _, cautious) = &mut found[0];
    let ridden = level.ruleset.can_sprint.then(|| riders_runs(&setup, real.top)).flatten();
    if let Some(runs) = &ridden {
        [real.gold, real.silver, real.bronze] =
            in_tenths(runs.each_ref().map(|run| run.seconds().max(real.top)));
        *cautious = Some(runs[2].seconds());
    }

    let level = Level { medals: found.iter().map(|(it, ..)| *it).collect(), ..level.clone() };
    let cautious = found.each_ref().map(|(.., cautious)| *cautious);
    let runs = found.map(|(_, run, _)| run);
    Ok(Proof { level: level.into(), runs, cautious, medal_runs: ridden }.recorded_again())
}

/// [`prove`], with a bronze for a beginner who knows none of the `untaught` techniques. No other medal differs.
pub fn prove_lesson(
    untaught: &BTreeSet<Technique>,
    level: &Level,
    mut report: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Proof, SolveError> {
    let mut proof = prove(level, |share| report(share / 2.0))?;
    for (medals, done) in Arc::make_mut(&mut proof.level).medals.iter_mut().zip([0.5, 0.75]) {
        let setup = Setup::new(level.clone()).with_clock(medals.clock);
        let seconds = match proof.medal_runs.as_mut().filter(|_| medals.clock == Clock::Real) {
            Some([.., bronze]) => {
                let run = beginners_run(untaught, &setup, time_limit(medals.top));
                if let Some(run) = run.filter(|run| run.ticks() > bronze.ticks()) {
                    *bronze = run;
                }
                bronze.seconds()
            }
            None => {
                let best = solve_without(untaught, &setup, |share| report(done + share / 4.0))?;
                best.seconds() * LESSON_SLACK
            }
        };
        let [seconds] = in_tenths([seconds]);
        medals.bronze = medals.bronze.max(seconds);
    }
    Ok(proof.recorded_again())
}

impl Proof {
    /// A replay holds its level, so the runs are recorded again once that has its medals.
    fn recorded_again(self) -> Self {
        let again = |run: Replay| {
            let setup = Setup::new(self.level.clone()).with_clock(run.setup().clock);
            let mut simulation = Simulation::new(setup);
            run.first_seats_inputs().for_each(|input| _ = simulation.step(input.into()));
            simulation.replay()
        };
        let (runs, medal_runs) = (self.runs.map(again), self.medal_runs.map(|it| it.map(again)));
        Self { runs, medal_runs, ..self }
    }
}

/// The careful rider's median run without a fall, if it holds one direction at a time, as people do at
/// first, and uses nothing that is `untaught`.
fn beginners_run(untaught: &BTreeSet<Technique>, setup: &Setup, limit: f32) -> Option<Replay> {
    let mut inputs = inputs_without(untaught, &setup.rules());
    inputs.retain(|it| !matches!(it.key, Key::Push(way) if way.offset().length_squared() > 1));
    let mut runs = ModelRider::Careful.runs_with(&inputs, setup, 0..ModelRider::SEEDS, limit);
    runs.retain(|it| Technique::used_in(&it.run).is_disjoint(untaught));
    RiderRun::median_clean(&runs).map(|it| it.run.clone())
}

/// Each rider's median run without a fall, the fastest first.
fn riders_runs(setup: &Setup, top: f32) -> Option<[Replay; 3]> {
    let [careful, keen, bold] = ModelRider::ALL.map(|rider| {
        RiderRun::median_clean(&rider.runs(setup, time_limit(top))).map(|it| it.run.clone())
    });
    let mut runs = [bold?, keen?, careful?];
    runs.sort_by_key(Replay::ticks);
    Some(runs)
}

/// Rounds rising times up to tenths of a second, no two of which are the same.
fn in_tenths<const N: usize>(seconds: [f32; N]) -> [f32; N] {
    let mut tenths = 0.0_f32;
    seconds.map(|seconds| {
        tenths = (seconds * 10.0).ceil().max(tenths + 1.0);
        tenths / 10.0
    })
}

/// The time in which the rivals' pilot finishes a level, if it does so within `limit` seconds.
///
/// The pilot grinds wherever it can, and a cautious player may not dare to. So it rides again with
/// the grind rails taken away, and the slower finish counts.
pub fn cautious_seconds(setup: Setup, limit: f32) -> Option<f32> {
    let mut no_grinds = setup.clone();
    let obstacles = &mut Arc::make_mut(&mut no_grinds.level).obstacles;
    obstacles.retain(|obstacle| {
        let straight = obstacle.get().map(|rail: &Rail| rail.mode);
        straight.or(obstacle.get().map(|path: &RailPath| path.mode)) != Some(RailMode::Grind)
    });
    let as_it_is = pilot_seconds(setup, limit)?;
    Some(pilot_seconds(no_grinds, limit).unwrap_or(0.0).max(as_it_is))
}

fn pilot_seconds(setup: Setup, limit: f32) -> Option<f32> {
    let mut simulation = Simulation::new(setup);
    set_autopilot(simulation.world(), true);
    while simulation.run().finished.is_none() && simulation.run().seconds() < limit {
        simulation.play(Key::Wait);
    }
    let run = simulation.run();
    run.finished.map(|_| run.seconds())
}

/// Stretches the gaps behind the top time, all alike, until the cautious run earns bronze.
pub(super) fn medals(clock: Clock, top: f32, cautious: Option<f32>) -> Medals {
    let [.., usual_bronze] = MULTIPLES;
    let bronze = cautious.unwrap_or(0.0).max(top * usual_bronze);
    let gap = (bronze - top) / (usual_bronze - 1.0);

    let [gold, silver, _] = MULTIPLES.map(|multiple| top + gap * (multiple - 1.0));
    let [gold, silver, bronze] = in_tenths([gold, silver, bronze]);
    Medals { clock, top, gold, silver, bronze }
}

#[cfg(test)]
mod tests {
    use dd_level::Delivery;
    use dd_physics::IVec2;

    use super::*;

    #[test]
    fn no_two_medals_share_a_time_even_on_a_short_straight() {
        let mut level = Level::new("Straight", IVec2::new(16, 3));
        level.start = IVec2::new(0, 1);
        level.deliveries = vec![Delivery { from: IVec2::new(2, 1), to: IVec2::new(6, 1) }];
        let proof = prove(&level, |_| ControlFlow::Continue(())).unwrap();
        assert!(proof.medal_runs.is_some());
        for it in proof.level.medals.iter().chain([&medals(Clock::Turn, 0.2, None)]) {
            assert!(it.top <= it.gold && it.gold < it.silver && it.silver < it.bronze, "{it:?}");
        }
    }
}
