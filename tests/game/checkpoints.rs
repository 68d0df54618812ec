//! Checkpoints: their file, their splits, and going back to one.

use std::collections::BTreeSet;

use bevy::prelude::*;
use dd_client::{
    Screen,
    storage::{RecordKey, Records},
};
use dd_game::{prelude::*, *};
use dd_physics::Clock;

use crate::{
    client::Client,
    codes::{packed, unpacked},
    rig::{inputs, ride},
    together::{plug, press},
};

/// The middle one leaves room to ride round it, on the row of the start.
const THREE: &str =
    "Checkpoint(from: (10, 0), to: (10, 4)), Checkpoint(from: (20, 3), to: (20, 4)),
    Checkpoint(from: (28, 4), to: (32, 0))";

fn text(version: u32, obstacles: &str) -> String {
    let map = vec!["0".repeat(48); 5];
    format!(
        "(version: {version}, name: \"Mile\", map: {map:?}, start: (0, 1), obstacles: [{obstacles}],
        deliveries: [(from: (3, 1), to: (44, 1))],
        medals: [(clock: Real, top: 50.0, gold: 60.0, silver: 70.0, bronze: 80.0)])"
    )
}

pub fn mile() -> Level {
    Level::parse(&text(3, THREE)).unwrap()
}

fn play(simulation: &mut Simulation, script: &str) {
    inputs(script).into_iter().for_each(|input| _ = simulation.play(input));
}

fn restarted_run() -> Replay {
    let mut simulation = Simulation::new(Setup::new(mile()));
    play(&mut simulation, "E*250");
    assert!(restart_from_checkpoint(simulation.world()));
    play(&mut simulation, "E*600");
    simulation.replay()
}

#[test]
fn only_a_level_with_checkpoints_needs_version_3_and_they_leave_its_course_alone() {
    let (with, without) = (mile(), Level::parse(&text(3, "")).unwrap());
    assert!(with.to_ron().contains("version: 3,") && without.to_ron().contains("version: 2,"));
    assert_eq!(Level::parse(&with.to_ron()).unwrap(), with);
    assert!(with.fingerprint() == without.fingerprint() && with.rides_like(&without));

    let [with, without] = [with, without].map(|level| ride(Setup::new(level), "E*700"));
    assert_eq!(with.hash(), without.hash());
    assert!(with.to_text().contains("version: 3,\n    rules"));
    assert!(without.to_text().contains("version: 2,\n    rules"));
}

#[test]
fn a_bad_checkpoint_is_refused_or_warned_of_by_its_cause() {
    let one = |to| format!("Checkpoint(from: (5, 0), to: {to}),");
    for (version, obstacles, cause) in [
        (1, one("(5, 4)"), "the Checkpoint at (5, 0) needs `version: 3`"),
        (2, one("(5, 4)"), "the Checkpoint at (5, 0) needs `version: 3`"),
        (3, one("(5, 0)"), "has no length"),
        (3, one("(6, 4)"), "is crooked"),
        (3, one("(5, 5)"), "the checkpoint's end at (5, 5) is outside"),
        (3, one("(-2147483648, 2147483647)"), "is outside"),
        (3, one("(5, 4)").repeat(25), "has 25 checkpoints; the limit is 24"),
    ] {
        let error = Level::parse(&text(version, &obstacles)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (obstacles, cause) in [
        (one("(5, 4)") + "Checkpoint(from: (5, 4), to: (5, 0))", "lies on another"),
        (one("(6, 0)") + "Wall(from: (5, 0), to: (6, 0))", "lies wholly in walls"),
    ] {
        let warnings = Level::parse(&text(3, &obstacles)).unwrap().warnings();
        assert!(matches!(&warnings[..], [only] if only.message.contains(cause)), "{warnings:?}");
    }
}

#[test]
fn a_run_may_skip_one_and_its_times_travel_in_replays_and_codes() {
    let run = ride(Setup::new(mile()), "E*700");
    let passed = run.path().checkpoints();
    assert!(run.finished() && run.marks().labels().is_empty());
    assert_eq!(Vec::from_iter(passed.iter().map(|it| it.checkpoint.from.x)), [10, 28]);
    let place = run.path().pose(passed[0].tick as f32).unwrap().at;
    assert!((place.x - 9.75).abs() < 0.1, "{place}");

    let code = Challenge::of_run(run.clone(), None).to_code().unwrap();
    for text in [run.to_text(), code] {
        assert_eq!(Challenge::read(&text, &default()).unwrap().run.as_ref(), Some(&run));
    }
    let flattered = run.to_text().replace(&format!("tick: {})", passed[0].tick), "tick: 7)");
    assert!(Replay::parse(&flattered).unwrap().verify().is_err());
}

#[test]
fn a_checkpoint_counts_once_and_on_a_span_too() {
    let span = "RailPath(points: [(at: (4, 1), height: 0), (at: (14, 1), height: 3),
        (at: (22, 1), height: 3)], mode: Boost), Checkpoint(from: (18, 0), to: (18, 4))";
    let run = ride(Setup::new(Level::parse(&text(3, span)).unwrap()), "E*260");
    let height = |time: &CheckpointTime| run.path().pose(time.tick as f32).unwrap().height;
    assert_eq!(Vec::from_iter(run.path().checkpoints().iter().map(height)), [3.0]);

    let there_and_back = ride(Setup::new(mile()), "E*200 brake*60 W*150");
    assert!(there_and_back.path().pose(410.0).unwrap().at.x < 9.0);
    assert_eq!(there_and_back.path().checkpoints().len(), 1);
}

#[test]
fn going_back_restores_the_moment_of_passing_and_then_the_one_before_on_both_clocks() {
    for clock in [Clock::Real, Clock::Turn] {
        let mut simulation = Simulation::new(Setup::new(mile()).with_clock(clock));
        let mut moments = Vec::new();
        while simulation.player().position.at.x < 38.0 {
            simulation.step(Key::Push(Direction::E).into());
            if simulation.of_seat::<CheckpointTimes>(Seat::FIRST).unwrap().len() > moments.len() {
                moments.push((simulation.run().tick, simulation.hash()));
            }
        }
        assert_eq!(moments.len(), 2);
        for moment in moments.into_iter().rev() {
            assert!(restart_from_checkpoint(simulation.world()));
            assert_eq!((simulation.run().tick, simulation.hash()), moment);
        }
        assert!(!restart_from_checkpoint(simulation.world()));
        assert_eq!(simulation.replay().verify(), Ok(()));
        restart(simulation.world());
        assert_eq!(simulation.run().marks, default());
    }
}

#[test]
fn a_restarted_run_meets_no_goal_and_does_not_verify_with_its_mark_taken_out() {
    let (run, unbroken) = (restarted_run(), ride(Setup::new(mile()), "E*700"));
    assert_eq!(run.ticks(), unbroken.ticks());
    assert_eq!([&run, &unbroken].map(|it| it.goals_met(&[Goal::NoFall]).len()), [0, 1]);

    let (file, code) = (run.to_text(), Challenge::of_run(run, None).to_code().unwrap());
    let read = |text: &str| Challenge::read(text, &default()).map(|it| it.run.unwrap().marks());
    let not_rewound = file.replace("rewound: true", "rewound: false");
    for text in [&file, &code, &not_rewound] {
        let marks = read(text).unwrap();
        assert!(marks.rewound && marks.labels() == ["restarted"]);
    }
    let error = read(&not_rewound.replace("restarted: true,", "")).unwrap_err().to_string();
    assert!(error.contains("the final state differs"), "{error}");
    let forged = packed(&unpacked(&code).replace(",marks:(false,true,false),restarted:true", ""));
    assert!(read(&forged).unwrap_err().to_string().contains("do not lead to the result"));
}

#[test]
fn the_key_goes_back_and_waits_and_the_run_then_wins_nothing() {
    let mut client = Client::new();
    client.ride(mile()).hold(KeyCode::KeyD, 190);
    assert!(client.shows("Checkpoint 1 of 3") && client.shows("Enter: last checkpoint"));
    let before = client.run().tick;
    let back = client.tap(KeyCode::Enter).run().tick;
    assert!(0 < back && back < before && client.frames(90).run().tick == back);
    assert!(client.shows("press Enter for the start"));

    assert!(client.finish().shows("No record: this run was restarted from a checkpoint."));
    assert!(!client.texts().contains(&"won"));
    assert_eq!(Records::open(&client.folders()).best(&RecordKey::of(client.setup())), None);
    assert!(client.click("Retry").finish().shows("New record!") && client.texts().contains(&"won"));
}

#[test]
fn a_gamepad_and_the_pause_menu_go_back_too_and_in_the_end_to_a_fresh_start() {
    let mut client = Client::new();
    let pad = client.app.world_mut().spawn_empty().id();
    plug(&mut client, pad, true);
    let far = client.ride(mile()).hold(KeyCode::KeyD, 480).run().tick;
    let last = client.tap(KeyCode::Escape).click("Last checkpoint").run().tick;
    assert!(last < far && client.screen() == Screen::Playing && client.shows("Checkpoint 3 of 3"));
    let click = |client: &mut Client| {
        [1.0, 0.0].into_iter().for_each(|it| press(client, pad, GamepadButton::LeftThumb, it));
    };
    click(&mut client);
    assert!(client.shows("Checkpoint 1 of 3") && client.run().marks.restarted);
    click(&mut client);
    assert!(client.is_waiting() && client.run().marks == default());
}

#[test]
fn the_key_does_nothing_on_a_level_with_no_checkpoints() {
    let mut client = Client::new();
    let before = client.ride(Level::parse(&text(2, "")).unwrap()).hold(KeyCode::KeyD, 99).run();
    assert!(client.tap(KeyCode::Enter).run().tick > before.tick && !client.shows("heckpoint"));
}

#[test]
fn splits_are_shown_against_the_best_run_on_the_way_and_in_the_results() {
    let mut client = Client::new();
    client.ride(mile()).finish();
    assert!(client.shows("Split 3") && client.shows("skipped"));

    client.click("Retry").key(KeyCode::ShiftLeft, true).key(KeyCode::KeyD, true);
    // Lettering with an edge is drawn several times.
    let gains = |client: &Client| {
        BTreeSet::from_iter(client.texts()).iter().filter(|it| it.starts_with('-')).count()
    };
    assert!((0..200).any(|_| client.frames(1).shows("Checkpoint 1 of 3: ")));
    assert_eq!(gains(&client), 1);
    assert_eq!(gains(client.finish()), 2, "{:?}", client.texts());
}

#[test]
fn the_weekends_routes_are_long_and_each_medals_run_passes_every_checkpoint_in_order() {
    let bundled = dangerous_deliveries::bundled();
    for name in ["round-the-bay", "grand-circle", "goods-line", "castle-hill"] {
        for medal in ["real", "gold", "silver", "bronze"] {
            let run = bundled.load(&format!("runs/{name}-{medal}.ron"), Replay::parse).unwrap();
            let passed = Vec::from_iter(run.path().checkpoints().iter().map(|it| &it.checkpoint));
            assert_eq!(
                passed,
                Vec::from_iter(run.setup().level.all::<Checkpoint>()),
                "{name} {medal}"
            );
            assert!(passed.len() >= 4 && (60.0..180.0).contains(&run.seconds()), "{name} {medal}");
        }
    }
}
