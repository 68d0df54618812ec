//! The examples' scenes: their captions, their goals, and the figures that they show.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui;
use dangerous_deliveries::SCENES;
use dd_client::lab::{LabScene, SceneGoal};
use dd_game::{Ground, hindsight::History};
use dd_physics::{
    Contacts, Explained, Input, NearbyProps, RADIUS, Rules, Terrain,
    bounce::bounce_1d,
    cell_of,
    intersect::{Segment, lines},
};
use dd_ui::layout::Layout;
use rand::{RngExt, SeedableRng};

use crate::{client::Client, rig::*};

fn scene(title: &str) -> LabScene {
    *SCENES.iter().find(|scene| scene.title == title).unwrap()
}

fn in_scene(title: &str) -> Client {
    let mut client = Client::new();
    client.apply(scene(title));
    client
}

fn assert_shows(client: &Client, all: &[&str]) {
    for words in all {
        assert!(client.texts().contains(words), "no {words:?} in {:?}", client.texts());
    }
}

/// Rides on at random from wherever it has got to upright, until the goal is met.
fn can_be_met(goal: SceneGoal, mut reached: Vec<Explained>, terrain: &Terrain) -> bool {
    let (mut dice, mut seen) = (rand_chacha::ChaCha8Rng::seed_from_u64(0), HashSet::new());
    let (props, contacts, rules) =
        (&mut NearbyProps::default(), &mut Contacts::default(), Rules::default());
    for _ in 0..30_000 {
        let mut now = reached[dice.random_range(0..reached.len())];
        let input = Input::ALL[dice.random_range(0..Input::ALL.len())];
        for _ in 0..dice.random_range(13..60) {
            now.advance(input, props, contacts, terrain, &rules);
            if goal.is_met(&now) {
                return true;
            } else if now.events.fell.is_some() {
                break;
            }
        }
        let place = (cell_of(now.courier.position.at), cell_of(now.speed), now.courier.tick / 64);
        reached.extend((now.events.fell.is_none() && seen.insert(place)).then_some(now));
    }
    false
}

#[test]
fn a_demo_stays_in_sight_between_the_cards_at_any_size() {
    for (title, size) in
        ["Platforms", "Bounces"].into_iter().flat_map(|it| [1.0, 1.25, 1.5].map(|size| (it, size)))
    {
        let mut client = Client::with_settings(&format!("ui_scale: {size:?}"));
        client.apply(scene(title)).frames(60);
        let squeezed =
            client.visible_words().find(|it| it.lines.len() > 1 && it.place.width() < 60.0);
        assert!(squeezed.is_none(), "{squeezed:?} in {title} at {size}");
        for _ in 0..15 {
            let at = client.frames(20).app.world().resource::<History>().now().courier.position.at;
            let feet = client.pixel_of(cell_of(at).into()) / size;
            let feet = egui::Rect::from_pos(egui::pos2(feet.x, feet.y));
            let layout = client.app.world().resource::<Layout>();
            assert!(!layout.covers(feet), "{feet} in {title} at {size}");
        }
    }
}

#[test]
fn a_window_of_any_shape_leaves_a_demo_room_between_the_panels() {
    for (width, height, scale) in [
        (1280.0, 720.0, 1.25),
        (1280.0, 800.0, 1.5),
        (1280.0, 1024.0, 1.5),
        (800.0, 600.0, 1.0),
        (900.0, 1000.0, 1.0),
        (960.0, 1080.0, 1.0),
    ] {
        let mut client = Client::with_settings(&format!("ui_scale: {scale:?}"));
        client.resize(Vec2::new(width, height)).apply(scene("Bounces")).frames(60);
        let window = client.egui().content_rect();
        let layout = client.app.world().resource::<Layout>();
        let at_the_sides = layout.panels_in_the_way().filter(|it| it.width() < it.height());
        let free = 1.0 - at_the_sides.map(|it| it.width()).sum::<f32>() / window.width();
        assert!(free > 0.3, "{free} of {width} x {height} at {scale}");
    }
}

#[test]
fn every_scene_has_captions_and_a_goal_that_takes_some_doing() {
    let mut unmet = Vec::new();
    for scene in SCENES {
        let (mut app, script, goal) = (app(), scene.script().unwrap(), scene.goal.unwrap());
        assert!(!scene.caption(0).is_empty(), "{}", scene.title);
        scene.stage(app.world_mut()).unwrap();
        let idle = History::of_script(app.world_mut(), &".*640".parse().unwrap());
        assert!(!idle.ticks().any(|now| goal.is_met(now)), "{}", scene.title);

        // The search is not after the quickest way.
        let script = if scene.title == "Mud" { "NE+*50 E+*200".parse().unwrap() } else { script };
        let demo = History::of_script(app.world_mut(), &script);
        let upright = demo.ticks().take_while(|now| now.events.fell.is_none());
        let is_met = upright.clone().any(|now| goal.is_met(now))
            || can_be_met(
                goal,
                upright.step_by(20).copied().collect(),
                app.world().resource::<Ground>(),
            );
        unmet.extend((!is_met).then_some(scene.title));
    }
    assert_eq!(unmet, [""; 0]);
}

#[test]
fn a_demo_has_captions_can_be_stepped_and_comes_back() {
    let mut client = in_scene("Walls");
    assert!(client.shows("a wall only turns you back"));
    let tick = client.click("Pause").run().tick;
    assert_eq!(client.frames(30).click("Step").click("Step").run().tick, tick + 2);
    assert!(client.click("Play").frames(260).shows("Back for a run-up."));

    assert!(!client.hold(KeyCode::KeyW, 20).frames(600).shows("Demo"));
    assert!(client.frames(200).shows("Demo"));
    assert!(client.hold(KeyCode::KeyW, 20).click("Watch the demo").shows("Demo"));
}

#[test]
fn a_goal_is_met_by_the_player_alone_and_leads_on() {
    let mut client = in_scene("Platforms");
    assert!(client.frames(700).shows("Goal: Reach the flag"));
    assert!(client.hold(KeyCode::KeyD, 330).shows("Done!"), "{:?}", client.texts());
    assert!(client.tap(KeyCode::Enter).shows("Goal: Touch the big wall"));
    assert!(client.hold(KeyCode::KeyD, 220).shows("The goal allows no fall"));
    assert!(client.tap(KeyCode::Backspace).shows("Goal: Touch the big wall"));
}

#[test]
fn a_scene_draws_the_speed_the_balance_and_the_contact() {
    let mut client = in_scene("Bumpers");
    while client.app.world().resource::<History>().now().contact.is_none() {
        client.frames(1);
    }
    let now = *client.frames(8).app.world().resource::<History>().now();
    let contact = now.contact.unwrap();
    assert!(contact.point.distance(Vec2::new(9.0 - dd_physics::FIXED_DISC_RADIUS, 4.0)) < 0.01);
    assert_eq!((contact.normal, contact.after), (Vec2::NEG_X, -contact.before));
    let [speed, balance] = [now.speed, now.balance].map(Vec2::length);
    let before = contact.before.x;
    assert_shows(
        &client,
        &[
            &format!("Speed {speed:.2}"),
            &format!("Balance {balance:.2}"),
            &format!("before ({before:.2}, 0.00)"),
            &format!("after (-{before:.2}, 0.00)"),
            "normal",
        ],
    );
}

/// The board's width is twelve cells, and a dot's name is above it.
const CELL: f32 = 25.0;
const UNDER_NAME: Vec2 = Vec2::new(0.0, 16.0);

#[test]
fn the_bounce_board_shows_what_the_physics_gives() {
    let mut client = in_scene("Bounces");
    assert_shows(&client, &["x = -0.25", "2x - a = -3.50", "2x - b = 1.50", "(-50, 0)", "575.0"]);

    let tail = client.place_of("a") + UNDER_NAME;
    client.drag(tail, tail - Vec2::X * CELL);
    let (a, b) = bounce_1d(4.0, 70.0, -2.0, 130.0);
    assert_shows(&client, &["a = 4.00", &format!("2x - a = {a:.2}"), &format!("2x - b = {b:.2}")]);

    let slider = client.place_of("Mass of b") + Vec2::X * 150.0;
    client.drag(slider, slider + Vec2::X * 200.0).click("Two");
    let (a, _) = bounce_1d(3.2, 70.0, -1.6, 400.0);
    assert_shows(&client, &["a = 3.20", &format!("2x - a = {a:.2}")]);
    for kept in ["(-520, 0)", "1360.0"] {
        assert_eq!(
            client.texts().iter().filter(|text| **text == kept).count(),
            2,
            "{:?}",
            client.texts()
        );
    }
}

#[test]
fn the_intersection_board_and_the_next_step_show_what_the_physics_gives() {
    let mut client = in_scene("Line intersection");
    let says = |path, boundary| {
        let crossing = lines(path, boundary).unwrap();
        format!("t = {:.2}, s = {:.2}", crossing.t, crossing.s)
    };
    let path = Segment { start: vec2(2.0, 6.5), along: vec2(7.0, -5.5) };
    assert!(client.shows(&says(path, Segment { start: vec2(1.0, 1.5), along: vec2(9.0, 2.0) })));
    assert!(client.shows("Parallel"));

    let now = *client.frames(85).app.world().resource::<History>().now();
    let step = Segment { start: now.courier.position.at, along: now.speed * 2.2 * 0.16 };
    let wall = Segment { start: vec2(4.5, 6.5 - RADIUS), along: vec2(11.0, 0.0) };
    assert!(client.shows(&says(step, wall)) && !client.shows("Parallel"), "{:?}", client.texts());

    // The board's card is over the world, so its A is the topmost.
    let a = client.place_of("A") + UNDER_NAME;
    client.drag(a + vec2(7.0, 5.5) * CELL, a + vec2(4.5, -1.0) * CELL);
    assert_shows(&client, &["Parallel: dot(perp(u), v) = 0", "0.00"]);
}
