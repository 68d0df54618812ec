//! Opening another file while the editor is open. A street map can take seconds, so it has a thread.

use std::{
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use dd_game::{Challenge, ObstacleKinds};
use dd_import::{Area, Extract};
use dd_level::{Kinds, file};

use super::{
    Edit, Editor,
    model::Document,
    request::{Departure, Request},
};
use crate::{notice::Notices, settings::Settings};

const MOST_RECENT: usize = 8;

#[derive(Default)]
pub(super) enum Loading {
    #[default]
    Idle,
    Reading(JoinHandle<Result<Document, String>>),
    /// It takes the present one's place once that is safe.
    Ready(Box<Document>),
}

pub(crate) fn is_street_map(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["osm", "pbf"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// Opens a level, a replay's or a code's level, or a street map, and first the editor if need be.
pub(crate) fn load(path: PathBuf, world: &mut World) {
    if !world.contains_resource::<Editor>() {
        Edit(None).apply(world);
    }
    if is_street_map(&path) {
        world.resource_mut::<Notices>().push("Reading the map...");
    }
    let kinds = Kinds::clone(world.resource::<ObstacleKinds>());
    match thread::Builder::new().spawn(move || read(&path, &kinds)) {
        Ok(thread) => world.resource_mut::<Editor>().loading = Loading::Reading(thread),
        Err(error) => world.resource_mut::<Notices>().push(error),
    }
}

fn read(path: &Path, kinds: &Kinds) -> Result<Document, String> {
    if is_street_map(path) {
        let level = Extract::load(path).and_then(|extract| extract.level(&Area::default()));
        return level
            .map(Document::unsaved)
            .map_err(|error| format!("{}: {error}", path.display()));
    }
    let shared = || {
        file::load(path, |text| Challenge::read(text, kinds))
            .map(|it| Document::new((*it.level).clone()))
    };
    Document::open(path, kinds).or_else(|_| shared()).map_err(|error| error.to_string())
}

pub(super) fn collect(mut editor: ResMut<Editor>, mut notices: ResMut<Notices>) {
    editor.loading = match std::mem::take(&mut editor.loading) {
        Loading::Reading(thread) if thread.is_finished() && editor.dialog.is_none() => {
            match thread.join().unwrap_or_else(|_| Err("The file could not be read.".to_owned())) {
                Ok(document) => {
                    editor.requests.push_back(Request::Depart(Departure::Replace));
                    Loading::Ready(Box::new(document))
                }
                Err(error) => {
                    notices.push(error);
                    Loading::Idle
                }
            }
        }
        unchanged => unchanged,
    };
}

pub(super) fn remember(
    editor: Res<Editor>,
    mut settings: ResMut<Settings>,
    mut noted: Local<Option<PathBuf>>,
) {
    let Some(path) =
        editor.document.path().filter(|path| noted.as_deref() != Some(path) && path.exists())
    else {
        return;
    };
    *noted = Some(path.to_owned());
    if let Some(path) = path.to_str() {
        settings.recent_levels.retain(|other| other != path);
        settings.recent_levels.insert(0, path.to_owned());
        settings.recent_levels.truncate(MOST_RECENT);
    }
}

/// The recent files that are still there, and then the others in the player's folder.
pub(super) fn choices(recent: &[String], folder: &Path) -> Vec<PathBuf> {
    let recent = Vec::from_iter(recent.iter().map(PathBuf::from).filter(|path| path.is_file()));
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_level = |path: &PathBuf| {
        is_street_map(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    };
    let mut others = Vec::from_iter(files.filter(|path| is_level(path) && !recent.contains(path)));
    others.sort();
    [recent, others].concat()
}
