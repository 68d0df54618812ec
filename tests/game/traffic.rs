//! Shift in version 2 cities.

use bevy::prelude::*;
use dd_client::{
    flow::{city_shift, quiet_shift},
    storage::RecordKey,
};
use dd_game::{Autopilot, Career, shift::Shift, *};
use dd_level::{generate, obstacles::*};
use dd_physics::{Clock, Key, TICKS_PER_SECOND};

/// A rectangle round the courier that the camera shows whichever way it rides, at 16:9.
const IN_VIEW: Rect = Rect { min: Vec2::new(-12.0, -7.0), max: Vec2::new(12.0, 9.0) };

/// The usual shift of a seed, with the rivals' pilot riding for the player.
pub fn on_autopilot(seed: u64, clock: Clock) -> Simulation {
    with_autopilot(city_shift(seed, &dangerous_deliveries::bundled()).unwrap().with_clock(clock))
}

pub fn with_autopilot(setup: Setup) -> Simulation {
    let mut simulation = Simulation::new(setup);
    let world = simulation.world();
    let player = world.query_filtered::<Entity, With<Player>>().single(world).unwrap();
    world.entity_mut(player).insert(Autopilot::default());
    simulation
}

#[test]
fn every_city_is_sound_and_has_traffic() {
    let mut having = [0; 3];
    for seed in 0..40 {
        let city = generate::city(seed, generate::USUAL_SIZE, generate::USUAL_RIVALS).unwrap();
        assert_eq!((city.problems(), city.warnings()), (vec![], vec![]), "seed {seed}");
        let has = |kind| city.all::<Traffic>().any(|it| it.kind == kind);
        assert!(has(Vehicle::Van) && has(Vehicle::Person), "seed {seed}");
        having[0] += usize::from(has(Vehicle::Tram));
        having[1] += usize::from(city.all::<Kicker>().next().is_some());
        having[2] += usize::from(
            city.map.cells().any(|cell| city.map.get(cell) == Some(dd_level::Tile::Water)),
        );
    }
    assert!(having.iter().all(|cities| *cities >= 36), "{having:?}");
}

#[test]
fn something_that_can_fell_the_player_is_nearly_always_in_view() {
    let shares = (0..20).map(|seed| {
        let mut simulation = on_autopilot(seed, Clock::Real);
        let ground = simulation.world().resource::<Ground>().clone();
        let is_busy = |_: &u32| {
            (0..8).for_each(|_| _ = simulation.play(Key::Wait));
            let player = simulation.player();
            let mut solid = ground.movers().iter().filter(|it| !it.kind().is_deck());
            solid.any(|it| IN_VIEW.contains(it.pose(player.tick, 0.0).at - player.position.at))
        };
        (0..480).filter(is_busy).count() as f32 / 480.0
    });
    let shares: Vec<_> = shares.collect();
    println!("a mover is in view for {shares:.2?} of the time");
    assert!(shares.iter().sum::<f32>() / shares.len() as f32 >= 0.9);
    // One ride may keep to the outskirts, but not more.
    assert!(shares.iter().filter(|share| **share < 0.7).count() <= 1);
    assert!(shares.iter().all(|share| *share >= 0.5), "one city is much quieter than the rest");
}

#[test]
fn jobs_stack_and_rivals_earn_sprint_and_fall() {
    for clock in [Clock::Real, Clock::Turn] {
        let (mut most_jobs, mut falls, mut sprints, mut best_rival, mut deliveries) =
            (0, 0, false, 0, 0);
        for seed in 1..=3 {
            let mut simulation = on_autopilot(seed, clock);
            while simulation.run().finished.is_none()
                && simulation.run().tick < 120 * TICKS_PER_SECOND
            {
                falls += simulation
                    .step(default())
                    .iter()
                    .filter(|it| matches!(it.what, What::Fell(_)))
                    .count();
                let world = simulation.world();
                most_jobs =
                    most_jobs.max(world.query::<&Shift>().single(world).unwrap().jobs().count());
                sprints = sprints
                    || world
                        .query_filtered::<&Handling, With<Rival>>()
                        .iter(world)
                        .any(|it| it.sprint);
            }
            let world = simulation.world();
            best_rival = best_rival
                .max(world.query::<&Career>().iter(world).map(Career::cash).max().unwrap());
            deliveries += world.query::<&Shift>().single(world).unwrap().summary().deliveries;
            assert_eq!(Replay::parse(&simulation.replay().to_text()).unwrap().verify(), Ok(()));
        }
        println!(
            "{clock:?}: {deliveries} deliveries, {most_jobs} jobs at once, {falls} falls, a rival earned {best_rival}"
        );
        assert!(deliveries >= 9 && most_jobs > 1 && sprints && falls > 0 && best_rival > 300);
    }
}

#[test]
fn it_keeps_a_record_apart_from_the_quiet_shifts() {
    let key = |shift: fn(u64, &_) -> Result<Setup>, seed| {
        RecordKey::of(&shift(seed, &dangerous_deliveries::bundled()).unwrap())
    };
    assert_eq!(key(city_shift, 1), key(city_shift, 2));
    assert_ne!(key(city_shift, 1), key(quiet_shift, 1));
}
