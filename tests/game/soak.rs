//! Random keys in random cities, with every constant at one end of its slider.

use bevy::prelude::*;
use dd_game::{
    ActiveRules, Courier, CourierState, Ground, Intent, Mode, Position, Setup, SimSystems, SimTick,
    Simulation, Speed, Sprint, shift::Scoring,
};
use dd_level::{generate, route::Atlas};
use dd_physics::{
    Clock, Constant, Feature, Input, Key, Stance, TICK, TICKS_PER_SECOND, Tuning, cell_of,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const RIVALS: usize = 24;

/// Couriers who press keys at random, as the player does.
const RECKLESS: usize = 40;

/// The time on its feet in which a courier must be able to leave its spot, under the slowest constants.
/// Those make it so slow that a mover can fell it on every pass, until it has crawled clear.
const ESCAPE_TICKS: u32 = 30 * TICKS_PER_SECOND;

#[derive(Resource)]
struct Scene {
    seed: u64,
    courier_ticks: u64,
}

/// These show faults that were found in cities with no high lines.
const LOW_SEEDS: [u64; 2] = [1086, 1165];

fn slider_ends(random: &mut ChaCha8Rng) -> Tuning {
    let mut tuning = Tuning::default();
    for Constant { name, sensible, .. } in Constant::ALL {
        tuning.set(name, *if random.random() { sensible.start() } else { sensible.end() }).unwrap();
    }
    tuning
}

fn random_setup(seed: u64, random: &mut ChaCha8Rng) -> Setup {
    let size = IVec2::new(random.random_range(48..112), random.random_range(48..80));
    let scoring = Scoring::parse(include_str!("../../assets/scoring.ron")).unwrap();
    let city = if seed % 8 < 4 {
        generate::quiet_city
    } else if LOW_SEEDS.contains(&seed) {
        generate::low_city
    } else {
        generate::city
    };
    let mut setup = Setup::new(city(seed, size, RIVALS).unwrap())
        .with_mode(if seed % 4 < 2 { Mode::Shift { seed, scoring } } else { Mode::Route })
        .with_clock(if seed.is_multiple_of(2) { Clock::Real } else { Clock::Turn })
        .with_tuning(slider_ends(random));
    setup.assisted = random.random_ratio(1, 5);
    setup
}

fn check_tick(
    mut scene: ResMut<Scene>,
    ground: Res<Ground>,
    bodies: Query<(&Position, &Speed)>,
    couriers: Query<CourierState>,
) {
    let seed = scene.seed;
    for (position, speed) in &bodies {
        assert!(
            position.at.is_finite() && speed.is_finite(),
            "seed {seed}: {position:?} {speed:?}"
        );
        let surface = ground.surface(cell_of(position.at));
        assert!(
            surface.is_some()
                || ground.is_water(cell_of(position.at))
                || position.height > 0
                    && ground.feature(cell_of(position.at)) == Some(Feature::FixedDisc),
            "seed {seed}: in a wall or off the map at {position:?}"
        );
    }
    for courier in couriers.iter().map(|courier| courier.get()) {
        assert!(courier.balance.is_finite(), "seed {seed}: {courier:?}");
        let dd_physics::Position { at, height } = courier.position;
        // A sloping rail lies between two levels.
        let is_under =
            |rail: dd_physics::Rail| (rail.spot(at).altitude - height as f32).abs() < 1.0;
        let footing = courier.stance.rail().map(|it| if is_under(it) { height } else { i32::MIN });
        let footing = footing.or(ground.ground(cell_of(courier.position.at)));
        let footing = footing.or(ground.deck_level(cell_of(courier.position.at)));
        // A deck holds whoever is just beyond its edge too.
        let is_held =
            footing.is_none() && ground.deck_under(courier.position.at, courier.tick).is_some();
        assert!(
            courier.stance.is_airborne() || is_held || Some(courier.position.height) == footing,
            "seed {seed}: {courier:?}"
        );
        scene.courier_ticks += 1;
    }
}

/// Each courier can get up and ride off with some key, and the streets lead on from where it is.
fn check_nobody_is_stuck(seed: u64, world: &mut World) {
    let couriers = Vec::from_iter(world.query::<CourierState>().iter(world).map(|c| c.get()));
    let (ground, rules) = (world.resource::<Ground>(), world.resource::<ActiveRules>());
    let atlas = Atlas::new(ground, &world.resource::<Setup>().level.stops);
    let longest_fall = Constant::named("water_time").unwrap().sensible.end() / TICK;
    for courier in couriers {
        if let Stance::Fallen { ticks_left } = courier.stance {
            assert!(ticks_left as f32 <= longest_fall.ceil(), "seed {seed}: {courier:?}");
        }
        let escapes_by = |key| {
            let mut ahead = courier;
            let ride = (0..ESCAPE_TICKS * 5).map(|_| {
                ahead.advance(key, ground, rules);
                ahead
            });
            let mut upright = ride.filter(|it| !it.stance.is_fallen()).take(ESCAPE_TICKS as usize);
            upright.any(|it| it.position.at.distance(courier.position.at) > 1.0)
        };
        assert!(Key::ALL.into_iter().any(escapes_by), "seed {seed}: stuck: {courier:?}");
        let cell = cell_of(courier.position.at);
        // From a deck's very edge, the way on may be through the water and back to dry ground.
        let ashore = courier.handling.dry_cell.filter(|_| ground.is_water(cell));
        let connected = atlas.to_nearest().leads_from(ashore.unwrap_or(cell));
        assert!(
            connected || courier.stance.rail().is_some() || courier.stance.is_airborne(),
            "seed {seed}: cut off: {courier:?}"
        );
    }
}

/// Rides one city for `seconds`, and returns the courier-ticks that were checked.
fn soak(seed: u64, seconds: u32) -> u64 {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let setup = random_setup(seed, &mut random);
    let stops = setup.level.stops.clone();
    let mut simulation = Simulation::new(setup);
    let world = simulation.world();
    world.insert_resource(Scene { seed, courier_ticks: 0 });
    world.resource_mut::<Schedules>().add_systems(SimTick, check_tick.after(SimSystems::Score));
    // Stops may repeat, so some of them start on the very same point.
    let starts = (0..RECKLESS).map(|_| stops[random.random_range(0..stops.len())]);
    let reckless = Vec::from_iter(starts.map(|at| world.spawn((Courier, Position::on(at))).id()));

    let (mut key, mut retuned) = (Key::Wait, false);
    let end = seconds * TICKS_PER_SECOND;
    while simulation.run().tick < end && simulation.run().finished.is_none() {
        let tick = simulation.run().tick;
        let world = simulation.world();
        // About two changes of key a second, on either clock.
        let odds = if world.resource::<ActiveRules>().clock() == Clock::Real { 32 } else { 2 };
        let mut maybe_change = |key: &mut Key| {
            if random.random_ratio(1, odds) {
                *key = Key::ALL[random.random_range(0..Key::ALL.len())];
            }
        };
        maybe_change(&mut key);
        for &courier in &reckless {
            maybe_change(&mut world.get_mut::<Intent>(courier).unwrap().0);
            world.get_mut::<Sprint>(courier).unwrap().0 = tick % 512 < 256;
        }
        if tick >= end / 2 && !std::mem::replace(&mut retuned, true) {
            world.resource_mut::<ActiveRules>().set_tuning(slider_ends(&mut random));
        }
        simulation.play(Input::new(key, tick % 512 < 256));
    }
    check_nobody_is_stuck(seed, simulation.world());
    simulation.world().resource::<Scene>().courier_ticks
}

#[test]
fn a_short_soak_breaks_nothing() {
    assert!((0..16).map(|seed| soak(seed, 10)).sum::<u64>() > 600_000);
}

#[test]
fn the_slowest_courier_crawls_out_of_a_movers_way() {
    assert!(soak(1086, 60) > 200_000);
}

#[test]
fn a_bridge_holds_whoever_reaches_its_edge_as_it_comes_down() {
    assert!(soak(1165, 60) > 200_000);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_million_courier_ticks_break_nothing() {
    let (mut courier_ticks, mut cities) = (0, 0);
    while courier_ticks < 100_000_000 {
        courier_ticks += soak(1000 + cities, 60);
        cities += 1;
    }
    println!("{courier_ticks} courier-ticks in {cities} cities");
}
