//! One tick of a Rush: stacks spill, parcels change hands, and the clock runs.

use bevy::prelude::*;
use dd_physics::{Courier, TICK, spill_cells};

use super::{Place, Rush, capacity};
use crate::{
    ai::Roads,
    kernel::{
        ActiveRules, Badge, Cargo, CourierState, Events, Ground, Handling, Happened, Parcel,
        Progress, Run, Seat, Seats, TickLog, What,
    },
    setup::{Format, Mode, Setup},
};

/// A seat's courier after this tick's motion.
struct Rider {
    seat: Seat,
    body: Entity,
    courier: Courier,
    events: dd_physics::Events,
}

pub(super) fn carry(
    (mut rush, mut run, mut log): (ResMut<Rush>, ResMut<Run>, ResMut<TickLog>),
    (seats, setup, roads): (Res<Seats>, Res<Setup>, Res<Roads>),
    (ground, rules): (Res<Ground>, Res<ActiveRules>),
    mut couriers: ParamSet<(
        Query<(CourierState, &Events)>,
        Query<(&mut Handling, &mut Cargo, &mut Progress)>,
    )>,
) -> Result {
    let (Mode::Shift { scoring, .. }, Some(contest)) = (&setup.mode, &setup.contest) else {
        return Ok(());
    };
    let riders = Seat::ALL.map(|seat| {
        let body = seats.get(seat)?;
        couriers.p0().get(body).ok().map(|(state, events)| Rider {
            seat,
            body,
            courier: state.get(),
            events: **events,
        })
    });
    let passes =
        |rider: &Rider, cell| rider.courier.passes(ground.position(cell), &rider.events, &rules);
    let mut tell = |rider: &Rider, what| {
        log.push(Happened { body: rider.body, at: rider.courier.position, what });
    };

    for rider in riders.iter().flatten() {
        let mut cells = spill_cells(rider.courier.position, &ground);
        let Rush { jobs, ticks_left, refill_share, cash, .. } = &mut *rush;
        for slot in jobs {
            let Some(job) = slot.as_mut().filter(|job| job.place == Place::Carried(rider.seat))
            else {
                continue;
            };
            if rider.events.fell.is_some() {
                job.place = cells.next().map_or(job.place, Place::Spilled);
                tell(rider, What::Spilled);
            } else if passes(rider, roads.stops()[job.to].cell) {
                *ticks_left = ticks_left.saturating_add(
                    (scoring.par(job.cells, rules.clock()) * *refill_share / TICK) as u32,
                );
                // However many they are, a crew's clock runs down about as a lone courier's does.
                *refill_share *= 1.0 - (1.0 - *scoring.clock.refill_decay) / setup.seats as f32;
                cash[rider.seat.index()] = cash[rider.seat.index()].saturating_add(job.fare);
                tell(rider, What::Delivered { cash: job.fare });
                *slot = None;
            }
        }
    }

    for slot in 0..rush.jobs.len() {
        let Some(cell) = rush.jobs[slot].and_then(|job| job.place.cell()) else { continue };
        let takers = riders
            .iter()
            .flatten()
            .filter(|it| passes(it, cell) && rush.stack(it.seat).count() < capacity(&setup));
        // The nearer has it, so that no seat comes first.
        let distance = |rider: &Rider| rider.courier.position.at.distance_squared(cell.as_vec2());
        let Some(taker) = takers.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            continue;
        };
        let is_unused = |badge: &Badge| rush.stack(taker.seat).all(|job| job.badge != *badge);
        let badge =
            rush.jobs[slot].map(|job| job.badge).into_iter().chain(Badge::ALL).find(is_unused);
        if let Some(job) = &mut rush.jobs[slot] {
            (job.place, job.badge) = (Place::Carried(taker.seat), badge.unwrap_or(job.badge));
        }
        tell(taker, What::PickedUp);
    }

    run.score = if contest.format == Format::Crew {
        rush.cash.into_iter().fold(0, u32::saturating_add)
    } else {
        rush.cash[0]
    };
    rush.ticks_left = rush.ticks_left.saturating_sub(1);
    for rider in riders.iter().flatten() {
        let mut changes = couriers.p1();
        let (mut handling, mut cargo, mut progress) = changes.get_mut(rider.body)?;
        handling.carry(rush.stack(rider.seat).count() as u8, &rules);
        cargo.set_if_neq(Cargo(
            rush.stack(rider.seat).last().map(|job| Parcel { badge: job.badge, ..default() }),
        ));
        progress.score = rush.cash[rider.seat.index()];
        if rush.ticks_left == 0 {
            progress.finished = Some(run.tick);
            tell(rider, What::Finished);
        }
    }
    Ok(())
}
