//! Dangerous Deliveries as a Bevy plugin. It needs no window: players, platforms, rails and walls
//! are entities, and the rules of [`dd_physics`] run over them at a fixed 64 ticks a second.
//!
//! # Adding it to your own app
//!
//! ```
//! use bevy::{prelude::*, time::TimeUpdateStrategy};
//! use dd_game::*;
//! use dd_physics::{Direction, Key};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, GamePlugin));
//!
//! let world = app.world_mut();
//! world.spawn(Platform::area((0, 0), (11, 4), 0));
//! world.spawn(Wall::at((8, 2)));
//! let player = world.spawn((Player, Position::on((1, 2)))).id();
//! world.resource_mut::<Controls>().hold(Key::Push(Direction::E));
//!
//! // A real app calls `app.run()`. Here each update is one tick.
//! app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//! for _ in 0..160 {
//!     app.update();
//! }
//! assert!(app.world().get::<Stance>(player).unwrap().is_fallen());
//! ```
//!
//! - **Steer** through [`Controls`], or write any [`Courier`]'s [`Intent`] in [`SimSystems::Decide`].
//!   Up to four players each have a [`Seat`].
//! - **Draw** each body's [`Pose`] and the [`Ground`], and react to [`Happened`] messages. The
//!   `dd_view` crate does so in 3D, and the feature `overlay` adds the Balance dial.
//! - **Tune** through [`ActiveRules`]; pause, slow down and rewind through [`Transport`].
//! - **Load a level** with [`start_run`], or run one with no app of your own as a [`Simulation`].
//! - **Add an obstacle** with [`ObstacleApp`], and state of your own with [`RewindApp`].
//! - **Roll back** with [`Snapshot`] and [`step`].

// Each folder uses only those above it.
mod kernel;

mod obstacles;

mod setup;

mod history;

mod ai;

mod modes;

mod plugin;

mod simulation;

mod challenge;
pub mod solver;

pub mod palette;

#[cfg(feature = "overlay")]
pub mod overlay;

/// Couriers that steer themselves, and the same help for the player.
pub mod rival {
    pub use crate::{
        ai::{Autopilot, Career, RouteHint},
        modes::Racer,
    };
}

pub use self::{
    challenge::Challenge,
    history::{
        Mismatch, Path, Playback, REPLAY_VERSION, Replay, ReplayError, SeatResult, Transport,
        hindsight, restart, rewind, seek, step, watch,
    },
    kernel::*,
    modes::{Itinerary, LAST_CALL, Rush, shift},
    obstacles::{Bumper, Hazard, OneWay, Platform, Rail, Wall, Water},
    plugin::GamePlugin,
    setup::{Contest, Entrant, Format, Mode, Nickname, Setup, start_run},
    simulation::{Goal, Simulation},
};
