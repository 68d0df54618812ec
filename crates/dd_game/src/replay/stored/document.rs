//! The replay file. `docs/commands.md` describes it.

use bevy::prelude::*;
use dd_level::{
    Level, ObstacleKinds,
    file::{self, FileError},
    obstacles::Checkpoint,
    script::Script,
    tuning_file,
};
use dd_physics::{Clock, Constant, Faults, Key, MAX_HEIGHT, Rules};
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{
    Replay, SeatResult,
    mode::{StoredContest, StoredMode},
    path::{FALLEN, Path, Sample},
};
use crate::{
    courier::Seat,
    modes::{CheckpointTime, CheckpointTimes},
    replay::recording::{HASH_INTERVAL, Recording},
    setup::Setup,
    tick::Marks,
};

/// The newest replay format. Version 1 has one seat and no sprints, and reads the same.
pub const REPLAY_VERSION: u32 = 3;

/// A run on a level with no checkpoints is written in this one, which more games read.
const VERSION_WITHOUT_CHECKPOINTS: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct ReplayDocument {
    version: u32,
    rules: u32,
    ticks: u32,
    finished: bool,
    score: u32,
    hash: String,
    clock: Clock,
    assisted: bool,
    rewound: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    restarted: bool,
    slowed: bool,
    mode: StoredMode,
    /// The text of a tuning file and of a level file, so that their own readers check and migrate them.
    tuning: String,
    level: String,
    /// The first seat's, and then from version 2 on those of the others.
    inputs: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_inputs: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    results: Vec<SeatResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    contest: Option<StoredContest>,
    changes: Vec<(u32, Change)>,
    hashes: String,
    /// `x y height state` for each sample, x and y in hundredths of a cell from the sample before.
    path: String,
    splits: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    checkpoints: Vec<CheckpointTime>,
}

/// A live change of the rules, after the tick that it is listed with.
#[derive(Serialize, Deserialize)]
pub(super) enum Change {
    Set(String, f32),
    Clock(Clock),
}

impl Replay {
    /// Reads a replay file.
    pub fn load(path: &std::path::Path) -> Result<Self, FileError> {
        file::load(path, Self::parse)
    }

    /// Reads a replay, checking that it is whole. [`Self::verify`] checks that it is true.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        Self::parse_with(text, &ObstacleKinds::default())
    }

    /// [`Self::parse`] for a replay whose level may have obstacles of these kinds too.
    pub fn parse_with(text: &str, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        file::check_version(text, REPLAY_VERSION)?;
        let document = file::parse::<ReplayDocument>(text).map_err(|error| {
            let cause = if text.trim_end().ends_with(')') { "damaged" } else { "cut off" };
            FileError::new(format_args!("this is not a replay, or it is {cause}: {error}"))
        })?;
        // A kind that this program lacks is no damage, so the level's faults are told as they are.
        let level = Level::parse_with(&document.level, kinds)
            .map_err(|error| FileError::new(within("level", &error)))?;
        document
            .into_replay(level)
            .map_err(|cause| FileError::new(format_args!("the replay is damaged: {cause}")))
    }

    /// The replay as a file's text.
    pub fn to_text(&self) -> String {
        let Recording { keys, rules, hashes, path } = &self.recording;
        let (mode, contest) = self.setup.mode.stored();
        let has_checkpoints = self.setup.level.all::<Checkpoint>().next().is_some();
        let document = ReplayDocument {
            version: if has_checkpoints { REPLAY_VERSION } else { VERSION_WITHOUT_CHECKPOINTS },
            rules: self.rules_version,
            ticks: self.ticks(),
            finished: self.finished,
            score: self.score,
            hash: hex(&self.hash),
            clock: self.setup.clock,
            assisted: self.setup.assisted,
            rewound: self.marks.rewound,
            restarted: self.marks.restarted,
            slowed: self.marks.slowed,
            mode,
            tuning: tuning_file::to_ron(&self.setup.tuning),
            level: self.setup.level.to_ron(),
            inputs: keys[0].to_string(),
            other_inputs: keys[1..self.setup.seats].iter().map(Script::to_string).collect(),
            results: self.results.clone(),
            contest,
            changes: all_changes(rules),
            hashes: hashes.iter().map(hex).collect::<Vec<_>>().join(" "),
            path: write_samples(&path.samples),
            splits: path.splits.clone(),
            checkpoints: path.checkpoints.to_vec(),
        };
        let text = ron::ser::to_string_pretty(
            &document,
            PrettyConfig::new().depth_limit(1).new_line("\n"),
        );
        text.expect("a replay holds only strings, numbers and plain structs") + "\n"
    }
}

impl ReplayDocument {
    fn into_replay(self, level: Level) -> Result<Replay, String> {
        let tuning = tuning_file::parse(&self.tuning).map_err(|error| within("tuning", &error))?;
        let (keys, seats) = (self.keys()?, 1 + self.other_inputs.len());
        let hashes = self.hashes.split_whitespace().map(unhex).collect::<Result<Vec<_>, _>>()?;
        let samples = read_samples(&self.path)?;
        self.expect("state hashes", hashes.len(), (self.ticks / HASH_INTERVAL) as usize)?;
        self.expect("path samples", samples.len(), Path::samples_in(self.ticks))?;

        let first = Rules::new(tuning, self.clock)
            .with_ruleset(level.ruleset)
            .with_faults(Faults::of_version(self.rules).unwrap_or_default());
        let rules = apply_changes(first, &self.changes, self.ticks)?;
        let mode = self
            .mode
            .restored(self.contest, seats, self.clock)
            .ok_or("its contest does not agree with its seats, its mode or its clock")?;
        let marks = Marks {
            tuned: rules.iter().any(|(_, rules)| *rules.tuning() != level.standard()),
            switched_clock: rules.iter().any(|(_, rules)| rules.clock() != self.clock),
            rewound: self.rewound || self.restarted,
            restarted: self.restarted,
            assisted: self.assisted,
            slowed: self.slowed,
            rescored: self.ticks > 0 && mode.is_rescored(),
            older_rules: false,
        };
        let Self { clock, assisted, splits, checkpoints, results, .. } = self;
        let path = Path { samples, splits, checkpoints: CheckpointTimes(checkpoints) };
        let setup = Setup { level: level.into(), mode, clock, tuning, assisted, seats };

        Ok(Replay {
            rules_version: self.rules,
            setup,
            recording: Recording { keys, rules, hashes, path },
            finished: self.finished,
            score: self.score,
            results,
            hash: unhex(&self.hash)?,
            marks,
        })
    }

    fn keys(&self) -> Result<[Script; Seat::ALL.len()], String> {
        let (seats, most) = (1 + self.other_inputs.len(), Seat::ALL.len());
        if seats > most {
            return Err(format!("it has inputs for {seats} seats; the limit is {most}"));
        }
        let mut waiting = Script::default();
        waiting.push(Key::Wait, self.ticks);
        let mut keys = Seat::ALL.map(|_| waiting.clone());
        for (keys, text) in
            keys.iter_mut().zip([&self.inputs].into_iter().chain(&self.other_inputs))
        {
            *keys = text.parse().map_err(|error| format!("in its inputs, {error}"))?;
            self.expect("inputs", keys.len() as usize, self.ticks as usize)?;
        }
        Ok(keys)
    }

    fn expect(&self, part: &str, found: usize, expected: usize) -> Result<(), String> {
        let ticks = self.ticks;
        if found == expected {
            Ok(())
        } else {
            Err(format!("it has {found} {part}, where a run to tick {ticks} has {expected}"))
        }
    }
}

fn within(part: &str, error: &FileError) -> String {
    format!("in its {part}, {error}").replace('\n', "; ")
}

fn hex(hash: &u64) -> String {
    format!("{hash:016x}")
}

fn unhex(text: &str) -> Result<u64, String> {
    u64::from_str_radix(text, 16).map_err(|_| format!("`{text:.20}` is not a state hash"))
}

pub(super) fn all_changes(rules: &[(u32, Rules)]) -> Vec<(u32, Change)> {
    rules.windows(2).flat_map(|pair| changes(&pair[0].1, pair[1].0, pair[1].1)).collect()
}

fn changes(before: &Rules, tick: u32, after: Rules) -> Vec<(u32, Change)> {
    let constants = Constant::ALL.iter().filter_map(|constant| {
        let value = constant.get(after.tuning());
        (value != constant.get(before.tuning()))
            .then(|| Change::Set(constant.name.to_owned(), value))
    });
    let clock = (after.clock() != before.clock()).then_some(Change::Clock(after.clock()));
    constants.chain(clock).map(|change| (tick, change)).collect()
}

pub(super) fn apply_changes(
    first: Rules,
    changes: &[(u32, Change)],
    ticks: u32,
) -> Result<Vec<(u32, Rules)>, String> {
    let (mut tuning, mut clock) = (*first.tuning(), first.clock());
    let mut rules = Vec::from_iter((ticks > 0).then_some((0, first)));
    for together in changes.chunk_by(|a, b| a.0 == b.0) {
        let tick = together[0].0;
        if tick >= ticks || rules.last().is_some_and(|(previous, _)| *previous >= tick) {
            return Err(format!("the change at tick {tick} is out of order"));
        }
        for (_, change) in together {
            match change {
                Change::Set(name, value) => {
                    tuning.set(name, *value).map_err(|error| format!("at tick {tick}, {error}"))?;
                }
                Change::Clock(new) => clock = *new,
            }
        }
        rules.push((tick, first.with_tuning(tuning).with_clock(clock)));
    }
    Ok(rules)
}

fn write_samples(samples: &[Sample]) -> String {
    let words = samples.iter().scan(IVec2::ZERO, |previous, sample| {
        let moved = sample.at - std::mem::replace(previous, sample.at);
        Some(format!("{} {} {} {}", moved.x, moved.y, sample.height, sample.state))
    });
    words.collect::<Vec<_>>().join(",")
}

fn read_samples(text: &str) -> Result<Vec<Sample>, String> {
    let mut at = IVec2::ZERO;
    let mut read = |words: &str| {
        let mut numbers = words.split_whitespace().map(|word| word.parse::<i32>().ok());
        let mut next = || numbers.next().flatten();
        at = at.checked_add(IVec2::new(next()?, next()?))?;
        let mut up_to = |most: u8| u8::try_from(next()?).ok().filter(|number| *number <= most);
        Some(Sample { at, height: up_to(MAX_HEIGHT)?, state: up_to(FALLEN)? })
    };
    (0..)
        .zip(text.split_terminator(','))
        .map(|(index, words): (u32, _)| {
            read(words).ok_or_else(|| {
                format!(
                    "its path is unreadable at tick {}",
                    index.saturating_mul(super::path::SAMPLE_INTERVAL)
                )
            })
        })
        .collect()
}
