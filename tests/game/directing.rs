//! The camera turns only where nobody steers.

use bevy::{
    ecs::system::RunSystemOnce,
    input::{
        gamepad::{RawGamepadAxisChangedEvent, RawGamepadEvent},
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
};
use dd_client::{Screen, campaign::Campaign, flow::Ride, together::Programme};
use dd_game::{Progress, Seats, prelude::*};
use dd_physics::Clock;
use dd_view::{Director, Lens, Viewers, to_world};

use crate::{
    checkpoints::mile,
    client::Client,
    contests::avenue,
    rig::case,
    together::{couch, plug, press},
};

type Cameras<'w, 's> = Query<'w, 's, &'static Transform, With<Camera3d>>;

fn all_look_north(cameras: Cameras) -> bool {
    cameras.iter().all(|camera| camera.right().abs_diff_eq(Vec3::X, 1e-5))
}

/// Every [`Client`] runs this at the end of every frame.
pub fn assert_north_while_anyone_steers(
    screen: Res<State<Screen>>,
    controls: Res<Controls>,
    run: Res<Run>,
    lens: Lens,
) {
    let is_steered = run.tick > 0 || Seat::ALL.iter().any(|seat| controls[*seat].has_key());
    if *screen == Screen::Playing && is_steered {
        let is_north = lens.panes().all(|pane| pane.turned(Vec2::Y).abs_diff_eq(Vec2::Y, 1e-5));
        assert!(is_north, "a camera is turned in tick {}", run.tick);
    }
}

pub fn looks_north(client: &mut Client) -> bool {
    client.app.world_mut().run_system_once(all_look_north).unwrap()
}

fn eye(client: &mut Client) -> Transform {
    client.app.world_mut().run_system_once(|cameras: Cameras| *cameras.single().unwrap()).unwrap()
}

fn is_flying(client: &Client) -> bool {
    client.app.world().resource::<Director>().is_flying_over()
}

fn open(client: &mut Client, setup: Setup) -> &mut Client {
    Ride::new(setup, Screen::Routes).apply(client.app.world_mut());
    client.settle()
}

/// A second and a half into the fly-over of a route of this name.
fn in_flight<'a>(client: &'a mut Client, name: &str, clock: Clock) -> &'a mut Client {
    let mut level = mile();
    level.name = name.to_owned();
    open(client, Setup::new(level).with_clock(clock)).frames(96);
    assert!(is_flying(client) && !looks_north(client), "{name}");
    client
}

/// Where the player's feet and head show, in points.
fn courier_on_screen(client: &mut Client) -> [Vec2; 2] {
    let places = |lens: Lens, pose: Single<&Pose, With<Player>>| {
        [0.0, 2.0].map(|up| lens.to_screen(to_world(pose.at, pose.height) + Vec3::Y * up).unwrap())
    };
    let zoom = client.zoom();
    client.app.world_mut().run_system_once(places).unwrap().map(|pixel| pixel / zoom)
}

#[test]
fn a_fly_over_reaches_the_finish_ends_by_itself_and_is_never_repeated() {
    let mut client = Client::new();
    assert!(in_flight(&mut client, "Mile", Clock::Real).shows("Any key skips"));
    let finish = |lens: Lens| lens.to_screen(to_world(Vec2::new(44.0, 1.0), 0.0)).unwrap();
    let mut nearest = f32::MAX;
    for _ in 0..250 {
        let pixel = client.frames(1).app.world_mut().run_system_once(finish).unwrap();
        nearest = nearest.min(pixel.distance(Vec2::new(640.0, 360.0)));
    }
    assert!(nearest < 5.0, "{nearest}");
    assert!(!is_flying(&client) && looks_north(&mut client) && client.is_waiting());

    assert!(!is_flying(client.hold(KeyCode::KeyD, 30).tap(KeyCode::Backspace)));
    assert!(!is_flying(open(client.tap(KeyCode::Escape).click("Leave"), Setup::new(mile()))));
    assert!(!is_flying(client.finish().click("Retry")));
    // With a record, it is not new in a later launch either.
    assert!(!is_flying(open(&mut client.relaunch(), Setup::new(mile()))));
}

#[test]
fn any_press_skips_a_fly_over_at_no_cost() {
    use KeyCode::*;
    let skips: [(&str, fn(&mut Client, Entity)); 7] = [
        ("a direction", |client, _| _ = client.hold(KeyW, 10)),
        ("two at once", |client, _| {
            _ = client.key(KeyW, true).frames(3).hold(KeyD, 8).key(KeyW, false);
        }),
        ("the brake, held", |client, _| _ = client.hold(Space, 90)),
        ("a single step", |client, _| _ = client.tap(F3)),
        ("an unbound key", |client, _| _ = client.tap(F9)),
        ("a click", |client, _| _ = client.drag(Vec2::splat(200.0), Vec2::splat(200.0))),
        ("a gamepad", |client, pad| {
            [1.0, 0.0].into_iter().for_each(|it| press(client, pad, GamepadButton::DPadUp, it));
        }),
    ];
    let mut client = Client::new();
    let pad = client.app.world_mut().spawn_empty().id();
    plug(&mut client, pad, true);
    for clock in [Clock::Real, Clock::Turn] {
        for (name, skip) in skips {
            skip(in_flight(&mut client, &format!("{name}, {clock:?}"), clock), pad);
            assert!(!is_flying(&client) && looks_north(&mut client), "{name}");
            assert!(client.frames(30).is_waiting(), "{name}: {:?}", client.run());
        }
        // A direction that stays down was meant.
        in_flight(&mut client, &format!("held, {clock:?}"), clock).key(KeyD, true).frames(1);
        assert!(looks_north(&mut client) && client.run().tick == 0);
        assert!(client.hold(KeyD, 40).run().tick > 0);
    }
    assert_eq!(in_flight(&mut client, "paused", Clock::Real).tap(Escape).screen(), Screen::Paused);
    assert!(!is_flying(&client));
}

#[test]
fn a_key_held_from_before_a_fly_over_steers_under_a_northward_camera() {
    let mut client = Client::new();
    open(client.key(KeyCode::KeyD, true).frames(2), Setup::new(mile()));
    assert!(client.run().tick > 0 && !is_flying(&client) && looks_north(&mut client));
}

#[test]
fn the_courier_is_large_beside_the_results_and_the_outfits_and_a_retry_is_north_at_once() {
    for size in [Vec2::new(1280.0, 720.0), Vec2::new(1024.0, 600.0)] {
        let mut client = Client::new();
        client.resize(size);
        let assert_framed = |client: &mut Client| {
            let [foot, head] = courier_on_screen(client.frames(200));
            let menu = client.app.world().resource::<dd_ui::layout::Layout>().menu_rect().unwrap();
            assert!((foot.x - menu.right().midpoint(size.x)).abs() < 40.0, "{foot} by {menu}");
            assert!(
                head.y > 0.0 && foot.y < size.y && foot.y - head.y > size.y / 6.0,
                "{head} {foot}"
            );
        };
        client.app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Wardrobe);
        assert_framed(&mut client);
        assert_framed(client.ride(case("yard")).finish());
        assert!(!looks_north(&mut client) && client.shows("Leave"));
        // However soon its replay is left, the results have the finish beside them.
        assert_framed(client.click("Watch replay").tap(KeyCode::Escape));
        assert!(client.run().finished.is_some());
        client.key(KeyCode::Backspace, true).key(KeyCode::KeyD, true).until(Screen::Playing);
        assert!(looks_north(&mut client));
    }
}

#[test]
fn a_seat_that_has_finished_stays_north_while_another_rides() {
    let mut client = couch(Programme::on(avenue().into()));
    client.tap(KeyCode::ShiftLeft).tap(KeyCode::ShiftRight).click("Start").key(KeyCode::KeyD, true);
    let has_finished = |client: &Client| {
        let world = client.app.world();
        world
            .get::<Progress>(world.resource::<Seats>().get(Seat::FIRST).unwrap())
            .unwrap()
            .finished
            .is_some()
    };
    assert!((0..900).any(|_| has_finished(client.frames(1))));
    client.hold(KeyCode::ArrowUp, 90);
    assert!(client.screen() == Screen::Playing && looks_north(&mut client));
    assert!(!looks_north(client.until(Screen::Results).frames(90)));
    assert!(client.app.world().resource::<Viewers>().is_split());
    assert!(looks_north(client.click("Again")));
}

#[test]
fn with_the_shake_off_no_camera_swings_by_itself() {
    let mut client = Client::with_settings("graphics: (shake: false)");
    assert!(!is_flying(open(&mut client, Setup::new(mile()))));
    let at_the_finish = eye(client.finish()).rotation;
    assert!((0..200).all(|_| eye(client.frames(1)).rotation == at_the_finish));
    assert!(looks_north(client.click("Watch replay").frames(60)));
    assert!(!looks_north(client.click("Follow")));
}

#[test]
fn a_replay_has_four_cameras_by_key_mouse_and_gamepad() {
    let mut client = Client::new();
    client.ride(mile()).finish().click("Watch replay").frames(60);
    assert!(looks_north(&mut client));
    // The courier rides east.
    assert!(eye(client.tap(KeyCode::KeyC)).forward().x > 0.8);
    let trackside = eye(client.tap(KeyCode::KeyC));
    let later = eye(client.frames(9));
    assert!(
        later.translation.distance(trackside.translation) < 1e-3
            && later.rotation != trackside.rotation
    );
    assert!(looks_north(client.tap(KeyCode::KeyC).tap(KeyCode::KeyC).tap(KeyCode::Space)));

    let pad = client.app.world_mut().spawn_empty().id();
    plug(&mut client, pad, true);
    let orbits: [(&str, fn(&mut Client, Entity)); 3] = [
        ("keys", |client, _| _ = client.hold(KeyCode::KeyD, 30)),
        ("mouse", |client, _| _ = client.drag(Vec2::new(700.0, 300.0), Vec2::new(550.0, 300.0))),
        ("stick", |client, pad| {
            for tilt in [1.0, 0.0] {
                let moved = RawGamepadAxisChangedEvent::new(pad, GamepadAxis::RightStickX, tilt);
                client.app.world_mut().write_message(RawGamepadEvent::Axis(moved));
                client.frames(30);
            }
        }),
    ];
    for (name, orbit) in orbits {
        orbit(&mut client, pad);
        assert!(eye(&mut client).forward().x < -0.5, "{name}");
        let ([foot, head], window) = (courier_on_screen(&mut client), client.window);
        let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
        client.point_at(Vec2::splat(300.0)).frames(2);
        client.app.world_mut().write_message(MouseWheel { unit, x: 0.0, y: 3.0, window, phase });
        let [near_foot, near_head] = courier_on_screen(client.frames(2));
        assert!(near_foot.y - near_head.y > 1.3 * (foot.y - head.y), "{name}");
        [1.0, 0.0].into_iter().for_each(|it| press(&mut client, pad, GamepadButton::North, it));
        assert!(looks_north(&mut client), "{name}");
    }
    // A drag along the timeline is no orbit.
    let label = client.words().iter().find(|it| it.text == "Play").unwrap().place;
    let (tick, on_timeline) =
        (client.run().tick, Vec2::new(label.left() + 300.0, label.top() - 24.0));
    client.drag(on_timeline, on_timeline + Vec2::X * 200.0);
    assert!(client.run().tick != tick && looks_north(&mut client));
}

#[test]
fn the_ring_has_a_legend_in_the_first_lesson_and_in_help() {
    let mut client = Client::new();
    let campaign = client.app.world().resource::<Campaign>().clone();
    let has_legend = |client: &Client| {
        ["Safe to hold", "Risky", "Hold it and you fall"].iter().all(|it| client.shows(it))
    };
    for (name, is_first) in campaign.names().zip([true, false]) {
        assert_eq!(has_legend(client.apply(campaign.ride(name, Clock::Real).unwrap())), is_first);
    }
    client.app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Help);
    assert!(has_legend(client.frames(30)));
}
