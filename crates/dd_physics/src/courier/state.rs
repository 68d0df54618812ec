//! The state of a moving body, and what can happen to it in a tick.

use glam::{IVec2, Vec2};

use super::{put_back::PutBack, respite::Respite};
use crate::{
    rules::{Input, Key, Step},
    world::{Position, Rail, Terrain, ZoneId},
};

/// What a courier is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    /// Upright on a platform.
    #[default]
    Running,
    /// On a rail that does not hold it: a boost rail, or a grind rail that it only crosses.
    OnRail(Rail),
    /// Carried along a grind rail.
    Grinding {
        /// The rail.
        rail: Rail,
        /// The steps for which a sideways key has been held. They are negative to the right.
        sideways: f32,
        /// The key that steered on to the rail, for as long as it stays held.
        approach: Option<Key>,
    },
    /// On the ground.
    Fallen {
        /// The ticks until it is up again.
        ticks_left: u32,
    },
    /// In flight, with no steering.
    Airborne {
        /// In levels. The position's height is this, rounded down.
        altitude: f32,
        /// In levels a second, and negative on the way down.
        climb: f32,
    },
}

impl Stance {
    /// The rail underfoot, whether it is ground or not.
    #[inline]
    pub fn rail(&self) -> Option<Rail> {
        match *self {
            Self::OnRail(rail) | Self::Grinding { rail, .. } => Some(rail),
            Self::Running | Self::Fallen { .. } | Self::Airborne { .. } => None,
        }
    }

    /// The zones under a courier. A rail or a flight lifts it clear of any.
    #[inline]
    pub fn zones(&self, position: Position, terrain: &Terrain) -> Option<ZoneId> {
        if self.rail().is_some() || self.is_airborne() {
            return None;
        }
        terrain.zones_under(position)
    }

    /// Whether the courier is upright on a platform.
    #[inline]
    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running)
    }

    /// Whether the courier is grinding.
    #[inline]
    pub fn is_grinding(&self) -> bool {
        matches!(self, Self::Grinding { .. })
    }

    /// Whether the courier is in flight.
    #[inline]
    pub fn is_airborne(&self) -> bool {
        matches!(self, Self::Airborne { .. })
    }

    /// Whether the courier is on the ground.
    #[inline]
    pub fn is_fallen(&self) -> bool {
        matches!(self, Self::Fallen { .. })
    }
}

/// The key that a courier is acting on, and how it counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Handling {
    /// The key of the latest step.
    pub key: Key,
    /// The share of a step taken in this tick.
    pub step: Step,
    /// Set when the world, not the key, changed the heading. Until the key changes it is no turn.
    pub excused: bool,
    /// The no-fall assist: walls rebound, and the lean stops short of the threshold.
    pub assisted: bool,
    /// Whether the latest step was a sprint.
    pub sprint: bool,
    /// The parcels that weigh on it. Whoever hands them out calls [`Self::carry`].
    pub load: u8,
    /// The ticks for which a mover that comes at it still passes through, after a fall.
    pub grace: u8,
    /// What else it is spared after a fall.
    pub respite: Respite,
    /// Where it would climb out after a fall into water: its latest cell that was safe to stand on.
    pub dry_cell: Option<IVec2>,
    /// Where it would instead, after a jump or a stop since then.
    pub put_back: Option<PutBack>,
    /// How heavily the courier is built.
    pub build: crate::rules::Build,
}

impl Handling {
    /// Whether nothing fells it: it has the assist, or has pressed no direction since a fall.
    #[inline]
    pub fn cannot_fall(&self) -> bool {
        self.assisted || self.respite.is_resting
    }

    /// The key and the sprint of the latest step.
    pub fn input(&self) -> Input {
        Input::new(self.key, self.sprint)
    }
}

/// Why a courier fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// The lean reached the threshold.
    Balance,
    /// It bumped into a wall, or into something too high to climb.
    Wall,
    /// The lean reached the threshold on a rail.
    RailBalance,
    /// It came to a stop on a rail.
    RailStall,
    /// It left a rail over a drop.
    RailDrop,
    /// It rode, landed or fell in water.
    Water,
    /// It met a mover too hard.
    Hit,
}

/// What happened to one body in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Events {
    /// It fell, for this reason.
    pub fell: Option<Fall>,
    /// It got up.
    pub got_up: bool,
    /// It rebounded from a parapet, a gate or a wall.
    pub rebound: bool,
    /// It bounced off another body or a fixed disc.
    pub bounce: bool,
    /// The cell of the fixed disc that it bounced off.
    pub fixed_disc: Option<IVec2>,
    /// The cell of the wall, gate or parapet that it ran into.
    pub struck: Option<IVec2>,
    /// It began a grind or got on a boost rail.
    pub mounted: bool,
    /// It left a grind or a boost rail.
    pub dismounted: bool,
    /// The change in Speed that bounces, rebounds and bumps made.
    pub jolt: Vec2,
    /// How far it travelled.
    pub moved: Vec2,
    /// The length of its Balance, before any fall cleared it.
    pub lean: f32,
    /// The mover that it met, as a place in [`Terrain::movers`](crate::Terrain::movers).
    pub mover: Option<u32>,
    /// It left the ground.
    pub launched: bool,
    /// It landed, from so many levels up.
    pub landed: Option<f32>,
    /// Where it went into the water, before it was put back on dry ground.
    pub splash: Option<Vec2>,
    /// Its wheels were over water at some point of the tick.
    pub over_water: bool,
}
