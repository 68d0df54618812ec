//! Version 2 in the real plugin: whatever looks ahead agrees with it, and its runs rewind and verify.

use std::{collections::BTreeSet, ops::ControlFlow};

use dd_game::{
    hindsight::{History, find_missed_save},
    *,
};
use dd_level::Level;
use dd_physics::{Clock, Fall, Forecast, Input, Parcels};

use crate::rig::*;

const CLOCKS: [Clock; 2] = [Clock::Real, Clock::Turn];

fn fall_in(happened: &[What]) -> Option<Fall> {
    happened.iter().find_map(|what| if let What::Fell(fall) = what { Some(*fall) } else { None })
}

#[test]
fn advance_equals_the_ecs_among_every_hazard() {
    let mut seen = BTreeSet::new();
    for (seed, clock) in (0..24).zip(CLOCKS.into_iter().cycle()) {
        let setup = Setup::new(dangerous_level()).with_clock(clock);
        let (terrain, rules) = (setup.level.terrain(), setup.rules());
        let deliveries = setup.level.parcel_trips(&terrain);
        let mut simulation = Simulation::new(setup);
        let (mut alone, mut parcels) = (simulation.player(), Parcels::new(3, 3));
        for input in random_inputs(seed, clock, 40) {
            let happened = simulation.step(input.into()).iter().map(|it| format!("{:?}", it.what));
            seen.extend(happened.map(|what| {
                what.split([' ', '('])
                    .take(1 + usize::from(what.starts_with("Fell")))
                    .collect::<String>()
            }));
            let events = alone.advance(input, &terrain, &rules);
            parcels.follow(&deliveries, &mut alone, &events, &terrain, &rules, |_| {});
            assert_eq!((simulation.player(), simulation.player().tick), (alone, alone.tick));
            assert_eq!(*simulation.of_seat::<Itinerary>(Seat::FIRST).unwrap().parcels(), parcels);
        }
    }
    for what in ["FellHit)", "FellWater)", "Launched", "Landed", "Spilled", "Missed", "Mounted"] {
        assert!(seen.contains(what), "no {what} in {seen:?}");
    }
}

#[test]
fn the_forecast_foresees_movers_water_and_the_sprint() {
    let (mut level, mut falls) = (dangerous_level(), Vec::new());
    level.deliveries.clear();
    for clock in CLOCKS {
        let setup = Setup::new(level.clone()).with_clock(clock);
        let (terrain, rules) = (setup.level.terrain(), setup.rules());
        let mut simulation = Simulation::new(setup);
        for input in random_inputs(5, Clock::Turn, 200) {
            let forecast = Forecast::new(simulation.player(), input, &terrain, &rules);
            let (mut happened, mut words) = (Vec::new(), 0);
            while words < Forecast::words(clock)
                || simulation.player().stance.is_airborne() && fall_in(&happened).is_none()
            {
                happened.extend(simulation.play(input));
                words += 1;
            }
            assert_eq!(fall_in(&happened), forecast.fall);
            falls.extend(forecast.fall);
        }
    }
    assert!([Fall::Hit, Fall::Water, Fall::Balance].iter().all(|fall| falls.contains(fall)));
}

#[test]
fn a_run_rewinds_and_its_replay_verifies() {
    for clock in CLOCKS {
        let mut app = app_with(Setup::new(dangerous_level()).with_clock(clock));
        press(&mut app, random_inputs(1, clock, 6));
        let (then, hash) = (tick(&app), state_hash(app.world_mut()));
        press(&mut app, random_inputs(2, clock, 10));
        let replay = Replay::of(app.world_mut()).unwrap();
        assert!(replay.to_text().contains('+'));
        assert_eq!(Replay::parse(&replay.to_text()).unwrap().verify(), Ok(()));
        assert_eq!(replay.marks().labels(), [""; 0], "the level's own constants are its standard");
        seek(app.world_mut(), then);
        assert_eq!(state_hash(app.world_mut()), hash);
    }
}

#[test]
fn a_hit_by_a_van_has_a_missed_save_and_the_twin_is_hit_too() {
    let level = r#"(version: 2, name: "", start: (0, 2), map: ["00000000000000", "00000000000000", "00000000000000", "00000000000000", "00000000000000"],
        obstacles: [Traffic(path: [(13, 2), (4, 2)], speed: 2.0, kind: Van)])"#;
    let mut app = app_with(Setup::new(Level::parse(level).unwrap()));
    assert_eq!(fall_in(&press(&mut app, inputs(".*20 E+*130"))), Some(Fall::Hit));
    let (history, ground) = (app.world().resource::<History>(), app.world().resource::<Ground>());
    let stretch = history.stretch(0..usize::MAX).unwrap();
    assert!(stretch.trace(Default::default(), ground).starts_with(&history.trace()));

    let save = find_missed_save(app.world_mut()).unwrap();
    seek(app.world_mut(), save.from_tick);
    assert_eq!(
        fall_in(&press(&mut app, vec![Input::new(save.key, save.sprint); save.poses.len()])),
        None
    );
}

#[test]
fn a_level_with_every_hazard_is_written_as_it_was_read() {
    let level = dangerous_level();
    assert_eq!(Level::parse(&level.to_ron()).unwrap(), level);
    let error = Level::parse(&level.to_ron().replace("version: 2", "version: 1")).unwrap_err();
    assert!(error.to_string().contains("needs `version: 2`"), "{error}");
}

#[test]
fn a_hazard_that_cannot_be_is_refused_by_its_cause() {
    let many = "Crane(from: (0, 0), to: (1, 0), period: 1.0),".repeat(5001);
    for (obstacles, cause) in [
        ("Traffic(path: [(0, 0)], speed: 1.0)", "from 2 to 256 cells"),
        ("Traffic(path: [(0, 0), (2, 0)], speed: NaN)", "`speed` must be"),
        ("Traffic(path: [(0, 0), (9, 0)], speed: 1.0)", "outside the 3 x 1 map"),
        ("Traffic(path: [(0, 0), (2, 0)], speed: 0.0001)", "more than 3600 seconds"),
        ("Barrier(from: (1, 0), to: (1, 0), open: -1.0, shut: 1.0)", "`open` must be"),
        ("Crane(from: (0, 0), to: (2, 0), period: 0.1)", "faster than 30"),
        ("Zone(from: (1, 0), to: (1, 0), tuning: (pace: 3.0))", "the same everywhere"),
        (&many, "5000"),
    ] {
        let text = format!(
            r#"(version: 2, name: "", map: ["000"], start: (0, 0), obstacles: [{obstacles}])"#
        );
        let error = Level::parse(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The solver's run in real time, as an input script.
fn solved(level: &str) -> Replay {
    let run =
        dd_solver::solve(&Setup::new(Level::parse(level).unwrap()), |_| ControlFlow::Continue(()))
            .unwrap();
    assert!(run.finished() && run.verify().is_ok());
    assert!((0..run.ticks()).all(|tick| run.path().pose(tick as f32).unwrap().fallen.is_none()));
    run
}

fn crossing(obstacles: &str) -> String {
    let map = ["00000000~~~~~~000000"; 5];
    format!(
        r#"(version: 2, name: "", map: {map:?}, start: (0, 2), obstacles: [{obstacles}], deliveries: [(from: (2, 2), to: (18, 2))])"#
    )
}

#[test]
fn the_solver_sprints_at_a_kicker_and_waits_for_a_bridge_or_a_ferry() {
    assert!(solved(&crossing("Kicker(at: (7, 2), direction: E)")).seconds() < 3.6);
    let bridge = "Drawbridge(from: (8, 1), to: (13, 3), down: 2.0, up: 6.0, head_start: 2.0)";
    assert!((6.0..8.5).contains(&solved(&crossing(bridge)).seconds()));
    let ferry = "Ferry(from: (12, 2), to: (9, 2), speed: 1.0, wait: 2.0)";
    assert!((5.0..12.0).contains(&solved(&crossing(ferry)).seconds()));
}

#[test]
fn the_solver_stacks_parcels_when_that_saves_a_trip() {
    let seconds = |carry| {
        let (map, jobs) =
            (["000000000000000000"; 7], "(from: (3, 1), to: (16, 1)), (from: (3, 5), to: (16, 5))");
        solved(&format!(r#"(version: 2, name: "", carry: {carry}, map: {map:?}, start: (0, 1), deliveries: [{jobs}])"#)).seconds()
    };
    assert!(seconds(2) < 0.7 * seconds(1));
}

#[test]
fn the_solver_finishes_among_every_hazard_on_both_clocks() {
    for clock in CLOCKS {
        let run = dd_solver::solve(&Setup::new(dangerous_level()).with_clock(clock), |_| {
            ControlFlow::Continue(())
        })
        .unwrap();
        assert!(run.finished() && run.verify().is_ok());
    }
}
