//! The time of a tick.

use std::time::{Duration, Instant};

use bevy::{math::IVec2, time::TimeUpdateStrategy};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use dd_bench::{crowd, usual_shift, walled_city};
use dd_game::{
    Contest, Controls, Entrant, Format, Inputs, Mode, Position, Prop, Setup, SimTick, Simulation,
    Snapshot, Speed, Wall, hindsight::History,
};
use dd_physics::{Direction, Key, RADIUS, TICK, TICKS_PER_SECOND, Tuning};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

fn discs(criterion: &mut Criterion) {
    for count in [1_000, 10_000] {
        let (level, discs) = walled_city(count);
        let mut tuning = Tuning::default();
        // No friction, and no clamp to take energy out of a bounce.
        (tuning.prop_damp, tuning.max_speed) = (1.0, 100.0);
        let mut simulation = Simulation::new(Setup::new(level).with_tuning(tuning));
        let world = simulation.world();

        let mut rapier = PhysicsWorld::new();
        rapier.gravity = Vector::ZERO;
        rapier.integration_parameters.dt = TICK;
        let elastic = |collider: ColliderBuilder| collider.friction(0.0).restitution(1.0);
        for wall in world.query::<&Wall>().iter(world) {
            let (centre, half) =
                (wall.area.as_rect().center(), (wall.area.size() + 1).as_vec2() / 2.0);
            let cuboid = ColliderBuilder::cuboid(half.x, half.y)
                .translation(Vector::new(centre.x, centre.y));
            rapier.insert_collider(elastic(cuboid), None);
        }
        for (at, speed) in discs {
            world.spawn((Prop, Position::on(at.as_ivec2()), Speed(speed)));
            let velocity = Vector::new(speed.x, speed.y) * tuning.pace;
            let body =
                RigidBodyBuilder::dynamic().translation(Vector::new(at.x, at.y)).linvel(velocity);
            rapier.insert(
                body.can_sleep(false).lock_rotations(),
                elastic(ColliderBuilder::ball(RADIUS)),
            );
        }

        criterion.bench_function(&format!("discs/{count}/dd_game"), |b| {
            b.iter(|| world.run_schedule(SimTick))
        });
        criterion.bench_function(&format!("discs/{count}/rapier2d"), |b| b.iter(|| rapier.step()));
    }
}

/// One iteration is the first five seconds of a run, so both sizes are timed over the same ticks.
fn rivals(criterion: &mut Criterion) {
    const TICKS: u32 = 5 * TICKS_PER_SECOND;
    let mut group = criterion.benchmark_group("rivals");
    group.sampling_mode(SamplingMode::Flat).measurement_time(Duration::from_secs(30));
    for count in [500, 5_000] {
        let mut simulation = Simulation::new(crowd(count));
        group.bench_function(format!("{count}/{TICKS} ticks"), |b| {
            b.iter(|| {
                dd_game::restart(simulation.world());
                (0..TICKS).for_each(|_| _ = simulation.play(Key::Wait));
            });
        });
    }
}

fn shift(criterion: &mut Criterion) {
    let mut simulation = usual_shift(1);
    criterion.bench_function("usual shift", |b| {
        b.iter_custom(|ticks| {
            let timed_tick = |_| {
                if simulation.run().finished.is_some() {
                    dd_game::restart(simulation.world());
                }
                let began = Instant::now();
                simulation.play(Key::Wait);
                began.elapsed()
            };
            (0..ticks).map(timed_tick).sum()
        });
    });
}

/// What a network game does in a tick in which it has guessed wrongly.
fn rollback(criterion: &mut Criterion) {
    let mut setup = usual_shift(1).world().resource::<Setup>().clone();
    let Mode::Shift { scoring, .. } = setup.mode.clone() else { return };
    setup = setup.with_contest(Contest::new(Format::Rush, Entrant::field([], 4), 1), scoring);
    let mut simulation = Simulation::new(setup);
    (0..20 * TICKS_PER_SECOND).for_each(|_| _ = simulation.step(Inputs::default()));
    let world = simulation.world();
    let past = Snapshot::save(world);
    criterion.bench_function("rollback", |b| {
        b.iter(|| {
            past.load(world);
            for _ in 0..8 {
                dd_game::step(world, Inputs::default());
                std::hint::black_box(Snapshot::save(world));
            }
            world.clear_trackers();
        });
    });
}

fn twin(criterion: &mut Criterion) {
    let setup = dd_bench::shift(1, IVec2::new(96, 64), 0);
    let (terrain, mut app) = (setup.level.terrain(), bevy::app::App::new());
    app.add_plugins((bevy::time::TimePlugin, dd_game::GamePlugin));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    dd_game::start_run(app.world_mut(), setup);
    for tick in 0..700 {
        app.world_mut().resource_mut::<Controls>().hold(Key::Push(Direction::N.turned(tick / 40)));
        app.update();
    }
    let history = app.world().resource::<History>();
    criterion
        .bench_function("twin re-run", |b| b.iter(|| history.rerun(Tuning::default(), &terrain)));
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(4));
    targets = discs, rivals, shift, rollback, twin
}
criterion_main!(benches);
