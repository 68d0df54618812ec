//! Replays: runs that stand alone, to verify, to watch and to race.

mod compact;
mod document;
mod mode;
mod path;
mod playback;

use std::cmp::Reverse;

use bevy::prelude::*;
use dd_physics::{Faults, RULES_VERSION, TICK};
use dd_words::{Phrase, ToPhrase, phrase};
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{
    hash::{final_hash_of, replay_hash},
    recording::{HASH_INTERVAL, Recording},
    timeline::{Timeline, step},
};
use crate::{
    courier::{Progress, Seat, Seats},
    setup::{Setup, start_run_with},
    tick::{ActiveRules, Marks, Run},
};

pub(crate) use self::compact::CompactRun;
pub(super) use self::playback::{play_on, plugin, seek_along_path};
pub use self::{
    document::REPLAY_VERSION,
    path::Path,
    playback::{Playback, watch},
};

/// A recorded run. What it says of its result is a claim until [`Replay::verify`] has passed.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    rules_version: u32,
    setup: Setup,
    recording: Recording,
    finished: bool,
    score: u32,
    /// Each seat's, if there are several.
    results: Vec<SeatResult>,
    hash: u64,
    marks: Marks,
}

/// How one seat's run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatResult {
    /// The tick in which it finished, if it did.
    pub finished: Option<u32>,
    /// The cash that it earned, in Shift.
    pub score: u32,
}

/// Why a well-formed replay does not verify.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{}", self.to_phrase())]
pub enum ReplayError {
    /// It was recorded under this version of the rules, which this game cannot ride. It can still be watched.
    OtherRules(u32),
    /// Its inputs do not lead to what it says they did.
    Diverged {
        /// The first tick at which a difference could be seen.
        tick: u32,
        /// What was compared.
        what: &'static str,
    },
}

impl ToPhrase for ReplayError {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::OtherRules(version) => {
                phrase!("replays-other-rules", version, own = RULES_VERSION)
            }
            Self::Diverged { tick, what } => phrase!("replays-diverged", tick, what),
        }
    }
}

/// Why a replay is no ghost for a run.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{}", self.to_phrase())]
pub enum Mismatch {
    /// It is a run of the level of this name, which rides differently.
    Course(String),
    /// One is a shift and the other is not, or their seeds or their scoring differ.
    Mode,
    /// It is a run of several players.
    Seats,
}

impl ToPhrase for Mismatch {
    fn to_phrase(&self) -> Phrase {
        match self {
            Self::Course(name) => phrase!("ghost-other-course", name = format!("{name:?}")),
            Self::Mode => phrase!("ghost-other-jobs"),
            Self::Seats => phrase!("ghost-several-players"),
        }
    }
}

impl Replay {
    /// Checks that it was ridden on the course of `setup`, for the same jobs and pay.
    pub fn fits(&self, setup: &Setup) -> Result<(), Mismatch> {
        let jobs = |setup: &Setup| setup.mode.job_seed().zip(setup.mode.scoring().cloned());
        if !self.setup.level.rides_like(&setup.level) {
            Err(Mismatch::Course(self.setup.level.name.clone()))
        } else if jobs(&self.setup) != jobs(setup) {
            Err(Mismatch::Mode)
        } else if self.setup.seats > 1 {
            Err(Mismatch::Seats)
        } else {
            Ok(())
        }
    }

    /// The run in `world`, up to now or to its finish. A world spawned by hand has none.
    pub fn of(world: &mut World) -> Option<Self> {
        let (setup, run) = (world.get_resource::<Setup>()?.clone(), *world.resource::<Run>());
        let Timeline { recording, final_hash, .. } = world.resource();
        let (mut recording, final_hash) = (recording.clone(), run.finished.and(*final_hash));
        // A snapshot may have been loaded since the latest tick.
        if run.finished.is_none() && !world.contains_resource::<Playback>() {
            recording.truncate(run.tick);
        }
        let seats = world.resource::<Seats>().iter().filter(|_| setup.seats > 1);
        let results = seats
            .filter_map(|(_, courier)| world.get::<Progress>(courier))
            .map(|progress| SeatResult { finished: progress.finished, score: progress.score })
            .collect();
        Some(Self {
            rules_version: world.resource::<ActiveRules>().faults().version(),
            setup,
            recording,
            finished: run.finished.is_some(),
            score: run.score,
            results,
            hash: final_hash_of(final_hash.unwrap_or_else(|| replay_hash(world)), run.marks),
            marks: run.marks,
        })
    }

    /// A run that is yet to begin, which is how a setup is written down. It has nothing to verify.
    pub fn unridden(setup: Setup) -> Self {
        Self {
            rules_version: RULES_VERSION,
            setup,
            recording: default(),
            finished: false,
            score: 0,
            results: Vec::new(),
            hash: 0,
            marks: default(),
        }
    }

    /// What the run started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Its length in ticks.
    pub fn ticks(&self) -> u32 {
        self.recording.ticks()
    }

    /// Its length in seconds.
    pub fn seconds(&self) -> f32 {
        self.ticks() as f32 * TICK
    }

    /// Whether it reached the end of its level or shift.
    pub fn finished(&self) -> bool {
        self.finished
    }

    /// The cash that the first seat earned, in Shift.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// How each seat did, in a run of several. For a run of one it is empty.
    pub fn seat_results(&self) -> &[SeatResult] {
        &self.results
    }

    /// A seat's place among several, from 1. Those who tie share it.
    pub fn place(&self, seat: Seat) -> Option<usize> {
        let merit = |result: &SeatResult| (result.score, result.finished.map(Reverse));
        let own = merit(self.results.get(seat.index())?);
        Some(1 + self.results.iter().filter(|other| merit(other) > own).count())
    }

    /// The hash of its final state, and of whether it was restarted from a checkpoint.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// How it differs from a standard run. Only [`Self::verified`] can tell that it needs older rules.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// Where the player went.
    pub fn path(&self) -> &Path {
        &self.recording.path
    }

    /// What the first seat pressed in each tick.
    pub fn first_seats_inputs(&self) -> impl Iterator<Item = dd_physics::Input> {
        self.recording.keys[0].inputs()
    }

    /// Whether it says that it was recorded under today's rules.
    pub fn has_todays_rules(&self) -> bool {
        self.rules_version == RULES_VERSION
    }

    /// What its version of the rules did wrong, if this game can ride that version.
    fn faults(&self) -> Option<Faults> {
        Faults::of_version(self.rules_version)
    }

    /// Replaces whatever is in the world with its start, under its own rules.
    pub(crate) fn start_in(&self, world: &mut World) {
        start_run_with(world, self.setup.clone(), self.faults().unwrap_or_default());
    }

    /// The same claim under today's rules, if it was made under earlier ones that this game knows.
    pub(crate) fn under_todays_rules(&self) -> Option<Self> {
        self.faults().filter(|_| !self.has_todays_rules())?;
        let mut today = Self { rules_version: RULES_VERSION, ..self.clone() };
        for (_, rules) in &mut today.recording.rules {
            *rules = rules.with_faults(Faults::default());
        }
        Some(today)
    }

    /// For a run that today's rules have been found not to give.
    pub(crate) fn marked_if_older(mut self) -> Self {
        self.marks.older_rules = !self.has_todays_rules();
        self
    }

    /// Brings `world`, which holds the start of this run, to its end. If it is unfinished, the player
    /// can ride on from there.
    pub fn ride_again(&self, world: &mut World) -> Result<(), ReplayError> {
        self.verify_in(world)?;
        world.resource_mut::<Run>().marks = self.marks;
        Ok(())
    }

    /// Runs the inputs again in `world`, which holds the start of this run, and checks that
    /// everything recorded follows from them.
    pub(crate) fn verify_in(&self, world: &mut World) -> Result<(), ReplayError> {
        self.faults().ok_or(ReplayError::OtherRules(self.rules_version))?;
        let check =
            |tick, same: bool, what| same.then_some(()).ok_or(ReplayError::Diverged { tick, what });
        let recorded = (0..).map_while(|tick| self.recording.after(tick));
        for (tick, (inputs, rules)) in (1..).zip(recorded) {
            check(tick, world.resource::<Run>().finished.is_none(), "finish")?;
            world.resource_mut::<ActiveRules>().set_if_neq(ActiveRules(rules));
            step(world, inputs);
            let again = &world.resource::<Timeline>().recording;
            check(tick, again.path.agrees_so_far_with(self.path()), "player's path")?;
            if let Some(index) = ((tick / HASH_INTERVAL) as usize).checked_sub(1) {
                let same = again.hashes.get(index) == self.recording.hashes.get(index);
                check(tick, same, "state hash")?;
            }
        }
        let end = self.ticks();
        world.resource_mut::<Run>().marks.restarted = self.marks.restarted;
        let again = Self::of(world).ok_or(ReplayError::Diverged { tick: end, what: "setup" })?;
        check(end, again.hash == self.hash, "final state")?;
        check(end, again.path() == self.path(), "player's path")?;
        let same_result = (again.finished, again.score) == (self.finished, self.score);
        check(end, same_result && again.results == self.results, "result")
    }
}
