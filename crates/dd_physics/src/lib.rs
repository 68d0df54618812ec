//! The rules of Dangerous Deliveries as pure, deterministic functions: no engine, I/O, clock or
//! randomness. `docs/rules.md` gives the equations in the symbols that the code uses.
//!
//! - **Equations**: [`vector`], [`intersect`], [`bounce`], [`speed`] and [`balance`].
//! - **The rules they go by**: the constants in [`Tuning`], a [`Clock`] and a [`Ruleset`], together [`Rules`].
//! - **The world they act in**: [`Terrain`], [`Rail`], [`Zone`] and [`Mover`].
//! - **A tick**: the functions of [`stage`], which an engine calls one by one and
//!   [`Courier::advance`] composes for one courier alone.
//!
//! ```
//! use dd_physics::{Courier, Direction, IVec2, Key, Rules, Terrain};
//!
//! let (terrain, rules) = (Terrain::flat(IVec2::new(40, 9)), Rules::default());
//! let mut courier = Courier::standing(IVec2::new(1, 4), &terrain);
//! for _ in 0..256 {
//!     courier.advance(Key::Push(Direction::E), &terrain, &rules);
//! }
//! // A U-turn at top speed is more than Balance can take.
//! let mut u_turn = (0..64).map(|_| courier.advance(Key::Push(Direction::W), &terrain, &rules));
//! assert!(u_turn.any(|events| events.fell.is_some()));
//! ```

// The equations. Each module and folder uses only those above it.
pub mod vector;

pub mod bounce;
pub mod intersect;
pub mod speed;

pub mod balance;

// What they act on.
mod rules;

mod world;

mod courier;

mod crowd;

pub use glam::{IVec2, Vec2};

pub use self::{
    courier::{
        BalanceParts, BalanceTerms, Body, Cause, Courier, Entry, Events, Fall, Forecast, Handling,
        Launch, Limits, Outlook, ParcelState, ParcelTrip, Parcels, PassThrough, PutBack,
        RISKY_LEAN, Respite, SpeedTerms, Stance, Turn, spill_cells,
    },
    crowd::{Clearings, Contact, Contacts, Equation, Explained, NearbyProps},
    rules::{
        Build, COURIER_MASS, Clock, Constant, Direction, Faults, Input, Key, RULES_VERSION, Rules,
        Ruleset, Step, TICK, TICKS_PER_SECOND, Tuning, TuningError,
    },
    speed::Damping,
    world::{
        FIXED_DISC_RADIUS, Feature, MAX_HEIGHT, MAX_SIDE, Mover, MoverKind, MoverPose, PathError,
        PathFault, Position, RADIUS, Rail, RailMode, RailSpot, SHORTEST_LEG, SPAN_CLEARANCE,
        Surface, Terrain, TerrainBuilder, Timetable, Zone, ZoneId, cell_of,
    },
};

/// The stages of a tick.
///
/// Their order for a courier is [`Turn::begin`], `lean`, `steer`, `drift`, `grind`, [`Contacts::resolve`],
/// `meet_movers`, `travel`, `fly`, `stagger`, `topple`, `recover` and [`Turn::end`]. For a prop it is `coast`,
/// the contacts, `meet_movers` and `slide`. Each takes the rules [within](Rules::within) the body's zone.
pub mod stage {
    pub use crate::{
        courier::{
            drift, fly, grind, lean, meet_movers, recover, slide, stagger, steer, topple, travel,
        },
        crowd::{coast, coast_all, slide_all},
    };
}
