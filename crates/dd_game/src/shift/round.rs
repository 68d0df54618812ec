//! The player's round: the clock runs, parcels are picked up and handed over, and offers are dealt.

use bevy::prelude::*;
use dd_physics::{COURIER_MASS, TICK, TICKS_PER_SECOND, cell_of};

use super::{News, Shift, job::Job, offer::Dealer};
use crate::{
    body::{Events, Mass, Player, Position, Stance},
    delivery::{Cargo, ParcelKind, Waypoint, WaypointKind, Waypoints},
    happened::{Happened, TickLog, What},
    obstacles::Ground,
    rival::Roads,
    run::{ActiveRules, Run},
};

/// The ticks between looks for an offer that the player has left far behind.
const REVIEW_INTERVAL: u32 = TICKS_PER_SECOND / 4;

/// An offer is withdrawn when it is this many cells from the player, if there are nearer stops.
const LEFT_BEHIND: f32 = 45.0;

pub(super) fn carry(
    mut shift: ResMut<Shift>,
    (roads, ground, rules): (Res<Roads>, Res<Ground>, Res<ActiveRules>),
    (mut run, mut log): (ResMut<Run>, ResMut<TickLog>),
    mut players: Query<(Entity, &Position, &Events, &Stance, &mut Cargo, &mut Mass), With<Player>>,
) {
    let Some((body, position, events, stance, mut cargo, mut mass)) = players.iter_mut().next()
    else {
        return;
    };
    let shift = &mut *shift;
    let mut tell = |what| log.push(Happened { body, at: **position, what });
    let address = |stop: usize| ground.position(roads.stops()[stop].cell);
    let passed = |target| !stance.is_fallen() && position.passed(target, events.moved);

    if events.fell.is_some() {
        shift.take_fall(run.tick);
    }
    if let Some(job) = &mut shift.job {
        job.ticks_left = job.ticks_left.saturating_sub(1);
        if passed(job.offer.recipient(address(job.offer.to), run.tick, &shift.scoring)) {
            job.tips.finish_grind(&shift.scoring.tips).map(&mut tell);
            tell(What::Delivered { cash: shift.hand_over(run.tick) });
            run.score = shift.cash();
        }
    } else if let Some(offer) =
        shift.offers.into_iter().flatten().find(|it| passed(address(it.from)))
    {
        let par = shift.scoring.par(offer.cells, rules.clock());
        (shift.job, shift.offers) = (Some(Job::new(offer, par, &shift.scoring)), [None; 3]);
        tell(What::PickedUp);
    }

    shift.ticks_left = shift.ticks_left.saturating_sub(1);
    if shift.ticks_left == 0 {
        (shift.job, shift.offers) = (None, [None; 3]);
        run.finish();
        tell(What::Finished);
    }

    if cargo.set_if_neq(Cargo(shift.job.map(|job| job.parcel()))) {
        let is_heavy = cargo.is_some_and(|parcel| parcel.kind == ParcelKind::Heavy);
        **mass = COURIER_MASS + if is_heavy { *shift.scoring.jobs.heavy_mass } else { 0.0 };
    }
}

impl Shift {
    fn take_fall(&mut self, tick: u32) {
        self.summary.falls += 1;
        let Some(job) = &mut self.job else { return };
        let before = job.pay(&self.scoring).total();
        job.falls += 1;
        job.tips.spill();
        let cash = before.saturating_sub(job.pay(&self.scoring).total());
        self.news = Some((News::Dropped { cash }, tick));
        if job.parcel().kind == ParcelKind::Fragile {
            (self.job, self.offers, self.news) = (None, [None; 3], Some((News::Ruined, tick)));
            self.summary.ruined += 1;
        }
    }

    /// Banks the job in hand and refills the clock. Returns its pay.
    fn hand_over(&mut self, tick: u32) -> u32 {
        let Some(job) = self.job.take() else { return 0 };
        let (pay, seconds) = (job.pay(&self.scoring), job.par * self.refill_share);
        self.ticks_left = self.ticks_left.saturating_add((seconds / TICK) as u32);
        self.refill_share *= *self.scoring.clock.refill_decay;
        self.summary.deliveries += 1;
        self.summary.pay = self.summary.pay.plus(pay);
        self.summary.best_job = self.summary.best_job.max(pay.total());
        self.news = Some((News::Paid { pay, seconds }, tick));
        pay.total()
    }
}

/// Keeps three offers open around wherever the player will next be free, and shows them.
pub(super) fn deal(
    mut shift: ResMut<Shift>,
    (run, ground): (Res<Run>, Res<Ground>),
    roads: Res<Roads>,
    players: Query<&Position, With<Player>>,
    mut waypoints: ResMut<Waypoints>,
) {
    waypoints.clear();
    let Some(player) = players.iter().next().filter(|_| run.finished.is_none()) else { return };
    let Shift { offers, job, scoring, dice, .. } = &mut *shift;
    let cell = |stop: usize| roads.stops()[stop].cell;
    let free_at = job.map_or(cell_of(player.at), |job| cell(job.offer.to));

    if run.tick.is_multiple_of(REVIEW_INTERVAL) {
        let distance = |stop| (cell(stop) - free_at).as_vec2().length();
        let stops = roads.nearest_stop(free_at).map(|nearest| &roads.stops()[nearest].onward);
        let is_in_town = stops.and_then(|legs| legs.get(offers.len() * 2));
        if is_in_town.is_some_and(|leg| distance(leg.to) < LEFT_BEHIND) {
            *offers = offers.map(|offer| offer.filter(|it| distance(it.from) < LEFT_BEHIND));
        }
    }
    // A level with too few stops would otherwise be searched in every tick.
    if run.tick.is_multiple_of(REVIEW_INTERVAL) || offers.iter().all(Option::is_none) {
        Dealer { atlas: &roads, terrain: &ground, scoring, dice }.top_up(offers, free_at);
    }

    waypoints.extend(job.map(|Job { offer, .. }| {
        let position = offer.recipient(ground.position(cell(offer.to)), run.tick, scoring);
        let waypoint = Waypoint::new(position, WaypointKind::HandOver, offer.parcel);
        Waypoint { fare: Some(offer.fare), ..waypoint }
    }));
    waypoints.extend(offers.iter().flatten().map(|offer| Waypoint {
        active: job.is_none(),
        fare: Some(offer.fare),
        rival: offer.rival,
        ..Waypoint::new(ground.position(cell(offer.from)), WaypointKind::PickUp, offer.parcel)
    }));
}
