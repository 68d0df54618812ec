//! The facts of a fall, kept for its picture: the rules clear them in the tick in which it happens.

use bevy::prelude::*;
use dd_physics::{Events, Fall, Stance};

use super::{body::state, parcel::Stack, pose::altitude_of};

pub(super) fn plugin(app: &mut App) {
    state::<LatestCrash>(app);
}

/// How a fall began. With the ground, it is all that the picture of the fall depends on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(opaque, Debug)]
pub struct Crash {
    /// Why the courier fell.
    pub cause: Fall,
    /// The ticks for which it is down.
    pub ticks: u32,
    /// Where it was, which may be far from where it gets up.
    pub at: Vec2,
    /// Its level there.
    pub height: f32,
    /// Its Speed, before any blow.
    pub speed: Vec2,
    /// What a wall or a mover added to that.
    pub jolt: Vec2,
    /// The levels a second that it was climbing.
    pub climb: f32,
    /// Its Balance.
    pub balance: Vec2,
    /// What it was carrying.
    pub stack: Stack,
}

impl Crash {
    /// Between these shares of a fall into water, the courier is shown on its way from there to the shore.
    pub const WAY_ASHORE: [f32; 2] = [0.55, 0.88];

    /// A loss of balance from a standstill. Fill in whatever else is known.
    pub fn at(at: Vec2, height: f32, ticks: u32) -> Self {
        Self {
            cause: Fall::Balance,
            ticks,
            at,
            height,
            speed: Vec2::ZERO,
            jolt: Vec2::ZERO,
            climb: 0.0,
            balance: Vec2::ZERO,
            stack: Stack::default(),
        }
    }

    /// The fall of a courier that was in this state before it toppled into `stance`, if it did.
    pub(crate) fn of(
        before: &dd_physics::Courier,
        stance: Stance,
        events: &Events,
        stack: Stack,
    ) -> Option<Self> {
        let (Some(cause), Stance::Fallen { ticks_left: ticks }) = (events.fell, stance) else {
            return None;
        };
        let (height, climb) = altitude_of(before);
        Some(Self {
            cause,
            ticks,
            // A wall has already thrown it clear by the end of the tick.
            at: before.position.at - if cause == Fall::Wall { events.moved } else { Vec2::ZERO },
            height,
            speed: before.speed - events.jolt,
            jolt: events.jolt,
            climb: climb.unwrap_or(0.0),
            balance: before.balance,
            stack,
        })
    }
}

/// A courier's latest fall. Snapshots hold it, and no rule or hash reads it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component)]
pub struct LatestCrash(pub(super) Option<Crash>);
