//! Keeps best results and their replays on disk.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use dd_game::{Goal, Replay};
use dd_level::file::store;

use super::{
    book::{Book, Record, RecordKey},
    folders::Folders,
    guard::{self, Guard, SaveError},
};

const BOOK: &str = "records.ron";
const LAST_REPLAY: &str = "last.replay";

/// The player's best runs.
#[derive(Resource, Debug)]
pub struct Records {
    folders: Folders,
    book: Book,
    /// Records whose replays, here as text, have yet to reach the disk.
    unsaved: Vec<(RecordKey, Record, String)>,
    has_played: bool,
    notices: Vec<String>,
}

/// What became of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
        let book = guard::load(&folders.data.join(BOOK), Book::parse, &mut notices);
        let has_played = book.is_some() || store::exists(&folders.replays.join(LAST_REPLAY));
        let (folders, book) = (folders.clone(), book.unwrap_or_default());
        Self { folders, book, unsaved: Vec::new(), has_played, notices }
    }

    /// What the player should be told, once.
    pub fn take_notices(&mut self) -> Vec<String> {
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
        Some(self.replay_path(*key, self.best(key)?)).filter(|path| store::exists(path))
    }

    /// The file that holds the latest run.
    pub fn last_replay(&self) -> Option<PathBuf> {
        Some(self.folders.replays.join(LAST_REPLAY)).filter(|path| store::exists(path))
    }

    /// Keeps a run, finished or not, as the latest.
    pub fn keep_last(&mut self, replay: &Replay) -> Result<(), SaveError> {
        self.has_played = true;
        guard::write(&self.folders.replays.join(LAST_REPLAY), &replay.to_text())
    }

    /// Keeps a round of a contest, in place of the last one that had this place in a cup.
    pub(crate) fn keep_round(&mut self, leg: u8, replay: &Replay) -> Result<(), SaveError> {
        guard::write(
            &self.folders.replays.join(format!("together-{leg}.replay")),
            &replay.to_text(),
        )
    }

    /// Enters a run that was just played. One that is unfinished, tuned, rewound, shared or played
    /// on both clocks sets no record, nor does a shift outside the usual cities and scoring. An
    /// assisted or slowed one competes only with its like.
    ///
    /// If saving fails, the result is remembered and goes to disk with the next submission.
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

        let path = self.folders.data.join(BOOK);
        let opened = self.lock_and_merge(&path);
        let previous = self.best(&key);
        let is_record = self.book.offer(key, record);
        if is_record {
            self.unsaved.push((key, record, replay.to_text()));
        }
        let (guard, on_disk) = opened?;
        self.save(&guard, &on_disk)?;
        Ok(Submitted { is_record, previous })
    }

    /// Whether a goal has been met on the level with this fingerprint.
    pub(crate) fn has_met(&self, level: u64, goal: Goal) -> bool {
        self.book.goals.contains(&(level, goal))
    }

    /// Notes goals that have been met on the level with this fingerprint.
    pub(crate) fn meet(&mut self, level: u64, goals: &[Goal]) -> Result<(), SaveError> {
        self.book.goals.extend(goals.iter().map(|goal| (level, *goal)));
        let path = self.folders.data.join(BOOK);
        let (guard, on_disk) = self.lock_and_merge(&path)?;
        self.save(&guard, &on_disk)
    }

    /// Another copy of the game may have added to the book since it was last read.
    fn lock_and_merge<'a>(&mut self, path: &'a Path) -> Result<(Guard<'a>, Book), SaveError> {
        let guard = Guard::lock(path)?;
        let on_disk = guard.read(Book::parse, &mut self.notices)?.unwrap_or_default();
        self.book.offer_all(on_disk.entries());
        self.book.goals.extend(&on_disk.goals);
        Ok((guard, on_disk))
    }

    /// The new replays, then the book, then the beaten replays: at every moment, the book on disk
    /// names replays that exist.
    fn save(&mut self, guard: &Guard, on_disk: &Book) -> Result<(), SaveError> {
        for (key, record, text) in &self.unsaved {
            if self.best(key) == Some(*record) {
                guard::write(&self.replay_path(*key, *record), text)?;
            }
        }
        self.unsaved.clear();
        if self.book != *on_disk {
            guard.write(&self.book.to_ron())?;
        }
        for (key, beaten) in on_disk.entries().filter(|(key, old)| self.best(key) != Some(*old)) {
            // If it cannot be removed, it only takes up room.
            store::remove(&self.replay_path(key, beaten)).ok();
        }
        Ok(())
    }

    fn replay_path(&self, key: RecordKey, record: Record) -> PathBuf {
        self.folders.replays.join(key.replay_name(record))
    }
}
