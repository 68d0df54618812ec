//! Opening the window, or saying in a line why that cannot be done.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    window::WindowResolution,
};
use dd_game::GamePlugin;
use thiserror::Error;

use crate::{
    ClientPlugin,
    bundled::Bundled,
    desktop,
    software::{GammaPicture, NoComputeShaders},
};

/// Why the game cannot be shown.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoWindow {
    /// There is no desktop to open a window on.
    #[error(
        "no display to open a window on: run the game on a desktop, or check DISPLAY or WAYLAND_DISPLAY"
    )]
    Display,
    /// Nothing can draw.
    #[error(
        "no GPU adapter found: install a graphics driver (on Linux a Vulkan one, such as mesa-vulkan-drivers)"
    )]
    Adapter,
    /// The desktop's keyboard library is missing.
    #[error("the library libxkbcommon-x11 is missing: install it (on Debian, libxkbcommon-x11-0)")]
    KeyboardLibrary,
}

impl NoWindow {
    /// Bevy and winit report these faults only by panicking while their plugins are added.
    fn behind(panic_message: Option<&str>) -> Option<Self> {
        let signs = [
            ("Failed to build event loop", Self::Display),
            ("Unable to find a GPU", Self::Adapter),
            ("libxkbcommon", Self::KeyboardLibrary),
        ];
        let message = panic_message?;
        signs.into_iter().find(|(sign, _)| message.contains(sign)).map(|(_, fault)| fault)
    }
}

/// The whole game in a window, on its title screen. Queue a [`flow`](crate::flow) command in
/// `Startup` to open on something else.
pub fn windowed_app(bundled: Bundled) -> Result<App, NoWindow> {
    let mut app = App::new();
    add_engine(&mut app)?;
    // A system that fails for a frame, say while the window is minimised, must not end the run.
    app.set_error_handler(bevy::ecs::error::warn);
    app.insert_resource(bundled).add_plugins((
        GamePlugin,
        ClientPlugin,
        desktop::plugin,
        GammaPicture,
        SpareCoresForSoftwareRendering,
    ));
    #[cfg(windows)]
    desktop::close_own_console();
    Ok(app)
}

/// A software renderer keeps every core busy, and then handing a frame's hundreds of tiny systems
/// between threads costs more than it saves. The game and the renderer still run side by side.
struct SpareCoresForSoftwareRendering;

impl Plugin for SpareCoresForSoftwareRendering {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        // On macOS the renderer has a system that only the threaded executor can send to the main thread.
        if dd_view::renders_in_software(app.world()) && cfg!(not(target_os = "macos")) {
            app.sub_apps_mut().iter_mut().for_each(run_systems_in_turn);
        }
    }
}

fn run_systems_in_turn(app: &mut SubApp) {
    if let Some(mut schedules) = app.world_mut().get_resource_mut::<Schedules>() {
        for (_, schedule) in schedules.iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}

fn add_engine(app: &mut App) -> Result<(), NoWindow> {
    let window = Window {
        title: "Dangerous Deliveries".to_owned(),
        name: Some("dangerous-deliveries".to_owned()),
        resolution: WindowResolution::new(1280, 720),
        // These are for a browser, where the page decides which keys are its own.
        fit_canvas_to_parent: true,
        canvas: Some("#game".to_owned()),
        prevent_default_event_handling: false,
        ..default()
    };
    // Probing for drivers, sound cards and gamepads is noisy, and finding none is no error here.
    let filter = "wgpu_hal=off,bevy_egui=error,wgpu_core=error,rodio=off,bevy_gilrs=off,gilrs=off,bevy_render=error,winit=error";
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::WARN, filter: filter.to_owned(), ..default() })
        .add_before::<PbrPlugin>(NoComputeShaders);

    // There, the page has looked for WebGL, and Bevy sends panics to the console.
    if crate::platform::IS_BROWSER {
        app.add_plugins(plugins);
        return Ok(());
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if NoWindow::behind(info.payload_as_str()).is_none() {
            report(info);
        }
    }));
    let add = AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    });
    panic::catch_unwind(add).map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        NoWindow::behind(message).unwrap_or_else(|| panic::resume_unwind(payload))
    })
}
