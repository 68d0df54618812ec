//! A drill: one stretch of a run, over and over, from the speed and the place that the player had.

use std::cmp::Ordering;

use dd_game::{restart, step};

use super::{Restart, Ride};
use crate::{
    input::{Action, Actions},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Ready), run_up.after(restart));
}

#[derive(Clone, Debug)]
pub(crate) struct Drill {
    /// What to try.
    pub advice: Phrase,
    /// The line to learn, tick by tick.
    pub line: Vec<Pose>,
    /// The inputs that lead to its start, one for each tick.
    pub run_up: Vec<Input>,
    /// It ends with so many pick-ups and hand-overs made, and the run had made them in this tick.
    pub waypoints_reached: usize,
    pub tick_to_beat: u32,
}

/// The tick at which a ride waits for its first key.
pub(super) fn first_tick(ride: Option<&Ride>) -> u32 {
    ride.and_then(|ride| ride.drill.as_ref()).map_or(0, |drill| drill.run_up.len() as u32)
}

fn run_up(world: &mut World) {
    let drill = world.get_resource::<Ride>().and_then(|ride| ride.drill.clone());
    for input in drill.into_iter().flat_map(|drill| drill.run_up) {
        step(world, input.into());
    }
}

/// At the end of a drill, says how it went and starts it again. Returns whether it did.
pub(super) fn conclude(world: &mut World) -> bool {
    let Some(drill) = world.get_resource::<Ride>().and_then(|ride| ride.drill.as_ref()) else {
        return false;
    };
    let player = world.resource::<Seats>().get(Seat::FIRST);
    let itinerary = player.and_then(|it| world.get::<Itinerary>(it));
    if itinerary.is_none_or(|it| it.waypoints_reached() < drill.waypoints_reached) {
        return false;
    }
    let tick = world.resource::<Run>().tick;
    let gap = tick.abs_diff(drill.tick_to_beat) as f32 * TICK;
    let verdict = match tick.cmp(&drill.tick_to_beat) {
        Ordering::Less => phrase!("drill-quicker", gap = format!("{gap:.2}")),
        Ordering::Equal => phrase!("drill-level-run"),
        Ordering::Greater => phrase!("drill-slower", gap = format!("{gap:.2}")),
    };
    let again = match world.resource::<Actions>().label(Action::Pause) {
        key if key.is_empty() => phrase!("drill-again"),
        key => phrase!("drill-again-with-key", key),
    };
    notify(world, Phrase::sentences([verdict, again]));
    Restart.apply(world);
    true
}
