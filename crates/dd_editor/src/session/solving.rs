//! Runs the solver in the background, and takes its medals, its rating and its runs.

use std::{collections::HashMap, ops::ControlFlow};

use dd_solver::Rating;
use dd_ui::platform::{AsText, Work, Worker, WorkerStopped};

use super::Editor;
use crate::{host::EditorMessage, prelude::*};

const STOPPED: Phrase = Phrase::new("solver-solver-stopped-unexpectedly");

/// Where the solver has got to, and on which level.
#[derive(Default)]
pub(crate) enum Solving {
    #[default]
    Idle,
    /// With the share that is done.
    Busy(Box<Level>, Worker<Solve>, f32),
    Failed(Box<Level>, Phrase),
    Solved(Box<Solution>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Solve(AsText<Level>);

#[derive(Serialize, Deserialize)]
pub(crate) enum SolveReport {
    Progress(f32),
    Done(Result<Box<Solution>, Phrase>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Solution {
    /// The top run in real time, whose level has the medals, and then any that set gold, silver and bronze.
    runs: Vec<AsText<Replay>>,
    pub is_bronze_hard: bool,
    /// Each with its figure. There are none if the level cannot be solved with Balance switched off.
    pub measures: Vec<(Phrase, Phrase)>,
    /// Each cell on which the riders fell, and how often.
    pub falls: HashMap<IVec2, u32>,
}

impl Work for Solve {
    const NAME: &str = "solver";
    type Report = SolveReport;

    fn run(self, tell: &dyn Fn(SolveReport) -> ControlFlow<()>) {
        let progress = |share| tell(SolveReport::Progress(share));
        let solution = dd_solver::prove(&self.0.0, |share| progress(share / 2.0)).map(|proof| {
            let setup = Setup::new(proof.level.clone());
            let rating = dd_solver::rate(&setup, |share| progress(0.5 + share / 2.0)).ok();
            let mut falls = HashMap::new();
            let rides = rating.iter().flat_map(|it| &it.riders).flat_map(|(_, rides)| rides);
            for (_, at) in rides.flat_map(|ride| &ride.falls) {
                *falls.entry(cell_of(*at)).or_default() += 1;
            }
            let runs = proof.runs[..1].iter().chain(proof.medal_runs.iter().flatten());
            Box::new(Solution {
                runs: runs.cloned().map(AsText).collect(),
                is_bronze_hard: proof.cautious.contains(&None),
                measures: rating.iter().flat_map(measures).collect(),
                falls,
            })
        });
        _ = tell(SolveReport::Done(solution.map_err(|error| error.to_phrase())));
    }
}

/// A page starts the program again in a worker for each long job. This runs the solver if that is the job, and
/// returns whether it is.
#[cfg(target_family = "wasm")]
pub fn serve_solver() -> bool {
    dd_ui::platform::serve::<Solve>()
}

fn measures(rating: &Rating) -> Vec<(Phrase, Phrase)> {
    let percent = |share: f32| format!("{:.0}%", share * 100.0).to_phrase();
    let mut rows = vec![
        (phrase!("solver-time-lost-balance"), percent(rating.balance_cost)),
        (phrase!("solver-time-edge"), percent(rating.time_on_edge)),
        (
            phrase!("solver-decisions-a-second"),
            format!("{:.1}", rating.decisions_per_second).to_phrase(),
        ),
        (
            phrase!("solver-longest-one-key"),
            phrase!("unit-seconds", seconds = format!("{:.1}", rating.dead_time)),
        ),
    ];
    rows.extend(rating.riders.iter().map(|(rider, runs)| {
        let fell = runs.iter().filter(|it| !it.falls.is_empty()).count();
        let rider = rider.name();
        (
            phrase!("solver-rider-falls", rider),
            phrase!("solver-falls-in-runs", fell, runs = runs.len()),
        )
    }));
    rows
}

impl Solution {
    pub fn top(&self) -> &Replay {
        &self.runs[0].0
    }

    /// Its runs, each with its medal.
    pub fn runs(&self) -> impl Iterator<Item = (Phrase, &Replay)> {
        let names = ["medal-top", "medal-gold", "medal-silver", "medal-bronze"].map(Phrase::new);
        names.into_iter().zip(self.runs.iter().map(|run| &run.0))
    }
}

impl Solving {
    pub fn start(level: &Level) -> Self {
        let level = Box::new(level.clone());
        match Worker::start(Solve(AsText(Level::clone(&level)))) {
            Ok(worker) => Self::Busy(level, worker, 0.0),
            Err(error) => {
                Self::Failed(level, phrase!("solver-solver-could-not", error = error.to_string()))
            }
        }
    }

    fn level(&self) -> Option<&Level> {
        match self {
            Self::Idle => None,
            Self::Busy(level, ..) | Self::Failed(level, _) => Some(level),
            Self::Solved(solution) => Some(&solution.top().setup().level),
        }
    }
}

/// Takes a search's reports, and drops whatever an edit has made out of date.
pub(crate) fn collect(mut editor: ResMut<Editor>, mut messages: MessageWriter<EditorMessage>) {
    let Editor { solving, document, gesture, .. } = &mut *editor;
    if solving.level().is_some_and(|level| !level.rides_like(document.level())) {
        *solving = Solving::Idle;
    }
    while let (Solving::Busy(level, worker, done), None) = (&mut *solving, &gesture) {
        let stopped = |WorkerStopped| Some(SolveReport::Done(Err(STOPPED)));
        match worker.next_report().unwrap_or_else(stopped) {
            None => break,
            Some(SolveReport::Progress(share)) => *done = share,
            Some(SolveReport::Done(Err(cause))) => *solving = Solving::Failed(level.clone(), cause),
            Some(SolveReport::Done(Ok(solution))) => {
                let proved = &solution.top().setup().level;
                document.edit(|level| level.medals.clone_from(&proved.medals));
                messages.write(EditorMessage::Solved(solution.top().clone().into()));
                *solving = Solving::Solved(solution);
            }
        }
    }
}
