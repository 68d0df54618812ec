//! Tips for riding dangerously. They are earned while carrying, and paid only on delivery.

use bevy::prelude::*;
use dd_physics::{Courier, RADIUS, Rules, TICKS_PER_SECOND};

use super::Shift;
use crate::{
    kernel::{
        ActiveRules, BodyId, BouncedOff, CourierState, Digest, Events, Happened, PerSeat, Position,
        Run, Seats, StateHasher, TickLog, What,
    },
    setup::scoring::Tips,
};

/// Passing a body with less than this between the centres, in cells, is a near miss.
const NEAR: f32 = 2.0 * RADIUS + 0.45;

/// But only at this share of top speed or more.
const NEAR_MISS_SPEED: f32 = 0.6;

/// A rival who falls within this many ticks of a bounce off the player was toppled.
const TOPPLE_TICKS: u32 = TICKS_PER_SECOND;

/// The stunts that a job remembers. Long before they are forgotten, its tips are at their cap.
const REMEMBERED: usize = 32;

/// A feat, and the object that it was done with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stunt {
    /// The rail's first cell.
    Grind(IVec2),
    Bumper(IVec2),
    NearMiss(BodyId),
    Save,
    Toppled(BodyId),
}

impl Stunt {
    /// Its bit among the kinds, its name, and what it pays.
    fn terms(self, tips: &Tips) -> (u32, &'static str, f32) {
        match self {
            Self::Grind(_) => (1, "Grind", *tips.grind_a_cell),
            Self::Bumper(_) => (2, "Bumper", *tips.bumper),
            Self::NearMiss(_) => (4, "Near miss", *tips.near_miss),
            Self::Save => (8, "Save", *tips.save),
            Self::Toppled(_) => (16, "Toppled", *tips.toppled_rival),
        }
    }
}

/// One job's unbanked tips, and the stunts that are under way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TipJar {
    cash: u32,
    /// A bit for each kind of stunt that has paid.
    kinds: u32,
    done: [Option<Stunt>; REMEMBERED],
    grind: Option<(IVec2, f32)>,
    /// The body being passed, and whether the pass is still clean.
    passing: Option<(BodyId, bool)>,
    teetering: bool,
    /// The last body bounced off, and when.
    hit: Option<(BodyId, u32)>,
}

impl TipJar {
    pub fn multiplier(&self, tips: &Tips) -> u32 {
        self.kinds.count_ones().min(tips.highest_multiplier).max(1)
    }

    pub fn total(&self, tips: &Tips) -> u32 {
        self.cash.saturating_mul(self.multiplier(tips))
    }

    /// Loses the cash. What has been used stays used, or a fall would renew it.
    pub fn spill(&mut self) {
        *self = Self { done: self.done, ..default() };
    }

    /// Pays for a stunt, `times` over, and returns the news of it unless it was worth nothing.
    fn earn(&mut self, stunt: Stunt, times: f32, tips: &Tips) -> Option<What> {
        let repeats = self.done.iter().filter(|done| **done == Some(stunt)).count();
        let (kind, label, worth) = stunt.terms(tips);
        let cash = (worth * times * *tips.repeats[repeats.min(tips.repeats.len() - 1)]) as u32;
        if cash == 0 {
            return None;
        }
        self.done.rotate_right(1);
        self.done[0] = Some(stunt);
        self.cash = self.cash.saturating_add(cash);
        self.kinds |= kind;
        Some(What::Tip { label, cash, multiplier: self.multiplier(tips) })
    }

    /// Ends a grind in progress, as a hand-over from a rail does.
    pub fn finish_grind(&mut self, tips: &Tips) -> Option<What> {
        let (rail, cells) = self.grind.take()?;
        self.earn(Stunt::Grind(rail), cells.floor(), tips)
    }
}

pub(super) fn earn_tips(
    mut shifts: PerSeat<Shift>,
    (seats, run, rules): (Res<Seats>, Res<Run>, Res<ActiveRules>),
    mut log: ResMut<TickLog>,
    couriers: Query<(CourierState, &Events, &BouncedOff)>,
    bodies: Query<(Entity, &BodyId, &Position, &Events)>,
) {
    for (seat, body) in seats.iter() {
        let Some(Shift { job: Some(job), scoring, .. }) = shifts.get_mut(seat) else { continue };
        let Ok((state, events, bounced_off)) = couriers.get(body) else { continue };
        let courier = state.get();
        if courier.stance.is_fallen() {
            continue;
        }
        let mut tell = |what| log.push(Happened { body, at: courier.position, what });
        let mut judge = Judge {
            jar: &mut job.tips,
            tips: &scoring.tips,
            courier,
            events,
            rules: &rules,
            tell: &mut tell,
        };
        judge.grinds();
        judge.bumpers_and_saves();
        let others = bodies.iter().filter(|(other, ..)| *other != body);
        judge.encounters(
            **bounced_off,
            run.tick,
            others.map(|(_, id, at, events)| (*id, at, events)),
        );
    }
}

/// Looks for stunts in one courier's latest tick.
struct Judge<'a> {
    jar: &'a mut TipJar,
    tips: &'a Tips,
    courier: Courier,
    events: &'a Events,
    rules: &'a Rules,
    tell: &'a mut dyn FnMut(What),
}

impl Judge<'_> {
    fn reward(&mut self, stunt: Stunt) {
        if let Some(tip) = self.jar.earn(stunt, 1.0, self.tips) {
            (self.tell)(tip);
        }
    }

    fn grinds(&mut self) {
        let stance = self.courier.stance;
        let rail = stance.rail().filter(|_| stance.is_grinding()).map(|rail| rail.ends().0);
        if self.jar.grind.is_some_and(|(ground_so_far, _)| Some(ground_so_far) != rail)
            && let Some(tip) = self.jar.finish_grind(self.tips)
        {
            (self.tell)(tip);
        }
        if let Some(rail) = rail {
            self.jar.grind.get_or_insert((rail, 0.0)).1 += self.events.moved.length();
        }
    }

    fn bumpers_and_saves(&mut self) {
        if let Some(cell) = self.events.bumper {
            self.reward(Stunt::Bumper(cell));
        }
        let lean = self.events.lean / self.rules.tuning().fall_threshold;
        self.jar.teetering |= lean > *self.tips.save_from;
        if self.jar.teetering && lean < *self.tips.save_to {
            self.jar.teetering = false;
            self.reward(Stunt::Save);
        }
    }

    /// Toppling another body, and passing one closely, fast and without a touch.
    fn encounters<'b>(
        &mut self,
        bounced_off: Option<BodyId>,
        tick: u32,
        others: impl Iterator<Item = (BodyId, &'b Position, &'b Events)>,
    ) {
        self.jar.hit = bounced_off.map(|other| (other, tick)).or(self.jar.hit);
        let victim = self.jar.hit.filter(|(_, when)| tick - when <= TOPPLE_TICKS).map(|hit| hit.0);
        let (mut near, mut still_passing) = (None::<BodyId>, false);
        let own = self.courier.position;
        for (id, position, events) in others {
            if position.at.distance_squared(own.at) < NEAR * NEAR
                && position.height.abs_diff(own.height) <= 1
            {
                still_passing |= self.jar.passing.is_some_and(|(passing, _)| passing == id);
                // The lowest id, since the order of a query is not stable.
                near = Some(near.map_or(id, |other| other.min(id)));
            }
            if victim == Some(id) && events.fell.is_some() {
                self.reward(Stunt::Toppled(id));
            }
        }

        if !still_passing {
            if let Some((id, true)) = self.jar.passing {
                self.reward(Stunt::NearMiss(id));
            }
            self.jar.passing = near.map(|id| (id, true));
        }
        if let Some((_, is_clean)) = &mut self.jar.passing {
            let fast = NEAR_MISS_SPEED * self.rules.tuning().top_speed();
            *is_clean &= self.courier.speed.length() >= fast && !self.events.bounce;
        }
    }
}

impl Digest for TipJar {
    fn digest(&self, hasher: &mut StateHasher) {
        let (rail, cells) = self.grind.unzip();
        let (passing, is_clean) = self.passing.unzip();
        let (hit, when) = self.hit.unzip();
        hasher.add(&self.cash).add(&self.kinds).add(&self.done.iter().flatten().count());
        hasher.add(&rail).add(&cells).add(&passing).add(&is_clean).add(&hit).add(&when);
        hasher.add(&self.teetering);
    }
}
