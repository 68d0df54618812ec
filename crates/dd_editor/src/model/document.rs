//! A level being edited, and the file that it belongs in.

use std::io;

use super::undo::UndoStep;
use crate::prelude::*;

/// The size of a new map: it fits the window with cells large enough to click.
const NEW_SIZE: IVec2 = IVec2::new(32, 20);

/// A level with its history. A change shows at once, and becomes a step of the history when it is
/// [committed](Self::commit), so that a whole drag or a typed word is undone together.
#[derive(Debug)]
pub(crate) struct LevelDocument {
    level: Level,
    /// The level before the change in progress.
    uncommitted: Option<Level>,
    past: Vec<UndoStep>,
    future: Vec<UndoStep>,
    /// The level as it was opened or last saved. `None` for recovered or imported work.
    saved: Option<Level>,
    pub(super) source: Option<FileOnDisk>,
    revision: u64,
    /// Set when a step changes the rules, until that is told.
    has_changed_rules: bool,
}

/// A document's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FileOnDisk {
    path: PathBuf,
    /// What it held when it was last read or written. `None` if it is yet to be made.
    text: Option<String>,
}

/// What saving would destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overwrite {
    AnotherFile,
    OutsideChanges,
    Comments,
}

impl Default for LevelDocument {
    fn default() -> Self {
        Self::new(Level::new(Level::NEW_NAME, NEW_SIZE))
    }
}

impl LevelDocument {
    /// A level that has no file yet.
    pub fn new(level: Level) -> Self {
        let saved = Some(level.clone());
        Self { saved, ..Self::unsaved(level) }
    }

    /// One that would be lost if it were not saved.
    pub fn unsaved(level: Level) -> Self {
        Self {
            level,
            uncommitted: None,
            past: Vec::new(),
            future: Vec::new(),
            saved: None,
            source: None,
            revision: 0,
            has_changed_rules: false,
        }
    }

    /// Its name, as a text to edit. Only one that the editor or the importer gave it is translated.
    pub fn name_in(&self, language: &Language) -> String {
        match self.level.name.as_str() {
            Level::NEW_NAME | Level::IMPORTED_NAME => language.say(self.level.title()),
            name => name.to_owned(),
        }
    }

    /// A blank map that will be saved as the new file `path`.
    pub fn bound_for(path: &Path) -> Self {
        Self { source: Some(FileOnDisk { path: absolute(path), text: None }), ..default() }
    }

    /// Opens a file, even if its level has problems.
    pub fn open(path: &Path, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        file::load(path, |text| {
            let source = FileOnDisk { path: absolute(path), text: Some(text.to_owned()) };
            Ok(Self { source: Some(source), ..Self::new(Level::parse_draft(text, kinds)?) })
        })
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref().map(|source| source.path.as_path())
    }

    /// Rises whenever the level changes or is saved.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.saved.as_ref() != Some(&self.level)
    }

    /// Replaces the change in progress with `change`, applied to the last committed level. If a Classic
    /// level cannot hold the result, it moves to today's rules as part of the change.
    pub fn preview(&mut self, change: impl FnOnce(&mut Level)) {
        let before = self.uncommitted.get_or_insert_with(|| self.level.clone());
        let mut after = before.clone();
        change(&mut after);
        if !after.fits_its_ruleset() && after != *before {
            after.ruleset = Ruleset::STANDARD;
        }
        // Times that were proved on another course could be impossible on this one.
        if !before.rides_like(&after) {
            after.medals.clear();
        }
        if after != self.level {
            self.level = after;
            self.revision += 1;
        }
    }

    /// Makes the change in progress a step of the history, unless it changed nothing.
    pub fn commit(&mut self) {
        if let Some(before) = self.uncommitted.take().filter(|before| *before != self.level) {
            self.has_changed_rules |= before.ruleset != self.level.ruleset;
            self.past.push(UndoStep::new(before, &self.level));
            self.future.clear();
        }
    }

    /// The level without the change in progress.
    pub fn committed(&self) -> &Level {
        self.uncommitted.as_ref().unwrap_or(&self.level)
    }

    /// Whether a step has changed the level's rules since this was last asked.
    pub fn take_change_of_rules(&mut self) -> bool {
        std::mem::take(&mut self.has_changed_rules)
    }

    /// Makes one change that can be undone.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level)) {
        self.commit();
        self.preview(change);
        self.commit();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.commit();
        self.future.extend(self.past.pop().map(|step| step.take(&mut self.level)));
        self.revision += 1;
    }

    pub fn redo(&mut self) {
        self.commit();
        self.past.extend(self.future.pop().map(|step| step.take(&mut self.level)));
        self.revision += 1;
    }

    /// What to ask about before [saving](Self::save) to `path`.
    pub fn would_overwrite(&self, path: &Path) -> Option<Overwrite> {
        if !file::store::exists(path) {
            return None;
        }
        let own_file = self.source.as_ref().filter(|source| source.path == absolute(path));
        match own_file.and_then(|source| source.text.as_ref()) {
            None => Some(Overwrite::AnotherFile),
            Some(text) if file::read_text(path).as_ref() != Ok(text) => {
                Some(Overwrite::OutsideChanges)
            }
            Some(text) => file::has_comments(text).then_some(Overwrite::Comments),
        }
    }

    /// Writes the level to `path`, all at once, and makes that the document's file.
    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        self.commit();
        let text = self.level.to_ron();
        file::write_atomic(path, &text)?;
        self.source = Some(FileOnDisk { path: absolute(path), text: Some(text) });
        self.saved = Some(self.level.clone());
        self.revision += 1;
        Ok(())
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
