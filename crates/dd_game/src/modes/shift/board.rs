//! The job board: keeping offers open near the courier, and showing them with the jobs in hand.

use bevy::prelude::*;
use dd_physics::{TICKS_PER_SECOND, Terrain, cell_of};

use super::{Shift, offer::Dealer};
use crate::{
    courier::{Position, Progress, Seat, Waypoint, WaypointKind, Waypoints},
    ground::Ground,
    rivals::Roads,
    tick::Run,
};

/// The ticks between looks for an offer that the player has left far behind.
const REVIEW_INTERVAL: u32 = TICKS_PER_SECOND / 4;
/// An offer is withdrawn when it is this many cells from the player, if there are nearer stops.
const LEFT_BEHIND: f32 = 45.0;

/// Room for every offer and a whole stack that is spilled, so that no later tick allocates.
const MOST_WAYPOINTS: usize = 16;

pub(super) fn deal(
    run: Res<Run>,
    ground: Res<Ground>,
    roads: Res<Roads>,
    mut couriers: Query<(&Seat, &mut Shift, &Position, &Progress)>,
    mut waypoints: ResMut<Waypoints>,
) {
    for (seat, mut shift, position, progress) in &mut couriers {
        let waypoints = &mut waypoints[*seat];
        waypoints.clear();
        waypoints.reserve(MOST_WAYPOINTS);
        if progress.finished.is_none() {
            shift.review_offers(cell_of(position.at), run.tick, &roads, &ground);
            shift.show(waypoints, run.tick, &roads, &ground);
        }
    }
}

impl Shift {
    /// Withdraws and deals offers around wherever a courier who is `at` this cell will next have room.
    fn review_offers(&mut self, at: IVec2, tick: u32, roads: &Roads, terrain: &Terrain) {
        let cell = |stop: usize| roads.stops()[stop].cell;
        let free_at = self.job().filter(|_| !self.has_room()).map_or(at, |job| cell(job.offer.to));
        let Self { offers, jobs, carry, scoring, dice, .. } = self;
        let is_due = tick.is_multiple_of(REVIEW_INTERVAL);
        if is_due {
            let distance = |stop| (cell(stop) - free_at).as_vec2().length();
            let stops = roads.nearest_stop(free_at).map(|nearest| &roads.stops()[nearest].onward);
            let is_in_town = stops.and_then(|legs| legs.get(offers.len() * 2));
            if is_in_town.is_some_and(|leg| distance(leg.to) < LEFT_BEHIND) {
                *offers = offers.map(|offer| offer.filter(|it| distance(it.from) < LEFT_BEHIND));
            }
        }
        // A level with too few stops would otherwise be searched in every tick.
        if is_due || offers.iter().all(Option::is_none) {
            let stack = (*carry > 1).then_some(&*jobs);
            Dealer { atlas: roads, terrain, scoring, dice, stack }.top_up(offers, free_at);
        }
    }

    fn show(&self, waypoints: &mut Vec<Waypoint>, tick: u32, roads: &Roads, terrain: &Terrain) {
        let address = |stop: usize| terrain.position(roads.stops()[stop].cell);
        for job in self.jobs() {
            let offer = job.offer;
            let mut waypoint =
                Waypoint::new(address(offer.to), WaypointKind::HandOver, offer.parcel);
            waypoint.position = offer.recipient(waypoint.position, tick, &self.scoring);
            waypoint.fare = Some(offer.fare);
            waypoint.active = !job.is_spilled();
            waypoint.seconds_left = Some(job.seconds_left());
            waypoints.push(waypoint);
            let on_ground = |cell| Waypoint {
                seconds_left: waypoint.seconds_left,
                ..Waypoint::new(terrain.position(cell), WaypointKind::PickUp, offer.parcel)
            };
            waypoints.extend(job.spilled.map(on_ground));
        }
        for offer in self.offers.iter().flatten() {
            let mut waypoint =
                Waypoint::new(address(offer.from), WaypointKind::PickUp, offer.parcel);
            waypoint.active = self.has_room();
            waypoint.fare = Some(offer.fare);
            waypoint.rival = offer.rival;
            waypoint.destination = Some(address(offer.to));
            waypoints.push(waypoint);
        }
    }
}
