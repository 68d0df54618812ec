//! Opening another file while the editor is open. A street map can take seconds, so it is a task.

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};
use dd_game::Challenge;
use dd_import::{Area, Extract};
use dd_ui::platform::Arrival;

use super::{
    Editor, ensure_open,
    request::{Departure, Request},
};
use crate::{
    host::{EditorMessage, EditorState},
    model::LevelDocument,
    prelude::*,
};

#[derive(Default)]
pub(super) enum Loading {
    #[default]
    Idle,
    Reading(Task<Result<LevelDocument, String>>),
    /// It takes the present one's place once that is safe.
    Ready(Box<LevelDocument>),
}

/// Whether a file is named as an OpenStreetMap extract is.
pub fn is_street_map(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ["osm", "pbf", "gz"].iter().any(|it| ending.eq_ignore_ascii_case(it)))
}

/// A command that reads a level, the level of a replay or a code, or a street map, and opens the editor if
/// need be. The editor asks before that replaces unsaved work.
#[derive(Clone, Debug)]
pub struct LoadIntoEditor(pub PathBuf);

impl Command for LoadIntoEditor {
    type Out = ();

    fn apply(self, world: &mut World) {
        ensure_open(world);
        if is_street_map(&self.0) {
            world.resource_mut::<Notices>().push(phrase!("editor-reading-the-map"));
        }
        let kinds = ObstacleKinds::clone(world.resource::<ObstacleKinds>());
        let task = AsyncComputeTaskPool::get().spawn(async move { read(&self.0, &kinds) });
        world.resource_mut::<Editor>().loading = Loading::Reading(task);
    }
}

/// Loads what is dropped on the editor, or chosen in the system's dialog.
pub(crate) fn take_files(
    mut arrivals: MessageReader<Arrival>,
    state: Res<State<EditorState>>,
    mut commands: Commands,
) {
    // The file that has opened the editor is on its way already.
    let is_shown = *state == EditorState::Shown && !state.is_changed();
    for arrival in arrivals.read().filter(|_| is_shown) {
        if let Arrival::File(path) = arrival {
            commands.queue(LoadIntoEditor(path.clone()));
        }
    }
}

fn read(path: &Path, kinds: &ObstacleKinds) -> Result<LevelDocument, String> {
    if is_street_map(path) {
        let level = Extract::load(path).and_then(|extract| extract.level(&Area::default()));
        let level = level.map_err(|error| format!("{}: {error}", path.display()))?;
        return Ok(LevelDocument::unsaved(level));
    }
    let shared = || {
        file::load(path, |text| Challenge::read(text, kinds))
            .map(|it| LevelDocument::new((*it.level).clone()))
    };
    LevelDocument::open(path, kinds).or_else(|_| shared()).map_err(|error| error.to_string())
}

pub(crate) fn collect(mut editor: ResMut<Editor>, mut notices: ResMut<Notices>) {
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

pub(crate) fn report_file(
    editor: Res<Editor>,
    mut messages: MessageWriter<EditorMessage>,
    mut reported: Local<Option<PathBuf>>,
) {
    let is_new = |path: &&Path| reported.as_deref() != Some(*path) && store::exists(path);
    if let Some(path) = editor.document.path().filter(is_new) {
        *reported = Some(path.to_owned());
        messages.write(EditorMessage::UsesFile(path.to_owned()));
    }
}

/// The recent files that are still there, and then the others in the player's folder.
pub(crate) fn choices(recent: &[PathBuf], folder: &Path) -> Vec<PathBuf> {
    let recent = Vec::from_iter(recent.iter().filter(|path| store::exists(path)).cloned());
    let files = store::files_in(folder).into_iter();
    let is_level = |path: &PathBuf| {
        is_street_map(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
    };
    let others = Vec::from_iter(files.filter(|path| is_level(path) && !recent.contains(path)));
    [recent, others].concat()
}
