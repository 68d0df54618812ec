//! Runs the solver in the background, and takes its medals and its line.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use dd_game::solver::{self, Proof, SolveError};
use dd_level::Level;

use super::Editor;

/// Where the solver has got to, and on which level.
#[derive(Default)]
pub(super) enum Solving {
    #[default]
    Idle,
    Busy(Arc<Level>, Job),
    Failed(Arc<Level>, String),
    Solved(Box<Proof>),
}

/// A search on its own thread. Dropping it cancels the search.
pub(super) struct Job {
    thread: JoinHandle<Result<Proof, SolveError>>,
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
        match thread::Builder::new().spawn(move || solver::prove(&task, report)) {
            Ok(thread) => Self::Busy(level, Job { thread, progress }),
            Err(error) => Self::Failed(level, format!("the solver could not start: {error}")),
        }
    }

    fn level(&self) -> Option<&Level> {
        match self {
            Self::Idle => None,
            Self::Busy(level, _) | Self::Failed(level, _) => Some(level),
            Self::Solved(proof) => Some(&proof.level),
        }
    }
}

/// Takes a finished search's result, and drops whatever an edit has made out of date.
pub(super) fn collect(mut editor: ResMut<Editor>) {
    let Editor { solving, document, gesture, .. } = &mut *editor;
    *solving = match std::mem::take(solving) {
        stale if stale.level().is_some_and(|level| !level.rides_like(document.level())) => {
            Solving::Idle
        }
        Solving::Busy(level, job) if job.thread.is_finished() && gesture.is_none() => {
            match job.thread.join() {
                Ok(Ok(proof)) => {
                    document.edit(|level| level.medals.clone_from(&proof.level.medals));
                    Solving::Solved(Box::new(proof))
                }
                Ok(Err(error)) => Solving::Failed(level, error.to_string()),
                Err(_) => Solving::Failed(level, "the solver stopped unexpectedly".to_owned()),
            }
        }
        unchanged => unchanged,
    };
}
