//! Route mode: a level's own deliveries, against the stopwatch.

use std::sync::Arc;

use bevy::prelude::*;
use dd_physics::{Consignment, MoverKind, Round, Whereabouts};

use super::miss::MissSystems;
use crate::{
    ai::ErrandSystems,
    kernel::{
        ActiveRules, Badge, Cargo, CourierState, Digest, Events, Ground, Handling, Happened, Own,
        Parcel, ParcelKind, PerSeat, Progress, RewindApp, Run, RunCleared, RunStarted, Seats,
        SimSystems, SimTick, StateHasher, TickLog, Waypoint, WaypointKind, Waypoints, What,
    },
    setup::{Mode, Setup},
};

pub(super) fn plugin(app: &mut App) {
    let follow =
        follow_itineraries.in_set(SimSystems::Score).after(MissSystems).before(ErrandSystems);
    app.rewind_resource::<Itinerary>()
        .rewind_component::<Own<Itinerary>>()
        .add_observer(plan_itineraries)
        .add_observer(|_: On<RunCleared>, mut commands: Commands| {
            commands.remove_resource::<Itinerary>();
        })
        .add_systems(SimTick, follow);
}

/// The player's way through a level's deliveries. [`PerSeat`] has every seat's.
#[derive(Resource, Clone, Debug)]
pub struct Itinerary {
    deliveries: Arc<[Consignment]>,
    round: Round,
}

impl Itinerary {
    /// The deliveries made so far, and in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.round.delivered(), self.deliveries.len())
    }

    /// The pick-ups and hand-overs made so far.
    pub fn waypoints_reached(&self) -> usize {
        self.round.reached()
    }

    /// Where each parcel is.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Where each parcel comes from and goes to.
    pub fn deliveries(&self) -> &[Consignment] {
        &self.deliveries
    }

    fn waypoint(
        &self,
        round: &Round,
        index: usize,
        (ground, tick): (&Ground, u32),
    ) -> Option<Waypoint> {
        let job = self.deliveries.get(index)?;
        let cell = round.next_stop(index, *job)?;
        let is_carried = round.whereabouts(index) == Whereabouts::Carried;
        let kind = if is_carried { WaypointKind::HandOver } else { WaypointKind::PickUp };
        let mut waypoint = Waypoint::new(ground.position(cell), kind, self.parcel(index));
        if let Some(tram) = job.vehicle(ground).filter(|_| is_carried) {
            // They ride on the roof, where they can be seen.
            waypoint.position.at = tram.pose(tick, 0.0).at;
            waypoint.position.height += MoverKind::Tram.height() - 1;
        }
        Some(waypoint)
    }

    /// Each open parcel's next stop, and then as inactive ones what follows, so that the player can
    /// plan a line or a stack.
    fn show(&self, waypoints: &mut Waypoints, now: (&Ground, u32)) {
        let round = &self.round;
        waypoints.clear();
        waypoints.extend(round.open_parcels().filter_map(|index| {
            Some(Waypoint { active: round.is_due(index), ..self.waypoint(round, index, now)? })
        }));
        waypoints.extend(round.open_parcels().filter(|it| round.is_due(*it)).filter_map(|index| {
            let mut later = *round;
            later.reach(index);
            let next = if round.carry() > 1 { index } else { later.open_parcels().start };
            Some(Waypoint { active: false, ..self.waypoint(&later, next, now)? })
        }));
    }

    /// The parcel on top of the stack.
    fn cargo(&self) -> Cargo {
        let is_carried = |index: &usize| self.round.whereabouts(*index) == Whereabouts::Carried;
        Cargo(self.round.open_parcels().rfind(is_carried).map(|index| self.parcel(index)))
    }

    fn parcel(&self, index: usize) -> Parcel {
        let kind =
            if self.deliveries[index].is_fragile { ParcelKind::Fragile } else { ParcelKind::Plain };
        Parcel { kind, badge: Badge::ALL[index % Badge::ALL.len()] }
    }
}

fn plan_itineraries(
    _: On<RunStarted>,
    (setup, ground, seats): (Res<Setup>, Res<Ground>, Res<Seats>),
    mut commands: Commands,
) {
    let level = &setup.level;
    if setup.mode != Mode::Route || level.deliveries.is_empty() {
        return;
    }
    let itinerary = Itinerary {
        deliveries: level.consignments(&ground).into(),
        round: Round::new(level.deliveries.len(), level.carry),
    };
    let mut waypoints = Waypoints::default();
    itinerary.show(&mut waypoints, (&ground, 0));
    for (seat, _) in seats.iter() {
        seats.give(&mut commands, seat, itinerary.clone());
        seats.give(&mut commands, seat, waypoints.clone());
    }
}

fn follow_itineraries(
    (mut itineraries, mut waypoints): (PerSeat<Itinerary>, PerSeat<Waypoints>),
    (seats, ground, run, rules): (Res<Seats>, Res<Ground>, Res<Run>, Res<ActiveRules>),
    mut couriers: ParamSet<(
        Query<(CourierState, &Events)>,
        Query<(&mut Handling, &mut Cargo, &mut Progress)>,
    )>,
    mut log: ResMut<TickLog>,
) -> Result {
    for (seat, body) in seats.iter() {
        let Some(itinerary) = itineraries.get_mut(seat) else { continue };
        let (mut courier, events) =
            couriers.p0().get(body).map(|(it, events)| (it.get(), **events))?;
        let (before, at) = (itinerary.round, courier.position);
        let mut note = |what| log.push(Happened { body, at, what });
        let Itinerary { deliveries, round } = itinerary;
        round.follow(deliveries, (&mut courier, &events), (&ground, &rules), |parcel| {
            note(match parcel {
                Whereabouts::Delivered => What::Delivered { cash: 0 },
                Whereabouts::Spilled(_) => What::Spilled,
                Whereabouts::Carried => What::PickedUp,
                Whereabouts::Waiting => What::Ruined,
            });
        });
        // Those on show are the open ones, and the one after.
        let shown = before.open_parcels();
        let mut shown = itinerary.deliveries.iter().skip(shown.start).take(shown.len() + 1);
        if itinerary.round == before && shown.all(|it| it.aboard.is_none()) {
            continue;
        }

        let mut changes = couriers.p1();
        let (mut handling, mut cargo, mut progress) = changes.get_mut(body)?;
        **handling = courier.handling;
        *cargo = itinerary.cargo();
        // A ruined parcel takes no split back.
        progress.waypoints_reached = progress.waypoints_reached.max(itinerary.round.reached());
        if let Some(waypoints) = waypoints.get_mut(seat) {
            itinerary.show(waypoints, (&ground, run.tick));
        }
        if itinerary.round.is_over() && !before.is_over() {
            progress.finished = Some(run.tick);
            note(What::Finished);
        }
    }
    Ok(())
}

impl Digest for Itinerary {
    fn digest(&self, hasher: &mut StateHasher) {
        let round = &self.round;
        hasher.add(&round.reached());
        if round.carry() > 1 {
            for (index, ends) in self.deliveries.iter().enumerate() {
                hasher.add(&round.next_stop(index, *ends));
            }
        }
    }
}
