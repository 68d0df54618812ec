//! What comes in from outside: a code that is pasted in the menus, and a file that is dropped on the window.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};
use dd_game::{Challenge, Mode, ObstacleKinds, Setup};
use dd_level::file::{self, FileError};

use crate::{
    bundled::Bundled,
    editor,
    flow::{Ride, Watch},
    notice::Notices,
    settings::Settings,
    sharing::save_new,
    state::{Screen, Session, current},
    storage::Folders,
};

pub(crate) fn plugin(app: &mut App) {
    let paste =
        take_pastes.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, paste).add_systems(Update, take_drops);
}

fn take_pastes(
    mut inputs: Query<&mut EguiInput>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    let is_code = |event: &mut egui::Event| matches!(event, egui::Event::Paste(text) if Challenge::is_in(text));
    for mut input in
        inputs.iter_mut().filter(|_| !matches!(screen.get(), Screen::Playing | Screen::Editor))
    {
        if let Some(egui::Event::Paste(text)) = input.events.extract_if(.., is_code).last() {
            commands.queue(move |world: &mut World| {
                accept(Challenge::read(&text, world.resource::<ObstacleKinds>()), world);
            });
        }
    }
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let files = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    if let Some(path) = files.last().or_else(crate::platform::arrival) {
        commands.queue(move |world: &mut World| open(&path, world));
    }
}

fn open(path: &Path, world: &mut World) {
    if current(world) == Some(Screen::Editor) || editor::is_street_map(path) && is_free(world) {
        editor::load(path.to_owned(), world);
    } else {
        accept(
            file::load(path, |text| Challenge::read(text, world.resource::<ObstacleKinds>())),
            world,
        );
    }
}

/// Whether going elsewhere would leave neither other players nor the editor's work behind.
fn is_free(world: &World) -> bool {
    current(world) != Some(Screen::Together)
        && !matches!(current(world), Some(Session::Contest | Session::Test))
}

fn accept(challenge: Result<Challenge, FileError>, world: &mut World) {
    let outcome = match challenge {
        _ if !is_free(world) => Err("Go back to the menus first.".to_owned()),
        Ok(challenge) => {
            take_up(challenge, world).map_err(|error| format!("It could not be kept: {error}."))
        }
        Err(error) => Err(format!("That did not open: {error}.")),
    };
    outcome.unwrap_or_else(|cause| world.resource_mut::<Notices>().push(cause));
}

/// Starts the ride, and keeps the level and the run for later.
fn take_up(
    Challenge { level, run, sender, .. }: Challenge,
    world: &mut World,
) -> std::io::Result<()> {
    let (folders, bundled) =
        (world.resource::<Folders>().clone(), world.resource::<Bundled>().clone());
    let clock = world.resource::<Settings>().clock;
    let setup = run
        .as_ref()
        .map_or_else(|| Setup::new(level.clone()).with_clock(clock), |run| run.setup().clone());
    let mut ride = Ride::new(setup, Screen::Routes);
    let is_it = |name: &&str| {
        bundled
            .level(name)
            .and_then(Result::ok)
            .is_some_and(|it| it.name == level.name && it.rides_like(&level))
    };
    ride.built_in = bundled
        .level_names()
        .find(is_it)
        .filter(|_| ride.setup.mode == Mode::Route)
        .map(str::to_owned);
    let is_new = ride.built_in.is_none() && ride.setup.mode == Mode::Route;
    let title = sender
        .as_ref()
        .map_or_else(|| level.name.clone(), |name| format!("{name} on {}", level.name));
    match run.clone().filter(|run| run.setup().seats > 1) {
        Some(run) => Watch::own(run, Screen::Replays).apply(world),
        None => Ride { ghost: run.clone(), ghost_name: sender, ..ride }.apply(world),
    }
    if is_new {
        save_new(&folders.levels, (&level.name, "ron"), level.to_ron().as_bytes())?;
        world.resource_mut::<Notices>().push("Routes now lists it under Your levels.");
    }
    run.iter().try_for_each(|run| {
        save_new(&folders.replays, (&title, "replay"), run.to_text().as_bytes()).map(drop)
    })
}
