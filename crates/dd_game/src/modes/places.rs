//! Who leads a contest or a race while it is on.

use std::cmp::Reverse;

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{Itinerary, Racer};
use crate::{
    courier::{CourierState, Parcel, Progress, Seat, Waypoint, WaypointKind, Waypoints},
    ground::Ground,
    rivals::{Roads, Signposts, route_cell},
    setup::Setup,
    tick::Run,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rank.run_if(resource_exists::<Places>));
}

/// How the seats of a contest stand, or the player among the [`Racer`]s. Insert this resource to have it
/// kept up, once a frame; the simulation never reads it.
#[derive(Resource, Debug, Default)]
pub struct Places(EntityHashMap<(Merit, Signposts)>);

impl Places {
    /// A courier's place, from 1. Those who are level share one.
    pub fn of(&self, courier: Entity) -> Option<usize> {
        let (own, _) = self.0.get(&courier)?;
        Some(1 + self.0.values().filter(|(other, _)| other > own).count())
    }

    /// The number of couriers who have a place.
    pub fn field(&self) -> usize {
        self.0.len()
    }
}

/// What counts first comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
struct Merit {
    score: u32,
    finished: Option<Reverse<u32>>,
    waypoints_reached: usize,
    /// In cells along the streets, to the next waypoint.
    way_left: Option<Reverse<f32>>,
}

fn rank(
    mut places: ResMut<Places>,
    setup: If<Res<Setup>>,
    run: Res<Run>,
    ground: Res<Ground>,
    roads: Res<Roads>,
    waypoints: Res<Waypoints>,
    seats: Query<(Entity, CourierState, &Seat, &Progress, Option<&Itinerary>)>,
    racers: Query<(Entity, CourierState, &Racer)>,
) {
    let mut before = std::mem::take(&mut places.0);
    let mut enter = |courier, from: Option<IVec2>, goals: &[Waypoint], mut merit: Merit| {
        let (earlier, mut signposts) = before.remove(&courier).unwrap_or_default();
        // On the starting line, all are level.
        if run.tick > 0 && !goals.is_empty() {
            let way = from.and_then(|from| {
                signposts.update(from, goals, &ground, &roads);
                signposts.nearest(from)?.1.length(from)
            });
            // There is no way from over water, which costs nobody their place.
            merit.way_left = way.map(Reverse).or(earlier.way_left);
        }
        places.0.insert(courier, (merit, signposts));
    };
    let is_contest = setup.mode.contest().is_some();
    for (courier, state, seat, progress, itinerary) in &seats {
        let merit = Merit {
            score: progress.score,
            finished: progress.finished.map(Reverse),
            waypoints_reached: itinerary.map_or(0, Itinerary::waypoints_reached),
            way_left: None,
        };
        let is_racing = itinerary.is_some() && (is_contest || !racers.is_empty());
        let goals = if is_racing { &waypoints[*seat][..] } else { &[] };
        // A spilled parcel is a waypoint close by, and no progress.
        let is_gathering = itinerary.is_some_and(|it| it.has_spilled());
        enter(courier, (!is_gathering).then(|| route_cell(&state.get())), goals, merit);
    }
    for (courier, state, racer) in racers.iter().filter(|_| !is_contest) {
        let merit = Merit {
            finished: racer.finished().map(Reverse),
            waypoints_reached: racer.waypoints_reached(),
            ..default()
        };
        let goal = racer.goal(&setup.level).map(|cell| {
            Waypoint::new(ground.position(cell), WaypointKind::PickUp, Parcel::default())
        });
        enter(courier, Some(route_cell(&state.get())), goal.as_slice(), merit);
    }
}
