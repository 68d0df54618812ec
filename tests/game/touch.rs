//! Riding by touch.

use bevy::{
    input::touch::TouchPhase::{Canceled, Ended, Moved, Started},
    prelude::*,
    time::TimeUpdateStrategy,
};
use dd_client::{Screen, flow::Ride};
use dd_game::{Replay, Setup};
use dd_level::Level;
use dd_physics::{Clock, Direction, Input};
use dd_ui::platform::SafeArea;
use dd_view::Director;

use crate::{client::Client, contests::avenue, rig::inputs};

const STICK: u64 = 1;
const OTHER: u64 = 2;

/// Clear of every control and card.
const FREE: Vec2 = Vec2::new(300.0, 400.0);

fn yard() -> Level {
    let rows = vec![format!("\"{}\"", "0".repeat(61)); 61].join(",");
    Level::parse(&format!("(version: 2, name: \"Yard\", map: [{rows}], start: (30, 30))")).unwrap()
}

fn riding(level: Level, clock: Clock) -> Client {
    let mut client = Client::new();
    client.apply(Ride::new(Setup::new(level).with_clock(clock), Screen::Routes));
    client.touch(STICK, Started, FREE).touch(STICK, Ended, FREE).frames(120);
    client
}

fn place_of(client: &mut Client, text: &str) -> Vec2 {
    let words = client.visible_words().filter(|words| words.text == text).last();
    let at = words.unwrap_or_else(|| panic!("no {text:?} in {:?}", client.texts())).place.center();
    Vec2::new(at.x, at.y) * client.zoom()
}

fn press(client: &mut Client, text: &str) -> Vec2 {
    let at = place_of(client, text);
    client.touch(OTHER, Started, at);
    at
}

/// It is over within a frame.
fn tap(client: &mut Client, text: &str) {
    let at = press(client, text);
    client.touch(OTHER, Ended, at).settle();
}

fn tilted(direction: Direction) -> Vec2 {
    FREE + direction.unit() * Vec2::new(40.0, -40.0)
}

fn steer(client: &mut Client, direction: Direction) {
    client.touch(STICK, Started, FREE).touch(STICK, Moved, tilted(direction));
}

/// The run's inputs, with each stretch of one given once.
fn ridden(client: &mut Client) -> Vec<Input> {
    let mut ridden =
        Vec::from_iter(Replay::of(client.app.world_mut()).unwrap().first_seats_inputs());
    ridden.dedup();
    ridden
}

#[test]
fn the_controls_show_from_a_touch_until_a_key() {
    let mut client = Client::new();
    assert!(!client.ride(yard()).texts().contains(&"Pause"));
    client.touch(STICK, Started, FREE).touch(STICK, Ended, FREE).settle();
    assert!(["Pause", "Rewind", "Sprint", "Brake"].iter().all(|it| client.texts().contains(it)));
    assert!(client.is_waiting(), "a touch that goes nowhere starts no clock");
    assert!(!client.tap(KeyCode::KeyD).texts().contains(&"Pause"));
}

#[test]
fn two_thumbs_steer_sprint_and_brake_at_any_frame_rate() {
    for frames_a_second in [30, 144] {
        let mut client = riding(yard(), Clock::Real);
        let frame = std::time::Duration::from_secs(1) / frames_a_second;
        client.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        steer(&mut client, Direction::E);
        client.frames(10);
        press(&mut client, "Sprint");
        client.frames(10).touch(STICK, Moved, tilted(Direction::NE)).frames(10);
        let brake = place_of(&mut client, "Brake");
        client.touch(OTHER, Moved, brake).frames(10).touch(OTHER, Ended, brake).frames(10);
        client.touch(STICK, Canceled, FREE).frames(10);
        assert_eq!(ridden(&mut client), inputs("E E+ NE+ brake NE ."));
    }
}

#[test]
fn a_resting_finger_gives_up_the_stick_and_a_steering_one_keeps_it() {
    let mut client = riding(yard(), Clock::Real);
    let elsewhere = FREE + Vec2::X * 500.0;
    client.touch(OTHER, Started, elsewhere).frames(2);
    steer(&mut client, Direction::N);
    client.frames(5).touch(OTHER, Ended, elsewhere).touch(OTHER, Started, elsewhere);
    client.touch(OTHER, Moved, elsewhere + Vec2::X * 60.0).frames(5);
    assert_eq!(ridden(&mut client), inputs("N"));
}

#[test]
fn turn_by_turn_a_tap_on_a_mark_is_one_step_that_way() {
    let mut client = riding(yard(), Clock::Turn);
    let mut simulation = dd_game::Simulation::new(client.setup().clone());
    let words = Direction::ALL.map(|it| format!("{it:?}"));
    for word in &words {
        tap(&mut client, word);
        client.frames(200);
    }
    tap(&mut client, "Wait");
    client.frames(200);
    inputs(&(words.join(" ") + " .")).into_iter().for_each(|input| _ = simulation.play(input));
    assert_eq!(Replay::of(client.app.world_mut()).unwrap().hash(), simulation.replay().hash());
}

#[test]
fn the_tools_pause_and_rewind_and_no_thumb_is_stuck_after() {
    let mut client = riding(yard(), Clock::Real);
    steer(&mut client, Direction::E);
    let ahead = client.frames(100).run().tick;
    let rewind = press(&mut client, "Rewind");
    assert!(client.frames(10).run().tick < ahead);
    client.touch(OTHER, Ended, rewind).settle();
    tap(&mut client, "Pause");
    assert_eq!(client.screen(), Screen::Paused);
    client.frames(30).touch(STICK, Ended, FREE);
    tap(&mut client, "Resume");
    assert_eq!(client.frames(10).screen(), Screen::Playing);
    assert_eq!(ridden(&mut client), inputs("E ."));
}

#[test]
fn a_widget_takes_one_finger_while_another_steers() {
    let mut client = riding(yard(), Clock::Real);
    client.tap(KeyCode::KeyT);
    steer(&mut client, Direction::E);
    client.frames(30);
    tap(&mut client, "Close");
    assert!(!client.settle().texts().contains(&"Close"));
    assert_eq!(ridden(&mut client), inputs("E"));
}

#[test]
fn a_touch_skips_the_fly_over_and_starts_no_clock() {
    let mut client = Client::new();
    let level = dangerous_deliveries::bundled().level("first-day").unwrap().unwrap();
    Ride::new(Setup::new(level).with_clock(Clock::Turn), Screen::Routes)
        .apply(client.app.world_mut());
    assert!(client.frames(10).app.world().resource::<Director>().is_flying_over());
    steer(&mut client, Direction::E);
    client.frames(2).touch(STICK, Ended, FREE).frames(60);
    assert!(!client.app.world().resource::<Director>().is_flying_over());
    assert!(client.is_waiting());
}

#[test]
fn a_late_tap_presses_nothing_on_the_results() {
    let mut client = riding(avenue(), Clock::Real);
    steer(&mut client, Direction::E);
    client.until(Screen::Results).frames(25);
    tap(&mut client, "Retry");
    assert_eq!(client.frames(30).screen(), Screen::Results);
    tap(&mut client, "Retry");
    assert!(client.is_waiting());
}

#[test]
fn the_controls_keep_within_the_safe_area() {
    let mut client = riding(yard(), Clock::Real);
    let before = ["Pause", "Sprint"].map(|it| place_of(&mut client, it));
    client.app.insert_resource(SafeArea { left: 10.0, right: 40.0, top: 30.0, bottom: 20.0 });
    client.settle();
    let after = ["Pause", "Sprint"].map(|it| place_of(&mut client, it));
    assert_eq!(after, [before[0] + Vec2::new(-40.0, 30.0), before[1] + Vec2::new(-40.0, -20.0)]);
}
