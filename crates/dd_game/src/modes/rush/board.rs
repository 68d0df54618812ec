//! The shared board: jobs are offered round the middle of the pack, so that couriers meet.

use bevy::prelude::*;
use dd_level::route::Atlas;
use dd_physics::{TICKS_PER_SECOND, cell_of};

use super::{MOST_JOBS, ParcelPlace, Rush, SharedJob, capacity};
use crate::{
    courier::{Badge, Parcel, Position, Seats, Waypoint, WaypointKind, Waypoints},
    ground::Ground,
    rivals::Roads,
    setup::Setup,
    tick::Run,
};

const REVIEW_INTERVAL: u32 = TICKS_PER_SECOND / 4;
/// A parcel that is this many cells from everyone is withdrawn.
const LEFT_BEHIND: f32 = 45.0;
/// A job is offered at one of this many stops, the nearest to the pack that are free.
const NEARBY_STOPS: usize = 5;
/// Nearer than this many cells to a courier, a new job would be a gift.
const TOO_CLOSE: f32 = 7.0;
/// The length of a job's route, in cells.
const LENGTHS: (f32, f32) = (16.0, 42.0);

pub(super) fn deal(
    mut rush: ResMut<Rush>,
    mut waypoints: ResMut<Waypoints>,
    seats: Res<Seats>,
    run: Res<Run>,
    setup: Res<Setup>,
    ground: Res<Ground>,
    roads: Res<Roads>,
    positions: Query<&Position>,
) {
    if let Some(scoring) = setup.mode.scoring()
        && run.tick.is_multiple_of(REVIEW_INTERVAL)
    {
        let couriers =
            || seats.iter().filter_map(|(_, courier)| positions.get(courier).ok()).map(|it| it.at);
        let nearest =
            |cell: IVec2| couriers().map(|at| at.distance(cell.as_vec2())).fold(f32::MAX, f32::min);
        let middle = cell_of(couriers().sum::<Vec2>() / setup.seats as f32);
        // The middle of the pack may be in a house.
        let stops = roads.stops().iter().enumerate();
        let hub = stops
            .min_by_key(|(_, stop)| stop.cell.distance_squared(middle))
            .map(|(index, _)| index);
        for job in &mut rush.jobs {
            job.take_if(|job| job.place.cell().is_some_and(|cell| nearest(cell) > LEFT_BEHIND));
        }
        let offered = rush
            .jobs
            .iter()
            .flatten()
            .filter(|job| matches!(job.place, ParcelPlace::Offered(_)))
            .count();
        for hub in (offered..setup.seats + 1).filter_map(|_| hub) {
            rush.offer(&roads, hub, nearest, *scoring.jobs.fare_a_cell);
        }
    }
    for (seat, _) in seats.iter() {
        let waypoints = &mut waypoints[seat];
        let has_room = rush.stack(seat).count() < capacity(&setup);
        waypoints.clear();
        waypoints.reserve(MOST_JOBS);
        for job in rush.jobs.iter().flatten() {
            let (cell, kind) = match job.place {
                ParcelPlace::Carried(by) if by == seat => {
                    (roads.stops()[job.to].cell, WaypointKind::HandOver)
                }
                ParcelPlace::Carried(_) => continue,
                ParcelPlace::Offered(cell) | ParcelPlace::Spilled(cell) => {
                    (cell, WaypointKind::PickUp)
                }
            };
            let waypoint = Waypoint::new(
                ground.position(cell),
                kind,
                Parcel { badge: job.badge, ..default() },
            );
            waypoints.push(Waypoint {
                active: has_room || kind == WaypointKind::HandOver,
                fare: Some(job.fare),
                destination: (kind == WaypointKind::PickUp)
                    .then(|| ground.position(roads.stops()[job.to].cell)),
                ..waypoint
            });
        }
    }
}

impl Rush {
    /// Offers one more job near a stop, if there is room. `nearest` tells how far a cell is from anyone.
    fn offer(
        &mut self,
        atlas: &Atlas,
        hub: usize,
        nearest: impl Fn(IVec2) -> f32,
        fare_a_cell: f32,
    ) -> Option<()> {
        let (stops, slot) = (atlas.stops(), self.jobs.iter().position(Option::is_none)?);
        let is_free = |stop: &usize| {
            let is_taken =
                self.jobs.iter().flatten().any(|job| job.place.cell() == Some(stops[*stop].cell));
            !is_taken && !stops[*stop].onward.is_empty()
        };
        let mut free =
            [hub].into_iter().chain(stops[hub].onward.iter().map(|leg| leg.to)).filter(is_free);
        let fair = free
            .clone()
            .filter(|stop| (TOO_CLOSE..LEFT_BEHIND).contains(&nearest(stops[*stop].cell)))
            .take(NEARBY_STOPS);
        // A tiny level may have no stop that far away.
        let from =
            &stops[fair.clone().nth(self.dice.below(fair.count())).or_else(|| free.next())?];
        let [shortest, longest] = [LENGTHS.0, LENGTHS.1]
            .map(|length| from.onward.partition_point(|leg| leg.length < length));
        let leg = self
            .dice
            .pick(&from.onward[shortest..longest])
            .or(from.onward.get(longest))
            .or(from.onward.last())?;
        let (fare, badge) =
            ((leg.length * fare_a_cell).round() as u32, Badge::ALL[slot % Badge::ALL.len()]);
        self.jobs[slot] = Some(SharedJob {
            place: ParcelPlace::Offered(from.cell),
            to: leg.to,
            cells: leg.length,
            fare,
            badge,
        });
        Some(())
    }
}
