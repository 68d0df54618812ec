//! Records, medals and ghosts belong to the course, the scoring and the rules of their run.

use bevy::prelude::*;
use dd_client::{
    Screen,
    campaign::Campaign,
    flow::{Ride, choose_tuning, quiet_shift},
    storage::{Folders, RecordKey, Records},
};
use dd_game::{ActiveRules, Mode, Pose, Position, Replay, Setup, shift::Scoring};
use dd_level::file::write_atomic;
use dd_physics::Tuning;

use crate::{
    client::Client,
    rig::{case, ride},
};

const SCORING: &str = include_str!("../../assets/scoring.ron");

fn usual_shift(seed: u64) -> Setup {
    quiet_shift(seed, &dangerous_deliveries::bundled()).unwrap()
}

fn sit_out(setup: Setup) -> Replay {
    let run = ride(setup, ".*20000");
    assert!(run.finished());
    run
}

fn ghosts(client: &mut Client) -> usize {
    let world = client.app.world_mut();
    world.query_filtered::<&Pose, Without<Position>>().iter(world).count()
}

#[test]
fn only_a_usual_city_under_the_standard_scoring_keeps_a_shift_record() {
    let home = tempfile::tempdir().unwrap();
    let mut records = Records::open(&Folders::within(home.path(), home.path()));
    let usual = usual_shift(1);
    let generous = Scoring::parse(&SCORING.replace("fare_a_cell: ", "fare_a_cell: 9")).unwrap();
    let rescored = sit_out(usual.clone().with_mode(Mode::Shift { seed: 1, scoring: generous }));
    assert_eq!(Replay::parse(&rescored.to_text()).unwrap().marks().labels(), ["other scoring"]);

    let farm = Setup::new(case("shift-farm")).with_mode(usual.mode.clone());
    let other_jobs = usual_shift(2).with_mode(usual.mode.clone());
    for run in [sit_out(farm), sit_out(other_jobs), rescored] {
        assert!(!records.submit(&run).unwrap().is_record);
    }
    assert_eq!(records.best(&RecordKey::of(&usual)), None);
    assert!(records.submit(&sit_out(usual)).unwrap().is_record);
}

#[test]
fn todays_city_has_a_best_of_its_own() {
    let mut client = Client::new();
    client.click("Shift").click("Today's city").hold(KeyCode::KeyD, 2);
    client.app.world_mut().resource_mut::<dd_game::Run>().finish();
    assert!(client.until(Screen::Results).frames(4).shows("Your best in today's city!"));
    assert!(client.click("Leave").shows("your best today: $0"));
}

#[test]
fn a_ghost_races_only_on_its_own_course() {
    let mut client = Client::new();
    client.ride(case("yard")).finish().click("Retry");
    assert_eq!(ghosts(&mut client), 1);

    let mut elsewhere = Ride::new(Setup::new(case("medal-tie")), Screen::Title);
    elsewhere.ghost = client.last_run();
    assert!(client.apply(elsewhere).shows("ridden on another course"));
    assert_eq!(ghosts(&mut client), 0);

    let best = sit_out(usual_shift(1));
    client.app.world_mut().resource_mut::<Records>().submit(&best).unwrap();
    for (seed, expected) in [(1, 1), (2, 0)] {
        client.apply(Ride::new(usual_shift(seed), Screen::Title));
        assert_eq!(ghosts(&mut client), expected, "seed {seed}");
    }
}

#[test]
fn riding_in_bursts_is_marked() {
    let mut client = Client::new();
    client.ride(case("yard")).hold(KeyCode::KeyD, 30).tap(KeyCode::F2).tap(KeyCode::F2).finish();
    assert!(client.shows("slowed"));
    let standard = RecordKey::of(client.setup());
    assert_eq!(Records::open(&client.folders()).best(&standard), None);
}

#[test]
fn a_tuned_ride_says_so_before_it_starts_and_one_key_undoes_that() {
    let mut client = Client::new();
    let mut tuned = Tuning::default();
    tuned.set("push", 0.5).unwrap();
    choose_tuning(client.app.world_mut(), tuned, Tuning::default());
    assert!(client.ride(case("yard")).shows("sets no record"));
    assert!(client.tap(KeyCode::F4).is_waiting() && !client.shows("sets no record"));
    assert_eq!(*client.app.world().resource::<ActiveRules>().tuning(), Tuning::default());
    assert!(client.finish().shows("New record!"));
}

#[test]
fn a_time_that_shows_as_gold_wins_it_and_is_counted_apart_from_the_campaign() {
    let mut client = Client::new();
    write_atomic(&client.folders().levels.join("tie.ron"), case("medal-tie").to_ron()).unwrap();
    client.ride(case("medal-tie")).key(KeyCode::KeyE, true).until(Screen::Results);
    client.key(KeyCode::KeyE, false).frames(4);
    let count = |wanted| client.texts().into_iter().filter(|text| *text == wanted).count();
    assert_eq!((count("2.70"), count("won")), (2, 3), "{:?}", client.texts());
    let medals = 4 * client.app.world().resource::<Campaign>().names().count();
    let tally = format!("0 of {medals} medals, and 3 of 4 on your own levels");
    assert!(client.click("Leave").shows(&tally));
}
