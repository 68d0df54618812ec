//! The title and the picker: where Continue leads, and that every device reaches everything.

use bevy::prelude::*;
use dangerous_deliveries::bundled;
use dd_client::{Screen, campaign::Campaign};
use dd_physics::Clock;

use crate::{
    client::Client,
    rewards::ride_like,
    rig::case,
    together::{plug, press},
};

fn campaign() -> Campaign {
    Campaign::load(&bundled()).unwrap()
}

fn title_after(name: &str) -> String {
    bundled().level(campaign().after(name).unwrap()).unwrap().unwrap().name
}

#[test]
fn one_key_continues_from_the_level_that_was_ridden_last() {
    let mut client = Client::new();
    ride_like(client.tap(KeyCode::Enter), "first-day-bronze", |_| {});
    let mut client = client.relaunch();
    assert!(client.shows("Continue") && !client.shows("Start"));
    assert_eq!(client.tap(KeyCode::Enter).setup().level.name, title_after("first-day"));

    // A level that was skipped to and left unfinished is taken up again, whatever else is ridden.
    client.apply(campaign().ride("white-van", Clock::Real).unwrap());
    client.hold(KeyCode::KeyD, 80).ride(case("yard")).finish();
    let mut client = client.relaunch();
    assert_eq!(client.tap(KeyCode::Enter).setup().level.name, "White van");
    ride_like(&mut client, "white-van-bronze", |_| {});
    assert!(client.click("Leave").shows("Monday: Old Town"));
    assert!(client.tap(KeyCode::Escape).shows(&title_after("white-van")));
}

#[test]
fn a_damaged_bookmark_is_kept_aside_and_the_records_still_lead_on() {
    let mut client = Client::new();
    ride_like(client.click("Start"), "first-day-bronze", |_| {});
    std::fs::write(client.folders().data.join("progress.ron"), "(version: 1, lat").unwrap();
    let client = client.relaunch();
    assert!(client.shows("progress.damaged-1.ron") && client.shows(&title_after("first-day")));
}

#[test]
fn a_gamepad_reaches_every_screen_from_the_title() {
    use GamepadButton::{DPadDown as Down, DPadRight as Right, East, South, West};
    let mut client = Client::new();
    let pad = client.app.world_mut().spawn_empty().id();
    plug(&mut client, pad, true);
    let mut follow = |buttons: &[&[GamepadButton]]| {
        client.frames(30);
        for button in buttons.concat() {
            [1.0, 0.0].into_iter().for_each(|value| press(&mut client, pad, button, value));
        }
        client.screen()
    };
    let more: &[_] = &[Down, Down, Down, Down, Down, South];
    for (way, screen) in [
        ([&[][..], &[Down]], Screen::Routes),
        ([&[], &[Down; 3]], Screen::ShiftSetup),
        ([&[], &[Down; 4]], Screen::Together),
        ([more, &[]], Screen::Options),
        ([&[], &[Right]], Screen::Help),
        ([&[], &[Down]], Screen::Wardrobe),
        ([&[], &[Down, Right]], Screen::Replays),
        ([&[], &[Down; 4]], Screen::Lab),
    ] {
        assert_eq!(follow(&[way[0], way[1], &[South]]), screen);
        assert_eq!(follow(&[&[East]]), Screen::Title, "from {screen:?}");
    }
    // Back leads out of More, and in Routes one button leads past the other cards to the details.
    assert_eq!(follow(&[&[East, Down, South, West, Down, South]]), Screen::Editor);
    assert_eq!(client.setup().level.name, "First day");
}

#[test]
fn the_tabs_hold_every_level_of_the_campaign() {
    let mut client = Client::new();
    client.click("Routes");
    let mut unseen =
        Vec::from_iter(campaign().names().map(|it| bundled().level(it).unwrap().unwrap().name));
    while !client.shows("What you build or are sent") {
        for _ in 0..8 {
            unseen.retain(|name| !client.texts().contains(&name.as_str()));
            client.tap(KeyCode::ArrowDown);
        }
        client.tap(KeyCode::PageDown);
    }
    assert_eq!(unseen, [""; 0]);
    assert_eq!(client.tap(KeyCode::PageDown).tap(KeyCode::Enter).setup().level.name, "First day");
}
