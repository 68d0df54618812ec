//! Opening the window, or saying in a line why that cannot be done.

mod desktop;
mod executors;
mod failure;

use std::panic::{self, AssertUnwindSafe};

use crate::{ClientPlugin, SystemLanguages, prelude::*};

pub use self::failure::{NoWindow, SaveOnFailurePlugin, report_failure};

/// The whole game in a window, on its title screen. Queue a [`flow`](crate::flow) command in
/// `Startup` to open on something else, and run it within [`report_failure`](crate::report_failure).
pub fn windowed_app(bundled: Bundled) -> Result<App, NoWindow> {
    #[cfg(windows)]
    desktop::close_own_console();
    let mut app = App::new();
    let system = SystemLanguages(sys_locale::get_locales().collect());
    #[cfg(not(target_family = "wasm"))]
    failure::follow_language(&mut app, system.best_in(&bundled));
    add_engine(&mut app)?;
    // A system that fails for a frame, say while the window is minimised, must not end the run.
    app.set_error_handler(bevy::ecs::error::warn);
    app.insert_resource(bundled).insert_resource(system);
    app.add_plugins((GamePlugin, ClientPlugin, SaveOnFailurePlugin, desktop::plugin));
    app.add_plugins(executors::InTurnPlugin);
    Ok(app)
}

fn add_engine(app: &mut App) -> Result<(), NoWindow> {
    let window = Window {
        title: "Dangerous Deliveries".to_owned(),
        name: Some("dangerous-deliveries".to_owned()),
        resolution: desktop::WINDOW_SIZE.into(),
        // These are for a browser, where the page decides which keys are its own.
        fit_canvas_to_parent: true,
        canvas: Some("#game".to_owned()),
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(failure::log_plugin());
    failure::note_panics();
    let add = AssertUnwindSafe(|| _ = app.add_plugins(plugins));
    panic::catch_unwind(add).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref().copied());
        NoWindow::behind(message).unwrap_or_else(|| panic::resume_unwind(payload))
    })
}
