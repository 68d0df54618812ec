//! The riders that play like people, and what `rate` makes of a level.

use std::ops::ControlFlow::Continue;

use dd_game::Setup;
use dd_level::{Level, script::Script};
use dd_physics::Fall;
use dd_solver::{Line, ModelRider, OtherWay};

use crate::rig::*;

fn street(length: usize) -> Level {
    let map = vec!["0".repeat(length); 5];
    let job = format!("(from: (3, 2), to: ({}, 2))", length - 2);
    Level::parse(&format!(
        r#"(version: 2, name: "", map: {map:?}, start: (0, 2), deliveries: [{job}])"#
    ))
    .unwrap()
}

#[test]
fn a_rider_is_late_slow_handed_and_the_same_for_a_seed() {
    let setup = Setup::new(dangerous_level());
    for temper in ModelRider::ALL {
        let [run, again, other] = [0, 0, 1].map(|seed| temper.ride(&setup, seed, 90.0).run);
        assert!(
            run == again && run != other && run.finished() && run.verify().is_ok(),
            "{temper:?}"
        );
        let text = run.to_text();
        let script: Script =
            text.split("inputs: \"").nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
        let inputs: Vec<_> = script.inputs().collect();
        let presses: Vec<_> = inputs.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        assert!(inputs[0] == Default::default() && presses[0] >= 5, "{presses:?}");
        assert!(presses[1..presses.len() - 1].iter().all(|ticks| *ticks >= 13), "{presses:?}");
    }
}

/// A map with one delivery along `y = 2`, from the start to two cells short of its east edge.
fn crossing(map: &[String], start_x: usize, obstacles: &str) -> Setup {
    let (start, to) = (format!("({start_x}, 2)"), map[0].len() - 3);
    let text = format!(
        r#"(version: 2, name: "", map: {map:?}, start: {start}, obstacles: [{obstacles}],
            deliveries: [(from: {start}, to: ({to}, 2))])"#
    );
    Setup::new(Level::parse(&text).unwrap())
}

/// So many rows, each made of these runs of cells.
fn rows(count: usize, runs: &[(&str, usize)]) -> Vec<String> {
    vec![runs.iter().map(|(cell, length)| cell.repeat(*length)).collect(); count]
}

#[test]
fn a_careful_rider_who_is_lined_up_with_a_rail_rides_on_to_it() {
    let map = [rows(8, &[("0", 43)]), rows(14, &[("0", 22), ("4", 9), ("0", 12)])].concat();
    let rail = "RailPath(points: [(at: (10, 2), height: 0), (at: (14, 2), height: 0), \
        (at: (22, 2), height: 4), (at: (30, 2), height: 4), (at: (36, 2), height: 0)], mode: Grind)";
    for seed in 0..4 {
        let ride = ModelRider::Careful.ride(&crossing(&map, 4, rail), seed, 40.0);
        assert!(ride.run.finished() && ride.falls.is_empty(), "seed {seed}");
        assert!(Line::of(&ride.run).rails > 0, "seed {seed}");
    }
}

#[test]
fn a_rider_with_no_speed_for_a_high_line_goes_round() {
    let round_the_water = [
        rows(5, &[("0", 38)]),
        rows(9, &[("0", 8), ("#", 22), ("0", 8)]),
        rows(5, &[("0", 8), ("~", 22), ("0", 8)]),
    ];
    let steep_rail = "RailPath(points: [(at: (2, 2), height: 0), (at: (8, 2), height: 6), \
        (at: (24, 2), height: 6), (at: (32, 2), height: 0)], mode: Grind)";
    let between_roofs =
        [rows(5, &[("0", 30)]), rows(14, &[("4", 5), ("0", 5), ("4", 13), ("0", 7)])];
    let jump = "Kicker(at: (4, 2), direction: E), Ledge(from: (22, 0), to: (22, 4))";
    for (place, setup) in [
        ("at the foot of a steep rail", crossing(&round_the_water.concat(), 1, steep_rail)),
        ("under a jump", crossing(&between_roofs.concat(), 6, jump)),
    ] {
        for (rider, seed) in ModelRider::ALL.into_iter().flat_map(|it| (0..4).map(move |n| (it, n)))
        {
            assert!(
                rider.ride(&setup, seed, 40.0).run.finished(),
                "{rider:?} {place}, seed {seed}"
            );
        }
    }
}

#[test]
fn a_rider_who_keeps_falling_short_of_a_jump_goes_round() {
    let ride = ModelRider::Bold.ride(&Setup::new(case("jump-with-no-run-up")), 17, 90.0);
    let splashes = ride.falls.iter().filter(|(fall, _)| *fall == Fall::Water).count();
    assert!(ride.run.finished() && splashes == 2, "{:?}", ride.falls);
}

#[test]
fn an_empty_straight_fails_every_measure() {
    let rating = dd_solver::rate(&Setup::new(street(50)), |_| Continue(())).unwrap();
    assert!(!rating.balance_matters && rating.balance_cost < 0.01 && rating.time_on_edge < 0.3);
    assert!(rating.decisions_per_second < 0.2 && rating.dead_time > 6.0);
    assert!(
        rating
            .riders
            .iter()
            .flat_map(|(_, runs)| runs)
            .all(|it| it.run.finished() && it.falls.is_empty())
    );
}

#[test]
fn a_version_2_levels_medals_are_the_riders_runs() {
    let proof = dd_solver::prove(&street(20), |_| Continue(())).unwrap();
    let (medals, runs) = (proof.level.medals[0], proof.medal_runs.unwrap());
    // On a straight street two riders are level, and then the slower medal is a tenth behind.
    let mut better = 0.0;
    for (medal, run) in [medals.gold, medals.silver, medals.bronze].into_iter().zip(&runs) {
        assert!(medal > better && medal >= run.seconds() && run.verify().is_ok());
        assert!(medal - run.seconds().max(better) < 0.11);
        better = medal;
        assert_eq!(run.setup().level, proof.level);
    }
    assert!(medals.top < medals.gold);
}

#[test]
fn a_rail_over_the_water_is_quicker_than_the_way_round_and_a_gate_lengthens_that() {
    let level = |obstacle: &str| {
        let mut map = vec!["0".repeat(24); 8];
        map.extend(vec![format!("0000{}0000", "~".repeat(16)); 10]);
        let text = format!(
            r#"(version: 2, name: "", map: {map:?}, start: (0, 1), obstacles: [{obstacle}],
                deliveries: [(from: (2, 1), to: (22, 1))])"#
        );
        dd_solver::solve(&Setup::new(Level::parse(&text).unwrap()), |_| Continue(())).unwrap()
    };
    let top = level(
        "RailPath(points: [(at: (3, 1), height: 0), (at: (11, 1), height: 2), (at: (20, 1), height: 0)], mode: Grind)",
    );
    let (line, low) = (Line::of(&top), OtherWay::without_rails(&top).unwrap());
    assert_eq!((line.heights.len(), line.rails), (3, 1));
    assert!(low.slower > 0.1 && (7.0..13.0).contains(&low.apart), "{low:?}");
    assert_eq!(OtherWay::without_gates(&top), None);

    let round = level(&String::from_iter(
        (10..16).map(|y| format!("OneWay(at: (12, {y}), direction: W),")),
    ));
    assert_eq!((Line::of(&round).heights.len(), Line::of(&round).rails), (1, 0));
    assert!(OtherWay::without_gates(&round).unwrap().slower < 0.0);
}
