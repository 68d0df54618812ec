//! From real key presses to a picture and a saved run.

use std::fs;

use dd_client::{
    campaign::Campaign,
    storage::{Folders, RecordKey, Records},
};
use dd_game::{Replay, Setup};
use dd_level::{Level, file::write_atomic};
use dd_physics::Clock;

use crate::desktop::Desktop;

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
    desktop.act("key Return");
    desktop.act("key Return");
    assert!(desktop.colours() > 2000, "the level is not drawn");
    desktop.xdotool("keydown d");
    let key = RecordKey::of(&Setup::new(Level::parse(STREET).unwrap()));
    desktop.wait_until("the record is saved", |_| Records::open(&folders).best(&key).is_some());

    let best = Replay::load(&Records::open(&folders).best_replay(&key).unwrap()).unwrap();
    assert_eq!(best.verify(), Ok(()));
    assert!(best.path().pose(f32::MAX).unwrap().at.x > 4.5, "the courier did not ride east");
}

#[test]
fn a_ride_survives_a_tiny_window_and_takes_up_saved_files() {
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
    desktop.settle();
    desktop.xdotool("keydown d");
    desktop.wait_until("the level is finished", |_| {
        Replay::load(&last_run).is_ok_and(|run| run.finished())
    });
    assert_eq!(Replay::load(&last_run).unwrap().setup().tuning.push, 0.5);
}
