//! A level that is open in the editor, and what can be asked of it.

pub(crate) mod backup;
pub(crate) mod dialog;
pub(crate) mod loading;
pub(crate) mod request;
pub(crate) mod selection;
pub(crate) mod solving;
pub(crate) mod test_rides;
mod viewpoint;

use std::collections::VecDeque;

use bevy_egui::egui::Color32;
use dd_level::Problem;

use self::{
    dialog::Dialog, loading::Loading, request::Request, selection::Selection, solving::Solving,
    test_rides::TestRides, viewpoint::Viewpoint,
};
use crate::{
    host::EditorState,
    model::{Gesture, LevelDocument, Recovery, Toolbox},
    prelude::*,
    tools::EditorTools,
};

/// A command that opens the editor afresh, and shows it.
#[derive(Debug)]
pub struct OpenEditor(LevelDocument);

impl OpenEditor {
    /// On a blank map.
    pub fn blank() -> Self {
        Self(default())
    }

    /// On a level that has no file.
    pub fn copy_of(level: Level) -> Self {
        Self(LevelDocument::new(level))
    }

    /// On a level's file, even if that has problems. One that does not exist yet is made by the first save.
    pub fn file(path: &Path, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        if store::exists(path) {
            LevelDocument::open(path, kinds).map(Self)
        } else {
            Ok(Self(LevelDocument::bound_for(path)))
        }
    }
}

impl Command for OpenEditor {
    type Out = ();

    fn apply(self, world: &mut World) {
        // The last one has to let go of its copy of unsaved work first.
        world.remove_resource::<Editor>();
        let mut editor = Editor { document: self.0, viewport: Rect::EMPTY, ..default() };
        editor.toolbox.obstacle_tools = world.resource::<EditorTools>().make();
        backup::claim(&mut editor, world);
        world.insert_resource(editor);
        NextState::set_if_neq(&mut world.resource_mut(), EditorState::Shown);
    }
}

pub(crate) fn ensure_open(world: &mut World) {
    if !world.contains_resource::<Editor>() {
        OpenEditor::blank().apply(world);
    }
}

/// An editing session. It lasts through test rides, until the editor is left.
#[derive(Resource, Default)]
pub(crate) struct Editor {
    pub document: LevelDocument,
    pub toolbox: Toolbox,
    /// The drag in progress, and the height of the level plane that it follows.
    pub gesture: Option<(Gesture, f32)>,
    pub selection: Option<Selection>,
    /// The time at which the movers are shown.
    pub seconds: f32,
    loading: Loading,
    /// The field that is being typed into or dragged.
    pub field_in_use: Option<egui::Id>,
    /// The cell under the pointer.
    pub hovered: Option<IVec2>,
    /// The part of the window that the panels leave free, in logical pixels.
    pub viewport: Rect,
    pub viewpoint: Viewpoint,
    /// The revision of the document that the world and `problems` show.
    pub shown: Option<u64>,
    pub problems: Vec<Problem>,
    /// Looked for only while there are no problems.
    pub warnings: Vec<Problem>,
    pub solving: Solving,
    pub test_rides: TestRides,
    pub dialog: Option<Dialog>,
    /// The egui pass may run twice in a frame, so it asks, and [`request::carry_out`] acts.
    pub requests: VecDeque<Request>,
    /// Whether a text field has the keyboard.
    pub is_typing: bool,
    /// Whether a drop-down list was open in the last egui pass.
    pub has_popup: bool,
    recovery: Option<Recovery>,
    /// The revision of the document that `recovery` holds.
    backed_up: Option<u64>,
}

impl Editor {
    /// The problems and the warnings, each with its colour.
    pub fn findings(&self) -> impl Iterator<Item = (&Problem, Color32)> {
        let problems = self.problems.iter().map(|problem| (problem, palette::DANGER));
        problems.chain(self.warnings.iter().map(|warning| (warning, palette::GRIND)))
    }

    /// Begins afresh on another document.
    fn replace(&mut self, document: LevelDocument) {
        let Self { viewport, toolbox, recovery, .. } = std::mem::take(self);
        *self = Self { document, viewport, toolbox, recovery, ..default() };
    }
}

pub(crate) fn report_change_of_rules(mut editor: ResMut<Editor>, mut notices: ResMut<Notices>) {
    if editor.document.take_change_of_rules() {
        notices.push(phrase!("editor-no-longer-classic"));
    }
}
