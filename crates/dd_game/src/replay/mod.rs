//! Replays: runs that stand alone, to verify, to watch and to race.

mod document;
mod path;
mod playback;

use bevy::prelude::*;
use dd_physics::{RULES_VERSION, TICK};
use thiserror::Error;

pub(crate) use self::playback::{play_on, seek_along_path};
pub use self::{
    document::REPLAY_VERSION,
    path::Path,
    playback::{Playback, watch},
};
use crate::{
    run::{ActiveRules, Marks, Run, Setup},
    simulation::Simulation,
    snapshot::state_hash,
    timeline::{self, HASH_INTERVAL, Recording, Timeline},
};

/// A recorded run. What it says of its result is a claim until [`Replay::verify`] has passed.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    rules_version: u32,
    setup: Setup,
    recording: Recording,
    finished: bool,
    score: u32,
    hash: u64,
    marks: Marks,
}

/// Why a well-formed replay does not verify.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayError {
    /// It was recorded under this other version of the rules. It can still be watched.
    #[error(
        "recorded under version {0} of the rules, and this game has version {RULES_VERSION}: it can be watched but not verified"
    )]
    OtherRules(u32),
    /// Its inputs do not lead to what it says they did.
    #[error("the run diverges from the recording at tick {tick}: the {what} differs")]
    Diverged {
        /// The first tick at which a difference could be seen.
        tick: u32,
        /// What was compared.
        what: &'static str,
    },
}

/// Why a replay is no ghost for a run.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// It is a run of the level of this name, which rides differently.
    #[error("it was ridden on another course, {0:?}")]
    Course(String),
    /// One is a shift and the other is not, or their seeds or their scoring differ.
    #[error("it was ridden with other jobs or other scoring")]
    Mode,
}

impl Replay {
    /// Checks that it was ridden on the course of `setup`, for the same jobs and pay.
    pub fn fits(&self, setup: &Setup) -> Result<(), Mismatch> {
        if !self.setup.level.rides_like(&setup.level) {
            Err(Mismatch::Course(self.setup.level.name.clone()))
        } else if self.setup.mode != setup.mode {
            Err(Mismatch::Mode)
        } else {
            Ok(())
        }
    }

    /// The run in `world`, up to now or to its finish. A world spawned by hand has none.
    pub fn of(world: &mut World) -> Option<Self> {
        let (setup, run) = (world.get_resource::<Setup>()?.clone(), *world.resource::<Run>());
        let Timeline { recording, final_hash, .. } = world.resource();
        let (recording, final_hash) = (recording.clone(), *final_hash);
        Some(Self {
            rules_version: RULES_VERSION,
            setup,
            recording,
            finished: run.finished.is_some(),
            score: run.score,
            hash: final_hash.unwrap_or_else(|| state_hash(world)),
            marks: run.marks,
        })
    }

    /// What the run started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its length in ticks.
    pub fn ticks(&self) -> u32 {
        self.recording.inputs.len()
    }

    /// Its length in seconds.
    pub fn seconds(&self) -> f32 {
        self.ticks() as f32 * TICK
    }

    /// Whether it reached the end of its level or shift.
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// The cash earned, in Shift.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The hash of its final state.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// How it differs from a standard run.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// Where the player went.
    pub fn path(&self) -> &Path {
        &self.recording.path
    }

    /// Runs the inputs again, and checks that everything recorded follows from them.
    pub fn verify(&self) -> Result<(), ReplayError> {
        if self.rules_version != RULES_VERSION {
            return Err(ReplayError::OtherRules(self.rules_version));
        }
        let mut simulation = Simulation::new(self.setup.clone());
        let world = simulation.world();
        let mut changes = self.recording.rules.iter().peekable();
        let check =
            |tick, same: bool, what| same.then_some(()).ok_or(ReplayError::Diverged { tick, what });
        for (tick, key) in (1..).zip(self.recording.inputs.keys()) {
            check(tick, world.resource::<Run>().finished.is_none(), "finish")?;
            if let Some((_, rules)) = changes.next_if(|(from, _)| *from < tick) {
                world.insert_resource(ActiveRules(*rules));
            }
            timeline::record_tick(world, key);
            let again = &world.resource::<Timeline>().recording;
            check(tick, again.path.agrees_so_far_with(self.path()), "player's path")?;
            if let Some(index) = ((tick / HASH_INTERVAL) as usize).checked_sub(1) {
                check(
                    tick,
                    again.hashes.get(index) == self.recording.hashes.get(index),
                    "state hash",
                )?;
            }
        }
        let again = simulation.replay();
        check(self.ticks(), again.hash == self.hash, "final state")?;
        check(self.ticks(), again.path() == self.path(), "player's path")?;
        check(self.ticks(), (again.finished, again.score) == (self.finished, self.score), "result")
    }
}
