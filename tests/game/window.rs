//! From real key presses to a picture and a saved run.

use std::{fs, time::Instant};

use bevy::math::UVec2;
use dd_client::{
    campaign::Campaign,
    storage::{Folders, RecordKey, Records},
};
use dd_game::{Challenge, Replay, Setup};
use dd_level::{Level, file::write_atomic};
use dd_physics::Clock;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::desktop::{Desktop, Launch, PATIENCE, TOWN_COLOURS};

const STREET: &str = r#"(
    version: 1,
    name: "Street",
    map: ["0000000000", "0000000000", "0000000000"],
    start: (1, 1),
    deliveries: [(from: (3, 1), to: (6, 1))],
)"#;

#[test]
fn keys_lead_from_the_title_to_a_delivery_and_its_record() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::within(&home.path().join("data"), &home.path().join("config"));
    write_atomic(&folders.levels.join("street.ron"), STREET).unwrap();
    // With the whole campaign ridden, the picker opens on the one level that is not.
    let (campaign, mut records) =
        (Campaign::load(&dangerous_deliveries::bundled()).unwrap(), Records::open(&folders));
    for name in campaign.names() {
        records.submit(&campaign.top_run(name, Clock::Real).unwrap()).unwrap();
    }

    let mut desktop = Desktop::start(home, &[]);
    desktop.act("key Down");
    desktop.xdotool("keydown d");
    let key = RecordKey::of(&Setup::new(Level::parse(STREET).unwrap()));
    // A menu takes no key until it has been drawn, so Return is pressed until it has led to the ride.
    desktop.wait_until("the record is saved", |desktop| {
        desktop.xdotool("key Return sleep 0.5");
        Records::open(&folders).best(&key).is_some()
    });
    assert!(desktop.colours() > TOWN_COLOURS, "the level is not drawn");

    let best = Replay::load(&Records::open(&folders).best_replay(&key).unwrap()).unwrap();
    assert_eq!(best.verify(), Ok(()));
    assert!(best.path().pose(f32::MAX).unwrap().at.x > 4.5, "the courier did not ride east");
}

#[test]
fn ctrl_v_on_the_title_races_the_code_on_the_clipboard() {
    let setup = Setup::new(Level::parse(STREET).unwrap());
    let code = Challenge::of_run(crate::rig::ride(setup.clone(), "E*400"), None).to_code().unwrap();
    let launch = Launch { screen: UVec2::new(800, 450), ..Launch::default() };
    let mut desktop = launch.start(tempfile::tempdir().unwrap());
    let _owner = desktop.copy(&code);
    desktop.act("key ctrl+v");
    desktop.xdotool("keydown d");
    desktop.wait_until("the code's level is ridden to its end", |desktop| {
        Records::open(&desktop.folders()).best(&RecordKey::of(&setup)).is_some()
    });
}

#[test]
fn a_ride_survives_a_tiny_or_minimised_window_and_takes_up_saved_files() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("level.ron"), STREET).unwrap();
    fs::write(home.path().join("tuning.ron"), "(version: 1)").unwrap();
    let mut desktop =
        Desktop::start(home, &["play", "level.ron", "--tuning", "tuning.ron", "--clock", "turn"]);
    let last_run = desktop.folders().replays.join("last.replay");

    fs::write(desktop.file("level.ron"), STREET.replace("Street", "Avenue")).unwrap();
    fs::write(desktop.file("tuning.ron"), "(version: 1, push: 0.5)").unwrap();
    // Restarting keeps the run as a replay, which tells what the game has loaded.
    desktop.wait_until("both files are reloaded", |desktop| {
        desktop.xdotool("key w sleep 0.5 key BackSpace sleep 0.3");
        let run = Replay::load(&last_run).map(|run| run.setup().clone());
        run.is_ok_and(|setup| setup.level.name == "Avenue" && setup.tuning.push == 0.5)
    });

    fs::write(desktop.file("tuning.ron"), "(version: 1, push: oops)").unwrap();
    desktop.act("key t");
    for size in ["1 1", "800 1", "1280 720"] {
        desktop.xdotool(&format!("search --name ^Dangerous.Deliveries$ windowsize {size} sleep 1"));
    }
    // This is how a window manager minimises a window. Losing the focus pauses the ride.
    desktop.xdotool("search --name ^Dangerous.Deliveries$ windowunmap sleep 1 windowmap --sync");
    desktop.act("search --name ^Dangerous.Deliveries$ windowfocus --sync");
    desktop.act("key Escape");
    desktop.xdotool("keydown d");
    desktop.wait_until("the level is finished", |_| {
        Replay::load(&last_run).is_ok_and(|run| run.finished())
    });
    assert_eq!(Replay::load(&last_run).unwrap().setup().tuning.push, 0.5);
}

#[test]
#[ignore = "it starts the game thirty times"]
fn the_game_killed_while_it_saves_leaves_whole_files() {
    let (mut home, mut rng) = (tempfile::tempdir().unwrap(), ChaCha8Rng::seed_from_u64(0));
    fs::write(home.path().join("level.ron"), STREET).unwrap();
    let key = RecordKey::of(&Setup::new(Level::parse(STREET).unwrap()));
    let (mut best, mut drafts_left) = (None, 0);
    for _ in 0..30 {
        let desktop = Desktop::start(home, &["play", "level.ron", "--clock", "real"]);
        let folders = desktop.folders();
        let drafts = || {
            let files = [&folders.data, &folders.replays].map(fs::read_dir).into_iter().flatten();
            let is_draft =
                |file: &fs::DirEntry| file.file_name().to_string_lossy().starts_with('.');
            files.flatten().flatten().filter(is_draft).count()
        };
        // Each finish saves the run, and a record too if it is one.
        let pause = rng.random_range(0.0..0.3);
        let ride =
            format!("key d sleep {pause:.2} keydown d sleep 3 keyup d key BackSpace sleep 1");
        let _keys = desktop.start_xdotool(&vec![ride; 20].join(" "));
        let began = Instant::now();
        for _ in 0..rng.random_range(1..=3) {
            for is_saving in [false, true] {
                while (drafts() > drafts_left) != is_saving {
                    assert!(began.elapsed() < PATIENCE, "the game did not save");
                }
            }
        }
        home = desktop.kill();
        drafts_left = drafts();

        let mut records = Records::open(&folders);
        assert_eq!(records.take_notices(), [""; 0]);
        let ticks = records.best(&key).map(|record| record.ticks);
        assert!(best.is_none() || ticks.is_some() && ticks <= best, "{best:?} became {ticks:?}");
        assert_eq!(records.best_replay(&key).is_some(), ticks.is_some());
        for file in records.best_replay(&key).into_iter().chain(records.last_replay()) {
            assert_eq!(Replay::load(&file).unwrap().verify(), Ok(()));
        }
        best = ticks;
    }
    println!("{drafts_left} kills fell in the middle of a write");
    assert!(drafts_left > 0 && best.is_some());
}

#[test]
fn two_seats_on_one_keyboard_race_on_a_split_screen() {
    let home = tempfile::tempdir().unwrap();
    let mut desktop = Desktop::start(home, &[]);
    let round = desktop.folders().replays.join("together-1.replay");
    // Together is the fifth entry of the title, and One screen its first.
    for key in ["Down", "Down", "Down", "Down", "Return", "Return", "Shift_L", "Shift_R"] {
        desktop.act(&format!("key {key}"));
    }
    // J is the right half's other key for south, and moves no menu.
    desktop.xdotool("keydown w keydown j key Return");
    // Each pane is framed in its player's jacket.
    desktop.wait_until("the screen is split", |desktop| {
        let pixels = desktop.screenshot();
        let frames = [3, 1276].map(|x| pixels.as_chunks::<3>().0[360 * 1280 + x]);
        frames == dd_game::palette::JACKETS[..2]
    });
    assert!(desktop.colours() > TOWN_COLOURS, "the panes are not drawn");
    // Pausing keeps the round so far.
    desktop.wait_until("the round is under way", |desktop| {
        desktop.xdotool("sleep 1 key Escape");
        Replay::load(&round).is_ok_and(|run| run.ticks() > 32)
    });
    let run = Replay::load(&round).unwrap();
    assert_eq!((run.verify(), run.setup().seats), (Ok(()), 4));
    let text = run.to_text();
    assert!(
        text.contains("\n    inputs: \"N*") && text.contains("other_inputs: [\"S*"),
        "the keys went astray: {text}"
    );
}

#[test]
fn a_few_seconds_of_a_replay_are_saved_as_a_gif() {
    let home = tempfile::tempdir().unwrap();
    let run = crate::rig::ride(Setup::new(Level::parse(STREET).unwrap()), "E*64");
    fs::write(home.path().join("run"), run.to_text()).unwrap();
    let mut desktop = Desktop::start(home, &["watch", "run"]);
    let file = desktop.folders().exports.join("Street.gif");
    desktop.act("key g");
    desktop.wait_until("the GIF is saved", |_| file.exists());
    let frames = std::process::Command::new("identify")
        .args(["-format", "%w %k\n"])
        .arg(&file)
        .output()
        .unwrap()
        .stdout;
    let frames = Vec::from_iter(
        str::from_utf8(&frames).unwrap().lines().map(|it| it.split_once(' ').unwrap()),
    );
    assert!(
        frames.len() >= 8
            && frames.iter().all(|(width, colours)| *width == "560" && colours.len() == 3),
        "{frames:?}"
    );
}
