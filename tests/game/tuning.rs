//! The loop, the fan, dragged outcomes, the causes of a lean, and what is done with a tuning.

use bevy::prelude::*;
use dd_client::{Screen, lab::COURSE};
use dd_game::{
    ActiveRules, Ground, LoopPlace, Player, Pose, Position, Rival, Setup, SharedLoop, Speed,
    hindsight::{History, Outcome, RideLoop},
    state_hash,
};
use dd_level::{Level, tuning_file};
use dd_physics::{Cause, Clock, Constant, Direction, Key, Tuning};
use dd_view::Covered;

use crate::{client::Client, rig::*};

fn square() -> Level {
    let mut level = Level::new("Square", IVec2::new(60, 40));
    level.start = IVec2::new(10, 10);
    level
}

/// The game with its panel open, after a ride east, north and to a stop.
fn after_a_ride() -> Client {
    let mut client = Client::new();
    client.ride(square()).hold(KeyCode::KeyD, 100).hold(KeyCode::KeyW, 60).frames(400);
    client.tap(KeyCode::KeyT);
    client
}

impl Client {
    pub fn tuning(&self) -> Tuning {
        *self.app.world().resource::<ActiveRules>().tuning()
    }

    fn ride_loop(&self) -> &RideLoop {
        self.app.world().resource()
    }

    /// Where the topmost text that is exactly this has its middle.
    pub fn place_of(&self, text: &str) -> Vec2 {
        let words = self.visible_words().filter(|words| words.text == text).last();
        let place = words.unwrap_or_else(|| panic!("no {text:?} in {:?}", self.texts())).place;
        Vec2::new(place.center().x, place.center().y)
    }

    /// Drags the slider under a constant's name, from there by so many points.
    pub fn slide(&mut self, name: &str, by: f32) -> &mut Self {
        let from = self.place_of(name) + Vec2::Y * 21.0;
        self.drag(from, from + Vec2::X * by)
    }
}

#[test]
fn a_loop_plays_hands_free_follows_a_slider_and_leaves_the_run_alone() {
    let mut client = after_a_ride();
    client.click("Loop the last ride");
    let (hash, tick) = (state_hash(client.app.world_mut()), client.run().tick);
    let loop_as_ridden = client.ride_loop().as_ridden().clone();
    assert!(client.ride_loop().trace().starts_with(&loop_as_ridden));

    let mut places = Vec::new();
    for _ in 0..1000 {
        let world = client.frames(1).app.world_mut();
        places.push(world.query_filtered::<&Pose, With<Player>>().single(world).unwrap().at);
    }
    let laps = places.windows(2).filter(|pair| pair[0].distance(pair[1]) > 3.0).count();
    assert!(laps >= 2, "{laps}");

    client.slide("speed_damp", -60.0);
    assert!(client.ride_loop().trace().top_speed() < 0.8 * loop_as_ridden.top_speed());
    assert_eq!((state_hash(client.app.world_mut()), client.run().tick), (hash, tick));
    assert!(client.run().marks.slowed);

    assert!(client.hold(KeyCode::KeyD, 10).run().tick > tick && !client.ride_loop().is_on_show());
    assert_eq!(*client.click("Back to the loop").ride_loop().as_ridden(), loop_as_ridden);
}

#[test]
fn a_loop_that_outruns_the_ride_stays_clear_of_the_panel() {
    for settings in ["ui_scale: 1.0", "ui_scale: 1.25"] {
        let mut client = Client::with_settings(settings);
        client.ride(square()).hold(KeyCode::KeyD, 150).frames(200).tap(KeyCode::KeyT);
        client.click("Loop the last ride");
        let mut rules = client.app.world_mut().resource_mut::<ActiveRules>();
        rules.set_tuning(Tuning { speed_damp: 0.96, ..default() });
        let ride_loop = client.frames(60).ride_loop();
        assert!(ride_loop.trace().end().at.x > ride_loop.as_ridden().end().at.x + 5.0);

        let panel = client.app.world().resource::<Covered>().0[0];
        for _ in 0..40 {
            let world = client.frames(10).app.world_mut();
            let at = world.query_filtered::<&Pose, With<Player>>().single(world).unwrap().at;
            let ring = client.pixel_of((at.round().as_ivec2() + IVec2::X).into());
            assert!(ring.x < panel.min.x, "{ring} at {at}, with {settings}");
        }
    }
}

#[test]
fn a_rival_who_rams_the_parked_courier_does_not_replace_the_ride() {
    let mut app = app_with(Setup::new(square()));
    press(&mut app, keys("E*100 brake*100"));
    let at = player(&mut app).position.at;
    let behind = dd_physics::Position { at: at - Vec2::X, height: 0 };
    app.world_mut().spawn((Rival, Position(behind), Speed(Vec2::X * 3.0)));
    press(&mut app, keys(".*600"));
    assert!(player(&mut app).position.at.distance(at) > 1.0);

    let mut ride_loop = RideLoop::default();
    ride_loop.pin_last_ride(app.world().resource());
    assert!(ride_loop.range().start == 0 && ride_loop.as_ridden().end().at.distance(at) < 0.05);
}

#[test]
fn pointing_at_a_slider_fans_out_seven_rides_and_marks_those_that_fall() {
    let mut client = after_a_ride();
    let slider = client.click("Plots").place_of("balance_damp") + Vec2::Y * 21.0;
    client.point_at(slider).settle();
    let ground = client.app.world().resource::<Ground>().clone();
    let mut falls = 0;
    for balance_damp in [0.1, 0.23, 0.37, 0.5, 0.63, 0.77, 0.9] {
        let ride =
            client.ride_loop().stretch().trace(Tuning { balance_damp, ..default() }, &ground);
        let words = format!("{balance_damp}{}", if ride.falls() { " falls" } else { "" });
        assert!(client.texts().contains(&words.as_str()), "{words} in {:?}", client.texts());
        falls += u8::from(ride.falls());
    }
    assert!((1..7).contains(&falls) && client.tuning() == Tuning::default());
    assert!(!client.point_at(Vec2::splat(400.0)).settle().shows("0.23"));
}

#[test]
fn an_outcome_is_solved_for_the_constant_that_governs_it() {
    for (ending, stopper) in [("brake*30 .*70", "brake_damp"), (".*100", "speed_damp")] {
        let mut app = app_with(Setup::new(square()));
        press(&mut app, keys(&format!("E*120 N*100 {ending}")));
        let stretch = app.world().resource::<History>().stretch(0..usize::MAX).unwrap();
        let (ground, usual) = (app.world().resource::<Ground>(), Tuning::default());
        let changed =
            |tuning| tuning_file::Overrides::between(&usual, &tuning).as_slice()[..].to_vec();

        let mut wanted = usual;
        wanted.set(stopper, 0.777).unwrap();
        let stop = Outcome::StopAt(stretch.trace(wanted, ground).end().at);
        assert_eq!(changed(stretch.fit(stop, usual, ground)), [(stopper, 0.777)]);
        assert_eq!(changed(stretch.fit(Outcome::TopSpeed(3.0), usual, ground)), [("push", 0.48)]);

        let ride = stretch.trace(usual, ground);
        let tick = ride.iter().position(|it| it.lean == ride.peak_lean()).unwrap();
        let eased =
            stretch.fit(Outcome::PeakLean { tick, cause: Cause::Turn, lean: 0.9 }, usual, ground);
        assert!((stretch.trace(eased, ground).peak_lean() - 0.9).abs() < 0.01);
        assert_eq!(changed(eased)[0].0, "turn_factor");
    }
}

#[test]
fn the_stopping_point_follows_the_mouse_and_is_one_step_to_undo() {
    let mut client = after_a_ride();
    let before =
        client.click("Loop the last ride").click("Pause").frames(120).ride_loop().trace().end().at;
    let handle = client.place_of("Drag the stop") - Vec2::Y * 22.0;
    client.drag(handle, handle + Vec2::new(-30.0, 30.0));
    assert!(client.tuning().speed_damp < 0.84 && client.ride_loop().trace().end().at.x < before.x);
    assert_eq!(client.click("Undo").tuning(), Tuning::default());
}

#[test]
fn the_parts_of_the_lean_sum_to_the_whole_and_each_scene_has_its_own_cause() {
    let own = [
        ("Sprint", Cause::Sprint),
        ("Cobbles", Cause::Cobbles),
        ("Wind", Cause::Wind),
        ("Grind rails", Cause::Rail),
        ("Bounces", Cause::Bounce),
        ("Kickers", Cause::Landing),
    ];
    for scene in dangerous_deliveries::SCENES {
        let mut app = app();
        scene.stage(app.world_mut()).unwrap();
        let demo = History::of_script(app.world_mut(), &scene.script().unwrap());
        for now in demo.ticks() {
            assert!(now.parts.sum().distance(now.balance) < 1e-4, "{}: {now:?}", scene.title);
            assert!(now.events.fell.is_some() || now.balance == now.courier.balance);
            for step in now.balance_step.iter().chain(&now.speed_step) {
                let result = step.last * step.damping.keep + step.added * step.damping.gain;
                assert!(
                    result.clamp(Vec2::splat(-3.5), Vec2::splat(3.5)).distance(step.result) < 1e-5
                );
            }
        }
        let has = |cause| demo.ticks().any(|now| now.parts[cause].length() > 0.05);
        assert!(!has(Cause::Earlier), "{}", scene.title);
        for (title, cause) in own {
            let is_its_own = title == scene.title;
            let is_rare = matches!(cause, Cause::Cobbles | Cause::Wind);
            assert!(
                has(cause) == is_its_own || !is_its_own && !is_rare,
                "{cause:?} in {}",
                scene.title
            );
        }
        // The loop is the ride of the full simulation, props and parcels included.
        let stretch = demo.stretch(0..usize::MAX).unwrap();
        let again = stretch.trace(Tuning::default(), app.world().resource::<Ground>());
        assert!(again.starts_with(&demo.trace()), "{}", scene.title);
    }
}

#[test]
fn the_causes_show_the_steps_own_numbers() {
    let mut client = after_a_ride();
    client.click("Loop the last ride").click("Causes");
    client.app.world_mut().resource_mut::<RideLoop>().scrub_to(115);
    let now = *client.settle().ride_loop().now().unwrap();
    let (speed, share) = (now.speed_step.unwrap(), 100.0 * now.balance.length() / 1.55);
    assert!(share > 30.0);
    for words in [
        format!("{share:.1}% ="),
        format!("{share:+.1} Turn"),
        format!("({:.3}, {:.3})", speed.last.x, speed.last.y),
        format!("× {:.4}", 0.84_f32.powf(1.0 / 10.24)),
        "(0.000, 0.360)".to_owned(),
        format!("({:.3}, {:.3})", now.speed.x, now.speed.y),
        format!("({:.3}, {:.3})", now.balance.y, now.balance.x),
    ] {
        assert!(client.shows(&words), "{words} in {:?}", client.texts());
    }
}

#[test]
fn changes_can_be_undone_reset_listed_searched_and_compared() {
    let mut client = after_a_ride();
    let one = client.slide("speed_damp", -40.0).tuning();
    let two = client.slide("balance_damp", -40.0).tuning();
    assert!(one != two && one != Tuning::default());
    assert_eq!(client.click("Undo").tuning(), one);
    assert_eq!(client.shortcut(KeyCode::KeyZ).tuning(), Tuning::default());
    assert_eq!(client.click("Redo").shortcut(KeyCode::KeyY).tuning(), two);

    assert!(client.click("Changed (2)").shows("balance_damp") && !client.shows("brake_damp"));
    assert_eq!(client.click("Reset to 0.5").tuning(), one);

    client.key(KeyCode::KeyD, true).frames(20);
    let tick = client.run().tick;
    assert_eq!(client.tap(KeyCode::F4).tuning(), Tuning::default());
    assert_eq!(client.tap(KeyCode::F4).tuning(), one);
    assert!(client.key(KeyCode::KeyD, false).run().tick > tick);

    client.click("All").click("Search").type_over("gust lean").settle();
    assert!(client.shows("wind_lean") && !client.shows("speed_damp"));
}

#[test]
fn a_tuning_is_copied_in_each_form() {
    let mut client = after_a_ride();
    let tuning = Tuning { speed_damp: 0.9, pace: 3.0, ..default() };
    client.app.world_mut().resource_mut::<ActiveRules>().set_tuning(tuning);
    let mut copy = |form| client.click("Copy").click(form).clipboard().to_owned();
    assert_eq!(tuning_file::parse(&copy("As RON")).unwrap(), tuning);
    assert_eq!(
        copy("As Rust"),
        "Tuning {\n    speed_damp: 0.9,\n    pace: 3.0,\n    ..Tuning::default()\n}"
    );
    assert_eq!(copy("As --set flags"), "--set speed_damp=0.9 --set pace=3");
}

#[test]
fn a_code_opens_the_same_loop_for_a_friend_and_leaves_their_own_tuning_alone() {
    let mut in_a_scene = Client::new();
    let bounce = dangerous_deliveries::SCENES.iter().find(|it| it.title == "Bounces").unwrap();
    in_a_scene.apply(*bounce).click("Loop").tap(KeyCode::KeyT);
    let mut on_a_level = after_a_ride();
    on_a_level.click("Loop the last ride");

    for mut sender in [in_a_scene, on_a_level] {
        sender.slide("speed_damp", 60.0).click("Copy").click("The loop, as a share code");
        let mut friend = Client::new();
        friend.paste(&format!("Feel this: {}!", sender.clipboard())).settle();
        assert!(friend.screen() == Screen::Playing && friend.ride_loop().is_playing());
        assert!(friend.tuning() == sender.tuning() && friend.tuning() != Tuning::default());
        assert_eq!(friend.ride_loop().trace(), sender.ride_loop().trace());
        assert_eq!(friend.ride(square()).tuning(), Tuning::default());
    }
}

#[test]
fn any_stretch_of_a_dangerous_ride_survives_a_code_and_none_opens_off_its_map() {
    for (seed, clock) in [(1, Clock::Real), (2, Clock::Real), (3, Clock::Turn)] {
        let mut level = dangerous_level();
        level.rivals.clear();
        let setup = Setup::new(level).with_clock(clock);
        let mut app = app_with(setup.clone());
        press(&mut app, [Key::Push(Direction::E)]);
        press(&mut app, random_inputs(seed, clock, 15));
        let (history, ground) =
            (app.world().resource::<History>(), app.world().resource::<Ground>());
        for from in (0..history.ticks().len().min(900)).step_by(150) {
            let (stretch, tuning) =
                (history.stretch(from..from + 300).unwrap(), Tuning { push: 0.4, ..default() });
            let code = SharedLoop::new(LoopPlace::Level(setup.level.clone()), &stretch, &tuning)
                .to_code()
                .unwrap();
            let shared = SharedLoop::read(&code, &default()).unwrap().unwrap();
            let mut friend = app_with(Setup::new(setup.level.clone()));
            shared.play_in(friend.world_mut()).unwrap();
            let theirs = friend.world().resource::<RideLoop>().stretch().trace(tuning, ground);
            assert!(
                theirs.starts_with(&stretch.trace(tuning, ground)[..200.min(theirs.len())]),
                "{seed} {from}"
            );
            assert!(
                dd_game::Challenge::read(&code, &default())
                    .unwrap_err()
                    .to_string()
                    .contains("tuning loop")
            );
        }
    }
    let mut app = app_with(Setup::new(square()));
    press(&mut app, keys("E*50"));
    let stretch = app.world().resource::<History>().stretch(0..50).unwrap();
    let shared = SharedLoop::new(LoopPlace::Scene("Yard".into()), &stretch, &default());
    let mut tiny = app_with(Setup::new(Level::new("", IVec2::splat(3))));
    assert!(shared.play_in(tiny.world_mut()).unwrap_err().to_string().contains("damaged"));
}

#[test]
fn each_exercise_is_passed_by_its_own_constant_and_by_no_other() {
    let mut faults = Vec::new();
    for exercise in COURSE {
        let mut app = app();
        exercise.scene.stage(app.world_mut()).unwrap();
        let demo = History::of_script(app.world_mut(), &exercise.scene.script().unwrap());
        let passes = |tuning| {
            exercise
                .check(&demo, tuning, app.world().resource::<Ground>())
                .iter()
                .all(|it| it.is_met)
        };
        assert!(!passes(Tuning::default()), "{}", exercise.scene.title);
        for name in exercise.scene.sliders {
            let (low, high) = Constant::named(name).unwrap().sensible.clone().into_inner();
            let values = (0..=100u8).map(|step| low.lerp(high, f32::from(step) / 100.0));
            let answers = Vec::from_iter(values.filter(|value| {
                let mut tuning = Tuning::default();
                tuning.set(name, *value).is_ok() && passes(tuning)
            }));
            println!(
                "{}: {name} {:?} to {:?}",
                exercise.scene.title,
                answers.first(),
                answers.last()
            );
            // A twentieth of a slider is 15 points.
            let is_right =
                if *name == exercise.constant { answers.len() >= 5 } else { answers.is_empty() };
            faults.extend((!is_right).then_some((exercise.scene.title, name, answers.len())));
        }
    }
    assert_eq!(faults, []);
}

#[test]
fn an_exercise_is_passed_with_a_slider_and_stays_passed() {
    let mut client = Client::new();
    client.click("More").click("Lab").click("Stop short");
    assert!(client.ride_loop().is_playing() && client.shows("Not yet"));
    assert!(client.slide("brake_damp", -60.0).shows("Passed!"), "{:?}", client.texts());
    assert!(client.tap(KeyCode::Enter).shows("glide on for") && client.shows("Not yet"));
    assert!(client.relaunch().click("More").click("Lab").shows("1 of 6 done"));
}
