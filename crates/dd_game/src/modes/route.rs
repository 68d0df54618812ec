//! Route mode: a level's own deliveries, against the stopwatch.

use std::sync::Arc;

use bevy::prelude::*;
use dd_physics::{MoverKind, ParcelState, ParcelTrip, Parcels};

use super::{Carrier, CheckpointTimes, miss::MissSystems};
use crate::{
    courier::{
        Badge, Happened, Parcel, ParcelKind, Seats, Stack, TickLog, Waypoint, WaypointKind,
        Waypoints, What,
    },
    ground::Ground,
    rivals::ErrandSystems,
    setup::Setup,
    tick::{ActiveRules, RewindApp, Run, RunStarted, SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    let follow =
        follow_itineraries.in_set(SimSystems::Score).after(MissSystems).before(ErrandSystems);
    app.snapshot_component::<Itinerary>()
        .register_type::<Itinerary>()
        .add_observer(plan_itineraries)
        .add_systems(SimTick, follow);
}

/// A seat's way through a level's deliveries, on its courier.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(opaque, Component, Debug)]
#[require(CheckpointTimes)]
pub struct Itinerary {
    deliveries: Arc<[ParcelTrip]>,
    parcels: Parcels,
}

impl Itinerary {
    /// The deliveries made so far, and in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.parcels.delivered(), self.deliveries.len())
    }

    /// The pick-ups and hand-overs made so far.
    pub fn waypoints_reached(&self) -> usize {
        self.parcels.reached()
    }

    /// Where each parcel is.
    pub fn parcels(&self) -> &Parcels {
        &self.parcels
    }

    /// Whether any parcel lies where a fall left it.
    pub(super) fn has_spilled(&self) -> bool {
        self.parcels
            .open_parcels()
            .any(|it| matches!(self.parcels.state(it), ParcelState::Spilled(_)))
    }

    /// Where each parcel comes from and goes to.
    pub fn deliveries(&self) -> &[ParcelTrip] {
        &self.deliveries
    }

    fn waypoint(
        &self,
        parcels: &Parcels,
        index: usize,
        ground: &Ground,
        tick: u32,
    ) -> Option<Waypoint> {
        let trip = self.deliveries.get(index)?;
        let cell = parcels.next_stop(index, *trip)?;
        let is_carried = parcels.state(index) == ParcelState::Carried;
        let kind = if is_carried { WaypointKind::HandOver } else { WaypointKind::PickUp };
        let mut waypoint = Waypoint::new(ground.position(cell), kind, self.parcel(index));
        if let Some(tram) = trip.vehicle(ground).filter(|_| is_carried) {
            // They ride on the roof, where they can be seen.
            waypoint.position.at = tram.pose(tick, 0.0).at;
            waypoint.position.height += MoverKind::Tram.height() - 1;
        }
        Some(waypoint)
    }

    /// Each open parcel's next stop, and then as inactive ones what follows, so that the player can
    /// plan a line or a stack.
    fn show(&self, waypoints: &mut Vec<Waypoint>, ground: &Ground, tick: u32) {
        let parcels = &self.parcels;
        waypoints.clear();
        waypoints.extend(parcels.open_parcels().filter_map(|index| {
            Some(Waypoint {
                active: parcels.is_due(index),
                ..self.waypoint(parcels, index, ground, tick)?
            })
        }));
        waypoints.extend(parcels.open_parcels().filter(|it| parcels.is_due(*it)).filter_map(
            |index| {
                let mut later = *parcels;
                later.reach(index);
                let next = if parcels.carry() > 1 { index } else { later.open_parcels().start };
                Some(Waypoint { active: false, ..self.waypoint(&later, next, ground, tick)? })
            },
        ));
    }

    fn stack(&self) -> Stack {
        let is_carried = |index: &usize| self.parcels.state(*index) == ParcelState::Carried;
        self.parcels.open_parcels().filter(is_carried).map(|index| self.parcel(index)).collect()
    }

    fn parcel(&self, index: usize) -> Parcel {
        let kind =
            if self.deliveries[index].is_fragile { ParcelKind::Fragile } else { ParcelKind::Plain };
        Parcel { kind, badge: Badge::ALL[index % Badge::ALL.len()] }
    }
}

fn plan_itineraries(
    _: On<RunStarted>,
    setup: Res<Setup>,
    ground: Res<Ground>,
    seats: Res<Seats>,
    mut waypoints: ResMut<Waypoints>,
    mut commands: Commands,
) {
    let level = &setup.level;
    if setup.mode.scoring().is_some() || level.deliveries.is_empty() {
        return;
    }
    let itinerary = Itinerary {
        deliveries: level.parcel_trips(&ground).into(),
        parcels: Parcels::new(level.deliveries.len(), level.carry),
    };
    for (seat, courier) in seats.iter() {
        itinerary.show(&mut waypoints[seat], &ground, 0);
        commands.entity(courier).insert(itinerary.clone());
    }
}

fn follow_itineraries(
    seats: Res<Seats>,
    ground: Res<Ground>,
    run: Res<Run>,
    rules: Res<ActiveRules>,
    mut couriers: Query<(Carrier, &mut Itinerary)>,
    mut waypoints: ResMut<Waypoints>,
    mut log: ResMut<TickLog>,
) {
    for (seat, body) in seats.iter() {
        let Ok((mut carrier, mut itinerary)) = couriers.get_mut(body) else { continue };
        let mut courier = carrier.state.get();
        let (before, at) = (itinerary.parcels, courier.position);
        let mut note = |what| log.push(Happened { body, at, what });
        let Itinerary { deliveries, parcels } = &mut *itinerary;
        parcels.follow(deliveries, &mut courier, carrier.events, &ground, &rules, |parcel| {
            note(match parcel {
                ParcelState::Delivered => What::Delivered { cash: 0 },
                ParcelState::Spilled(_) => What::Spilled,
                ParcelState::Carried => What::PickedUp,
                ParcelState::Waiting => What::Ruined,
            });
        });
        // Those on show are the open ones, and the one after.
        let shown = before.open_parcels();
        let mut shown = deliveries.iter().skip(shown.start).take(shown.len() + 1);
        if *parcels == before && shown.all(|it| it.aboard.is_none()) {
            continue;
        }
        // A ruined parcel takes no split back.
        carrier.progress.waypoints_reached =
            carrier.progress.waypoints_reached.max(parcels.reached());
        if parcels.is_over() && !before.is_over() {
            carrier.progress.finished = Some(run.tick);
            note(What::Finished);
        }
        carrier.stack.set_if_neq(itinerary.stack());
        itinerary.show(&mut waypoints[seat], &ground, run.tick);
    }
}
