//! The level editor. `model` does the editing; the rest connects it to the window.

mod dialog;
mod fields;
mod inspector;
mod loading;
mod markers;
mod model;
mod panel;
mod pointer;
mod properties;
mod request;
mod selection;
mod shortcuts;
mod solving;
mod stage;
mod toolbar;
mod tools;
mod verdict;

use std::{collections::VecDeque, path::PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Color32};
use dd_game::ObstacleKinds;
use dd_level::{Level, Problem, file::store};

pub(crate) use self::loading::{is_street_map, load};
#[cfg(target_family = "wasm")]
pub(crate) use self::solving::Solve;
pub use self::tools::{EditorApp, EditorTool};
use self::{
    dialog::Dialog,
    loading::Loading,
    model::{Document, Draft, Gesture, Recovery, Toolbox},
    request::Request,
    selection::Selection,
    solving::Solving,
    tools::EditorTools,
};
use crate::{
    Bundled,
    notice::Notices,
    palette,
    state::{Screen, Session, go_to},
    storage::{Farewell, Folders},
};

/// The size of a new map: it fits the window with cells large enough to click.
const NEW_SIZE: IVec2 = IVec2::new(32, 20);

const NEW_NAME: &str = "New route";

/// Unsaved work is copied to disk at most this often, in seconds.
const BACKUP_INTERVAL: f32 = 1.0;

pub(crate) fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::Editor).and_then(resource_exists::<Editor>);
    let update = (
        pointer::follow,
        request::carry_out,
        loading::collect,
        loading::remember,
        solving::collect,
        stage::show,
        markers::sketch,
        markers::sketch_ways,
    );
    app.add_plugins(tools::plugin)
        .add_systems(OnEnter(Screen::Editor), (open_blank, stage::enter).chain())
        .add_systems(OnExit(Screen::Editor), stage::leave)
        .add_systems(Update, shortcuts::read.before(request::carry_out))
        .add_systems(Update, update.chain().distributive_run_if(is_open()))
        .add_systems(
            EguiPrimaryContextPass,
            (markers::label, panel::show, dialog::show).chain().run_if(is_open()),
        )
        .add_systems(Update, stage::end_test_ride.run_if(in_state(Session::Test)))
        .add_systems(
            Last,
            back_up.after(bevy::window::ExitSystems).run_if(resource_exists::<Editor>),
        );
}

/// Opens the editor: on a file, on a copy of the built-in level of that name, or on a blank map.
/// A file that does not exist yet is made by the first save.
#[derive(Clone, Debug, Default)]
pub struct Edit(pub Option<PathBuf>);

impl Edit {
    /// A command that opens the editor on a level that has no file.
    pub fn copy_of(level: Level) -> impl Command<Out = ()> {
        move |world: &mut World| {
            open(world, Document::new(level));
            go_to(world, Screen::Editor);
        }
    }
}

impl Command for Edit {
    type Out = ();

    fn apply(self, world: &mut World) {
        let document = match self.0 {
            None => Ok(Document::new(blank_level())),
            Some(path) if store::exists(&path) => {
                Document::open(&path, world.resource::<ObstacleKinds>())
            }
            Some(path) => {
                match path.to_str().and_then(|name| world.resource::<Bundled>().level(name)) {
                    Some(level) => level.map(Document::new),
                    None => Ok(Document::bound_for(blank_level(), &path)),
                }
            }
        };
        match document {
            Ok(document) => {
                open(world, document);
                go_to(world, Screen::Editor);
            }
            Err(error) => world.resource_mut::<Notices>().push(error.to_string()),
        }
    }
}

/// An editing session. It lasts through test rides, until the editor is left.
#[derive(Resource)]
struct Editor {
    document: Document,
    /// Where leaving leads.
    back_to: Screen,
    toolbox: Toolbox,
    /// The drag in progress, and the height of the level plane that it follows.
    gesture: Option<(Gesture, f32)>,
    selection: Option<Selection>,
    /// The time at which the movers are shown.
    seconds: f32,
    loading: Loading,
    /// The field that is being typed into or dragged.
    field_in_use: Option<bevy_egui::egui::Id>,
    /// The cell under the pointer.
    hovered: Option<IVec2>,
    /// The part of the window that the panels leave free, in logical pixels.
    viewport: Rect,
    camera: stage::Camera,
    /// The revision of the document that the world and `problems` show.
    shown: Option<u64>,
    problems: Vec<Problem>,
    /// Looked for only while there are no problems.
    warnings: Vec<Problem>,
    solving: Solving,
    dialog: Option<Dialog>,
    /// The egui pass may run twice in a frame, so it asks, and [`request::carry_out`] acts.
    requests: VecDeque<Request>,
    /// Whether a text field has the keyboard.
    is_typing: bool,
    recovery: Option<Recovery>,
    /// The revision of the document that `recovery` holds.
    backed_up: Option<u64>,
}

impl Editor {
    fn new(document: Document, recovery: Option<Recovery>) -> Self {
        Self {
            camera: stage::Camera::default(),
            document,
            back_to: Screen::Title,
            toolbox: Toolbox::default(),
            gesture: None,
            hovered: None,
            selection: None,
            seconds: 0.0,
            loading: Loading::Idle,
            field_in_use: None,
            viewport: Rect::EMPTY,
            shown: None,
            problems: Vec::new(),
            warnings: Vec::new(),
            solving: Solving::default(),
            dialog: None,
            requests: VecDeque::new(),
            is_typing: false,
            recovery,
            backed_up: None,
        }
    }

    /// The problems and the warnings, each with its colour.
    fn findings(&self) -> impl Iterator<Item = (&Problem, Color32)> {
        let problems = self.problems.iter().map(|problem| (problem, palette::DANGER));
        problems.chain(self.warnings.iter().map(|warning| (warning, palette::GRIND)))
    }

    /// Begins afresh on another document.
    fn replace(&mut self, document: Document) {
        *self = Self {
            viewport: self.viewport,
            back_to: self.back_to,
            toolbox: std::mem::take(&mut self.toolbox),
            ..Self::new(document, self.recovery.take())
        };
    }
}

fn blank_level() -> Level {
    let mut level = Level::new(NEW_NAME, NEW_SIZE);
    level.edition = dd_physics::Edition::Second;
    level
}

fn open(world: &mut World, document: Document) {
    world.remove_resource::<Editor>();
    let mut editor = Editor::new(document, None);
    editor.toolbox.obstacle_tools = world.resource::<EditorTools>().make();
    if world.get_resource::<State<Screen>>().is_some_and(|screen| *screen == Screen::Routes) {
        editor.back_to = Screen::Routes;
    }
    let claim = Recovery::claim(
        &world.resource::<Folders>().data.join("unsaved"),
        world.resource::<ObstacleKinds>(),
    );
    let mut notices = world.resource_mut::<Notices>();
    match claim {
        Ok((recovery, draft)) => {
            editor.recovery = Some(recovery);
            match draft {
                Draft::None => {}
                Draft::Found(document) => editor.dialog = Some(Dialog::Recover(document)),
                Draft::SetAside(error, path) => notices.push(format!(
                    "Unsaved work could not be read, and is kept as {}: {error}",
                    path.display()
                )),
            }
        }
        Err(error) => notices.push(format!("Unsaved work will not survive a crash: {error}")),
    }
    world.insert_resource(editor);
}

fn open_blank(world: &mut World) {
    if !world.contains_resource::<Editor>() {
        open(world, Document::new(blank_level()));
    }
}

fn back_up(
    mut editor: ResMut<Editor>,
    mut notices: ResMut<Notices>,
    mut farewell: Farewell,
    time: Res<Time<Real>>,
    (mut next_due, mut is_failing): (Local<f32>, Local<bool>),
) {
    let revision = Some(editor.document.revision());
    let is_due = farewell.is_near() || time.elapsed_secs() >= *next_due;
    // Until the player has answered, the slot belongs to the work that was found in it.
    let is_asking = matches!(editor.dialog, Some(Dialog::Recover(_)));
    if editor.backed_up == revision || !is_due || is_asking {
        return;
    }
    *next_due = time.elapsed_secs() + BACKUP_INTERVAL;
    // Whatever is in the way may pass, so a failure is told once and tried again.
    let kept = editor.recovery.as_ref().map_or(Ok(()), |slot| slot.keep(&editor.document));
    match &kept {
        Ok(()) => editor.backed_up = revision,
        Err(_) if *is_failing => {}
        Err(error) => {
            notices.push(format!("For now, unsaved work will not survive a crash: {error}"));
        }
    }
    *is_failing = kept.is_err();
}
