//! What most of the editor's files take from other crates.

pub(crate) use std::path::{Path, PathBuf};

pub(crate) use bevy::prelude::*;
pub(crate) use bevy_egui::{
    EguiContexts,
    egui::{self, Ui},
};
pub(crate) use dd_game::{Ground, Replay, Setup, overlay::Say};
pub(crate) use dd_level::{
    AnyObstacle, Level, ObstacleKinds, Tile,
    file::{self, FileError, store},
    obstacles::{Field, cells_of},
    tuning_file::Overrides,
};
pub(crate) use dd_physics::{Direction, MAX_HEIGHT, MAX_SIDE, Ruleset, Tuning, cell_of};
pub(crate) use dd_ui::{notice::Notices, palette, theme};
pub(crate) use dd_words::{Language, Phrase, ToPhrase, phrase, tr};
pub(crate) use serde::{Deserialize, Serialize};
