//! Opening another file while the editor is open. A street map can take seconds, so it is a task.

use std::path::{Path, PathBuf};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use dd_game::{Challenge, ObstacleKinds};
use dd_import::{Area, Extract};
use dd_level::{
    Kinds,
    file::{self, store},
};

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
    Reading(Task<Result<Document, String>>),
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
    let task = AsyncComputeTaskPool::get().spawn(async move { read(&path, &kinds) });
    world.resource_mut::<Editor>().loading = Loading::Reading(task);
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
    let Editor { loading, dialog: None, requests, .. } = &mut *editor else { return };
    let Loading::Reading(task) = loading else { return };
    match check_ready(task) {
        Some(Ok(document)) => {
            requests.push_back(Request::Depart(Departure::Replace));
            *loading = Loading::Ready(Box::new(document));
        }
        Some(Err(error)) => {
            notices.push(error);
            *loading = Loading::Idle;
        }
        None => {}
    }
}

pub(super) fn remember(
    editor: Res<Editor>,
    mut settings: ResMut<Settings>,
    mut noted: Local<Option<PathBuf>>,
) {
    let Some(path) =
        editor.document.path().filter(|path| noted.as_deref() != Some(path) && store::exists(path))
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
    let recent =
        Vec::from_iter(recent.iter().map(PathBuf::from).filter(|path| store::exists(path)));
    let files = store::files_in(folder).into_iter();
    let is_level = |path: &PathBuf| {
        is_street_map(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    };
    let others = Vec::from_iter(files.filter(|path| is_level(path) && !recent.contains(path)));

    [recent, others].concat()
}
