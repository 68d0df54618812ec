//! Snapshots: spawns, despawns and edits from outside, and saving, loading and stepping by hand.

use bevy::prelude::*;
use dd_game::{hindsight::find_missed_save, *};
use dd_physics::{Clock, Fall, Key};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::rig::*;

/// All that a rewind should put back.
fn moment(world: &mut World) -> (u64, Ground, [usize; 4]) {
    fn count<C: Component>(world: &mut World) -> usize {
        world.query::<&C>().iter(world).count()
    }
    apply_edits(world);
    let counts =
        [count::<Wall>, count::<Prop>, count::<Rival>, count::<Player>].map(|it| it(world));
    (state_hash(world), world.resource::<Ground>().clone(), counts)
}

fn despawn_one<C: Component>(world: &mut World) {
    if let Some(entity) = world.query_filtered::<Entity, With<C>>().iter(world).next() {
        world.despawn(entity);
    }
}

fn street() -> App {
    let mut app = app();
    app.world_mut().spawn(Platform::area((0, 0), (59, 4), 0));
    app.world_mut().spawn((Player, Position::on((1, 2))));
    app
}

#[test]
fn a_wall_spawned_behind_the_courier_does_not_change_the_past() {
    let mut app = street();
    press(&mut app, keys("E*92"));
    let before = player(&mut app);
    press(&mut app, keys("E"));
    app.world_mut().spawn(Wall::area((2, 0), (3, 4)));
    press(&mut app, keys("E"));
    let after = moment(app.world_mut());
    press(&mut app, keys("E*2"));

    rewind(app.world_mut(), 2);
    assert!(moment(app.world_mut()) == after && after.2[0] == 1);
    rewind(app.world_mut(), 2);
    assert!(player(&mut app) == before && moment(app.world_mut()).2[0] == 0);
}

#[test]
fn every_moment_of_a_run_with_random_edits_is_come_back_to() {
    for seed in 0..4 {
        let (mut app, mut rng) =
            (app_with(Setup::new(busy_level())), ChaCha8Rng::seed_from_u64(seed));
        let mut moments = Vec::new();
        for key in random_keys(seed, Clock::Real, 4) {
            let world = app.world_mut();
            let cell = (world.resource::<Ground>().size() * rng.random_range(0..100)) / 100;
            match rng.random_range(0..60) {
                0 => drop(world.spawn(Wall::at(cell))),
                1 => drop(world.spawn((Prop, Mass(9.0), Position::on(cell)))),
                2 => drop(world.spawn((Rival, Position::on(cell)))),
                3 => despawn_one::<Wall>(world),
                4 => despawn_one::<Prop>(world),
                5 => despawn_one::<Rival>(world),
                _ => {}
            }
            moments.push(moment(world));
            press(&mut app, [key]);
        }
        while tick(&app) > 0 {
            rewind(app.world_mut(), rng.random_range(1..12));
            let now = tick(&app) as usize;
            assert!(moment(app.world_mut()) == moments[now], "seed {seed}, tick {now}");
        }
    }
}

#[test]
fn what_a_tick_spawns_and_despawns_is_done_again_after_a_rewind() {
    let mut app = street();
    app.world_mut().spawn((Wall::area((8, 0), (8, 4)), ReportsTouches));
    app.add_observer(|touched: On<Touched>, mut commands: Commands| {
        commands.entity(touched.entity).despawn();
        commands.spawn((Prop, Mass(5.0), Position::on((9, 2))));
    });
    let mut endings = Vec::new();
    for _ in 0..2 {
        assert!(press(&mut app, keys("E*400")).contains(&What::Fell(Fall::Wall)));
        endings.push(moment(app.world_mut()));
        rewind(app.world_mut(), 390);
        assert_eq!(moment(app.world_mut()).2[..2], [1, 0]);
        restart(app.world_mut());
    }
    assert!(endings[0] == endings[1] && endings[0].2[..2] == [0, 1]);
}

#[test]
fn a_despawned_player_comes_back_and_rides_on() {
    let mut app = app_with(Setup::new(busy_level()));
    press(&mut app, keys("E*40"));
    let snapshot = Snapshot::save(app.world_mut());
    despawn_one::<Player>(app.world_mut());
    snapshot.load(app.world_mut());
    press(&mut app, keys("N*60"));
    assert_eq!(state_hash(app.world_mut()), ride(Setup::new(busy_level()), "E*40 N*60").hash());
}

#[test]
fn a_world_that_is_filled_late_restarts_to_what_it_was_filled_with() {
    let mut app = app();
    (0..50).for_each(|_| app.update());
    app.world_mut().spawn(Platform::area((0, 0), (59, 4), 0));
    app.world_mut().spawn((Player, Position::on((1, 2))));
    press(&mut app, keys("E*70"));
    assert_eq!(tick(&app), 70);
    restart(app.world_mut());
    assert_eq!(player(&mut app).position.at, Vec2::new(1.0, 2.0));
}

#[test]
fn with_an_edit_in_every_tick_rewinding_goes_back_ten_seconds_and_restarting_all_the_way() {
    let mut app = street();
    let mut places = Vec::new();
    for _ in 0..800 {
        places.push(player(&mut app));
        app.insert_resource(Edited(true));
        press(&mut app, keys("E"));
    }
    rewind(app.world_mut(), 700);
    assert_eq!((tick(&app), player(&mut app)), (160, places[160]));
    restart(app.world_mut());
    assert_eq!((tick(&app), player(&mut app)), (0, places[0]));
}

#[test]
fn no_save_is_suggested_from_before_the_wall_appeared() {
    let mut app = street();
    press(&mut app, keys("E*200"));
    let ahead = player(&mut app).position.at.x.round() as i32 + 2;
    app.world_mut().spawn(Wall::area((ahead, 0), (ahead, 4)));
    assert!(press(&mut app, keys("E*40")).contains(&What::Fell(Fall::Wall)));
    let before = moment(app.world_mut());
    assert!(find_missed_save(app.world_mut()).is_none_or(|save| save.from_tick >= 200));
    assert!(moment(app.world_mut()) == before);
}

#[test]
fn rolling_back_wrong_guesses_gives_the_run_that_the_true_keys_give() {
    let setup = Setup::new(busy_level()).with_seats(2);
    let [own, remote] = [1, 2].map(|seed| random_keys(seed, Clock::Real, 8));
    let inputs = |tick: usize, remote: Key| Inputs::from(own[tick]).with(Seat::ALL[1], remote);
    let (mut straight, mut guessing) = (Simulation::new(setup.clone()), Simulation::new(setup));
    for first in (0..own.len()).step_by(8) {
        let confirmed = Snapshot::save(guessing.world());
        for (tick, key) in remote.iter().enumerate().skip(first).take(8) {
            guessing.step(inputs(tick, Key::Brake));
            straight.step(inputs(tick, *key));
        }
        confirmed.load(guessing.world());
        for (tick, key) in remote.iter().enumerate().skip(first).take(8) {
            guessing.step(inputs(tick, *key));
        }
    }
    assert_eq!(guessing.replay(), straight.replay());
    assert_eq!(guessing.replay().verify(), Ok(()));
}
