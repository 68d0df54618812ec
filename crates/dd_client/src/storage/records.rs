//! Keeps best results and their replays on disk.

use std::{collections::BTreeMap, path::PathBuf};

use dd_level::file::store;
use dd_words::Phrase;

use super::{
    book::{self, RecordBook},
    folders::Folders,
    record_key::{CityKind, Record, RecordKey},
    saved_file::{self, LockedFile, SaveError, SavedFile, name_of},
};
use crate::prelude::*;

const LAST_REPLAY: &str = "last.replay";

/// How the books begin that a version of the game has kept beside another version's.
const OTHER_BOOKS: [&str; 2] = ["records.version-", "records.newer-"];

/// A page has a few megabytes, which rounds must not take from records and levels.
const ROUNDS_IN_A_BROWSER: u32 = 12;

/// The player's best runs.
#[derive(Resource, Debug)]
pub struct Records {
    folders: Folders,
    book: RecordBook,
    /// Whether the book may hold something that has yet to reach the disk.
    is_book_pending: bool,
    /// Records whose replays, here as text, have yet to.
    pending_records: Vec<(RecordKey, Record, String)>,
    /// The other replays that have yet to.
    pending_runs: BTreeMap<PathBuf, String>,
    has_played: bool,
    notices: Vec<Phrase>,
}

/// What became of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Submitted {
    /// It is now the best of its kind.
    pub is_record: bool,
    /// The best of its kind before it.
    pub previous: Option<Record>,
}

impl Records {
    /// Reads the records. Whatever is wrong with them ends up in [`Self::take_notices`].
    pub fn open(folders: &Folders) -> Self {
        let mut notices = Vec::new();
        let book = book_file(folders).load(&mut notices);
        let has_played = book.is_some() || store::exists(&folders.replays.join(LAST_REPLAY));
        let mut book = book.unwrap_or_default();
        other_books(folders).for_each(|other| book.merge(&other));
        Self {
            folders: folders.clone(),
            book,
            is_book_pending: false,
            pending_records: Vec::new(),
            pending_runs: BTreeMap::new(),
            has_played,
            notices,
        }
    }

    /// What the player should be told, once.
    pub fn take_notices(&mut self) -> Vec<Phrase> {
        std::mem::take(&mut self.notices)
    }

    /// Whether no run has ever been kept here.
    pub fn is_first_launch(&self) -> bool {
        !self.has_played
    }

    /// The best result under `key`.
    pub fn best(&self, key: &RecordKey) -> Option<Record> {
        self.book.best(key)
    }

    /// The file that holds the best run under `key`.
    pub fn best_replay(&self, key: &RecordKey) -> Option<PathBuf> {
        let record = self.best(key)?;
        // A record that has been carried over keeps its file.
        let paths = [*key, key.under_older_rules()].map(|key| self.replay_path(key, record));
        paths.into_iter().find(|path| store::exists(path))
    }

    /// A result better than [`Self::best`], which does not stand because it needed older rules.
    pub fn best_under_older_rules(&self, key: &RecordKey) -> Option<Record> {
        self.best(&key.under_older_rules()).filter(|older| self.book.is_beaten_by(*key, *older))
    }

    /// Whether a day keeps the `low` route that it had before there were high lines.
    pub(crate) fn keeps_low_route(&self, day: u64, low: &Level) -> bool {
        self.book.keeps_low_route(day, low)
    }

    /// The kind of city that a day's shift is in.
    pub(crate) fn city_of_day(&self, day: u64) -> CityKind {
        self.book.city_of_day(day)
    }

    /// Lets each record from older rules stand under today's, if they give the same run. Each is tried once.
    pub(super) fn carry_over(&mut self, kinds: &dd_level::ObstacleKinds) -> Result<(), SaveError> {
        let keys =
            self.book.entries().map(|(key, _)| key).filter(|it| *it == it.under_older_rules());
        let untried: Vec<_> = keys
            .map(RecordKey::under_todays_rules)
            .filter_map(|key| Some((key, self.best_under_older_rules(&key)?)))
            .filter(|entry| !self.book.outdated.contains(entry))
            .collect();
        let mut has_tried = false;
        for (key, record) in untried {
            let path = self.replay_path(key.under_older_rules(), record);
            // One that cannot be read may be next time, so that is no verdict.
            let Ok(run) = file::load(&path, |text| Replay::parse_with(text, kinds)) else {
                continue;
            };
            let result = run.if_the_same_today().map(|run| (run.ticks(), run.score()));
            if result == Some((record.ticks, record.cash)) {
                self.book.offer(key, record);
            } else {
                self.book.outdated.insert((key, record));
            }
            has_tried = true;
        }
        if has_tried { self.save_book() } else { Ok(()) }
    }

    /// The file that holds the latest run.
    pub fn last_replay(&self) -> Option<PathBuf> {
        Some(self.folders.replays.join(LAST_REPLAY)).filter(|path| store::exists(path))
    }

    /// Keeps a run, finished or not, as the latest.
    pub fn keep_last(&mut self, replay: &Replay) -> Result<(), SaveError> {
        self.has_played = true;
        self.keep_run(self.folders.replays.join(LAST_REPLAY), replay.to_text())
    }

    /// A number that no round of a contest has been kept under.
    pub(crate) fn new_round_number(&self) -> u32 {
        let number_of = |path: &PathBuf| {
            name_of(path).strip_prefix("together-")?.strip_suffix(".replay")?.parse().ok()
        };
        let saved = store::files_in(&self.folders.replays);
        let last = saved.iter().chain(self.pending_runs.keys()).filter_map(number_of).max();
        last.map_or(1, |last: u32| last.saturating_add(1))
    }

    /// Keeps a round, or as much as has been ridden of it, under its number.
    pub(crate) fn keep_round(&mut self, number: u32, replay: &Replay) -> Result<(), SaveError> {
        let path = |number: u32| self.folders.replays.join(format!("together-{number}.replay"));
        if IS_BROWSER && number > ROUNDS_IN_A_BROWSER {
            store::remove(&path(number - ROUNDS_IN_A_BROWSER)).ok();
        }
        self.keep_run(path(number), replay.to_text())
    }

    fn keep_run(&mut self, path: PathBuf, text: String) -> Result<(), SaveError> {
        self.pending_runs.remove(&path);
        saved_file::write(&path, &text).inspect_err(|_| _ = self.pending_runs.insert(path, text))
    }

    /// Whether anything failed to be saved, and still waits for [`Self::save_pending`].
    pub fn has_pending(&self) -> bool {
        self.is_book_pending || !self.pending_runs.is_empty()
    }

    /// Tries again to save each thing that failed to be, and returns the first failure.
    pub fn save_pending(&mut self) -> Result<(), SaveError> {
        let mut outcome = if self.is_book_pending { self.save_book() } else { Ok(()) };
        for (path, text) in std::mem::take(&mut self.pending_runs) {
            outcome = outcome.and(self.keep_run(path, text));
        }
        outcome
    }

    /// Enters a run that was just played. One that is unfinished, tuned, rewound, shared or played
    /// on both clocks sets no record, nor does a shift outside the usual cities and scoring. An
    /// assisted or slowed one competes only with its like.
    ///
    /// If saving fails, the result is remembered for [`Self::save_pending`].
    pub fn submit(&mut self, replay: &Replay) -> Result<Submitted, SaveError> {
        self.submit_under(RecordKey::of(replay.setup()), replay)
    }

    pub(crate) fn submit_under(
        &mut self,
        key: RecordKey,
        replay: &Replay,
    ) -> Result<Submitted, SaveError> {
        let marks = replay.marks();
        let key = key.slowed(marks.slowed);
        let is_marked = marks.tuned || marks.rewound || marks.switched_clock;
        if !replay.finished() || is_marked || !key.is_ranked() || replay.setup().seats > 1 {
            return Ok(Submitted { is_record: false, previous: self.best(&key) });
        }
        self.has_played = true;
        let record = Record { ticks: replay.ticks(), cash: replay.score() };

        let opened = self.lock_and_merge();
        let previous = self.best(&key);
        let is_record = self.book.offer(key, record);
        if is_record {
            self.pending_records.push((key, record, replay.to_text()));
        }
        let (locked, on_disk) = opened?;
        self.save(&locked, &on_disk)?;
        Ok(Submitted { is_record, previous })
    }

    /// Whether a goal has been met on the level with this fingerprint.
    pub(crate) fn has_met(&self, level: u64, goal: Goal) -> bool {
        self.book.goals.contains(&(level, goal))
    }

    /// Notes goals that have been met on the level with this fingerprint.
    pub(crate) fn meet(&mut self, level: u64, goals: &[Goal]) -> Result<(), SaveError> {
        self.book.goals.extend(goals.iter().map(|goal| (level, *goal)));
        self.save_book()
    }

    fn save_book(&mut self) -> Result<(), SaveError> {
        let (locked, on_disk) = self.lock_and_merge()?;
        self.save(&locked, &on_disk)
    }

    /// Another copy of the game may have added to the book since it was last read.
    fn lock_and_merge(&mut self) -> Result<(LockedFile, RecordBook), SaveError> {
        self.is_book_pending = true;
        let (locked, on_disk) = book_file(&self.folders).lock(&mut self.notices)?;
        let on_disk = on_disk.unwrap_or_default();
        self.book.merge(&on_disk);
        Ok((locked, on_disk))
    }

    /// The new replays, then the book, then the beaten replays: at every moment, the book on disk
    /// names replays that exist.
    fn save(&mut self, locked: &LockedFile, on_disk: &RecordBook) -> Result<(), SaveError> {
        // A newer version's book may name any replay that is there.
        let may_replace = !locked.is_beside_a_newer_file();
        for (key, record, text) in &self.pending_records {
            let path = self.replay_path(*key, *record);
            if self.best(key) == Some(*record) && (may_replace || !store::exists(&path)) {
                saved_file::write(&path, text)?;
            }
        }
        self.pending_records.clear();
        if self.book != *on_disk {
            locked.write(&self.book.to_ron())?;
        }
        self.is_book_pending = false;
        for (key, old) in on_disk.entries() {
            if may_replace && self.best(&key) != Some(old) {
                // If it cannot be removed, it only takes up room.
                store::remove(&self.replay_path(key, old)).ok();
            }
        }
        Ok(())
    }

    fn replay_path(&self, key: RecordKey, record: Record) -> PathBuf {
        self.folders.replays.join(key.replay_name(record))
    }
}

fn book_file(folders: &Folders) -> SavedFile<RecordBook> {
    SavedFile {
        path: folders.data.join("records.ron"),
        version: book::VERSION,
        parse: RecordBook::parse,
    }
}

/// Those of the [`OTHER_BOOKS`] that this version can read.
fn other_books(folders: &Folders) -> impl Iterator<Item = RecordBook> {
    let mut files = store::files_in(&folders.data);
    files.retain(|path| OTHER_BOOKS.iter().any(|start| name_of(path).starts_with(start)));
    files.into_iter().filter_map(|path| file::load(&path, RecordBook::parse).ok())
}
