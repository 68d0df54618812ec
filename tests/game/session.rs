//! Every way into a ride and out of it.

use bevy::prelude::*;
use dd_client::{
    Screen,
    campaign::Campaign,
    flow::{Ride, quiet_shift},
};
use dd_game::{Mode, Run, Setup, shift::Scoring};
use dd_physics::Clock;

use crate::{client::Client, rig::case};

fn in_the_yard() -> Client {
    let mut client = Client::new();
    client.ride(case("yard"));
    client
}

fn is_on_the_backdrop(client: &mut Client) -> bool {
    let tick = client.run().tick;
    client.frames(3).run().tick > tick
        && client.setup().mode != Mode::Route
        && !client.app.world().contains_resource::<Ride>()
}

#[test]
fn every_way_into_a_ride_waits_for_the_first_key() {
    let ways: [(&str, fn(&mut Client) -> &mut Client); 9] = [
        ("Retry", |client| client.finish().click("Retry")),
        ("the restart key at the finish", |client| client.finish().tap(KeyCode::Backspace)),
        ("Retry after the replay", |client| {
            client.finish().click("Watch replay").tap(KeyCode::Escape).click("Retry")
        }),
        ("the restart key", |client| client.hold(KeyCode::KeyD, 30).tap(KeyCode::Backspace)),
        ("Restart", |client| client.hold(KeyCode::KeyD, 30).tap(KeyCode::Escape).click("Restart")),
        ("Resume", |client| client.tap(KeyCode::Escape).tap(KeyCode::Space)),
        ("rewinding", |client| client.hold(KeyCode::KeyD, 30).hold(KeyCode::KeyR, 30)),
        ("another ride", |client| client.hold(KeyCode::KeyD, 30).ride(case("long-name"))),
        ("Fairground", |client| {
            client
                .tap(KeyCode::Escape)
                .click("Leave")
                .tap(KeyCode::Escape)
                .click("More")
                .click("Fairground")
        }),
    ];
    let mut client = Client::new();
    for (name, way) in ways {
        assert!(client.ride(case("yard")).is_waiting(), "before {name}");
        assert!(way(&mut client).is_waiting(), "{name}: {:?}", client.texts());
        assert!(client.hold(KeyCode::KeyD, 5).run().tick > 0, "after {name}");
    }
}

#[test]
fn after_a_new_medal_enter_goes_on_to_the_next_level_and_otherwise_retries() {
    let mut client = Client::new();
    let campaign = client.app.world().resource::<Campaign>().clone();
    let mut ride = campaign.ride(campaign.first_lesson().unwrap(), Clock::Real).unwrap();
    let mut yard = case("yard");
    yard.medals.clone_from(&ride.setup.level.medals);
    ride.setup.level = yard.into();
    for is_new in [true, false] {
        client.apply(ride.clone()).finish().frames(64).tap(KeyCode::Enter);
        assert!(client.is_waiting());
        assert_eq!(client.setup().level.name != "Yard", is_new);
    }
}

#[test]
fn a_new_city_waits_too() {
    let mut client = Client::new();
    let mut setup = quiet_shift(1, &dangerous_deliveries::bundled()).unwrap();
    let text = include_str!("../../assets/scoring.ron");
    let (before, after) = text.split_once("start: ").unwrap();
    let brief = format!("{before}start: 1.0,{}", after.split_once(',').unwrap().1);
    setup.mode = Mode::Shift { seed: 1, scoring: Scoring::parse(&brief).unwrap() };
    client.apply(Ride::new(setup, Screen::ShiftSetup)).finish();
    assert!(client.shows("scored differently"));
    assert!(client.click("New city").is_waiting());
}

#[test]
fn the_brake_does_not_dismiss_the_results() {
    let mut client = in_the_yard();
    client.finish().tap(KeyCode::Space).frames(100).tap(KeyCode::Space);
    assert!(client.screen() == Screen::Results && client.shows("New record!"));
}

#[test]
fn every_way_out_of_a_ride_keeps_the_run() {
    let ways: [(&str, fn(&mut Client)); 6] = [
        ("pausing", |client| _ = client.tap(KeyCode::Escape)),
        ("losing the focus", |client| _ = client.focus(false).frames(2).focus(true)),
        ("restarting", |client| _ = client.tap(KeyCode::Backspace)),
        ("finishing", |client| _ = client.finish()),
        ("another ride", |client| _ = client.ride(case("long-name"))),
        ("closing the window", Client::close_window),
    ];
    let mut client = Client::new();
    for (name, way) in ways {
        client.ride(case("yard")).hold(KeyCode::KeyD, 30);
        _ = std::fs::remove_file(client.folders().replays.join("last.replay"));
        way(&mut client);
        let run = client.last_run().expect(name);
        assert!(run.ticks() >= 29 && run.setup().level.name == "Yard", "{name}");
        assert_eq!(run.verify(), Ok(()), "{name}");
    }
}

#[test]
fn menus_over_a_ride_hold_it_and_lead_back_to_it() {
    let mut client = in_the_yard();
    let paused: Run = client.hold(KeyCode::KeyD, 30).tap(KeyCode::Escape).run();
    for (button, screen) in [("Options", Screen::Options), ("Help", Screen::Help)] {
        assert_eq!(client.click(button).screen(), screen);
        assert_eq!(client.tap(KeyCode::Escape).screen(), Screen::Paused);
        assert_eq!(client.run(), paused);
    }
    assert!(client.click("Resume").run().tick > paused.tick);
    assert_eq!(client.tap(KeyCode::Escape).click("Leave").screen(), Screen::Routes);
    assert!(is_on_the_backdrop(&mut client));
}

#[test]
fn every_menu_leads_back_to_its_page_of_the_title_and_records_nothing() {
    let mut client = Client::new();
    for button in ["Routes", "Shift", "Lab", "Replays", "Options", "Help", "Outfit", "Editor"] {
        if button == "Lab" {
            client.click("More");
        }
        assert_ne!(client.click(button).screen(), Screen::Title, "{button}");
        assert_eq!(client.tap(KeyCode::Escape).screen(), Screen::Title, "{button}");
        assert!(is_on_the_backdrop(&mut client), "{button}");
    }
    client.close_window();
    assert!(client.last_run().is_none());
}

#[test]
fn a_replay_leads_back_to_where_it_was_chosen() {
    let mut client = in_the_yard();
    assert_eq!(client.finish().click("Watch replay").screen(), Screen::Watch);
    assert!(client.tap(KeyCode::Escape).shows("New record!"));
    client.click("Leave").tap(KeyCode::Escape).click("More").click("Replays").click("Watch");
    assert_eq!(client.screen(), Screen::Watch);
    assert_eq!(client.tap(KeyCode::Escape).screen(), Screen::Replays);
    assert!(is_on_the_backdrop(&mut client));
    assert!(client.click("Race").is_waiting());
}

#[test]
fn a_test_ride_and_a_scene_record_nothing_and_lead_back() {
    let mut client = Client::new();
    assert!(client.click("More").click("Editor").tap(KeyCode::F5).is_waiting());
    assert_eq!(client.hold(KeyCode::KeyD, 30).tap(KeyCode::Escape).screen(), Screen::Editor);

    let scene = dangerous_deliveries::SCENES[0];
    client.tap(KeyCode::Escape).click("Lab").click(scene.title);
    assert!(client.frames(10).run().tick > 0 && client.shows("Demo"));
    assert!(!client.hold(KeyCode::KeyD, 30).shows("Demo"));
    assert_eq!(client.tap(KeyCode::Escape).click("Leave").screen(), Screen::Lab);
    assert!(is_on_the_backdrop(&mut client) && client.last_run().is_none());
}

#[test]
fn a_trapped_player_is_told_how_to_restart() {
    let pit = r#"(version: 1, name: "Pit", map: ["22200000000222", "22200000000222"], start: (0, 0),
        obstacles: [Rail(from: (2, 0), to: (11, 0), height: 2, mode: Grind)],
        deliveries: [(from: (1, 0), to: (13, 0))])"#;
    let mut client = Client::new();
    client.ride(dd_level::Level::parse(pit).unwrap()).hold(KeyCode::KeyD, 110);
    assert!(!client.shows("No way out"));
    assert!(client.hold(KeyCode::Space, 300).shows("No way out"), "{:?}", client.texts());
    assert!(client.shows("Press Backspace to restart"));
    assert!(!client.tap(KeyCode::Backspace).shows("No way out"));
}

#[test]
fn the_titles_free_ride_opens_the_level_that_it_names() {
    assert_eq!(Client::new().click("More").click("Fairground").setup().level.name, "Fairground");
}

#[test]
fn a_demo_goes_on_until_the_player_steers() {
    let mut client = Client::new();
    client.apply(dangerous_deliveries::SCENES[0]);
    assert!(client.tap(KeyCode::F1).shows("slow motion") && client.shows("Demo"));
    for key in [KeyCode::F1, KeyCode::F2, KeyCode::KeyT, KeyCode::KeyM, KeyCode::Escape] {
        assert!(client.tap(key).tap(key).shows("Demo"), "{key:?}");
    }
    assert!(!client.tap(KeyCode::Space).shows("Demo"));
}

#[test]
fn escape_closes_the_list_of_tunings_before_it_pauses() {
    let mut client = in_the_yard();
    assert!(client.tap(KeyCode::KeyT).click("All").click("Load").shows("Nothing saved yet"));
    assert!(!client.tap(KeyCode::Escape).shows("Nothing saved yet"));
    assert_eq!(client.screen(), Screen::Playing);
    client.click("Load").focus(false).settle();
    assert!(client.screen() == Screen::Paused && !client.shows("Nothing saved yet"));
}

#[test]
fn a_run_on_both_clocks_is_called_that_and_nothing_else() {
    let mut client = Client::with_settings("clock: Turn");
    let setup = Setup::new(case("yard")).with_clock(Clock::Turn);
    client.apply(Ride::new(setup, Screen::Routes)).hold(KeyCode::KeyD, 30).tap(KeyCode::Tab);
    assert!(client.finish().texts().contains(&"Both clocks"), "{:?}", client.texts());
    assert!(client.shows("this run was ridden on both clocks."));
    client.click("Leave").tap(KeyCode::Escape).click("More").click("Replays");
    assert!(client.texts().contains(&"Both clocks, last.replay"));
}

#[test]
fn the_help_offers_a_sprint_that_is_not_shift() {
    let mut client = Client::new();
    client.click("More").click("Help");
    assert!(client.shows("Shift\u{a0}or\u{a0}F") && client.shows("sprint with F if"));
    let mut client = Client::with_settings("bindings: {Sprint: [Key(KeyG)]}");
    assert!(!client.click("More").click("Help").shows("Sticky Keys"));
}
