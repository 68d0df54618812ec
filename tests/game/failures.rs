//! A failure that ends the game is never silent, and loses nothing.

use std::fs;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use dd_client::SaveOnFailurePlugin;
use dd_game::{Replay, SimSystems, SimTick};
use dd_level::Level;

use crate::{
    client::Client,
    desktop::{Desktop, Launch},
    driver::Driver,
};

/// It has no end, so only a failure can save a run on it.
const YARD: &str = r#"(version: 1, name: "Yard", map: ["00000", "00000", "00000"], start: (1, 1))"#;

fn ends_and_names(desktop: &mut Desktop, cause: &str) {
    assert_eq!(desktop.wait_for_failure().code(), Some(1));
    let log = desktop.folders().data.join("log.txt");
    let dialog = fs::read_to_string(desktop.file("dialog")).unwrap();
    assert!(dialog.contains(log.to_str().unwrap()), "{dialog}");
    for text in [dialog, desktop.stderr(), fs::read_to_string(log).unwrap()] {
        assert!(text.contains(&format!("The game has stopped: {cause}")), "{text}");
    }
}

#[test]
fn no_adapter_is_named_in_a_dialog_on_stderr_and_in_the_log() {
    let mut desktop =
        Launch { driver: Driver::Absent, ..default() }.spawn(tempfile::tempdir().unwrap());
    ends_and_names(&mut desktop, "no GPU adapter found");
}

#[test]
fn the_dialog_is_in_the_players_language_and_stderr_in_english() {
    let launch = Launch { driver: Driver::Absent, language: "de", ..default() };
    let mut desktop = launch.spawn(tempfile::tempdir().unwrap());
    desktop.wait_for_failure();
    let dialog = fs::read_to_string(desktop.file("dialog")).unwrap();
    assert!(dialog.contains("Keine Grafikkarte gefunden"), "{dialog}");
    assert!(desktop.stderr().contains("no GPU adapter found"));
}

#[test]
fn a_lost_device_is_named_and_the_run_is_saved() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("yard.ron"), YARD).unwrap();
    let launch = Launch {
        arguments: &["play", "yard.ron"],
        driver: Driver::Discrete,
        screen: UVec2::new(800, 450),
        settings: Some("graphics: (quality: Low)"),
        ..default()
    };
    let mut desktop = launch.start(home);
    let last_run = desktop.folders().replays.join("last.replay");
    desktop.act("key d");
    assert!(!last_run.exists());
    fs::write(desktop.file("lose-device"), "").unwrap();
    ends_and_names(&mut desktop, "the graphics device was lost");
    let run = Replay::load(&last_run).unwrap();
    assert!(run.ticks() > 0);
    assert_eq!(run.verify(), Ok(()));
}

#[derive(Resource)]
struct Bug;

fn fail(bug: Option<Res<Bug>>) {
    assert!(bug.is_none(), "on purpose");
}

/// A game that panics in this schedule from when it has a [`Bug`].
fn fragile(schedule: impl ScheduleLabel) -> Client {
    Client::hosted(|app| _ = app.add_plugins(SaveOnFailurePlugin).add_systems(schedule, fail))
}

fn panic_in(client: &mut Client) {
    client.app.insert_resource(Bug);
    assert_eq!(client.frames(1).app.should_exit(), Some(AppExit::error()));
}

#[test]
fn a_panic_in_any_part_of_a_frame_saves_the_run() {
    for schedule in [First.intern(), FixedUpdate.intern(), PostUpdate.intern(), Last.intern()] {
        let mut client = fragile(schedule);
        client.ride(Level::parse(YARD).unwrap()).hold(KeyCode::KeyD, 20);
        assert!(client.last_run().is_none());
        panic_in(&mut client);
        let run = client.last_run().unwrap();
        assert_eq!((run.ticks(), run.verify()), (client.run().tick, Ok(())), "{schedule:?}");
    }
}

#[test]
fn a_panic_in_the_middle_of_a_tick_saves_a_run_that_verifies() {
    let mut client = Client::hosted(|app| {
        let after_moving = fail.after(SimSystems::Travel).before(SimSystems::Topple);
        app.add_plugins(SaveOnFailurePlugin).add_systems(SimTick, after_moving);
    });
    let ticks = client.ride(Level::parse(YARD).unwrap()).hold(KeyCode::KeyD, 20).run().tick;
    panic_in(&mut client);
    let run = client.last_run().unwrap();
    assert!(ticks > 10 && run.ticks() + 1 >= ticks, "{} of {ticks}", run.ticks());
    assert_eq!(run.verify(), Ok(()));
}

#[test]
fn a_panic_saves_the_editors_latest_change() {
    let mut client = fragile(Update);
    client.apply(dd_client::editor::Edit(None)).frames(35).tap(KeyCode::KeyW);
    let draft = client.folders().data.join("unsaved/0.ron");
    client.drag_cells((14, 11), (18, 11));
    // Otherwise, unsaved work is copied once a second.
    assert!(!draft.exists());
    panic_in(&mut client);
    assert!(fs::read_to_string(draft).unwrap().contains("###"));
}
