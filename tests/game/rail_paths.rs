//! Rails that bend, climb and span, in the whole game: its files, its ticks, its rivals and its solver.

use std::ops::ControlFlow;

use bevy::prelude::*;
use dd_game::{hindsight::History, *};
use dd_level::{Level, RivalStart, Tile};
use dd_physics::{Clock, Direction, Forecast, Input, Key, Outlook, RailMode, Rules, Tuning};
use dd_solver::ModelRider;

use crate::rig::{app_with, player, press};

const CLOCKS: [Clock; 2] = [Clock::Real, Clock::Turn];

fn parse(version: u32, obstacles: &str) -> Result<Level, String> {
    let rows = ["0000000000", "00000#0000", "0000000000", "0000000300", "0000000000"];
    let text = format!(
        r#"(version: {version}, name: "", map: {rows:?}, start: (0, 0), obstacles: [{obstacles}])"#
    );
    Level::parse(&text).map_err(|error| error.to_string())
}

fn spelled(points: &[[i32; 3]]) -> String {
    let point = |[x, y, height]: &[i32; 3]| format!("(at: ({x}, {y}), height: {height})");
    let points: Vec<_> = points.iter().map(point).collect();
    format!("RailPath(points: [{}], mode: Grind)", points.join(", "))
}

#[test]
fn a_path_is_written_as_it_was_read_and_a_bad_one_is_refused_with_its_cause() {
    let good = spelled(&[[1, 0, 0], [9, 0, 3], [9, 4, 3]]);
    assert!(parse(2, &good).unwrap().to_ron().contains(&good));
    assert!(parse(1, &good).unwrap_err().contains("the RailPath at (1, 0) needs `version: 2`"));
    let cases: [(&[[i32; 3]], &str); 9] = [
        (&[], "the rail needs at least two points"),
        (&[[1, 0, 0], [5, 1, 0]], "the rail at (5, 1) is crooked"),
        (&[[1, 0, 0], [5, 0, 0], [2, 3, 0]], "the rail at (5, 0) turns too sharply"),
        (
            &[[1, 0, 0], [3, 0, 5]],
            "at (3, 0) ends a leg that is too steep; it can rise or fall by 2",
        ),
        (&[[1, 0, 0], [i32::MAX, 0, 0]], "is outside the 10 x 5 map"),
        (&[[1, 0, 36], [5, 0, 36]], "height 36 is above the limit"),
        (&[[1, 3, 0], [9, 3, 0]], "the rail at (5, 3) runs into a wall"),
        (&[[1, 4, 0], [6, 4, 0], [6, 0, 0]], "the rail at (5, 3) runs into a wall"),
        (&[[4, 1, 0], [9, 1, 0]], "the rail at (7, 1) runs under the ground"),
    ];
    for (points, cause) in cases {
        let error = parse(2, &spelled(points)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

/// Two banks of a canal with a van beside it. One rail crosses to the north and throws its rider on to a
/// second; a third comes back. With `has_a_bridge`, there is a long way round at the east end.
fn canal(mode: RailMode, has_a_bridge: bool) -> Level {
    let text = format!(
        r#"(version: 2, name: "Canal", map: {:?}, start: (1, 3), stops: [(2, 4), (42, 18)],
            obstacles: [Traffic(path: [(3, 8), (50, 8)], speed: 3.5, kind: Van)],
            deliveries: [(from: (4, 3), to: (42, 18))])"#,
        vec!["0".repeat(70); 27]
    );
    let mut level = Level::parse(&text).unwrap();
    for x in 0..if has_a_bridge { 65 } else { 70 } {
        (11..=13).for_each(|y| level.map.set(ivec2(x, y), Tile::Water));
    }
    let out =
        [((8, 3), 0), ((11, 3), 0), ((17, 3), 4), ((17, 14), 4), ((21, 18), 3), ((26, 18), 5)];
    let down = [((29, 18), 3), ((33, 18), 3), ((38, 18), 0)];
    let back = [((36, 23), 0), ((22, 23), 3), ((6, 23), 3), ((6, 7), 3), ((6, 4), 0)];
    for points in [&out[..], &down, &back] {
        level.add(RailPath::new(points.iter().copied(), mode).unwrap());
    }
    assert_eq!(level.problems(), []);
    level
}

fn key_for(courier: &dd_physics::Courier, rules: &Rules) -> Input {
    courier.key_along_rail(rules).unwrap_or(Key::Push(Direction::E)).into()
}

fn every_kind() -> impl Iterator<Item = (RailMode, Clock)> {
    [RailMode::Grind, RailMode::Boost].into_iter().flat_map(|mode| CLOCKS.map(|it| (mode, it)))
}

#[test]
fn the_game_a_rewind_and_a_replay_all_ride_a_path_as_one_courier_does() {
    for (mode, clock) in every_kind() {
        // The second rider stops answering, and is thrown off the span.
        for answers in [true, false] {
            let mut level = canal(mode, false);
            level.deliveries.clear();
            let (terrain, rules) = (level.terrain(), Rules::new(Tuning::default(), clock));
            let mut game = Simulation::new(Setup::new(level).with_clock(clock));
            let (mut alone, mut hashes, mut falls) = (game.player(), Vec::new(), 0);
            while alone.position.at.x < 40.0 && falls == 0 {
                let is_heeding = answers || alone.position.at.x < 12.0;
                let key = if is_heeding {
                    key_for(&alone, &rules)
                } else {
                    Key::Push(Direction::E).into()
                };
                alone.play(key, &terrain, &rules, |_, it| falls += u32::from(it.fell.is_some()));
                game.play(key);
                assert_eq!(game.player(), alone);
                hashes.push((game.run().tick, game.hash()));
            }
            assert_eq!(falls, u32::from(!answers), "{mode:?} {clock:?} {alone:?}");
            game.replay().verify().unwrap();

            for (tick, hash) in hashes.iter().rev().step_by(hashes.len() / 8) {
                seek(game.world(), *tick);
                assert_eq!(game.hash(), *hash);
            }
        }
    }
}

#[test]
fn the_twin_rides_a_path_as_other_constants_would() {
    let harsh = Tuning { rail_bend_answer: 0.0, ..default() };
    for (mode, clock) in every_kind() {
        let (level, rules) = (canal(mode, false), Rules::new(Tuning::default(), clock));
        let mut app = app_with(Setup::new(level.clone()).with_clock(clock));
        while player(&mut app).position.at.x < 33.0 {
            let key = key_for(&player(&mut app), &rules);
            press(&mut app, [key]);
        }
        let (history, terrain) = (app.world().resource::<History>(), level.terrain());
        let stretch = history.stretch(0..usize::MAX).unwrap();
        let (twin, real) = (stretch.trace(Tuning::default(), &terrain), history.trace());
        assert!(real.len() > 300 && twin[..real.len()] == real[..]);
        assert!(stretch.trace(harsh, &terrain).falls());
    }
}

#[test]
fn the_ring_tells_the_key_that_answers_a_bend_from_the_one_that_does_not() {
    for (mode, clock) in every_kind() {
        let (terrain, rules) = (canal(mode, false).terrain(), Rules::new(Tuning::default(), clock));
        let mut courier = dd_physics::Courier::standing(ivec2(1, 3), &terrain);
        while courier.position.at.y < 11.9 {
            courier.play(key_for(&courier, &rules), &terrain, &rules, |_, _| {});
        }
        let outlook = |way| Forecast::new(courier, Key::Push(way), &terrain, &rules).outlook;
        assert_eq!(outlook(Direction::N), Outlook::Fall, "{mode:?} {clock:?}");
        assert_ne!(outlook(Direction::NE), Outlook::Fall, "{mode:?} {clock:?}");
    }
}

#[test]
fn a_rival_goes_to_and_fro_by_rail_though_there_is_a_bridge() {
    for (mode, clock) in every_kind() {
        let mut level = canal(mode, true);
        level.deliveries.clear();
        level.start = ivec2(60, 1);
        level.rivals.push(RivalStart { at: ivec2(2, 2), mass: 70.0 });
        let mut game = Simulation::new(Setup::new(level).with_clock(clock));
        let world = game.world();
        let (mut deliveries, mut falls, mut furthest) = (0, vec![], 0.0_f32);
        for _ in 0..90 * 64 {
            world.run_schedule(SimTick);
            for happened in world.resource::<TickLog>().iter() {
                deliveries += u32::from(matches!(happened.what, What::Delivered { .. }));
                falls.extend(
                    matches!(happened.what, What::Fell(_)).then_some((happened.what, happened.at)),
                );
            }
            let rival = world.query_filtered::<&Position, With<Rival>>().single(world).unwrap();
            furthest = furthest.max(rival.at.x);
        }
        println!("{mode:?} {clock:?}: {deliveries} deliveries, {falls:?}, as far as {furthest}");
        assert!(deliveries >= 2 && falls.is_empty() && furthest < 55.0, "{mode:?} {clock:?}");
    }
}

#[test]
fn the_autopilot_takes_the_only_way_over() {
    for (mode, clock) in every_kind() {
        let mut game = Simulation::new(Setup::new(canal(mode, false)).with_clock(clock));
        let world = game.world();
        let player = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
        world.entity_mut(player).insert(Autopilot::default());
        (0..20 * 64).for_each(|_| _ = game.step(Inputs::default()));
        assert!(game.run().finished.is_some(), "{mode:?} {clock:?}: {:?}", game.player());
    }
}

#[test]
fn the_solver_and_the_model_riders_take_the_short_cut_over_the_canal() {
    // The way round by the bridge is 90 cells, which takes a sprinter 12 seconds.
    for (mode, clock) in every_kind() {
        let setup = Setup::new(canal(mode, true)).with_clock(clock);
        let run = dd_solver::solve(&setup, |_| ControlFlow::Continue(())).unwrap();
        println!("{mode:?} {clock:?}: solved in {}", run.seconds());
        assert!(run.finished() && run.verify().is_ok() && run.seconds() < 10.0);
    }
    let setup = Setup::new(canal(RailMode::Grind, true));
    for rider in ModelRider::ALL {
        let runs = Vec::from_iter((0..3).map(|seed| rider.ride(&setup, seed, 30.0)));
        println!(
            "{rider:?}: {:?}",
            Vec::from_iter(runs.iter().map(|it| (it.run.seconds(), &it.falls)))
        );
        let is_clean_and_quick =
            |it: &&dd_solver::RiderRun| it.falls.is_empty() && it.run.seconds() < 11.0;
        assert!(runs.iter().filter(is_clean_and_quick).count() >= 2, "{rider:?}");
    }
}
