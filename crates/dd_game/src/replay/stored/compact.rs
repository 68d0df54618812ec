//! The least that a run can be ridden again from, for share codes. All else follows by riding it.

use bevy::prelude::*;
use dd_level::{Level, script::Script, tuning_file::Overrides};
use dd_physics::{Clock, Faults, RULES_VERSION};
use serde::{Deserialize, Serialize};

use super::{
    Replay,
    document::{Change, all_changes, apply_changes},
    mode::{StoredContest, StoredMode},
};
use crate::{
    courier::{Inputs, Seat},
    replay::timeline::step,
    setup::Setup,
    tick::{ActiveRules, Run},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CompactRun {
    rules: u32,
    hash: u64,
    inputs: Vec<String>,
    #[serde(default, skip_serializing_if = "is_usual")]
    clock: Clock,
    #[serde(default, skip_serializing_if = "is_usual")]
    mode: StoredMode,
    #[serde(default, skip_serializing_if = "is_usual")]
    contest: Option<StoredContest>,
    /// On top of the level's standard.
    #[serde(default, skip_serializing_if = "is_usual")]
    tuning: Overrides,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<(u32, Change)>,
    /// Whether it was assisted, rewound and slowed.
    #[serde(default, skip_serializing_if = "is_usual")]
    marks: (bool, bool, bool),
    #[serde(default, skip_serializing_if = "is_usual")]
    restarted: bool,
}

fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl CompactRun {
    pub fn of(run: &Replay) -> Self {
        let Setup { level, mode, clock, tuning, assisted, seats } = run.setup.clone();
        let (mode, contest) = mode.stored();
        Self {
            rules: run.rules_version,
            hash: run.hash,
            inputs: run.recording.keys[..seats].iter().map(Script::to_string).collect(),
            clock,
            mode,
            contest,
            tuning: Overrides::between(&level.standard(), &tuning),
            changes: all_changes(&run.recording.rules),
            marks: (assisted, run.marks.rewound, run.marks.slowed),
            restarted: run.marks.restarted,
        }
    }

    /// What it starts from, and each seat's keys.
    pub fn open(&self, level: Level) -> Result<(Setup, Vec<Script>), String> {
        if Faults::of_version(self.rules).is_none() {
            return Err(format!(
                "its run is of version {} of the rules, and this game has version {RULES_VERSION}",
                self.rules
            ));
        }
        let keys: Vec<Script> = self
            .inputs
            .iter()
            .map(|text| text.parse())
            .collect::<Result<_, _>>()
            .map_err(|error| format!("in its run, {error}"))?;
        let (tuning, seats) = (self.tuning.on(level.standard()), keys.len());
        let fits = (1..=Seat::ALL.len()).contains(&seats)
            && keys.iter().all(|it| it.len() == keys[0].len());
        let mode =
            self.mode.clone().restored(self.contest.clone(), seats, self.clock).filter(|_| fits);
        let mode = mode.ok_or("its run does not agree with its seats")?;
        Ok((
            Setup {
                level: level.into(),
                mode,
                clock: self.clock,
                tuning,
                assisted: self.marks.0,
                seats,
            },
            keys,
        ))
    }

    /// The rules to try it under: today's, and then its own.
    pub fn faults_to_try(&self) -> impl Iterator<Item = Faults> {
        let own = Faults::of_version(self.rules).filter(|_| self.rules != RULES_VERSION);
        [Faults::default()].into_iter().chain(own)
    }

    /// Rides it in `world`, which holds its start.
    pub fn ride(&self, world: &mut World, keys: &[Script]) -> Result<Replay, String> {
        let ticks = keys[0].len();
        let mut rules = apply_changes(**world.resource::<ActiveRules>(), &self.changes, ticks)?
            .into_iter()
            .peekable();
        for tick in 0..ticks {
            if world.resource::<Run>().finished.is_some() {
                break;
            }
            if let Some((_, rules)) = rules.next_if(|(from, _)| *from == tick) {
                world.resource_mut::<ActiveRules>().set_if_neq(ActiveRules(rules));
            }
            let pressed = Seat::ALL
                .into_iter()
                .zip(keys)
                .map(|(seat, keys)| (seat, keys.input(tick).unwrap_or_default()));
            step(
                world,
                pressed.fold(Inputs::default().binding(), |inputs, (seat, input)| {
                    inputs.with(seat, input)
                }),
            );
        }
        world.resource_mut::<Run>().marks.restarted = self.restarted;
        let mut run = Replay::of(world)
            .filter(|run| (run.ticks(), run.hash) == (ticks, self.hash))
            .ok_or("its keys do not lead to the result that it claims")?;
        (_, run.marks.rewound, run.marks.slowed) = self.marks;
        run.marks.rewound |= self.restarted;
        Ok(run.marked_if_older())
    }
}
