//! Connects [`dd_editor`] to the game's screens, settings and rides.

use std::path::{Path, PathBuf};

use bevy::state::state::StateTransitionSystems;
use dd_editor::{
    EditorFolders, EditorMessage, EditorPlugin, EditorPreferences, EditorState, EditorSystems,
    LoadIntoEditor, OpenEditor,
};
use dd_level::file::store;

use crate::{
    flow::{Leave, Ride},
    prelude::*,
    settings::Settings,
    sharing,
    storage::{Folders, save_new},
};

const MOST_RECENT_FILES: usize = 8;

pub(crate) fn plugin(app: &mut App) {
    let Folders { levels, data, .. } = app.world().resource();
    let folders = EditorFolders { levels: levels.clone(), unsaved: data.join("unsaved") };
    let update = (
        pass_on_settings.run_if(resource_changed::<Settings>).before(EditorSystems),
        answer.after(EditorSystems),
        end_test_ride.run_if(in_state(Session::Test)),
    );
    let before_transitions = follow_screen.before(StateTransitionSystems::DependentTransitions);
    app.add_plugins(EditorPlugin { folders })
        .init_resource::<OpenedFrom>()
        .add_systems(StateTransition, before_transitions)
        .add_systems(Update, update);
}

/// Opens the editor: on a file, on a copy of the built-in level of that name, or on a blank map.
/// A file that does not exist yet is made by the first save.
#[derive(Clone, Debug, Default)]
pub struct Edit(pub Option<PathBuf>);

impl Edit {
    /// A command that opens the editor on a level that has no file.
    pub fn copy_of(level: Level) -> impl Command<Out = ()> {
        move |world: &mut World| enter(OpenEditor::copy_of(level), world)
    }
}

impl Command for Edit {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Some(path) = self.0 else { return enter(OpenEditor::blank(), world) };
        let name = path.to_str().filter(|_| !store::exists(&path));
        let opened = match name.and_then(|name| world.resource::<Bundled>().level(name)) {
            Some(built_in) => built_in.map(OpenEditor::copy_of),
            None => OpenEditor::file(&path, world.resource()),
        };
        match opened {
            Ok(open) => enter(open, world),
            Err(error) => notify(world, error),
        }
    }
}

/// Opens the editor on a file that may take a while to read, such as a street map.
pub(crate) fn load(path: PathBuf, world: &mut World) {
    enter(LoadIntoEditor(path), world);
}

/// The screen that leaving the editor leads to.
#[derive(Resource, Default)]
struct OpenedFrom(Screen);

fn enter(open: impl Command<Out = ()>, world: &mut World) {
    let from = current(world).filter(|screen| *screen == Screen::Routes);
    world.insert_resource(OpenedFrom(from.unwrap_or(Screen::Title)));
    open.apply(world);
    go_to(world, Screen::Editor);
}

/// It goes by the coming screen, so that both states change in the same frame.
fn follow_screen(next: Res<NextState<Screen>>, mut editor: ResMut<NextState<EditorState>>) {
    if let Some(screen) = coming(&next) {
        let state = if screen == Screen::Editor { EditorState::Shown } else { EditorState::Hidden };
        *editor = NextState::PendingIfNeq(state);
    }
}

fn pass_on_settings(settings: Res<Settings>, mut preferences: ResMut<EditorPreferences>) {
    preferences.recent_files = settings.recent_levels.iter().map(PathBuf::from).collect();
    preferences.tuning.clone_from(&settings.last_tuning);
}

fn answer(
    mut messages: MessageReader<EditorMessage>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
    folders: Res<Folders>,
    opened_from: Res<OpenedFrom>,
    mut commands: Commands,
) {
    for message in messages.read().cloned() {
        match message {
            EditorMessage::TestRide(level) => {
                let setup = Setup::new(*level).with_clock(settings.clock);
                commands.queue(Ride::new(setup, Screen::Editor));
            }
            EditorMessage::Race(run) => {
                let ride = Ride::new(run.setup().clone(), Screen::Editor);
                commands.queue(Ride { ghost: Some(*run), ..ride });
            }
            EditorMessage::Share(level) => {
                commands.queue(sharing::copy(Challenge::of_level(*level)));
            }
            EditorMessage::ShareRun { level, run } => {
                let challenge = Challenge { run: Some(*run), ..Challenge::of_level(*level) };
                commands.queue(sharing::copy(challenge));
            }
            EditorMessage::Leave => commands.set_state(opened_from.0),
            EditorMessage::Solved(run) => {
                let title = format!("The solver on {}", run.setup().level.name);
                let kept = save_new(&folders.replays, &title, "replay", run.to_text().as_bytes());
                if let Err(error) = kept {
                    notices.push(phrase!("editor-solvers-run-could", error = error.to_string()));
                }
            }
            EditorMessage::Saved { path, name } => {
                notices.push(where_to_find(&path, &name, &folders.levels));
            }
            EditorMessage::UsesFile(path) => {
                let Some(path) = path.to_str() else { continue };
                settings.recent_levels.retain(|other| other != path);
                settings.recent_levels.insert(0, path.to_owned());
                settings.recent_levels.truncate(MOST_RECENT_FILES);
            }
        }
    }
}

/// Tells the player that a level is saved, and whether Routes, which lists `folder`, has it.
fn where_to_find(path: &Path, name: &str, folder: &Path) -> Phrase {
    let real = |folder: &Path| folder.canonicalize().ok();
    if path.parent() == Some(folder)
        || path.parent().and_then(real).is_some_and(|parent| Some(parent) == real(folder))
    {
        phrase!("editor-saved-in-routes", name = format!("{name:.60}"))
    } else {
        phrase!("editor-saved-elsewhere", path = path.display(), folder = folder.display())
    }
}

/// The key that begins a test ride also ends it.
fn end_test_ride(keys: Res<ButtonInput<KeyCode>>, mut commands: Commands) {
    if keys.any_just_pressed([KeyCode::F5, KeyCode::F6]) {
        commands.queue(Leave);
    }
}
