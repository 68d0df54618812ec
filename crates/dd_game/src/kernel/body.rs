//! The things that move: couriers and props.

use bevy::{ecs::query::QueryData, prelude::*};
use dd_physics::{COURIER_MASS, Key};

use super::{
    contact::{BouncedOff, Shelter},
    digest::{Digest, StateHasher},
    movement::{Nudge, Surroundings},
    parcel::Cargo,
    pose::Pose,
    state::{self, RewindApp},
};

pub(super) fn plugin(app: &mut App) {
    app.rewind_component::<Position>()
        .rewind_component::<Speed>()
        .rewind_component::<Balance>()
        .rewind_component::<Stance>()
        .rewind_component::<Handling>()
        .rewind_component::<Turn>()
        .rewind_component::<Events>()
        .rewind_component::<Intent>()
        .rewind_component::<Mass>();
    // What comes of it is in `Handling`.
    state::rewind_unhashed::<Sprint>(app);
    state::rewind_marker::<Courier>(app);
    state::rewind_marker::<Rival>(app);
    state::rewind_marker::<Prop>(app);
}

/// Anyone who rides. Spawn it with a [`Position`], and write its [`Intent`] to steer it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Position, Balance, Stance, Handling, Turn, Intent, Sprint, Cargo, Shelter, Surroundings)]
pub struct Courier;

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

/// Whether a courier wants to sprint with its [`Intent`]. Only a version 2 level takes notice.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Sprint(pub bool);

/// A body's mass in a bounce.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
pub struct Mass(pub f32);

impl Default for Mass {
    fn default() -> Self {
        Self(COURIER_MASS)
    }
}

/// Names a body in snapshots and orders it among the others, since neither `Entity` nor query order
/// is stable. A body spawned without one is numbered in the order of spawning.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub u32);

impl BodyId {
    pub(super) const UNASSIGNED: Self = Self(u32::MAX);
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
    surroundings: &'static Surroundings,
    shelter: &'static Shelter,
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
        courier.tick = self.surroundings.tick;
        courier
    }

    /// Whether other bodies pass through it, for looking ahead among them.
    pub fn shelter(&self) -> dd_physics::Shelter {
        **self.shelter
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
