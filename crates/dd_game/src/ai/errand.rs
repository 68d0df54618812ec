//! What a rival is doing: fetching a parcel from one stop, then taking it to another.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use dd_level::route::{Atlas, Leg};
use dd_physics::{Courier, Key, cell_of};
use rayon::prelude::*;

use super::{
    pilot::{Course, Pilot},
    roads::Roads,
    watchdog::Watchdog,
};
use crate::{
    kernel::{
        ActiveRules, BodyId, Cargo, CourierState, Dice, Digest, Events, Ground, Happened, Intent,
        Parcel, Position, Rival, Run, Stance, StateHasher, TickLog, What,
    },
    setup::{Mode, Setup},
};

/// The length of the route to the next parcel and of the route with it, in cells. These are like
/// the player's jobs in Shift.
const FETCH: RangeInclusive<f32> = 4.0..=22.0;
const CARRY: RangeInclusive<f32> = 15.0..=60.0;

/// After this many shakes on one course, a rival goes somewhere else.
const MOST_SHAKES: u32 = 2;

/// With fewer decisions in a tick than this, waking other threads takes about as long as it saves.
const WORTH_THREADS: usize = 128;

/// A rival's destination.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Errand {
    /// A stop of the [`Roads`]. With none, the rival picks one when it next thinks.
    goal: Option<usize>,
    watchdog: Watchdog,
}

impl Errand {
    pub fn to(goal: usize) -> Self {
        Self { goal: Some(goal), ..default() }
    }

    pub fn goal(&self) -> Option<usize> {
        self.goal
    }
}

/// One rival's decision, apart from the world so that any thread can make it.
pub(super) struct Decision {
    rival: Entity,
    courier: Courier,
    is_carrying: bool,
    dice: Dice,
    errand: Errand,
    key: Key,
}

impl Decision {
    fn make(&mut self, pilot: Pilot, atlas: &Atlas, tick: u32) {
        let (errand, cell) = (&mut self.errand, cell_of(self.courier.position.at));
        if errand.goal.is_none() || errand.watchdog.shakes >= MOST_SHAKES {
            let lengths = if self.is_carrying { CARRY } else { FETCH };
            *errand =
                Errand { goal: choose_goal(atlas, cell, lengths, &mut self.dice), ..default() };
        }
        let own = errand.goal.and_then(|goal| atlas.stops().get(goal)).map(|stop| &stop.field);
        // A bounce can throw a rival out of its goal's field.
        let field = own.filter(|field| field.leads_from(cell)).unwrap_or(atlas.to_nearest());
        self.key = errand.watchdog.key(pilot, &self.courier, Course { field, walker: None }, tick);
    }
}

/// Writes each rival's intent, about once a step.
pub(super) fn decide(
    (run, rules, ground): (Res<Run>, Res<ActiveRules>, Res<Ground>),
    setup: Option<Res<Setup>>,
    mut roads: ResMut<Roads>,
    mut rivals: Query<
        (Entity, &BodyId, CourierState, &Cargo, &mut Errand, &mut Intent),
        With<Rival>,
    >,
    mut decisions: Local<Vec<Decision>>,
) {
    if rivals.is_empty() {
        return;
    }
    roads.update(&ground, setup.as_deref());
    let pilot = Pilot { terrain: &ground, streets: roads.streets(), rules: &rules };
    let seed = match setup.as_deref() {
        Some(Setup { mode: Mode::Shift { seed, .. }, .. }) => *seed,
        _ => 0,
    };
    let cadence = super::Cadence::new(&rules, run.tick);
    decisions.reserve(rivals.iter().len());
    decisions.extend(rivals.iter().filter_map(|(rival, id, state, cargo, &errand, intent)| {
        let courier = cadence.due(*id, || state.get())?;
        let dice = Dice::new(seed ^ (u64::from(id.0) << 32 | u64::from(run.tick)));
        Some(Decision { rival, courier, is_carrying: cargo.is_some(), dice, errand, key: **intent })
    }));

    let make = |decision: &mut Decision| decision.make(pilot, &roads, run.tick);
    if decisions.len() < WORTH_THREADS || rayon::current_num_threads() == 1 {
        decisions.iter_mut().for_each(make);
    } else {
        decisions.par_iter_mut().for_each(make);
    }
    for decision in decisions.drain(..) {
        if let Ok((.., mut errand, mut intent)) = rivals.get_mut(decision.rival) {
            *errand = decision.errand;
            **intent = decision.key;
        }
    }
}

/// A stop at one of those `lengths` from the stop nearest to `cell`, or as near to them as can be.
fn choose_goal(
    atlas: &Atlas,
    cell: IVec2,
    lengths: RangeInclusive<f32>,
    dice: &mut Dice,
) -> Option<usize> {
    let nearest = atlas.nearest_stop(cell)?;
    let legs = &atlas.stops()[nearest].onward;
    let too_short = legs.partition_point(|leg| leg.length < *lengths.start());
    let short_enough = legs.partition_point(|leg| leg.length <= *lengths.end());
    let fallback = legs.get(too_short).or(legs.last());
    let leg = dice.pick(&legs[too_short..short_enough]).or(fallback);
    Some(leg.map_or(nearest, |Leg { to, .. }| *to))
}

/// A rival who passes its goal picks a parcel up or hands one over.
pub(super) fn arrive(
    roads: Res<Roads>,
    ground: Res<Ground>,
    mut log: ResMut<TickLog>,
    mut rivals: Query<(Entity, &Position, &Events, &Stance, &mut Cargo, &mut Errand), With<Rival>>,
) {
    for (body, position, events, stance, mut cargo, mut errand) in &mut rivals {
        let Some(goal) = errand.goal else { continue };
        let Some(cell) = roads.cell_of(goal) else { continue };
        // The first test is only a quick way of failing the second.
        let reach = dd_physics::REACH + events.moved.x.abs() + events.moved.y.abs();
        let arrived = position.at.distance_squared(cell.as_vec2()) <= reach * reach
            && position.passed(ground.position(cell), events.moved);
        // With nowhere to take a parcel, a rival would hand it to itself over and over.
        let is_dead_end = || cargo.is_none() && roads.stops()[goal].onward.is_empty();
        if !arrived || stance.is_fallen() || is_dead_end() {
            continue;
        }
        *errand = Errand::default();
        **cargo = cargo.is_none().then(Parcel::default);
        let what = if cargo.is_some() { What::PickedUp } else { What::Delivered { cash: 0 } };
        log.push(Happened { body, at: **position, what });
    }
}

impl Digest for Errand {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.goal).add(&self.watchdog);
    }
}
