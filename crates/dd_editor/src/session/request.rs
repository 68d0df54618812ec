//! What the editor's buttons and shortcuts do.

use dd_level::file::Destination;
use dd_ui::platform::ChooseFile;

use super::{
    Editor,
    dialog::Dialog,
    loading::{self, LoadIntoEditor, Loading},
    selection::Verb,
    solving::Solving,
};
use crate::{
    host::{EditorFolders, EditorMessage, EditorPreferences, EditorState},
    model::{LevelDocument, SavePath},
    prelude::*,
};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Undo,
    Redo,
    ShowAll,
    /// From this cell, or else from the start.
    TestRide(Option<IVec2>),
    /// A test ride against a ghost.
    Race(Box<Replay>),
    Solve,
    Share,
    OnSelection(Verb),
    Open,
    /// By the system's dialog.
    Browse,
    Load(PathBuf),
    /// Asks for a file if there is none. The departure follows once the work is safe.
    Save(Option<Departure>),
    SaveAs(Option<Departure>),
    /// With what was typed as its name.
    SaveUnder(String, Option<Departure>),
    /// Asks first if that would destroy anything.
    SaveTo(PathBuf, Option<Departure>),
    Overwrite(PathBuf, Option<Departure>),
    /// Asks first if there is unsaved work.
    Depart(Departure),
    Discard(Departure),
}

/// A way of leaving the document behind.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Departure {
    NewLevel,
    /// For the one that has been loaded.
    Replace,
    Leave,
}

pub(crate) fn carry_out(
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    folders: Res<EditorFolders>,
    preferences: Res<EditorPreferences>,
    language: Res<Language>,
    mut messages: MessageWriter<EditorMessage>,
    mut commands: Commands,
) {
    let editor = &mut *editor;
    if editor.is_typing {
        return;
    }
    while let Some(request) = editor.requests.pop_front() {
        editor.finish_gesture();
        let Editor { document, dialog, requests, .. } = editor;
        document.commit();
        match request {
            Request::ShowAll => editor.viewpoint.zoom = None,
            Request::Undo => {
                document.undo();
                editor.selection = None;
            }
            Request::Redo => {
                document.redo();
                editor.selection = None;
            }
            Request::OnSelection(verb) => editor.act_on_selection(verb),
            Request::Open => {
                let files = loading::choices(&preferences.recent_files, &folders.levels);
                *dialog = Some(Dialog::Open { files, typed: String::new() });
            }
            Request::Browse => _ = commands.write_message(ChooseFile),
            Request::Load(path) => commands.queue(LoadIntoEditor(folders.levels.join(path))),
            Request::TestRide(_) | Request::Solve | Request::Share
                if let Some(problem) = document.level().problems().first() =>
            {
                notices.push(phrase!("editor-put-right-first", problem = problem.phrase));
            }
            Request::TestRide(from) => {
                let mut level = document.level().clone();
                if let Some(cell) = from {
                    (level.start, level.medals) = (cell, Vec::new());
                }
                if let Some(problem) = level.problems().first() {
                    notices.push(phrase!("editor-not-from-here", problem = problem.phrase));
                } else {
                    messages.write(EditorMessage::TestRide(level.into()));
                    editor.test_rides.is_under_way = true;
                    commands.set_state(EditorState::Hidden);
                }
            }
            Request::Race(run) => {
                messages.write(EditorMessage::Race(run));
                editor.test_rides.is_under_way = true;
                commands.set_state(EditorState::Hidden);
            }
            Request::Share => {
                let level = Box::new(document.level().clone());
                messages.write(match editor.test_rides.best_on(&level) {
                    Some(run) => EditorMessage::ShareRun { level, run: run.clone().into() },
                    None => EditorMessage::Share(level),
                });
            }
            Request::Solve => editor.solving = Solving::start(document.level()),
            Request::Save(then) if let Some(path) = document.path() => {
                requests.push_front(Request::SaveTo(path.to_owned(), then));
            }
            Request::Save(then) | Request::SaveAs(then) => {
                let (folder, name) = (folders.levels.clone(), document.name_in(&language));
                *dialog = Some(Dialog::SaveAs { folder, name, then });
            }
            Request::SaveUnder(name, then) => {
                let SavePath { path, title } =
                    SavePath::of(&name, &folders.levels, std::env::home_dir().as_deref());
                if document.level().name == Level::NEW_NAME {
                    document.edit(|level| level.name = title);
                }
                requests.push_front(Request::SaveTo(path, then));
            }
            Request::SaveTo(path, then) if let Err(error) = Destination::new(&path).check() => {
                *dialog = Some(Dialog::Unwritable { path, error, then });
            }
            Request::SaveTo(path, then) => match document.would_overwrite(&path) {
                Some(loss) => *dialog = Some(Dialog::Overwrite { path, loss, then }),
                None => requests.push_front(Request::Overwrite(path, then)),
            },
            Request::Overwrite(path, then) => match document.save(&path) {
                Ok(()) => {
                    let name = document.level().name.clone();
                    messages.write(EditorMessage::Saved { path, name });
                    requests.extend(then.map(Request::Discard));
                }
                Err(error) => *dialog = Some(Dialog::Unwritable { path, error, then }),
            },
            Request::Depart(departure) if document.has_unsaved_work() => {
                *dialog = Some(Dialog::Unsaved(departure));
            }
            Request::Depart(departure) | Request::Discard(departure) => {
                let next = match (departure, std::mem::take(&mut editor.loading)) {
                    (Departure::Replace, Loading::Ready(next)) => *next,
                    _ => LevelDocument::default(),
                };
                editor.replace(next);
                if let Some(Err(error)) = editor.recovery.as_ref().map(|slot| slot.clear()) {
                    notices.push(phrase!("editor-could-not-delete", error = error.to_string()));
                }
                if matches!(departure, Departure::Leave) {
                    commands.remove_resource::<Editor>();
                    commands.set_state(EditorState::Hidden);
                    messages.write(EditorMessage::Leave);
                }
            }
        }
    }
}
