//! The contents of `assets/`, which the program embeds and hands down.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use dd_game::shift::Scoring;
use dd_level::{
    Level,
    file::{self, FileError},
};

/// Embedded files by their path under `assets/`, with `/` between folders.
#[derive(Resource, Clone, Debug, Default)]
pub struct Bundled(Arc<BTreeMap<String, &'static [u8]>>);

impl FromIterator<(String, &'static [u8])> for Bundled {
    fn from_iter<I: IntoIterator<Item = (String, &'static [u8])>>(files: I) -> Self {
        Self(Arc::new(files.into_iter().collect()))
    }
}

impl Bundled {
    /// A file's bytes.
    pub fn bytes(&self, path: &str) -> Option<&'static [u8]> {
        self.0.get(path).copied()
    }

    /// A text file, read by `parse`.
    pub fn load<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&str) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let bytes = self.bytes(path).ok_or_else(|| FileError::new("no such built-in file"));
        bytes
            .and_then(file::decode)
            .and_then(|text| parse(&text))
            .map_err(|error| error.in_file(path))
    }

    /// The names of the built-in levels: the stems of the files under `levels/`.
    pub fn level_names(&self) -> impl Iterator<Item = &str> {
        self.levels().map(|(name, _)| name)
    }

    /// The built-in level of this name, if there is one.
    pub fn level(&self, name: &str) -> Option<Result<Level, FileError>> {
        self.level_path(name).map(|path| self.load(path, Level::parse))
    }

    /// The path of the built-in level of this name, if there is one.
    pub fn level_path(&self, name: &str) -> Option<&str> {
        self.levels().find(|level| level.0 == name).map(|(_, path)| path)
    }

    /// The names of the presets: the stems of the files under `tunings/`.
    pub fn tuning_names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter_map(|path| path.strip_prefix("tunings/")?.strip_suffix(".ron"))
    }

    /// The tags of the translations: the stems of the files under `languages/`.
    pub fn language_tags(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter_map(|path| path.strip_prefix("languages/")?.strip_suffix(".ftl"))
    }

    /// The standard scoring of shifts and contests.
    pub(crate) fn scoring(&self) -> Result<Scoring, FileError> {
        self.load("scoring.ron", Scoring::parse)
    }

    fn levels(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.keys().filter_map(|path| {
            let name = path.strip_prefix("levels/")?.strip_suffix(".ron")?.rsplit('/').next()?;
            Some((name, path.as_str()))
        })
    }
}
