//! Worst cases and memory, which an average would hide.

use std::{
    alloc::System,
    time::{Duration, Instant},
};

use dd_bench::{timed, usual_shift};
use dd_game::{Ground, Setup, Simulation, restart, start_run};
use dd_physics::{Key, TICKS_PER_SECOND};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn kilobytes() -> usize {
    (HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated) / 1000
}

fn allocations() -> usize {
    HEAP.stats().allocations + HEAP.stats().reallocations
}

fn main() {
    whole_shifts();
    crowds();
    restarts();
}

fn whole_shifts() {
    // The first half second sizes the buffers.
    const WARM_UP: u32 = TICKS_PER_SECOND / 2;
    let (mut slowest, mut ticks, mut allocating) = (Duration::ZERO, 0, 0);
    for seed in 0..10 {
        // A run repeats exactly, so the quickest of three is a tick's time with no interruption.
        let mut times = Vec::new();
        for _ in 0..3 {
            let mut simulation = usual_shift(seed);
            while simulation.run().finished.is_none() {
                let (tick, before) = (simulation.run().tick, allocations());
                let time = timed(|| _ = simulation.play(Key::Wait));
                match times.get_mut(tick as usize) {
                    Some(quickest) => *quickest = time.min(*quickest),
                    None => {
                        allocating += u32::from(tick >= WARM_UP && allocations() > before);
                        times.push(time);
                    }
                }
            }
        }
        ticks += times.len();
        slowest = times.into_iter().fold(slowest, Duration::max);
    }
    println!("10 shifts, {ticks} ticks: the slowest {slowest:.2?}; {allocating} allocated");
}

fn crowds() {
    const SECONDS: u32 = 40;
    let mut crowds = dd_bench::crowds().map(|setup| {
        let (rivals, before, began) = (setup.level.rivals.len(), kilobytes(), Instant::now());
        let mut simulation = Simulation::new(setup);
        let loading = began.elapsed();
        (0..TICKS_PER_SECOND).for_each(|_| _ = simulation.play(Key::Wait));
        let memory = kilobytes() - before;
        let movers = simulation.world().resource::<Ground>().movers().len();
        println!("{rivals} rivals and {movers} movers: {memory} kB, ready in {loading:.2?}");
        (simulation, Duration::ZERO)
    });
    // In turns, because a machine's speed drifts and the ratio is what counts.
    for _ in 0..SECONDS {
        for (simulation, spent) in &mut crowds {
            *spent += timed(|| (0..TICKS_PER_SECOND).for_each(|_| _ = simulation.play(Key::Wait)));
        }
    }
    let [few, many] = crowds.map(|(_, spent)| spent / (SECONDS * TICKS_PER_SECOND));
    println!(
        "a tick of each: {few:.2?} and {many:.2?}, or {:.1} times",
        many.div_duration_f32(few)
    );
}

fn restarts() {
    let mut simulation = usual_shift(1);
    let mut slowest = Duration::ZERO;
    // 200 rides of 18 seconds are an hour of play.
    for round in 1..=200 {
        (0..18 * TICKS_PER_SECOND).for_each(|_| _ = simulation.play(Key::Wait));
        slowest = slowest.max(timed(|| restart(simulation.world())));
        if [1, 100, 200].contains(&round) {
            println!("after restart {round}: {} kB", kilobytes());
        }
    }
    let setup = simulation.world().resource::<Setup>().clone();
    let reload = timed(|| start_run(simulation.world(), setup));
    println!("slowest restart {slowest:.2?}; loading the level anew {reload:.2?}");
}
