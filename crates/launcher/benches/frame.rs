//! A window for `scripts/frame-time` to profile: with `shift` the usual Shift, ridden by the autopilot, and
//! otherwise an empty one with egui. It prints how many frames it will draw once it has warmed up.

use std::{env, error::Error, process, time::Duration};

use bevy::{diagnostic::FrameCount, prelude::*, time::TimeUpdateStrategy};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use dangerous_deliveries::bundled;
use dd_client::{
    Screen,
    flow::{Ride, city_shift},
    windowed_app,
};
use dd_game::{Autopilot, Player, Run};

const WARM_UP: u32 = 120;
const FRAMES: u32 = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let mut app = if env::args().any(|it| it == "shift") { shift()? } else { empty() };
    // However slow the driver is, each frame has as much to do as at 60 a second.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.add_systems(Last, count_frames).run();
    Ok(())
}

fn shift() -> Result<App, Box<dyn Error>> {
    let setup = city_shift(7, &bundled()).map_err(|error| error.to_string())?;
    let mut app = windowed_app(bundled())?;
    app.add_systems(PostStartup, move |mut commands: Commands| {
        commands.queue(Ride::new(setup.clone(), Screen::Title));
    });
    app.add_observer(|player: On<Add, Player>, mut commands: Commands| {
        commands.entity(player.entity).insert(Autopilot::default());
    });
    Ok(app)
}

fn empty() -> App {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, EguiPlugin::default()));
    app.add_systems(EguiPrimaryContextPass, show_frame).world_mut().spawn(Camera2d);
    app
}

fn show_frame(mut contexts: EguiContexts, frames: Res<FrameCount>) -> Result {
    egui::Window::new("").show(contexts.ctx_mut()?, |ui| ui.label(frames.0.to_string()));
    Ok(())
}

fn count_frames(frames: Res<FrameCount>, run: Option<Res<Run>>) {
    if frames.0 == WARM_UP {
        assert!(run.is_none_or(|run| run.tick > 0), "no key has started the ride");
        println!("{FRAMES}");
    } else if frames.0 == WARM_UP + FRAMES {
        // At once, so that closing is not counted.
        process::exit(0);
    }
}
