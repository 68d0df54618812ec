//! What a rival is doing: fetching a parcel from one stop, then taking it to another.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use dd_level::{
    Dice,
    route::{Atlas, Link},
};
use dd_physics::{Courier, Input, cell_of};
use rayon::prelude::*;

use super::{
    career::Career,
    give_way::{RailRider, is_on_a_path},
    pilot::{Nerve, Pilot, Target},
    roads::Roads,
    watchdog::Watchdog,
};
use crate::{
    courier::{
        CourierState, Events, Happened, Intent, Parcel, Position, Rival, Seat, Sprint, Stack,
        Stance, TickLog, What,
    },
    ground::Ground,
    setup::Setup,
    tick::{ActiveRules, BodyId, Run},
};

/// The length of the route to the next parcel and of the route with it, in cells. These are like
/// the player's jobs in Shift.
const FETCH: RangeInclusive<f32> = 4.0..=22.0;
const CARRY: RangeInclusive<f32> = 15.0..=60.0;

/// After this many shakes on one target, a rival goes somewhere else.
const MOST_SHAKES: u32 = 2;

/// With fewer decisions in a tick than this, waking other threads takes about as long as it saves.
const WORTH_THREADS: usize = 128;

/// A rival's destination.
#[derive(Component, Clone, Copy, Debug, Default)]
pub(crate) struct Errand {
    /// A stop of the [`Roads`]. With none, the rival picks one when it next thinks.
    goal: Option<usize>,
    pub watchdog: Watchdog,
    /// Whether it was sent, and so hands over there whatever it would rather do.
    is_sent: bool,
}

impl Errand {
    pub fn to(goal: usize) -> Self {
        Self { goal: Some(goal), is_sent: true, ..default() }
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
    nerve: Nerve,
    dice: Dice,
    errand: Errand,
    input: Input,
}

impl Decision {
    fn make(&mut self, pilot: Pilot, atlas: &Atlas, on_rails: &[RailRider], tick: u32) {
        if let Some(key) = pilot.key_to_give_way(&self.courier, on_rails) {
            self.input = key.into();
            return;
        }
        let (errand, cell) = (&mut self.errand, cell_of(self.courier.position.at));
        if errand.goal.is_none() || errand.watchdog.shakes >= MOST_SHAKES {
            let lengths = if self.is_carrying { CARRY } else { FETCH };
            *errand =
                Errand { goal: choose_goal(atlas, cell, lengths, &mut self.dice), ..default() };
        }
        let own = errand.goal.and_then(|goal| atlas.stops().get(goal)).map(|stop| &stop.field);
        // A bounce can throw a rival out of its goal's field.
        let field = own.filter(|field| field.leads_from(cell)).unwrap_or(atlas.to_nearest());
        self.input = errand.watchdog.input(
            Pilot { nerve: self.nerve, ..pilot },
            &self.courier,
            Target { field, walker: None },
            tick,
        );
    }
}

/// Writes each rival's intent, about once a step.
pub(super) fn decide(
    run: Res<Run>,
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    setup: Option<Res<Setup>>,
    mut roads: ResMut<Roads>,
    mut rivals: Query<
        (
            Entity,
            &BodyId,
            CourierState,
            &Stack,
            Option<&mut Career>,
            &mut Errand,
            &mut Intent,
            &mut Sprint,
        ),
        With<Rival>,
    >,
    couriers: Query<(&Stance, CourierState, Has<Seat>)>,
    mut decisions: Local<Vec<Decision>>,
    mut on_rails: Local<Vec<RailRider>>,
) {
    if rivals.is_empty() {
        return;
    }
    roads.update(&ground, setup.as_deref());
    let pilot =
        Pilot { terrain: &ground, streets: roads.streets(), rules: &rules, nerve: Nerve::STEADY };
    let seed = setup.and_then(|setup| setup.mode.job_seed()).unwrap_or(0);
    let cadence = super::Cadence::new(&rules, run.tick);
    decisions.reserve(rivals.iter().len());
    decisions.extend(rivals.iter().filter_map(|(rival, id, state, stack, career, &errand, ..)| {
        let courier = cadence.due(*id, || state.get())?;
        let dice = Dice::new(seed ^ (u64::from(id.0) << 32 | u64::from(run.tick)));
        let is_carrying = career.map_or(stack.load() > 0, |career| !career.wants_more(stack));
        let nerve = career.map_or(Nerve::STEADY, Career::nerve);
        Some(Decision { rival, courier, is_carrying, nerve, dice, errand, input: default() })
    }));
    // The order changes no decision, and this one reads a large map from south to north.
    decisions.sort_unstable_by_key(|decision| ground.index(cell_of(decision.courier.position.at)));

    on_rails.clear();
    on_rails.reserve(couriers.iter().len());
    if decisions.iter().any(|decision| is_on_a_path(&decision.courier.stance)) {
        let riders = couriers.iter().filter(|(stance, ..)| is_on_a_path(stance));
        on_rails.extend(
            riders.map(|(_, state, is_seated)| RailRider { courier: state.get(), is_seated }),
        );
    }

    let on_rails = &on_rails[..];
    let make = |decision: &mut Decision| decision.make(pilot, &roads, on_rails, run.tick);
    if decisions.len() < WORTH_THREADS || rayon::current_num_threads() == 1 {
        decisions.iter_mut().for_each(make);
    } else {
        decisions.par_iter_mut().for_each(make);
    }
    for decision in decisions.drain(..) {
        let Ok((.., stack, career, mut errand, mut intent, mut sprint)) =
            rivals.get_mut(decision.rival)
        else {
            continue;
        };
        if errand.watchdog.is_fresh()
            && let Some(mut career) = career
            && let Some(goal) = decision.errand.goal.and_then(|goal| roads.stops().get(goal))
        {
            let from = cell_of(decision.courier.position.at);
            career.set_off(goal.field.length(from).unwrap_or(0.0), stack);
        }
        *errand = decision.errand;
        **intent = decision.input.key;
        **sprint = decision.input.sprint;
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
    if let Some(link) = atlas.stops()[nearest].high_line_onward(lengths.clone(), dice) {
        return Some(link.to);
    }
    let legs = &atlas.stops()[nearest].onward;
    let too_short = legs.partition_point(|leg| leg.length < *lengths.start());
    let short_enough = legs.partition_point(|leg| leg.length <= *lengths.end());
    let fallback = legs.get(too_short).or(legs.last());
    let leg = dice.pick(&legs[too_short..short_enough]).or(fallback);
    Some(leg.map_or(nearest, |Link { to, .. }| *to))
}

/// A rival who passes its goal picks a parcel up or hands one over.
pub(super) fn arrive(
    roads: Res<Roads>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    setup: Option<Res<Setup>>,
    mut log: ResMut<TickLog>,
    mut rivals: Query<
        (Entity, &Position, &Events, &Stance, &mut Stack, &mut Errand, Option<&mut Career>),
        With<Rival>,
    >,
) {
    let scoring = setup.as_ref().and_then(|setup| setup.mode.scoring());
    let fare_a_cell = scoring.map_or(0.0, |scoring| *scoring.jobs.fare_a_cell);
    for (body, position, events, stance, mut stack, mut errand, mut career) in &mut rivals {
        let mut tell = |what| log.push(Happened { body, at: **position, what });
        // A rival does not stop to gather what it spills.
        if events.fell.is_some() && stack.load() > 0 && career.is_some() {
            (*stack, *errand) = default();
            tell(What::Spilled);
        }
        let Some(goal) = errand.goal else { continue };
        let Some(cell) = roads.cell_of(goal) else { continue };
        // The first test is only a quick way of failing the second.
        let reach = rules.reach() + events.moved.x.abs() + events.moved.y.abs();
        let arrived = position.at.distance_squared(cell.as_vec2()) <= reach * reach
            && position.reaches(ground.position(cell), events.moved, &ground, &rules);
        // With nowhere to take a parcel, a rival would hand it to itself over and over.
        let is_dead_end = || stack.load() == 0 && roads.stops()[goal].onward.is_empty();
        if !arrived || stance.is_fallen() || is_dead_end() {
            continue;
        }

        let picks_up = stack.load() == 0
            || !errand.is_sent && career.as_ref().is_some_and(|it| it.wants_more(&stack));
        let mut cash = 0;
        if let Some(career) = &mut career {
            if picks_up {
                career.pick_up();
            } else {
                cash = career.hand_over(fare_a_cell);
            }
        }
        *errand = Errand::default();
        let load = if picks_up { stack.load() + 1 } else { stack.load() - 1 };
        *stack = std::iter::repeat_n(Parcel::default(), load.into()).collect();
        tell(if picks_up { What::PickedUp } else { What::Delivered { cash } });
    }
}
