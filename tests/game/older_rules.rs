//! What becomes of runs that were stored under the first version of the rules.

use std::{fs, process::Command};

use bevy::prelude::{KeyCode, default};
use dangerous_deliveries::bundled;
use dd_client::{
    Screen,
    flow::{Ride, Watch},
    storage::{Folders, RecordKey, Records},
};
use dd_game::{ActiveRules, Challenge, Replay, Run, watch};
use dd_physics::Faults;

use crate::{client::Client, rig::*};

/// It rides through wind that lay under another zone.
const FAULTY: &str = "faults/storm-warning.replay";
const SOUND: &str = "released/fc92761/replays/last-ferry-real.replay";

fn stored(file: &str) -> Replay {
    Replay::load(&data(file)).unwrap()
}

#[test]
fn a_run_is_marked_only_if_it_met_a_fault_and_keeps_its_result_as_a_file_and_as_a_code() {
    for (file, marks) in [(SOUND, &[][..]), (FAULTY, &["older rules"])] {
        let (old, text) = (stored(file), fs::read_to_string(data(file)).unwrap());
        let code = Challenge::of_run(old.clone(), None).to_code().unwrap();
        let saved_again = old.verified().unwrap().to_text();
        for text in [text, code, saved_again] {
            let run = Challenge::read(&text, &default()).unwrap().run.unwrap();
            assert_eq!(run.marks().labels(), marks);
            assert_eq!((run.ticks(), run.hash(), run.finished()), (old.ticks(), old.hash(), true));
            assert_eq!(run.has_todays_rules(), marks.is_empty());
        }
    }
}

#[test]
fn the_older_rules_excuse_no_false_claim() {
    let text = fs::read_to_string(data(FAULTY)).unwrap();
    for (from, to) in [("rules: 1,", "rules: 2,"), ("score: 0,", "score: 9,")] {
        assert!(Replay::parse(&text.replacen(from, to, 1)).unwrap().verified().is_err(), "{to}");
    }
}

#[test]
fn a_marked_run_is_watched_as_it_was_ridden() {
    let (run, mut app) = (stored(FAULTY).verified().unwrap(), app());
    watch(app.world_mut(), &run);
    dd_game::seek(app.world_mut(), run.ticks());
    let Run { finished, marks, .. } = *app.world().resource();
    assert_eq!((finished, marks.older_rules), (Some(run.ticks()), true));
}

#[test]
fn verify_names_the_mark() {
    for (file, is_marked) in [(SOUND, false), (FAULTY, true)] {
        let mut program = Command::new(env!("CARGO_BIN_EXE_dangerous-deliveries"));
        let output = program.arg("verify").arg(data(file)).output().unwrap();
        let summary = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.status.success() && summary.contains("older rules") == is_marked,
            "{summary}"
        );
    }
}

#[test]
fn watching_and_racing_a_marked_run_say_so_and_the_race_has_todays_rules() {
    let mut client = Client::new();
    let checked = Watch::checked(stored(FAULTY), Screen::Title).unwrap();
    assert!(client.apply(checked.clone()).frames(5).shows("Ridden under older rules"));

    let ghost = checked.into_replay();
    let mut race = Ride::new(ghost.setup().clone(), Screen::Title);
    race.ghost = Some(ghost);
    assert!(client.apply(race).frames(5).shows("The ghost was ridden under older rules"));
    assert_eq!(client.app.world().resource::<ActiveRules>().faults(), Faults::default());
}

#[test]
fn a_record_that_met_a_fault_is_shown_but_does_not_stand() {
    let (home, runs) = (tempfile::tempdir().unwrap(), [SOUND, FAULTY].map(stored));
    let folders = Folders::within(&home.path().join("data"), &home.path().join("config"));
    fs::create_dir_all(&folders.replays).unwrap();
    let entry = |level: u64, ticks: u32| {
        let key = format!("course: Route({level}), clock: Real, assisted: false, slowed: false");
        format!("(({key}, rules: 1), (ticks: {ticks}, cash: 0))")
    };
    let [sound, faulty] = runs.each_ref().map(|run| {
        let (level, ticks) = (run.setup().level.fingerprint(), run.ticks());
        let name = format!("route-{level:016x}-real-v1-{ticks}.replay");
        fs::write(folders.replays.join(name), run.to_text()).unwrap();
        entry(level, ticks)
    });
    // With no replay, nothing shows that its record would stand.
    let unproven = entry(bundled().level("first-day").unwrap().unwrap().fingerprint(), 900);
    let book = format!("(version: 2, records: [{sound}, {faulty}, {unproven}])");
    fs::write(folders.data.join("records.ron"), book).unwrap();

    let mut client = Client::in_home(home);
    let records = Records::open(&folders);
    let ticks = runs.each_ref().map(|run| {
        let key = RecordKey::of(run.setup());
        [records.best(&key), records.best_under_older_rules(&key)].map(|it| Some(it?.ticks))
    });
    assert_eq!(ticks, [[Some(runs[0].ticks()), None], [None, Some(runs[1].ticks())]]);
    // The verdict on the run that was ridden again is kept, and there is none on the one that is missing.
    let book = fs::read_to_string(folders.data.join("records.ron")).unwrap();
    let (_, outdated) = book.split_once("outdated:").unwrap();
    assert_eq!(outdated.matches("ticks:").count(), 1);
    assert!(outdated.contains(&runs[1].setup().level.fingerprint().to_string()));

    assert!(client.click("More").click("Replays").frames(10).shows("older rules"));
    client.tap(KeyCode::Escape).tap(KeyCode::Escape).click("Routes").click("First day");
    assert!(client.frames(5).shows("Under older rules"), "{:?}", client.texts());
}
