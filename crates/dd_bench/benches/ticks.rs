//! The time of a tick.

use std::time::{Duration, Instant};

use bevy::{math::IVec2, time::TimeUpdateStrategy};
use criterion::{Criterion, criterion_group, criterion_main};
use dd_bench::usual_shift;
use dd_game::{
    Contest, Controls, Entrant, Format, Inputs, Mode, Setup, Simulation, Snapshot,
    hindsight::{History, Outcome, RideLoop},
};
use dd_physics::{Direction, Key, TICKS_PER_SECOND, Tuning};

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

/// What a frame can ask of the longest loop.
fn tuning_loop(criterion: &mut Criterion) {
    let setup = dd_bench::shift(1, IVec2::new(96, 64), 0);
    let (terrain, mut app) = (setup.level.terrain(), bevy::app::App::new());
    app.add_plugins((bevy::time::TimePlugin, dd_game::GamePlugin));
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    dd_game::start_run(app.world_mut(), setup);
    for tick in 0..1400 {
        app.world_mut().resource_mut::<Controls>().hold(Key::Push(Direction::N.turned(tick / 40)));
        app.update();
    }
    let mut ride_loop = RideLoop::default();
    ride_loop.pin(app.world().resource::<History>().clone());
    assert_eq!(ride_loop.range().len(), RideLoop::LONGEST);
    let tunings = [0.55, 0.62, 0.69, 0.76, 0.83, 0.9, 0.97]
        .map(|speed_damp| Tuning { speed_damp, ..Tuning::default() });
    let (stretch, mut changes) = (ride_loop.stretch().clone(), tunings.iter().cycle());
    criterion.bench_function("loop: follow a slider", |b| {
        b.iter(|| changes.next().map(|tuning| ride_loop.follow(*tuning, &terrain)));
    });
    criterion.bench_function("loop: scrub", |b| {
        b.iter(|| {
            ride_loop.scrub_to(std::hint::black_box(700));
            ride_loop.now().copied()
        });
    });
    criterion
        .bench_function("loop: fan", |b| b.iter(|| tunings.map(|it| stretch.trace(it, &terrain))));
    criterion.bench_function("loop: drag an outcome", |b| {
        b.iter(|| stretch.fit(Outcome::StopAt(Default::default()), Tuning::default(), &terrain));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(4));
    targets = shift, rollback, tuning_loop
}
criterion_main!(benches);
