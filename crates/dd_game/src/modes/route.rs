//! Route mode: a level's own deliveries, in order, against the stopwatch.

use std::sync::Arc;

use bevy::prelude::*;
use dd_level::Delivery;

use crate::{
    ai::ErrandSystems,
    kernel::{
        Badge, Cargo, Digest, Events, Ground, Happened, Own, Parcel, PerSeat, Position, Progress,
        RewindApp, Run, RunCleared, RunStarted, Seats, SimSystems, SimTick, Stance, StateHasher,
        TickLog, Waypoint, WaypointKind, Waypoints, What,
    },
    setup::{Mode, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.rewind_resource::<Itinerary>()
        .rewind_component::<Own<Itinerary>>()
        .add_observer(plan_itineraries)
        .add_observer(|_: On<RunCleared>, mut commands: Commands| {
            commands.remove_resource::<Itinerary>();
        })
        .add_systems(SimTick, follow_itineraries.in_set(SimSystems::Score).before(ErrandSystems));
}

/// The player's way through a level's deliveries, which are done in order. [`PerSeat`] has
/// every seat's.
#[derive(Resource, Clone, Debug)]
pub struct Itinerary {
    deliveries: Arc<[Delivery]>,
    /// Pick-ups and hand-overs, counted alike.
    reached: usize,
}

impl Itinerary {
    /// The deliveries made so far, and in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.reached / 2, self.deliveries.len())
    }

    /// The pick-ups and hand-overs made so far.
    pub fn waypoints_reached(&self) -> usize {
        self.reached
    }

    fn waypoint(&self, index: usize, ground: &Ground) -> Option<Waypoint> {
        let delivery = self.deliveries.get(index / 2)?;
        let (cell, kind) = match index % 2 {
            0 => (delivery.from, WaypointKind::PickUp),
            _ => (delivery.to, WaypointKind::HandOver),
        };
        let parcel = Parcel { badge: Badge::ALL[index / 2 % Badge::ALL.len()], ..default() };
        Some(Waypoint {
            active: index == self.reached,
            ..Waypoint::new(ground.position(cell), kind, parcel)
        })
    }

    /// The next waypoint and the one after, so that the player can plan a line through the first.
    fn show(&self, waypoints: &mut Waypoints, ground: &Ground) {
        waypoints.clear();
        waypoints.extend((self.reached..self.reached + 2).filter_map(|i| self.waypoint(i, ground)));
    }
}

fn plan_itineraries(
    _: On<RunStarted>,
    (setup, ground, seats): (Res<Setup>, Res<Ground>, Res<Seats>),
    mut commands: Commands,
) {
    if setup.mode != Mode::Route || setup.level.deliveries.is_empty() {
        return;
    }
    let itinerary = Itinerary { deliveries: setup.level.deliveries.as_slice().into(), reached: 0 };
    let mut waypoints = Waypoints::default();
    itinerary.show(&mut waypoints, &ground);
    for (seat, _) in seats.iter() {
        seats.give(&mut commands, seat, itinerary.clone());
        seats.give(&mut commands, seat, waypoints.clone());
    }
}

fn follow_itineraries(
    (mut itineraries, mut waypoints): (PerSeat<Itinerary>, PerSeat<Waypoints>),
    (seats, ground, run): (Res<Seats>, Res<Ground>, Res<Run>),
    mut couriers: Query<(&Position, &Events, &Stance, &mut Cargo, &mut Progress)>,
    mut log: ResMut<TickLog>,
) {
    for (seat, body) in seats.iter() {
        let (Some(itinerary), Ok(courier)) = (itineraries.get_mut(seat), couriers.get_mut(body))
        else {
            continue;
        };
        let (position, events, stance, mut cargo, mut progress) = courier;
        let passed =
            |next: &Waypoint| !stance.is_fallen() && position.passed(next.position, events.moved);
        while let Some(waypoint) = itinerary.waypoint(itinerary.reached, &ground).filter(passed) {
            let mut note = |what| log.push(Happened { body, at: **position, what });
            itinerary.reached += 1;
            progress.waypoints_reached = itinerary.reached;
            if let Some(waypoints) = waypoints.get_mut(seat) {
                itinerary.show(waypoints, &ground);
            }
            **cargo = (waypoint.kind == WaypointKind::PickUp).then_some(waypoint.parcel);
            note(if cargo.is_some() { What::PickedUp } else { What::Delivered { cash: 0 } });
            if itinerary.reached == 2 * itinerary.deliveries.len() {
                progress.finished = Some(run.tick);
                note(What::Finished);
            }
        }
    }
}

impl Digest for Itinerary {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.reached);
    }
}
