//! The rules of Dangerous Deliveries as pure, deterministic functions: no engine, I/O, clock or
//! randomness. `docs/rules.md` gives the equations in the symbols that the code uses.
//!
//! - **Equations**: [`vector`], [`intersect`], [`bounce`], [`speed`] and [`balance`].
//! - **The world they act in**: [`Terrain`], [`Rail`], [`Zone`], [`Mover`], and the constants in [`Tuning`].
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

pub mod balance;
pub mod bounce;
pub mod intersect;
pub mod speed;
pub mod vector;

mod advance;
mod air;
mod body;
mod boundary;
mod build;
mod cell;
mod clearing;
mod consignment;
mod contact;
mod crush;
mod forecast;
mod grind;
mod key;
mod landing;
mod load;
mod marks;
mod mover;
mod mover_map;
mod neighbours;
mod patch;
mod rail;
mod round;
mod rules;
mod strips;
mod sweep;
mod terrain;
mod timetable;
mod topple;
mod traffic;
mod traversal;
mod tuning;
mod turn;
mod zone;
mod zone_map;

pub use advance::Courier;
pub use body::{COURIER_MASS, Events, Fall, Handling, Position, RADIUS, REACH, Stance};
pub use boundary::BUMPER_RADIUS;
pub use build::Build;
pub use clearing::Clearings;
pub use consignment::Consignment;
pub use contact::{Body, Contacts, Shelter};
pub use forecast::{Forecast, Outlook, RISKY_LEAN};
pub use glam::{IVec2, Vec2};
pub use key::{Direction, Input, Key};
pub use mover::{Mover, MoverKind, MoverPose};
pub use rail::{Rail, RailMode};
pub use round::{Round, Whereabouts, spill_cells};
pub use rules::{Clock, Damping, Edition, RULES_VERSION, Rules, Step, TICK, TICKS_PER_SECOND};
pub use terrain::{Feature, MAX_HEIGHT, MAX_SIDE, Terrain, TerrainBuilder, cell_of};
pub use timetable::Timetable;
pub use tuning::{Constant, Tuning, TuningError};
pub use turn::Turn;
pub use zone::{Surface, Zone};
pub use zone_map::ZoneId;

/// The stages of a tick, in the order in which they run.
///
/// [`Turn::begin`] comes before them, [`Contacts::resolve`] between [`grind`](stage::grind) and
/// [`meet_movers`](stage::meet_movers), and [`Turn::end`] after them. Each takes the rules
/// [within](Rules::within) the body's zone.
pub mod stage {
    pub use crate::balance::lean;

    pub use crate::speed::{coast, coast_all, steer};

    pub use crate::zone::drift;

    pub use crate::grind::grind;

    pub use crate::traffic::meet_movers;

    pub use crate::{
        clearing::slide_all,
        sweep::{slide, travel},
    };

    pub use crate::air::fly;

    pub use crate::balance::stagger;

    pub use crate::topple::{recover, topple};
}
