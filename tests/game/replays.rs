//! Recording, verifying, watching, racing and rewinding.

use bevy::prelude::*;
use dd_game::*;
use dd_level::{Delivery, Level};
use dd_physics::{Clock, Tuning};

use crate::rig::*;

/// A run in which a constant and the clock both change, with the hash after each real-time tick.
fn eventful_run() -> (Replay, Vec<u64>) {
    let mut app = app_with(Setup::new(busy_level()));
    let mut hashes = vec![state_hash(app.world_mut())];
    for (index, key) in random_keys(1, Clock::Real, 10).into_iter().enumerate() {
        if index == 200 {
            let mut tuning = Tuning::default();
            tuning.set("speed_damp", 0.9).unwrap();
            app.world_mut().resource_mut::<ActiveRules>().set_tuning(tuning);
        }
        press(&mut app, [key]);
        hashes.push(state_hash(app.world_mut()));
    }
    app.world_mut().resource_mut::<ActiveRules>().set_clock(Clock::Turn);
    press(&mut app, keys("N E . brake W"));
    (Replay::of(app.world_mut()).unwrap(), hashes)
}

fn errand() -> Setup {
    let mut level = Level::new("Errand", IVec2::new(40, 5));
    level.start = IVec2::new(1, 2);
    level.deliveries = vec![Delivery { from: IVec2::new(5, 2), to: IVec2::new(30, 2) }];
    Setup::new(level)
}

#[test]
fn a_replay_with_live_changes_survives_its_file_and_verifies() {
    let (replay, _) = eventful_run();
    let read = Replay::parse(&replay.to_text()).unwrap();
    assert!(read == replay);
    assert_eq!((read.verify(), read.marks().labels()), (Ok(()), vec!["tuned", "both clocks"]));
}

#[test]
fn seeking_reaches_the_recorded_state_in_any_order() {
    let (replay, hashes) = eventful_run();
    let mut app = app();
    watch(app.world_mut(), &replay);
    for tick in [500, 3, 640, 199, 201, 0, 333] {
        seek(app.world_mut(), tick);
        assert_eq!(state_hash(app.world_mut()), hashes[tick as usize], "tick {tick}");
    }
    (0..replay.ticks()).for_each(|_| app.update());
    assert_eq!(state_hash(app.world_mut()), replay.hash());
}

#[test]
fn a_replay_is_the_same_after_a_restart_in_mid_grind_and_another_level() {
    let mut ridden = Simulation::new(Setup::new(busy_level()));
    keys("SW*70 W*90 brake*60").into_iter().for_each(|key| _ = ridden.play(key));
    let replay = ridden.replay();
    let play_out = |app: &mut App| {
        (0..replay.ticks()).for_each(|_| app.update());
        assert_eq!(state_hash(app.world_mut()), replay.hash());
    };

    let mut app = app();
    watch(app.world_mut(), &replay);
    while !player(&mut app).stance.is_grinding() {
        assert!(tick(&app) < replay.ticks(), "the ride has no grind");
        app.update();
    }
    seek(app.world_mut(), 0);
    play_out(&mut app);
    start_run(app.world_mut(), errand());
    press(&mut app, keys("E*200"));
    watch(app.world_mut(), &replay);
    play_out(&mut app);
}

#[test]
fn a_minute_adds_under_20_kb_even_with_a_new_key_every_tick() {
    let mut simulation = Simulation::new(Setup::new(busy_level()));
    keys("NE SW").into_iter().cycle().take(60 * 64).for_each(|key| _ = simulation.play(key));
    assert!(simulation.replay().to_text().len() - busy_level().to_ron().len() < 20_000);
}

#[test]
fn bad_replays_are_refused_with_their_cause() {
    let text = eventful_run().0.to_text();
    let refusal = |text: &str| match Replay::parse(text) {
        Ok(replay) => replay.verify().unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    for (from, to, cause) in [
        ("version: 2,\n    rules", "version: 4,\n    rules", "version 4 is newer"),
        ("inputs: \"", "inputs: \"N ", "inputs, where a run to tick"),
        ("inputs: \"", "inputs: \"up ", "`up`"),
        ("path: \"1000", "path: \"1001", "at tick 1: the player's path"),
        (
            "(200, Set(\"speed_damp\", 0.9",
            "(200, Set(\"speed_damp\", 0.8",
            "diverges from the recording at tick 2",
        ),
        (
            "(200, Set(\"speed_damp\", 0.9",
            "(200, Set(\"speed_damp\", 1.9",
            "at tick 200, `speed_damp`",
        ),
        ("mass: 42.0", "mass: 43.0", "at tick 64: the state hash"),
        ("finished: false", "finished: true", "the result differs"),
    ] {
        assert!(text.contains(from), "{from}");
        let refusal = refusal(&text.replacen(from, to, 1));
        assert!(refusal.contains(cause), "{refusal}");
    }
    for length in (1..text.len() - 2).step_by(53) {
        assert!(refusal(&text[..length]).contains("cut off"), "at {length} bytes");
    }
}

#[test]
fn a_replay_from_other_rules_plays_its_stored_path() {
    let (replay, _) = eventful_run();
    let old = Replay::parse(
        &replay.to_text().replace(&format!("rules: {}", dd_physics::RULES_VERSION), "rules: 0"),
    )
    .unwrap();
    assert_eq!(old.verify(), Err(ReplayError::OtherRules(0)));
    let mut app = app();
    watch(app.world_mut(), &old);
    (0..400).for_each(|_| app.update());
    assert!(!app.world().resource::<Playback>().simulated);
    assert_eq!(player(&mut app).position.at, replay.path().pose(400.0).unwrap().at);
}

#[test]
fn a_first_release_replay_still_opens() {
    let replay = Replay::parse(include_str!("data/version-1.replay")).unwrap();
    assert_eq!((replay.ticks(), &*replay.setup().level), (256, &busy_level()));
    assert_eq!(replay.verify(), Ok(()));
}

#[test]
fn deliveries_finish_a_run_and_the_ghost_gap_is_the_time_lost() {
    let mut simulation = Simulation::new(errand());
    let happened: Vec<_> =
        keys("E*900").into_iter().flat_map(|key| simulation.play(key).to_vec()).collect();
    assert_eq!(happened, [What::PickedUp, What::Delivered { cash: 0 }, What::Finished]);
    let ghost = simulation.replay();
    assert_eq!((Some(ghost.ticks()), ghost.verify()), (simulation.run().finished, Ok(())));

    let mut late = Simulation::new(errand());
    keys(".*48 E*300").into_iter().for_each(|key| _ = late.play(key));
    let gap = ghost.path().gap(late.player().position.at, 1, late.run().tick).unwrap();
    approx::assert_abs_diff_eq!(gap, 0.75, epsilon = 0.01);
}

#[test]
fn rolling_on_after_the_finish_is_not_recorded() {
    let mut app = app_with(errand());
    press(&mut app, keys("E*900"));
    let replay = Replay::of(app.world_mut()).unwrap();
    assert!(replay.finished() && replay.ticks() < 900);
    assert_eq!(replay.verify(), Ok(()));
}

#[test]
fn a_rewound_run_rides_on_from_the_past_and_is_marked() {
    let (mut app, keys) = (app_with(Setup::new(busy_level())), random_keys(2, Clock::Real, 70));
    press(&mut app, keys[..100].iter().copied());
    let earlier = state_hash(app.world_mut());
    // Long enough for the old snapshots to have been thinned out.
    press(&mut app, keys[100..].iter().copied());
    rewind(app.world_mut(), keys.len() as u32 - 140);
    app.world_mut().resource_mut::<TimeControls>().rewinding = true;
    (0..20).for_each(|_| app.update());
    assert_eq!(state_hash(app.world_mut()), earlier);

    app.world_mut().resource_mut::<TimeControls>().rewinding = false;
    press(&mut app, keys[..200].iter().copied());
    let replay = Replay::parse(&Replay::of(app.world_mut()).unwrap().to_text()).unwrap();
    assert_eq!(
        (replay.ticks(), replay.verify(), replay.marks().labels()),
        (300, Ok(()), vec!["rewound"])
    );
}

#[test]
fn turn_by_turn_the_world_waits_and_a_rewind_undoes_one_turn() {
    let mut app = app_with(Setup::new(busy_level()).with_clock(Clock::Turn));
    press(&mut app, keys("N N"));
    let earlier = state_hash(app.world_mut());
    (0..30).for_each(|_| app.update());
    assert_eq!(state_hash(app.world_mut()), earlier);
    press(&mut app, keys("E"));
    app.world_mut().resource_mut::<TimeControls>().rewind_once = true;
    (0..30).for_each(|_| app.update());
    assert_eq!(state_hash(app.world_mut()), earlier);
}

#[test]
fn a_long_headless_run_leaves_no_growing_log_of_removals() {
    let mut simulation = Simulation::new(Setup::new(lonely_level()));
    keys(".*1000").into_iter().for_each(|key| _ = simulation.play(key));
    let logs = simulation.world().removed_components().iter();
    assert!(logs.map(|(_, removals)| removals.len()).sum::<usize>() < 100);
}
