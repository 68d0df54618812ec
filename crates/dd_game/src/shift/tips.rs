//! Tips for riding dangerously. They are earned while carrying, and paid only on delivery.

use bevy::prelude::*;
use dd_physics::{RADIUS, TICKS_PER_SECOND};

use super::{Shift, scoring::Tips};
use crate::{
    body::{BodyId, CourierState, Events, Player, Position},
    contact::BouncedOff,
    digest::{Digest, StateHasher},
    happened::{Happened, TickLog, What},
    run::{ActiveRules, Run},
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
    mut shift: ResMut<Shift>,
    (run, rules): (Res<Run>, Res<ActiveRules>),
    mut log: ResMut<TickLog>,
    players: Query<(Entity, CourierState, &Events, &BouncedOff), With<Player>>,
    others: Query<(&BodyId, &Position, &Events), Without<Player>>,
) {
    let Shift { job: Some(job), scoring, .. } = &mut *shift else { return };
    let Some((body, state, events, bounced_off)) = players.iter().next() else { return };
    let (player, jar, tips) = (state.get(), &mut job.tips, &scoring.tips);
    if player.stance.is_fallen() {
        return;
    }
    let mut tell = |tip: Option<What>| {
        if let Some(what) = tip {
            log.push(Happened { body, at: player.position, what });
        }
    };

    let rail = player.stance.rail().filter(|_| player.stance.is_grinding()).map(|it| it.ends().0);
    if jar.grind.is_some_and(|(ground_so_far, _)| Some(ground_so_far) != rail) {
        tell(jar.finish_grind(tips));
    }
    if let Some(rail) = rail {
        jar.grind.get_or_insert((rail, 0.0)).1 += events.moved.length();
    }

    tell(events.bumper.and_then(|cell| jar.earn(Stunt::Bumper(cell), 1.0, tips)));

    let lean = events.lean / rules.tuning().fall_threshold;
    jar.teetering |= lean > *tips.save_from;
    if jar.teetering && lean < *tips.save_to {
        jar.teetering = false;
        tell(jar.earn(Stunt::Save, 1.0, tips));
    }

    jar.hit = bounced_off.map(|other| (other, run.tick)).or(jar.hit);
    let victim = jar.hit.filter(|(_, tick)| run.tick - tick <= TOPPLE_TICKS).map(|hit| hit.0);
    let (mut near, mut still_passing) = (None::<BodyId>, false);
    for (&id, position, events) in &others {
        if position.at.distance_squared(player.position.at) < NEAR * NEAR
            && position.height.abs_diff(player.position.height) <= 1
        {
            still_passing |= jar.passing.is_some_and(|(passing, _)| passing == id);
            // The lowest id, since the order of a query is not stable.
            near = Some(near.map_or(id, |other| other.min(id)));
        }
        if victim == Some(id) && events.fell.is_some() {
            tell(jar.earn(Stunt::Toppled(id), 1.0, tips));
        }
    }

    if !still_passing {
        if let Some((id, true)) = jar.passing {
            tell(jar.earn(Stunt::NearMiss(id), 1.0, tips));
        }
        jar.passing = near.map(|id| (id, true));
    }
    if let Some((_, is_clean)) = &mut jar.passing {
        let is_fast = player.speed.length() >= NEAR_MISS_SPEED * rules.tuning().top_speed();
        *is_clean &= is_fast && !events.bounce;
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
