//! The things that move: couriers and props.

use bevy::{
    ecs::{lifecycle::HookContext, query::QueryData, world::DeferredWorld},
    prelude::*,
};
use dd_physics::{COURIER_MASS, Key};

use crate::{
    contact::BouncedOff,
    delivery::Cargo,
    digest::{Digest, StateHasher},
    movement::Nudge,
    pose::Pose,
    snapshot::RewindApp,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Newcomers>()
        .init_resource::<PlayerQuery>()
        .rewind_component::<Position>()
        .rewind_component::<Speed>()
        .rewind_component::<Balance>()
        .rewind_component::<Stance>()
        .rewind_component::<Handling>()
        .rewind_component::<Turn>()
        .rewind_component::<Events>()
        .rewind_component::<Intent>()
        .rewind_component::<Mass>();
}

/// Anyone who rides. Spawn it with a [`Position`], and write its [`Intent`] to steer it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Position, Balance, Stance, Handling, Turn, Intent, Cargo)]
pub struct Courier;

/// The courier that [`Controls`](crate::Controls) steers. There should be one.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Courier)]
pub struct Player;

/// A courier that steers itself.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Courier)]
pub struct Rival;

/// A loose disc that slides, slows down and bounces. Spawn it with a [`Position`] and a [`Mass`].
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Position)]
pub struct Prop;

/// Where a body is. A new body is stood on whatever is under it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[require(BodyId, Speed, Mass, Events, Nudge, BouncedOff, Pose)]
#[component(on_add = greet)]
pub struct Position(pub dd_physics::Position);

impl Position {
    /// The middle of a cell.
    pub fn on(cell: impl Into<IVec2>) -> Self {
        Self(dd_physics::Position { at: cell.into().as_vec2(), height: 0 })
    }
}

/// A body's velocity: it covers `|Speed| * pace` cells a second.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Speed(pub Vec2);

/// How a courier leans. [`dd_physics::balance::ground_lean`] gives the direction on the ground.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Balance(pub Vec2);

/// Whether a courier is running, on a rail or on the ground.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Stance(pub dd_physics::Stance);

/// The key that a courier is acting on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Handling(pub dd_physics::Handling);

/// How far a courier is through its turn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Turn(pub dd_physics::Turn);

/// What happened to a body in the latest tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Events(pub dd_physics::Events);

/// The key that a courier wants for its next step. The keyboard, rivals and replays all write this.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Intent(pub Key);

/// A body's mass in a bounce.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
pub struct Mass(pub f32);

impl Default for Mass {
    fn default() -> Self {
        Self(COURIER_MASS)
    }
}

/// Orders bodies, since neither `Entity` nor query order is stable. A body spawned without one is
/// numbered in the order of spawning.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u32);

impl BodyId {
    const UNASSIGNED: Self = Self(u32::MAX);
    /// Well clear of the ids that a level gives out.
    const FIRST_AUTOMATIC: u32 = 1 << 30;
}

impl Default for BodyId {
    fn default() -> Self {
        Self::UNASSIGNED
    }
}

/// All of a courier's motion, for looking ahead with [`dd_physics::Courier::advance`].
#[derive(QueryData)]
pub struct CourierState {
    position: &'static Position,
    speed: &'static Speed,
    balance: &'static Balance,
    stance: &'static Stance,
    handling: &'static Handling,
    turn: &'static Turn,
}

impl CourierStateItem<'_, '_> {
    /// A copy of the courier.
    pub fn get(&self) -> dd_physics::Courier {
        let mut courier = dd_physics::Courier::default();
        courier.position = **self.position;
        courier.speed = **self.speed;
        courier.balance = **self.balance;
        courier.stance = **self.stance;
        courier.handling = **self.handling;
        courier.turn = **self.turn;
        courier
    }
}

/// Kept, since building a query allocates and this one runs in every tick.
#[derive(Resource, Default)]
struct PlayerQuery(Option<QueryState<(CourierState, &'static Intent), With<Player>>>);

/// A copy of the player's state, and the key that it wants.
pub(crate) fn player(world: &mut World) -> Option<(dd_physics::Courier, Key)> {
    let kept = world.resource_mut::<PlayerQuery>().0.take();
    let mut players = kept.unwrap_or_else(|| world.query_filtered());
    let player = players.iter(world).next().map(|(state, intent)| (state.get(), **intent));
    world.resource_mut::<PlayerQuery>().0 = Some(players);
    player
}

/// Bodies that still need an id and a height.
#[derive(Resource, Default)]
pub(crate) struct Newcomers {
    waiting: Vec<Entity>,
    numbered: u32,
}

fn greet(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut newcomers) = world.get_resource_mut::<Newcomers>() {
        newcomers.waiting.push(context.entity);
    }
}

pub(crate) fn place_newcomers(
    mut newcomers: ResMut<Newcomers>,
    ground: Res<crate::Ground>,
    mut bodies: Query<(&mut BodyId, &mut Position, Has<Courier>)>,
) {
    let Newcomers { waiting, numbered } = &mut *newcomers;
    for entity in waiting.drain(..) {
        let Ok((mut id, mut position, rides_rails)) = bodies.get_mut(entity) else { continue };
        if *id == BodyId::UNASSIGNED {
            *id = BodyId(BodyId::FIRST_AUTOMATIC + *numbered);
            *numbered += 1;
        }
        let cell = dd_physics::cell_of(position.at);
        let height = if rides_rails { ground.surface(cell) } else { ground.ground(cell) };
        position.height = height.unwrap_or(position.height);
    }
}

macro_rules! digest_the_inner_value {
    ($($component:ty),*) => {$(
        impl Digest for $component {
            fn digest(&self, hasher: &mut StateHasher) {
                self.0.digest(hasher);
            }
        }
    )*};
}

digest_the_inner_value!(Position, Speed, Balance, Stance, Handling, Turn, Intent, Mass, BodyId);

impl Digest for Events {
    /// Events only describe a change that the other components already hold.
    fn digest(&self, _: &mut StateHasher) {}
}
