//! Jobs on offer, and how they are dealt.

use bevy::prelude::*;
use dd_level::{
    Dice,
    route::{Atlas, Link},
};
use dd_physics::{Direction, Position, TICK, Terrain};

use super::job::Job;
use crate::{
    courier::{Badge, Parcel, ParcelKind},
    rivals::LONGEST_STROLL,
    setup::scoring::Scoring,
    tick::BodyId,
};

/// A parcel waits at one of this many stops, the nearest to the player that are free.
const NEARBY_STOPS: usize = 4;

/// Nearer than this many cells to the player or to another, a parcel might be picked up by mistake.
const TOO_CLOSE: f32 = 6.0;

/// A recipient lives at one of this many stops, those closest to the length that is wanted.
const FITTING_STOPS: usize = 4;

/// A job over a high line may be longer or shorter than is wanted by this share.
const HIGH_LINE_LEEWAY: f32 = 0.25;

/// A parcel that waits at one stop for a ride to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub from: usize,
    pub to: usize,
    /// The length of its route.
    pub cells: f32,
    pub parcel: Parcel,
    pub fare: u32,
    /// The recipient paces between the address and this far from it.
    pub stroll: IVec2,
    pub rival: Option<BodyId>,
}

impl Offer {
    /// Where the recipient is in a tick.
    pub fn recipient(&self, address: Position, tick: u32, scoring: &Scoring) -> Position {
        let stroll = self.stroll.as_vec2();
        let walked = tick as f32 * TICK * *scoring.jobs.walking_speed / stroll.length().max(1.0);
        let out = 1.0 - (1.0 - walked % 2.0).abs();
        Position { at: address.at + stroll * out, ..address }
    }
}

/// Everything that goes into dealing an offer.
pub(super) struct Dealer<'a> {
    pub atlas: &'a Atlas,
    pub terrain: &'a Terrain,
    pub scoring: &'a Scoring,
    pub dice: &'a mut Dice,
    /// With a stack, the jobs in hand. New ones lead the same way, so that they are worth adding.
    pub stack: Option<&'a [Option<Job>; 3]>,
}

impl Dealer<'_> {
    /// Fills the empty places among `offers` with jobs that start near `cell`.
    pub fn top_up(&mut self, offers: &mut [Option<Offer>; 3], cell: IVec2) {
        for slot in 0..offers.len() {
            if offers[slot].is_none() && self.stack.is_none_or(|jobs| jobs[slot].is_none()) {
                let from = self.pick_up(offers, cell);
                let lead = self
                    .stack
                    .and_then(|jobs| {
                        jobs.iter()
                            .flatten()
                            .map(|job| &job.offer)
                            .chain(offers.iter().flatten())
                            .next()
                    })
                    .map(|offer| offer.to);
                offers[slot] = from.and_then(|from| self.offer(from, slot, lead));
            }
        }
    }

    fn pick_up(&mut self, offers: &[Option<Offer>], cell: IVec2) -> Option<usize> {
        let (stops, nearest) = (self.atlas.stops(), self.atlas.nearest_stop(cell)?);
        let by_distance =
            [nearest].into_iter().chain(stops[nearest].onward.iter().map(|leg| leg.to));
        let mut free = by_distance.filter(|&stop| {
            let is_taken = offers.iter().flatten().any(|offer| offer.from == stop);
            !is_taken && !stops[stop].onward.is_empty()
        });
        let others = offers.iter().flatten().map(|offer| stops[offer.from].cell).chain([cell]);
        let is_apart = |&stop: &usize| {
            others.clone().all(|other| (stops[stop].cell - other).as_vec2().length() >= TOO_CLOSE)
        };
        let fair = free.clone().filter(is_apart).take(NEARBY_STOPS);
        // A tiny level may have no stop that far away.
        fair.clone().nth(self.dice.below(fair.count())).or_else(|| free.next_back())
    }

    fn offer(&mut self, from: usize, slot: usize, lead: Option<usize>) -> Option<Offer> {
        let jobs = &self.scoring.jobs;
        let Link { to, length, .. } = self.link(from, *jobs.lengths[slot], lead)?;

        let (kind, for_kind) = if self.dice.chance(*jobs.fragile.chance) {
            (ParcelKind::Fragile, *jobs.fragile.fare)
        } else if self.dice.chance(*jobs.heavy.chance) {
            (ParcelKind::Heavy, *jobs.heavy.fare)
        } else {
            (ParcelKind::Plain, 1.0)
        };
        let walks = self.dice.chance(*jobs.walking.chance);
        let stroll = if walks { self.stroll(self.atlas.stops()[to].cell) } else { IVec2::ZERO };
        let for_walking = if stroll == IVec2::ZERO { 1.0 } else { *jobs.walking.fare };
        let fare = (length * *jobs.fare_a_cell * for_kind * for_walking).round() as u32;
        let parcel = Parcel { kind, badge: Badge::ALL[slot] };
        Some(Offer { from, to, cells: length, parcel, fare, stroll, rival: None })
    }

    /// A route of about this `length`. `lead` is a stop to end near, as far as the length allows.
    fn link(&mut self, from: usize, length: f32, lead: Option<usize>) -> Option<Link> {
        let (stops, legs) = (self.atlas.stops(), &self.atlas.stops()[from].onward);
        let near_enough = length * (1.0 - HIGH_LINE_LEEWAY)..=length * (1.0 + HIGH_LINE_LEEWAY);
        if let Some(link) = stops[from].high_line_onward(near_enough, self.dice) {
            return Some(*link);
        }
        let too_short = legs.partition_point(|leg| leg.length < length);
        let end = (too_short + FITTING_STOPS / 2).min(legs.len());
        let Some(lead) = lead else {
            return self.dice.pick(&legs[end.saturating_sub(FITTING_STOPS)..end]).copied();
        };
        let to_lead =
            |leg: &&Link| (leg.to == lead, stops[leg.to].cell.distance_squared(stops[lead].cell));
        legs[end.saturating_sub(2 * FITTING_STOPS)..end].iter().min_by_key(to_lead).copied()
    }

    /// A straight walk from `address` over level ground that is clear of walls and rails, if any.
    fn stroll(&mut self, address: IVec2) -> IVec2 {
        let first = 2 * self.dice.below(4) as i32;
        let ways = (0..4).map(|quarter| Direction::N.turned(first + 2 * quarter).offset());
        let is_pavement = |cell| {
            self.atlas.streets().room(cell) > 0
                && self.terrain.ground(cell) == self.terrain.ground(address)
                && self.terrain.rails_at(cell).next().is_none()
                && (!self.terrain.has_hazards() || self.terrain.is_safe(cell))
        };
        let length = LONGEST_STROLL as i32;
        let mut clear = ways.filter(|way| (1..=length).all(|n| is_pavement(address + *way * n)));
        clear.next().unwrap_or_default() * length
    }
}
