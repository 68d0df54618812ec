//! A courier's round: the clock runs, and parcels are picked up, spilled and handed over.

use bevy::prelude::*;
use dd_physics::{COURIER_MASS, Courier, Rules, TICK, Terrain, spill_cells};

use super::{News, Shift, job::Job, offer::Offer};
use crate::{
    ai::Roads,
    kernel::{
        ActiveRules, Cargo, CourierState, Events, Ground, Handling, Happened, Mass, ParcelKind,
        PerSeat, Progress, Run, Seat, Seats, TickLog, What,
    },
};

pub(super) fn carry(
    mut shifts: PerSeat<Shift>,
    (seats, roads, ground, rules): (Res<Seats>, Res<Roads>, Res<Ground>, Res<ActiveRules>),
    (mut run, mut log): (ResMut<Run>, ResMut<TickLog>),
    mut couriers: ParamSet<(
        Query<(CourierState, &Events)>,
        Query<(&mut Handling, &mut Cargo, &mut Mass, &mut Progress)>,
    )>,
) -> Result {
    for (seat, body) in seats.iter() {
        let Some(shift) = shifts.get_mut(seat) else { continue };
        let (courier, events) = couriers.p0().get(body).map(|(it, events)| (it.get(), **events))?;
        let mut changes = couriers.p1();
        let (mut handling, mut cargo, mut mass, mut progress) = changes.get_mut(body)?;
        if progress.finished.is_some() {
            continue;
        }
        let mut tell = |what| log.push(Happened { body, at: courier.position, what });

        if events.fell.is_some() {
            shift.take_fall(&courier, &ground, &mut tell);
        }
        shift.change_hands((&courier, &events), (&roads, &ground, &rules), &mut tell);
        progress.score = shift.cash();
        if seat == Seat::FIRST && run.score != shift.cash() {
            run.score = shift.cash();
        }
        shift.ticks_left = shift.ticks_left.saturating_sub(1);
        if shift.ticks_left == 0 {
            (shift.jobs, shift.offers) = default();
            progress.finished = Some(run.tick);
            tell(What::Finished);
        }

        let carried = shift.jobs().filter(|job| !job.is_spilled()).map(Job::parcel);
        handling.carry(carried.clone().count() as u8, &rules);
        cargo.set_if_neq(Cargo(carried.clone().last()));
        let heavy = carried.filter(|parcel| parcel.kind == ParcelKind::Heavy).count() as f32;
        mass.set_if_neq(Mass(COURIER_MASS + heavy * *shift.scoring.jobs.heavy_mass));
    }
    Ok(())
}

impl Shift {
    /// Counts a tick against each job, and hands over, gathers or picks up what the courier passed.
    fn change_hands(
        &mut self,
        (courier, events): (&Courier, &dd_physics::Events),
        (roads, terrain, rules): (&Roads, &Terrain, &Rules),
        tell: &mut impl FnMut(What),
    ) {
        let address = |stop: usize| terrain.position(roads.stops()[stop].cell);
        let passes = |target| courier.passes(target, events, rules);
        let had_room = self.has_room();
        for slot in 0..self.jobs.len() {
            let Some(job) = &mut self.jobs[slot] else { continue };
            job.ticks_left = job.ticks_left.saturating_sub(1);
            if job.spilled.take_if(|cell| passes(terrain.position(*cell))).is_some() {
                tell(What::PickedUp);
            }
            let recipient = job.offer.recipient(address(job.offer.to), courier.tick, &self.scoring);
            if !job.is_spilled() && passes(recipient) {
                if let Some(tip) = job.tips.finish_grind(&self.scoring.tips) {
                    tell(tip);
                }
                tell(What::Delivered { cash: self.hand_over(slot, courier.tick) });
            }
        }

        let is_passed =
            |offer: &Option<Offer>| offer.is_some_and(|offer| passes(address(offer.from)));
        if had_room && let Some(slot) = self.offers.iter().position(is_passed) {
            let take_on = |offer: Offer| {
                Job::new(offer, self.scoring.par(offer.cells, rules.clock()), &self.scoring)
            };
            self.jobs[slot] = self.offers[slot].take().map(take_on);
            self.withdraw_offers_unless_stacking();
            tell(What::PickedUp);
        }
    }

    /// With room for one job, the offers were dealt around where the courier would be free.
    fn withdraw_offers_unless_stacking(&mut self) {
        if self.carry == 1 {
            self.offers = default();
        }
    }

    fn take_fall(&mut self, courier: &Courier, terrain: &Terrain, tell: &mut impl FnMut(What)) {
        self.summary.falls += 1;
        let (mut cells, mut cash, mut is_any_ruined) =
            (spill_cells(courier.position, terrain), None, false);
        for place in &mut self.jobs {
            let Some(job) = place.as_mut().filter(|job| !job.is_spilled()) else { continue };
            let before = job.pay(&self.scoring).total();
            job.falls += 1;
            job.tips.spill();
            *cash.get_or_insert(0) += before.saturating_sub(job.pay(&self.scoring).total());
            if job.parcel().kind == ParcelKind::Fragile {
                *place = None;
                self.summary.ruined += 1;
                is_any_ruined = true;
            } else if self.carry > 1 {
                job.spilled = cells.next();
                tell(What::Spilled);
            }
        }
        if is_any_ruined {
            self.withdraw_offers_unless_stacking();
            self.news = Some((News::Ruined, courier.tick));
        } else if let Some(cash) = cash {
            self.news = Some((News::Dropped { cash }, courier.tick));
        }
    }

    /// Banks a job and refills the clock. Returns its pay.
    fn hand_over(&mut self, slot: usize, tick: u32) -> u32 {
        let Some(job) = self.jobs[slot].take() else { return 0 };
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
