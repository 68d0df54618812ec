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
//! - **Draw** each body's [`Pose`] and the [`Ground`], and react to [`Happened`] messages.
//! - **Tune** through [`ActiveRules`]; pause, slow down and rewind through [`Transport`].
//! - **Load a level** with [`start_run`], or run one with no app of your own as a [`Simulation`].

pub mod hindsight;
pub mod rival;
pub mod shift;
pub mod solver;

mod body;
mod contact;
mod delivery;
mod digest;
mod driver;
mod happened;
mod movement;
mod obstacles;
mod pose;
mod replay;
mod run;
mod schedule;
mod simulation;
mod snapshot;
mod timeline;

use bevy::prelude::*;

pub use body::{
    Balance, BodyId, Courier, CourierState, Events, Handling, Intent, Mass, Player, Position, Prop,
    Rival, Speed, Stance, Turn,
};
pub use contact::BouncedOff;
pub use delivery::{
    Badge, Cargo, Itinerary, Parcel, ParcelKind, Waypoint, WaypointKind, Waypoints,
};
pub use digest::{Digest, StateHasher};
pub use driver::{Controls, Transport};
pub use happened::{Happened, TickLog, What};
pub use obstacles::{Bumper, Ground, OneWay, Platform, Rail, Wall};
pub use pose::Pose;
pub use replay::{Mismatch, Path, Playback, REPLAY_VERSION, Replay, ReplayError, watch};
pub use run::{
    ActiveRules, Marks, Mode, Run, RunCleared, RunStarted, Setup, clear_run, restart, start_run,
};
pub use schedule::{SimSystems, SimTick};
pub use simulation::Simulation;
pub use snapshot::{RewindApp, state_hash};
pub use timeline::{rewind, seek};

/// The whole simulation. It needs only Bevy's `TimePlugin`, which `MinimalPlugins` includes.
#[derive(Clone, Copy, Debug, Default)]
pub struct GamePlugin;

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            (schedule::plugin, snapshot::plugin, run::plugin, timeline::plugin, driver::plugin),
            (obstacles::plugin, body::plugin, movement::plugin, contact::plugin, pose::plugin),
            (happened::plugin, delivery::plugin, hindsight::plugin, rival::plugin, shift::plugin),
        ));
    }
}
