//! What the editor and the app that has it tell each other.

use crate::prelude::*;

/// Whether the editor has the window. While it does, the world shows its level and time stands still.
///
/// It hides itself for a ride, and keeps its work. Show it again to come back, or to begin on a blank map.
/// It takes the time and the trail of a test ride from the run that the world holds then.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EditorState {
    /// It draws nothing and takes no input.
    #[default]
    Hidden,
    /// A level is being edited.
    Shown,
}

/// The editor's systems in `Update`, which write every [`EditorMessage`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EditorSystems;

/// Where the editor keeps files. Each folder is made when it is first needed.
#[derive(Resource, Clone, Debug)]
pub struct EditorFolders {
    /// What Open lists, and where a name that is typed into Save as leads.
    pub levels: PathBuf,
    /// For the copy of unsaved work that outlives a crash.
    pub unsaved: PathBuf,
}

/// What the app remembers for the editor, which only reads it.
#[derive(Resource, Clone, Debug, Default)]
pub struct EditorPreferences {
    /// What Open lists first. See [`EditorMessage::UsesFile`].
    pub recent_files: Vec<PathBuf>,
    /// The constants that "Use my tuning" gives a level.
    pub tuning: Overrides,
}

/// What the editor asks of its app, or tells it.
#[derive(Message, Clone, Debug)]
pub enum EditorMessage {
    /// Start a ride on this level, which has no problems. The editor has hidden itself.
    TestRide(Box<Level>),
    /// The same, against one of the solver's runs and with that run's setup.
    Race(Box<Replay>),
    /// Pass this level on.
    Share(Box<Level>),
    /// The same, with the best test ride.
    ShareRun {
        /// The level as it is now.
        level: Box<Level>,
        /// A finished run, on a level that differs at most in its name, looks and medals.
        run: Box<Replay>,
    },
    /// The editor has closed, with its work saved or discarded.
    Leave,
    /// The solver has found this run, which may be worth keeping.
    Solved(Box<Replay>),
    /// The level has been written to a file.
    Saved {
        /// The file.
        path: PathBuf,
        /// The level's name.
        name: String,
    },
    /// It has opened another file, or saved under another name.
    UsesFile(PathBuf),
}
