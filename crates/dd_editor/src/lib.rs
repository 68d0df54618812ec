//! The level editor of Dangerous Deliveries, as a Bevy plugin.
//!
//! The editor edits, saves and solves. For the rest, such as a test ride, it asks its app by an
//! [`EditorMessage`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use dd_editor::{EditorFolders, EditorMessage, EditorPlugin, EditorState, EditorSystems};
//! use dd_game::prelude::*;
//!
//! let folders = EditorFolders { levels: "levels".into(), unsaved: "unsaved".into() };
//! App::new()
//!     .add_plugins((DefaultPlugins, GamePlugin, dd_view::ViewPlugin, EditorPlugin { folders }))
//!     .add_systems(Startup, |mut commands: Commands| commands.set_state(EditorState::Shown))
//!     .add_systems(Update, answer.after(EditorSystems))
//!     .run();
//!
//! fn answer(mut messages: MessageReader<EditorMessage>, mut commands: Commands) {
//!     for message in messages.read().cloned() {
//!         match message {
//!             EditorMessage::TestRide(level) => {
//!                 commands.queue(|world: &mut World| start_run(world, Setup::new(*level)));
//!             }
//!             EditorMessage::Leave => _ = commands.write_message(AppExit::Success),
//!             _ => {}
//!         }
//!     }
//! }
//! ```
//!
//! It knows an obstacle only as an [`Obstacle`](dd_level::Obstacle), so it moves, turns, copies and
//! inspects any kind. A [`PlaceTool`] gives a kind a button.

// Each module and folder uses only those above it.
mod prelude;

mod grid;
mod host;

mod form;
mod ground;
mod shape;

mod tools;

mod model;

mod session;

mod heights;
mod input;
mod markers;
mod panels;
mod picture;
mod trail;

use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use dd_ui::UiPlugin;
use dd_view::ViewSystems;

use self::session::{Editor, backup, dialog, loading, request, solving, test_rides};

pub use bevy_egui::egui;

#[cfg(target_family = "wasm")]
pub use self::session::solving::serve_solver;
pub use self::{
    host::{EditorFolders, EditorMessage, EditorPreferences, EditorState, EditorSystems},
    session::{
        OpenEditor,
        loading::{LoadIntoEditor, is_street_map},
    },
    tools::{EditorApp, EditorTool, PlaceTool},
};

/// The editor. Add it after `DefaultPlugins`, [`dd_game::GamePlugin`] and [`dd_view::ViewPlugin`], and
/// open it with [`OpenEditor`]. It adds [`UiPlugin`] unless the app has that already.
#[derive(Clone, Debug)]
pub struct EditorPlugin {
    /// Where it keeps files.
    pub folders: EditorFolders,
}

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<UiPlugin>() {
            app.add_plugins(UiPlugin);
        }
        let is_shown = || in_state(EditorState::Shown).and_then(resource_exists::<Editor>);
        let edit = (
            input::follow_pointer,
            request::carry_out,
            loading::collect,
            loading::report_file,
            solving::collect,
            session::report_change_of_rules,
            picture::show,
            heights::sketch_grid,
            trail::sketch,
            markers::sketch,
            markers::sketch_ways,
        );
        // The first two read their messages while it is hidden too, so that none is acted on late.
        let update =
            (input::read_keys, loading::take_files, edit.chain().distributive_run_if(is_shown()));
        let draw = (heights::label, markers::label, panels::show, dialog::show);
        let back_up = backup::keep.after(bevy::window::ExitSystems);
        app.insert_resource(self.folders.clone())
            .init_resource::<EditorPreferences>()
            .init_state::<EditorState>()
            .add_message::<EditorMessage>()
            .add_plugins(tools::plugin)
            // Labels ask where their cells show, so the camera moves first.
            .configure_sets(PostUpdate, ViewSystems::Aim.before(EguiPostUpdateSet::EndPass))
            .add_systems(
                OnEnter(EditorState::Shown),
                (session::ensure_open, test_rides::collect, picture::enter).chain(),
            )
            .add_systems(OnExit(EditorState::Shown), picture::leave)
            .add_systems(Update, update.chain().in_set(EditorSystems))
            .add_systems(EguiPrimaryContextPass, draw.chain().run_if(is_shown()))
            .add_systems(Last, back_up.run_if(resource_exists::<Editor>));
    }
}
