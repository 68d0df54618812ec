//! Rivals, the autopilot and the route hint, through the real plugin.

use bevy::prelude::*;
use dd_game::{Autopilot, RouteHint, *};
use dd_level::{
    Level,
    generate::{USUAL_RIVALS, USUAL_SIZE, city, quiet_city},
};
use dd_physics::{Clock, Key, TICKS_PER_SECOND, Tuning};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const CLOCKS: [Clock; 2] = [Clock::Real, Clock::Turn];

/// What one rival got done.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    deliveries: u32,
    falls: u32,
    rails: u32,
    bounces: u32,
    last_arrival: u32,
    /// The most ticks between one pick-up or hand-over and the next.
    longest_leg: u32,
}

/// Runs so many more ticks while the player waits.
fn tally(simulation: &mut Simulation, ticks: u32) -> Vec<Tally> {
    let world = simulation.world();
    let rivals: Vec<_> = world.query_filtered::<Entity, With<Rival>>().iter(world).collect();
    let mut tallies = vec![Tally::default(); rivals.len()];
    for tick in 1..=ticks {
        world.run_schedule(SimTick);
        for happened in world.resource::<TickLog>().iter() {
            let Some(index) = rivals.iter().position(|it| *it == happened.body) else { continue };
            let tally = &mut tallies[index];
            tally.deliveries += u32::from(matches!(happened.what, What::Delivered { .. }));
            match happened.what {
                What::Fell(_) => tally.falls += 1,
                What::Mounted => tally.rails += 1,
                What::Bounce { .. } => tally.bounces += 1,
                What::PickedUp | What::Delivered { .. } => tally.last_arrival = tick,
                _ => {}
            }
        }
        for tally in &mut tallies {
            tally.longest_leg = tally.longest_leg.max(tick - tally.last_arrival);
        }
    }
    tallies
}

fn in_quiet_city(seed: u64, rivals: usize, clock: Clock) -> Simulation {
    Simulation::new(Setup::new(quiet_city(seed, USUAL_SIZE, rivals).unwrap()).with_clock(clock))
}

fn level(map: &[&str], rest: &str) -> Level {
    Level::parse(&format!("(version: 1, name: \"Test\", map: {map:?}, {rest})")).unwrap()
}

#[test]
fn a_crowd_rides_the_same_on_any_number_of_threads() {
    // Turn by turn they all decide in the first tick, which is enough to be shared out.
    let city = quiet_city(1, IVec2::new(96, 64), 300).unwrap();
    let [alone, shared] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut simulation = Simulation::new(Setup::new(city.clone()).with_clock(Clock::Turn));
            (0..20).for_each(|_| _ = simulation.play(Key::Wait));
            simulation.hash()
        })
    });
    assert_eq!(alone, shared);
}

/// With `--nocapture` this prints what it measures.
#[test]
fn a_lone_rival_delivers_and_seldom_falls() {
    const MINUTES: u32 = 5;
    for clock in CLOCKS {
        let lone = |seed| tally(&mut in_quiet_city(seed, 1, clock), MINUTES * MINUTE)[0];
        let seeds: Vec<_> = (1..=20).map(lone).collect();
        let sum = |of: fn(&Tally) -> u32| seeds.iter().map(of).sum::<u32>();
        let (deliveries, falls) = (sum(|it| it.deliveries), sum(|it| it.falls));
        let (rails, a_minute) = (sum(|it| it.rails), deliveries as f32 / (20 * MINUTES) as f32);
        println!(
            "{clock:?}: {deliveries} deliveries ({a_minute:.2} a minute), {falls} falls \
             ({:.3} a delivery), {rails} rails ridden",
            falls as f32 / deliveries as f32,
        );
        assert!(falls * 5 < deliveries && rails * 4 > deliveries);
        assert!(seeds.iter().all(|seed| seed.deliveries >= 2 * MINUTES), "{seeds:?}");
    }
}

#[test]
fn in_a_crowd_rivals_bounce_and_nobody_stays_stuck() {
    for (seed, clock) in (1..=3).flat_map(|seed| CLOCKS.map(|clock| (seed, clock))) {
        let tallies = tally(&mut in_quiet_city(seed, 4 * USUAL_RIVALS, clock), 3 * MINUTE);
        assert!(tallies.iter().any(|rival| rival.bounces > 0));
        let worst = tallies.iter().map(|rival| rival.longest_leg).max().unwrap();
        assert!(worst < MINUTE * 3 / 2, "seed {seed}, {clock:?}: a leg took {worst} ticks");
    }
}

#[test]
fn a_rival_rides_by_the_constants_in_force() {
    for (name, value) in [("speed_damp", 0.95), ("pace", 5.0), ("fall_threshold", 0.9)] {
        let mut tuning = Tuning::default();
        tuning.set(name, value).unwrap();
        let setup = Setup::new(city(1, USUAL_SIZE, 1).unwrap()).with_tuning(tuning);
        let rival = tally(&mut Simulation::new(setup), 3 * MINUTE)[0];
        assert!(rival.deliveries >= 5 && rival.falls < rival.deliveries, "{name}: {rival:?}");
    }
}

#[test]
fn a_rival_threads_single_cells_gates_and_ramps() {
    let maze = ["0000000000", "0########1", "0000000002", "#########2", "0000000012"];
    let rest = "start: (0, 0), stops: [(0, 4), (9, 1)], rivals: [(at: (3, 2))],
        obstacles: [OneWay(at: (4, 4), direction: E), Platform(at: (8, 2), height: 1)]";
    for clock in CLOCKS {
        let setup = Setup::new(level(&maze, rest)).with_clock(clock);
        let rival = tally(&mut Simulation::new(setup), 2 * MINUTE)[0];
        assert!(rival.deliveries >= 3, "{clock:?}: {rival:?}");
    }
}

#[test]
fn a_rival_crosses_a_long_bridge_and_corrects_its_wobble() {
    let row = format!("22222222{}22222222", "0".repeat(40));
    let rest = "start: (0, 0), stops: [(2, 2), (53, 4)], rivals: [(at: (3, 5))],
        obstacles: [Rail(from: (7, 3), to: (48, 3), height: 2, mode: Grind)]";
    for clock in CLOCKS {
        let setup = Setup::new(level(&[row.as_str(); 7], rest)).with_clock(clock);
        let rival = tally(&mut Simulation::new(setup), 2 * MINUTE)[0];
        assert!(rival.deliveries >= 3 && rival.falls == 0, "{clock:?}: {rival:?}");
    }
}

#[test]
fn a_wall_spawned_across_the_route_is_ridden_around() {
    let rest = "start: (0, 0), stops: [(2, 3), (21, 3)], rivals: [(at: (3, 3))]";
    let yard = level(&["000000000000000000000000"; 14], rest);
    let mut simulation = Simulation::new(Setup::new(yard));
    tally(&mut simulation, 10);
    simulation.world().spawn(Wall::area((12, 0), (12, 9)));
    let rival = tally(&mut simulation, MINUTE)[0];
    assert!(rival.deliveries >= 3 && rival.falls == 0, "{rival:?}");
}

#[test]
fn without_stops_a_rival_patrols_and_walled_in_it_delivers_nothing() {
    let map = ["000000000000#0", "000000000000##", "00000000000000"];
    let rest = "start: (0, 0), rivals: [(at: (10, 1)), (at: (13, 2))]";
    let tallies = tally(&mut Simulation::new(Setup::new(level(&map, rest))), MINUTE);
    assert!(tallies[0].deliveries > 0 && tallies[1].deliveries == 0, "{tallies:?}");
}

#[test]
fn the_autopilot_finishes_a_route_and_its_replay_stands_without_it() {
    for clock in CLOCKS {
        let mut simulation = in_quiet_city(4, 3, clock);
        let world = simulation.world();
        let player = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
        world.entity_mut(player).insert(Autopilot::default());
        while simulation.run().finished.is_none() {
            simulation.play(Key::Wait);
            assert!(simulation.run().tick < 3 * MINUTE);
        }
        simulation.replay().verify().unwrap();
    }
}

#[test]
fn the_route_hint_follows_the_street_and_not_the_crow() {
    let map = ["00000", "0###0", "00#00"];
    let rest = "start: (1, 0), deliveries: [(from: (3, 0), to: (0, 2))]";
    let mut simulation = Simulation::new(Setup::new(level(&map, rest)));
    let world = simulation.world();
    world.init_resource::<RouteHint>();
    world.run_schedule(Update);
    let cells = world.resource::<RouteHint>().cells(Seat::FIRST);
    assert_eq!((cells[0], cells[10], cells.len()), (IVec2::new(1, 0), IVec2::new(3, 0), 11));

    world.spawn(Wall::at((2, 2)));
    world.run_schedule(SimTick);
    world.run_schedule(Update);
    assert_eq!(world.resource::<RouteHint>().cells(Seat::FIRST), []);
}
