//! Runs the solver in the background, and takes its medals, its rating and its runs.

use std::{
    collections::HashMap,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use dd_game::{
    Replay, Setup,
    solver::{self, Proof, Rating, SolveError},
};
use dd_level::Level;
use dd_physics::cell_of;

use super::Editor;
use crate::{notice::Notices, sharing::save_new, storage::Folders};

/// Where the solver has got to, and on which level.
#[derive(Default)]
pub(super) enum Solving {
    #[default]
    Idle,
    Busy(Arc<Level>, Job),
    Failed(Arc<Level>, String),
    Solved(Box<Solution>),
}

pub(super) struct Solution {
    pub proof: Proof,
    /// `None` if the level cannot be solved with Balance switched off.
    pub rating: Option<Rating>,
    /// Each cell on which the riders fell, and how often.
    pub falls: HashMap<IVec2, u32>,
}

impl Solution {
    fn find(level: &Level, report: impl Fn(f32) -> ControlFlow<()>) -> Result<Self, SolveError> {
        let proof = solver::prove(level, |share| report(share / 2.0))?;
        let rating =
            solver::rate(&Setup::new(proof.level.clone()), |share| report(0.5 + share / 2.0)).ok();
        let mut falls = HashMap::new();
        for (_, at) in
            rating.iter().flat_map(|it| &it.riders).flat_map(|it| &it.1).flat_map(|it| &it.falls)
        {
            *falls.entry(cell_of(*at)).or_default() += 1;
        }
        Ok(Self { proof, rating, falls })
    }

    /// Its runs in real time, each with its medal.
    pub fn runs(&self) -> impl Iterator<Item = (&'static str, &Replay)> {
        ["top", "gold", "silver", "bronze"]
            .into_iter()
            .zip(self.proof.runs[..1].iter().chain(self.proof.medal_runs.iter().flatten()))
    }
}

/// A search on its own thread. Dropping it cancels the search.
pub(super) struct Job {
    thread: JoinHandle<Result<Solution, SolveError>>,
    /// The bits of an `f32` from 0 to 1. The thread holds it weakly, and stops once it is gone.
    progress: Arc<AtomicU32>,
}

impl Job {
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }
}

impl Solving {
    pub fn start(level: &Level) -> Self {
        let (level, progress) = (Arc::new(level.clone()), Arc::new(AtomicU32::new(0)));
        let (task, watcher) = (level.clone(), Arc::downgrade(&progress));
        let report = move |share: f32| {
            let Some(progress) = watcher.upgrade() else { return ControlFlow::Break(()) };
            progress.store(share.to_bits(), Ordering::Relaxed);
            ControlFlow::Continue(())
        };
        match thread::Builder::new().spawn(move || Solution::find(&task, report)) {
            Ok(thread) => Self::Busy(level, Job { thread, progress }),
            Err(error) => Self::Failed(level, format!("the solver could not start: {error}")),
        }
    }

    fn level(&self) -> Option<&Level> {
        match self {
            Self::Idle => None,
            Self::Busy(level, _) | Self::Failed(level, _) => Some(level),
            Self::Solved(solution) => Some(&solution.proof.level),
        }
    }
}

/// Takes a finished search's result, and drops whatever an edit has made out of date.
pub(super) fn collect(
    mut editor: ResMut<Editor>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    let Editor { solving, document, gesture, .. } = &mut *editor;
    *solving = match std::mem::take(solving) {
        stale if stale.level().is_some_and(|level| !level.rides_like(document.level())) => {
            Solving::Idle
        }
        Solving::Busy(level, job) if job.thread.is_finished() && gesture.is_none() => {
            match job.thread.join() {
                Ok(Ok(solution)) => {
                    let proof = &solution.proof;
                    let top = proof.runs[0].to_text();
                    if let Err(error) = save_new(
                        &folders.replays,
                        (&format!("The solver on {}", proof.level.name), "replay"),
                        top.as_bytes(),
                    ) {
                        notices.push(format_args!("The solver's run could not be kept: {error}."));
                    }
                    document.edit(|level| level.medals.clone_from(&proof.level.medals));
                    Solving::Solved(Box::new(solution))
                }
                Ok(Err(error)) => Solving::Failed(level, error.to_string()),
                Err(_) => Solving::Failed(level, "the solver stopped unexpectedly".to_owned()),
            }
        }
        unchanged => unchanged,
    };
}
