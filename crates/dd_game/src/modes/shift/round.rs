//! A courier's round: the clock runs, parcels are picked up and handed over, and offers are dealt.

use bevy::prelude::*;
use dd_physics::{COURIER_MASS, TICK, TICKS_PER_SECOND, Terrain, cell_of};

use super::{News, Shift, job::Job, offer::Dealer};
use crate::{
    ai::Roads,
    kernel::{
        ActiveRules, Cargo, Events, Ground, Happened, Mass, ParcelKind, PerSeat, Position,
        Progress, Run, Seat, Seats, Stance, TickLog, Waypoint, WaypointKind, Waypoints, What,
    },
};

/// The ticks between looks for an offer that the player has left far behind.
const REVIEW_INTERVAL: u32 = TICKS_PER_SECOND / 4;

/// An offer is withdrawn when it is this many cells from the player, if there are nearer stops.
const LEFT_BEHIND: f32 = 45.0;

pub(super) fn carry(
    mut shifts: PerSeat<Shift>,
    (seats, roads, ground, rules): (Res<Seats>, Res<Roads>, Res<Ground>, Res<ActiveRules>),
    (mut run, mut log): (ResMut<Run>, ResMut<TickLog>),
    mut couriers: Query<((&Position, &Events, &Stance), (&mut Cargo, &mut Mass, &mut Progress))>,
) {
    for (seat, body) in seats.iter() {
        let (Some(shift), Ok(courier)) = (shifts.get_mut(seat), couriers.get_mut(body)) else {
            continue;
        };
        let ((position, events, stance), (mut cargo, mut mass, mut progress)) = courier;
        if progress.finished.is_some() {
            continue;
        }
        let mut tell = |what| log.push(Happened { body, at: **position, what });
        let address = |stop: usize| ground.position(roads.stops()[stop].cell);
        let passed = |target| !stance.is_fallen() && position.passed(target, events.moved);

        if events.fell.is_some() {
            shift.take_fall(run.tick);
        }
        if let Some(job) = &mut shift.job {
            job.ticks_left = job.ticks_left.saturating_sub(1);
            if passed(job.offer.recipient(address(job.offer.to), run.tick, &shift.scoring)) {
                if let Some(tip) = job.tips.finish_grind(&shift.scoring.tips) {
                    tell(tip);
                }
                tell(What::Delivered { cash: shift.hand_over(run.tick) });
                progress.score = shift.cash();
                if seat == Seat::FIRST {
                    run.score = shift.cash();
                }
            }
        } else if let Some(offer) =
            shift.offers.into_iter().flatten().find(|offer| passed(address(offer.from)))
        {
            let par = shift.scoring.par(offer.cells, rules.clock());
            shift.change_job(Some(Job::new(offer, par, &shift.scoring)));
            tell(What::PickedUp);
        }

        shift.ticks_left = shift.ticks_left.saturating_sub(1);
        if shift.ticks_left == 0 {
            shift.change_job(None);
            progress.finished = Some(run.tick);
            tell(What::Finished);
        }

        if cargo.set_if_neq(Cargo(shift.job.map(|job| job.parcel()))) {
            let is_heavy = cargo.is_some_and(|parcel| parcel.kind == ParcelKind::Heavy);
            **mass = COURIER_MASS + if is_heavy { *shift.scoring.jobs.heavy_mass } else { 0.0 };
        }
    }
}

impl Shift {
    /// The offers were dealt around where the courier would be free, so they go too.
    fn change_job(&mut self, job: Option<Job>) {
        self.job = job;
        self.offers = [None; 3];
    }

    fn take_fall(&mut self, tick: u32) {
        self.summary.falls += 1;
        let Some(job) = &mut self.job else { return };
        let before = job.pay(&self.scoring).total();
        job.falls += 1;
        job.tips.spill();
        let cash = before.saturating_sub(job.pay(&self.scoring).total());
        self.news = Some((News::Dropped { cash }, tick));
        if job.parcel().kind == ParcelKind::Fragile {
            self.change_job(None);
            self.news = Some((News::Ruined, tick));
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

/// Keeps three offers open for each seat, and shows them.
pub(super) fn deal(
    (mut shifts, mut waypoints): (PerSeat<Shift>, PerSeat<Waypoints>),
    (seats, run, ground, roads): (Res<Seats>, Res<Run>, Res<Ground>, Res<Roads>),
    couriers: Query<(&Position, &Progress)>,
) {
    for (seat, courier) in seats.iter() {
        let (Some(shift), Some(waypoints)) = (shifts.get_mut(seat), waypoints.get_mut(seat)) else {
            continue;
        };
        waypoints.clear();
        if let Ok((position, Progress { finished: None, .. })) = couriers.get(courier) {
            shift.review_offers(cell_of(position.at), run.tick, &roads, &ground);
            shift.show(waypoints, run.tick, &roads, &ground);
        }
    }
}

impl Shift {
    /// Withdraws and deals offers around wherever a courier who is `at` this cell will next be free.
    fn review_offers(&mut self, at: IVec2, tick: u32, roads: &Roads, terrain: &Terrain) {
        let Self { offers, job, scoring, dice, .. } = self;
        let cell = |stop: usize| roads.stops()[stop].cell;
        let free_at = job.map_or(at, |job| cell(job.offer.to));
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
            Dealer { atlas: roads, terrain, scoring, dice }.top_up(offers, free_at);
        }
    }

    fn show(&self, waypoints: &mut Waypoints, tick: u32, roads: &Roads, terrain: &Terrain) {
        let address = |stop: usize| terrain.position(roads.stops()[stop].cell);
        if let Some(Job { offer, .. }) = self.job {
            let mut waypoint =
                Waypoint::new(address(offer.to), WaypointKind::HandOver, offer.parcel);
            waypoint.position = offer.recipient(waypoint.position, tick, &self.scoring);
            waypoint.fare = Some(offer.fare);
            waypoints.push(waypoint);
        }
        for offer in self.offers.iter().flatten() {
            let mut waypoint =
                Waypoint::new(address(offer.from), WaypointKind::PickUp, offer.parcel);
            waypoint.active = self.job.is_none();
            waypoint.fare = Some(offer.fare);
            waypoint.rival = offer.rival;
            waypoints.push(waypoint);
        }
    }
}
