//! Once its buffers have their size, a tick leaves the heap alone.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};
use dd_client::flow::city_shift;
use dd_game::{Controls, Setup, Simulation, What, hindsight::History};
use dd_level::{
    Level,
    generate::{USUAL_RIVALS, USUAL_SIZE, low_city},
    obstacles::PropStart,
};
use dd_physics::{Clock, Direction, Key, TICKS_PER_SECOND};

use crate::{rig::*, shift::quiet_shift, traffic::with_autopilot};

#[test]
fn a_steady_tick_allocates_nothing() {
    for clock in [Clock::Real, Clock::Turn] {
        let route = Simulation::new(Setup::new(busy_level()).with_clock(clock));
        let high = city_shift(1, &dangerous_deliveries::bundled()).unwrap().with_clock(clock);
        // The autopilot searches for a way to a spilled parcel, which allocates. In this city it spills none.
        let low = low_city(1, USUAL_SIZE, USUAL_RIVALS).unwrap();
        let steered = with_autopilot(Setup { level: low.into(), ..high.clone() });
        for mut simulation in [route, quiet_shift(1, clock), Simulation::new(high), steered] {
            let mut keys = random_keys(1, clock, 30).into_iter();
            while simulation.run().tick < TICKS_PER_SECOND / 2 {
                simulation.play(keys.next().unwrap());
            }
            // The way to a parcel that has been spilled is worked out anew.
            let heap = allocation_counter::measure(|| {
                _ = keys.any(|key| simulation.play(key).contains(&What::Spilled));
            });
            let tick = simulation.run().tick;
            assert!(tick > 5 * TICKS_PER_SECOND, "{tick}");
            assert_eq!(heap.count_total, 0, "by tick {tick} on the {clock:?} clock");
        }
    }
}

#[test]
fn a_live_tick_is_remembered_without_allocating_while_the_props_lie_still() {
    let mut level = Level::new("Lane", IVec2::new(60, 9));
    level.start = IVec2::ONE;
    level.add(PropStart { at: IVec2::new(5, 7), mass: 20.0 });
    let mut simulation = Simulation::new(Setup::new(level));
    let world = simulation.world();
    world.resource_mut::<Controls>().hold(Key::Push(Direction::E));
    // As in the game. The other executor allocates for its tasks.
    world.schedule_scope(FixedUpdate, |_, it| _ = it.set_executor(SingleThreadedExecutor::new()));
    let mut ride = |ticks| (0..ticks).for_each(|_| world.run_schedule(FixedUpdate));
    // From just after one of the snapshots, which are taken twice a second, until the next.
    ride(3 * TICKS_PER_SECOND + 1);
    let heap = allocation_counter::measure(|| ride(TICKS_PER_SECOND / 2 - 1));
    assert_eq!(heap.count_total, 0);
    assert_eq!(world.resource::<History>().ticks().len() as u32, 7 * TICKS_PER_SECOND / 2);
}
