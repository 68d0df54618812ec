//! The things that move: couriers and props.

use bevy::{
    ecs::{component::Mutable, query::QueryData},
    prelude::*,
    reflect::{GetTypeRegistration, reflect_remote},
};
use dd_physics::{COURIER_MASS, Key};

use super::{
    contact::{BouncedOff, PassThrough},
    crash::LatestCrash,
    movement::{Nudge, Surroundings},
    parcel::Stack,
    pose::Pose,
};
use crate::tick::{BodyId, RewindApp};

pub(super) fn plugin(app: &mut App) {
    state::<Position>(app);
    state::<Speed>(app);
    state::<Balance>(app);
    state::<Stance>(app);
    state::<Handling>(app);
    state::<Turn>(app);
    state::<Events>(app);
    state::<Intent>(app);
    state::<Sprint>(app);
    state::<Mass>(app);
    app.snapshot_marker::<Courier>().snapshot_marker::<Rival>().snapshot_marker::<Prop>();
    app.register_type::<(Courier, Rival, Prop, BodyId)>();
}

/// Declares a component of bodies to snapshots and to Bevy's inspectors.
pub(super) fn state<C: Component<Mutability = Mutable> + Clone + GetTypeRegistration>(
    app: &mut App,
) {
    app.snapshot_component::<C>().register_type::<C>();
}

/// Anyone who rides. Spawn it with a [`Position`], and write its [`Intent`] to steer it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
#[require(
    Position,
    Balance,
    Stance,
    Handling,
    Turn,
    Intent,
    Sprint,
    Stack,
    PassThrough,
    Surroundings
)]
#[require(LatestCrash, Name::new("Courier"))]
pub struct Courier;

/// A courier that steers itself.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
#[require(Courier, Name::new("Rival"))]
pub struct Rival;

/// A loose disc that slides, slows down and bounces. Spawn it with a [`Position`] and a [`Mass`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
#[require(Position, Name::new("Prop"))]
pub struct Prop;

/// Where a body is. A new body is stood on whatever is under it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
#[require(BodyId, Speed, Mass, Events, Nudge, BouncedOff, Pose)]
pub struct Position(#[reflect(remote = ReflectPosition)] pub dd_physics::Position);

/// `dd_physics` knows no engine, so inspectors see its position through this.
#[reflect_remote(dd_physics::Position)]
pub struct ReflectPosition {
    /// On the ground plane, in cells.
    pub at: Vec2,
    /// The level of the platform or rail underfoot.
    pub height: i32,
}

impl Position {
    /// The middle of a cell.
    pub fn on(cell: impl Into<IVec2>) -> Self {
        Self(dd_physics::Position { at: cell.into().as_vec2(), height: 0 })
    }
}

/// A body's velocity: it covers `|Speed| * pace` cells a second.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct Speed(pub Vec2);

/// How a courier leans. [`dd_physics::balance::ground_lean`] gives the direction on the ground.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct Balance(pub Vec2);

/// Whether a courier is running, on a rail or on the ground.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Debug)]
pub struct Stance(pub dd_physics::Stance);

/// The key that a courier is acting on.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Debug)]
pub struct Handling(pub dd_physics::Handling);

/// How far a courier is through its turn.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Debug)]
pub struct Turn(pub dd_physics::Turn);

/// What happened to a body in the latest tick.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Debug)]
pub struct Events(pub dd_physics::Events);

/// The key that a courier wants for its next step. The keyboard, rivals and replays all write this.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Debug)]
pub struct Intent(pub Key);

/// Whether a courier wants to sprint with its [`Intent`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(Component)]
pub struct Sprint(pub bool);

/// A body's mass in a bounce.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(Component)]
pub struct Mass(pub f32);

impl Default for Mass {
    fn default() -> Self {
        Self(COURIER_MASS)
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
    pass_through: &'static PassThrough,
}

impl CourierStateItem<'_, '_> {
    /// A copy of the courier.
    pub fn get(&self) -> dd_physics::Courier {
        dd_physics::Courier {
            position: **self.position,
            speed: **self.speed,
            balance: **self.balance,
            stance: **self.stance,
            handling: **self.handling,
            turn: **self.turn,
            tick: self.surroundings.tick,
        }
    }

    /// Whether other bodies pass through it, for looking ahead among them.
    pub fn pass_through(&self) -> dd_physics::PassThrough {
        **self.pass_through
    }
}
