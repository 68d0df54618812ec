//! What each release wrote still opens whole. These files and hashes are never renewed.

use std::{fs, hash::Hasher};

use bevy::prelude::KeyCode;
use dangerous_deliveries::bundled;
use dd_client::{
    campaign::Campaign,
    storage::{RecordKey, Records},
};
use dd_game::{Challenge, Inputs, Replay, Seat, Setup, Simulation};
use dd_level::{Level, ObstacleKinds, generate, tuning_file};
use dd_physics::{Clock, Tuning};

use crate::{
    client::Client,
    rig::{app, case, copy_folder, data, inputs, press},
};

fn replays_in(folder: &str) -> Vec<Replay> {
    let files = fs::read_dir(data(&format!("released/{folder}"))).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let replays = paths.filter(|path| path.extension().is_some_and(|it| it == "replay"));
    replays.map(|path| Replay::load(&path).unwrap()).collect()
}

fn player_of(release: &str) -> Client {
    let home = tempfile::tempdir().unwrap();
    copy_folder(&data(&format!("released/{release}")), home.path());
    Client::in_home(home)
}

fn saved_replays(release: &str) -> Vec<Replay> {
    replays_in(&format!("{release}/data/dangerous-deliveries/replays"))
}

/// The lengths of a release's saved runs that a player's records lead to.
fn record_runs(client: &Client, release: &str) -> Vec<u32> {
    let records = Records::open(&client.folders());
    let is_kept = |run: &Replay| {
        let file = records.best_replay(&RecordKey::of(run.setup()));
        file.is_some_and(|file| Replay::load(&file).unwrap() == *run)
    };
    let mut kept: Vec<_> =
        saved_replays(release).into_iter().filter(is_kept).map(|run| run.ticks()).collect();
    kept.sort_unstable();
    kept.dedup();
    kept
}

fn assert_nothing_is_set_aside(client: &Client) {
    for folder in [client.folders().data, client.folders().config] {
        for file in fs::read_dir(folder).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            assert!(!name.contains("damaged") && !name.contains("newer"), "{name}");
        }
    }
}

#[test]
fn every_replay_verifies() {
    for (release, count) in [("1289bc0", 12), ("fc92761", 28)] {
        let replays = [replays_in(&format!("{release}/replays")), saved_replays(release)].concat();
        assert_eq!(replays.len(), count);
        for replay in replays {
            assert_eq!(replay.verify(), Ok(()), "{}", replay.setup().level.name);
        }
    }
}

#[test]
fn share_codes_open_with_their_levels_and_runs() {
    let read = |name: &str| {
        let code = fs::read_to_string(data(&format!("released/fc92761/replays/{name}.code")));
        Challenge::read(&code.unwrap(), &ObstacleKinds::default()).unwrap()
    };
    let (city, race) = (read("city-31"), read("friday-night"));
    assert_eq!((city.level.name.as_str(), city.run), ("City 31", None));
    assert!(race.level.rides_like(&bundled().level("friday-night").unwrap().unwrap()));
    assert!(race.run.unwrap().finished());
}

#[test]
fn the_records_stay_with_their_courses_when_another_is_added() {
    let mut client = player_of("1289bc0");
    client.ride(case("yard")).finish();
    let records = Records::open(&client.folders());
    assert!(records.best(&RecordKey::of(&Setup::new(case("yard")))).is_some());
    assert_eq!(record_runs(&client, "1289bc0"), [749, 1305, 10835]);
}

#[test]
fn the_lessons_keep_their_records_and_the_last_tuning_is_offered() {
    let mut client = player_of("fc92761");
    assert!(!client.shows("kept aside"));
    assert_eq!(record_runs(&client, "fc92761"), [291, 491, 792, 998, 1009, 1403]);
    let (campaign, records) =
        (Campaign::load(&bundled()).unwrap(), Records::open(&client.folders()));
    for name in ["first-day", "dead-end", "mind-the-gap", "full-tilt"] {
        let lesson = campaign.ride(name, Clock::Turn).unwrap();
        assert!(records.best(&RecordKey::of(&lesson.setup)).is_some(), "{name}");
    }
    for (file, name) in [("Crossing.ron", "Crossing"), ("Seafront.ron", "My neighbourhood")] {
        assert_eq!(Level::load(&client.folders().levels.join(file)).unwrap().name, name);
    }
    let tuning = tuning_file::load(&client.folders().tunings.join("tuning.ron")).unwrap();
    assert_ne!(tuning, Tuning::default());
    assert!(client.ride(case("yard")).shows("Use your last tuning"));
    assert_nothing_is_set_aside(&client);
}

#[test]
fn the_saves_show_in_the_game_and_nothing_is_set_aside() {
    let mut client = player_of("1289bc0");
    assert!(!client.shows("kept aside"));
    assert!(client.click("Shift").shows("your best: $2,166"));
    let moat = Level::load(&client.folders().levels.join("The Moat.ron")).unwrap();
    client.tap(KeyCode::Escape).click("Routes");
    assert!(client.tap(KeyCode::PageUp).frames(20).shows(&moat.name), "{:?}", client.texts());
    let tuning = tuning_file::load(&client.folders().tunings.join("My snappy.ron")).unwrap();
    assert_ne!(tuning, Tuning::default());
    assert_eq!(client.zoom(), 1.5);

    // The settings bind R to Restart, where the standard has it rewind.
    client.ride(case("yard")).hold(KeyCode::KeyD, 30).tap(KeyCode::KeyR).frames(5);
    assert!(client.is_waiting() && !client.run().marks.rewound);
    assert_nothing_is_set_aside(&client);
}

/// Records are kept under these, and seeds and days that players pass around stand for them.
#[test]
fn levels_cities_and_daily_routes_keep_their_fingerprints() {
    let campaign = Campaign::load(&bundled()).unwrap();
    let pinned = fs::read_to_string(data("released/fc92761/fingerprints.txt")).unwrap();
    let today = |line: &str| {
        let (subject, _) = line.rsplit_once(' ').unwrap();
        let level = match subject.split(' ').collect::<Vec<_>>()[..] {
            ["level", name] => bundled().level(name).unwrap().unwrap(),
            ["day", day] => campaign.low_daily_route(day.parse().unwrap()).unwrap(),
            [kind, seed, width, depth, rivals] => {
                let city = if kind == "city" { generate::low_city } else { generate::quiet_city };
                let size = [width, depth].map(|side| side.parse().unwrap());
                city(seed.parse().unwrap(), size.into(), rivals.parse().unwrap()).unwrap()
            }
            _ => panic!("`{line}` names no level"),
        };
        format!("{subject} {:016x}", level.fingerprint())
    };
    let changed: Vec<_> = pinned.lines().map(today).filter(|now| !pinned.contains(now)).collect();
    assert!(changed.is_empty(), "these have changed:\n{}", changed.join("\n"));
    assert_eq!(pinned.lines().count(), 174);
}

/// The order of a file's obstacles numbers its props, and those numbers are in every state hash.
#[test]
fn a_level_in_no_order_keeps_its_fingerprint_and_its_hashes() {
    let level = Level::load(&data("released/fc92761/mixed.ron")).unwrap();
    let hash_with = |seats| {
        let mut simulation = Simulation::new(Setup::new(level.clone()).with_seats(seats));
        for input in inputs("E*150 NE+*40 E+*120 S*40 W*250") {
            let all = Seat::ALL.into_iter().fold(Inputs::default(), |all, it| all.with(it, input));
            simulation.step(all);
        }
        simulation.hash()
    };
    assert_eq!(
        [level.fingerprint(), hash_with(1), hash_with(3)],
        [0xe3cb4c7978c01407, 0x58bd33e9550272e3, 0x9310016754a29390]
    );
}

/// The release's own examples, word for word.
#[path = "data/released/fc92761/examples"]
#[expect(dead_code, reason = "each `main` opens a window")]
#[rustfmt::skip]
mod examples {
    pub mod one_way;
    pub mod own_app;
    pub mod platform;
    pub mod rail_boost;
    pub mod rail_grind;
    pub mod wall;
}

#[test]
fn the_released_examples_still_compile_and_ride() {
    use examples::*;
    for scene in
        [platform::SCENE, wall::SCENE, rail_grind::SCENE, rail_boost::SCENE, one_way::SCENE]
    {
        let mut app = app();
        scene.stage(app.world_mut()).unwrap();
        assert!(!press(&mut app, inputs(scene.demo)).is_empty(), "{}", scene.title);
    }
}

/// Shift records, and seeds that players pass around, stand for these cities.
#[test]
fn a_seed_gives_the_city_that_it_always_has() {
    for (seed, size, rivals, expected) in [
        (0, (96, 64), 12, 0x1bd693f452ec7b9f),
        (7, (96, 64), 12, 0x1133ec6f8db6d8f8),
        (21, (96, 64), 12, 0xc7a7450b818d81d5),
        (20813, (48, 40), 3, 0x3796456d5c3084cd),
        (u64::MAX, (200, 150), 100, 0xd44161fb0bc4536d),
    ] {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(generate::quiet_city(seed, size.into(), rivals).unwrap().to_ron().as_bytes());
        assert_eq!(hasher.finish(), expected, "seed {seed}");
    }
}
