//! The player's last minute, tick by tick.

use std::{collections::VecDeque, ops::Range, sync::Arc};

use bevy::prelude::*;
use dd_level::script::Script;
use dd_physics::{
    Body, Cause, Contacts, Courier, Explained, Input, Key, NearbyProps, Rules, TICKS_PER_SECOND,
    Terrain, Turn,
};

use super::{Choice, Stretch, Trace};
use crate::{
    courier::{CourierState, Events, Inputs, Mass, Position, Prop, Seat, Seats, Speed, run_tick},
    ground::Ground,
    replay::snapshot::Snapshot,
    tick::{ActiveRules, BodyId, Run, RunCleared},
};

/// How much riding is remembered, in ticks.
const MEMORY: usize = 60 * TICKS_PER_SECOND as usize;

/// Below this Speed a waiting courier is standing about, which is not worth remembering.
pub(super) const IDLE_SPEED: f32 = 0.02;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .init_resource::<Buffers>()
        .add_observer(|_: On<RunCleared>, mut history: ResMut<History>| history.forget_after(0));
}

/// One tick of the player's.
#[derive(Clone, Debug)]
pub(super) struct PastTick {
    /// The ticks that had run before it.
    pub tick: u32,
    /// The courier before it.
    pub courier: Courier,
    /// The props before it. Ticks share them while they lie still.
    pub props: Arc<NearbyProps>,
    pub input: Input,
    pub after: Explained,
}

impl PastTick {
    /// Whether the key was read, rather than left over from the start of a turn.
    pub fn is_a_choice(&self) -> bool {
        self.courier.turn == Turn::Ready
    }
}

/// The player's last minute of riding, on one clock. Time spent standing still is left out, so
/// the ride is still there after a reach for the mouse.
#[derive(Resource, Clone, Debug, Default)]
pub struct History {
    pub(super) rules: Rules,
    pub(super) moments: VecDeque<PastTick>,
    now: Explained,
}

impl History {
    /// The ride that a real-time script would give from here. The world is put back as it was.
    pub fn of_script(world: &mut World, script: &Script) -> Self {
        let (present, mut history) = (Snapshot::save(world), Self::default());
        for input in script.inputs().take(MEMORY) {
            let Some(before) = Before::of_player(world) else { break };
            run_tick(world, Inputs::from(input).binding());
            let moment = history.explain(world, before, input);
            history.moments.push_back(moment);
        }
        present.load(world);
        history
    }

    /// The ride that a stretch gives under its own constants.
    pub fn of_stretch(stretch: &Stretch, terrain: &Terrain) -> Self {
        let mut history = Self { rules: stretch.rules, ..default() };
        let mut props = Arc::new(stretch.props.clone());
        stretch.ride(*stretch.rules.tuning(), terrain, |tick| {
            if tick.is_added {
                return;
            }
            let (courier, input, after) = (tick.before, tick.input, *tick.after);
            let before = std::mem::replace(&mut props, Arc::new(tick.props.clone()));
            let moment = PastTick { tick: courier.tick, courier, props: before, input, after };
            history.moments.push_back(moment);
        });
        history
    }

    /// The player after the latest tick.
    pub fn now(&self) -> &Explained {
        &self.now
    }

    /// The player after each tick that is remembered.
    pub fn ticks(&self) -> impl DoubleEndedIterator<Item = &Explained> + ExactSizeIterator + Clone {
        self.moments.iter().map(|moment| &moment.after)
    }

    /// The ride as it went.
    pub fn trace(&self) -> Trace {
        self.ticks().collect()
    }

    /// Those of [`Self::ticks`] that are in a range, as something to ride again. It starts from the last
    /// tick before them in which the player rode on the ground, or else from the first after.
    pub fn stretch(&self, ticks: Range<usize>) -> Option<Stretch> {
        let first = self.start_for(ticks.clone())?;
        let moments = self.moments.range(first..ticks.end.min(self.moments.len()));
        let choices = moments.filter(|it| it.is_a_choice()).map(|it| Choice {
            tick: it.tick,
            input: it.input,
            load: it.courier.handling.load,
        });
        let PastTick { courier, props, .. } = &self.moments[first];
        let (rules, props) = (self.rules, NearbyProps::clone(props));
        Some(Stretch { rules, start: *courier, props, choices: choices.collect() })
    }

    pub(super) fn start_for(&self, ticks: Range<usize>) -> Option<usize> {
        let end = ticks.end.min(self.moments.len());
        let can_start = |index: &usize| Stretch::can_start_from(&self.moments[*index].courier);
        let (earlier, later) = (0..end.min(ticks.start + 1), ticks.start..end);
        earlier.rev().chain(later).find(can_start)
    }

    /// The end of what the player last did: the last direction, and the roll to a stop after it.
    /// Being knocked about later is no part of that.
    pub(super) fn end_of_last_ride(&self) -> Option<usize> {
        let last = self.moments.iter().rposition(|it| matches!(it.input.key, Key::Push(_)))?;
        let pairs = self.moments.range(last..).zip(self.moments.range(last + 1..));
        let rolling = pairs.take_while(|(before, it)| {
            let is_over = it.after.speed.length() < IDLE_SPEED && !it.courier.stance.is_fallen();
            it.tick == before.tick + 1 && !is_over
        });
        Some(last + 1 + rolling.count())
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.moments.truncate(self.moments.partition_point(|moment| moment.tick < tick));
        self.now = self.moments.back().map(|moment| moment.after).unwrap_or_default();
    }

    /// Runs the player's part of the tick that has just run once more, for its working.
    fn explain(&mut self, world: &mut World, before: Before, input: Input) -> PastTick {
        let Before { courier, props } = before;
        self.rules = **world.resource::<ActiveRules>();
        self.now.correct(courier, Cause::Earlier);
        let ground = world.resource::<Ground>().clone();
        let Buffers { props: moved, contacts, .. } = world.resource_mut::<Buffers>().into_inner();
        moved.bodies.clone_from(&props.bodies);
        moved.pass_through = props.pass_through;
        self.now.advance(input, moved, contacts, &ground, &self.rules);
        // Only another courier can have made it go otherwise.
        self.now.correct(Seats::courier(world, Seat::FIRST).unwrap_or(courier), Cause::Bounce);
        let player = world.resource::<Seats>().get(Seat::FIRST);
        self.now.events =
            player.and_then(|it| world.get::<Events>(it)).map_or(self.now.events, |it| it.0);
        PastTick { tick: world.resource::<Run>().tick - 1, courier, props, input, after: self.now }
    }
}

/// The player and the props just before a tick.
pub(in crate::replay) struct Before {
    courier: Courier,
    props: Arc<NearbyProps>,
}

impl Before {
    pub fn of_player(world: &mut World) -> Option<Self> {
        world.run_system_cached(player_and_props).ok()?
    }
}

/// Kept from tick to tick, so that remembering one allocates only if a prop has moved.
#[derive(Resource, Default)]
struct Buffers {
    props: NearbyProps,
    contacts: Contacts,
    /// The props before the latest tick.
    shared: Arc<NearbyProps>,
}

fn player_and_props(
    seats: Res<Seats>,
    couriers: Query<CourierState>,
    all: Query<(&BodyId, &Position, &Speed, &Mass), With<Prop>>,
    buffers: ResMut<Buffers>,
) -> Option<Before> {
    let state = couriers.get(seats.get(Seat::FIRST)?).ok()?;
    let (courier, Buffers { props, shared, .. }) = (state.get(), buffers.into_inner());
    let bodies = &mut props.bodies;
    bodies.clear();
    bodies.extend(all.iter().map(|(id, at, speed, mass)| Body::new(id.0, **at, **speed, **mass)));
    if bodies.len() > Stretch::MOST_PROPS {
        let distance = |prop: &Body| prop.position.at.distance_squared(courier.position.at);
        bodies.select_nth_unstable_by(Stretch::MOST_PROPS, |a, b| {
            distance(a).total_cmp(&distance(b))
        });
        bodies.truncate(Stretch::MOST_PROPS);
    }
    bodies.sort_unstable_by_key(|prop| prop.id);
    props.pass_through = state.pass_through();
    if **shared != *props {
        *shared = Arc::new(props.clone());
    }
    Some(Before { courier, props: shared.clone() })
}

/// Notes the tick that has just run.
pub(in crate::replay) fn remember(world: &mut World, before: Before, input: Input) {
    let courier = before.courier;
    // Where traffic passes, even standing still is a choice.
    let is_in_traffic = world.resource::<Ground>().is_near_a_lane(courier.position.at);
    world.resource_scope(|world, mut history: Mut<History>| {
        if history.rules.clock() != world.resource::<ActiveRules>().clock() {
            history.moments.clear();
        }
        let moment = history.explain(world, before, input);
        let is_still = courier.speed.length() < IDLE_SPEED && !courier.stance.is_fallen();
        if is_still && input.key.heading() == Vec2::ZERO && !is_in_traffic {
            return;
        }
        if history.moments.len() == MEMORY {
            history.moments.pop_front();
        }
        history.moments.push_back(moment);
    });
}
