//! Dangerous Deliveries as a Bevy plugin. It needs no window: players, platforms, rails and walls
//! are entities, and the rules of [`dd_physics`] run over them at a fixed 64 ticks a second.
//!
//! # Adding it to your own app
//!
//! ```
//! use bevy::{prelude::*, time::TimeUpdateStrategy};
//! use dd_game::prelude::*;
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
//! - **Tune** through [`ActiveRules`]; pause, slow down and rewind through [`TimeControls`].
//! - **Load a level** with [`start_run`], or run one with no app of your own as a [`Simulation`].
//! - **Add an obstacle** with [`ObstacleApp`], and state of your own with [`RewindApp`].
//! - **Roll back** with [`Snapshot`] and [`step`].

// Each folder uses only those above it.
mod tick;

mod ground;

mod courier;

mod obstacles;

pub mod palette;
mod projection;

mod setup;

mod rivals;

mod modes;

mod replay;

mod plugin;

mod simulation;

mod challenge;

#[cfg(feature = "overlay")]
pub mod overlay;

pub mod prelude;

// A platform, a rail or a wall is the same struct in a level and in the world.
pub use dd_level::obstacles::{Bumper, OneWay, Platform, Rail, RailPath, Wall};

pub use self::{
    challenge::{Challenge, LoopPlace, SharedLoop, invitation_code},
    courier::{
        Badge, Balance, BouncedOff, BySeat, Controls, Courier, CourierState, Crash, Events,
        Handling, Happened, Inputs, Intent, Mass, Nudge, Parcel, ParcelKind, Player, Pose,
        Position, Progress, Prop, Rival, Seat, SeatControls, Seats, Speed, Sprint, Stack, Stance,
        TickLog, TickPose, Turn, Waypoint, WaypointKind, Waypoints, What, correct_smoothly,
        run_tick,
    },
    ground::{Edited, Ground, ObstacleApp, ReportsTouches, spawn_obstacles},
    modes::{CheckpointTime, CheckpointTimes, Itinerary, LAST_CALL, Places, Racer, Rush, shift},
    obstacles::{LikelyTouches, Passage, Touched, Touches},
    plugin::GamePlugin,
    projection::{MapToScreen, ProjectionSystems},
    replay::{
        Mismatch, Path, Playback, REPLAY_VERSION, Replay, ReplayError, SeatResult, Snapshot,
        TimeControls, hindsight, replay_hash, restart, restart_from_checkpoint, rewind, seek,
        state_hash, step, watch,
    },
    rivals::{Autopilot, Career, RivalSkill, RouteHint},
    setup::{Contest, Entrant, Format, Mode, Nickname, Setup, apply_edits, clear_run, start_run},
    simulation::{Goal, Simulation},
    tick::{
        ActiveRules, BodyId, Digest, Marks, RewindApp, Run, RunCleared, RunStarted, SimSystems,
        SimTick, StateHasher, TickTimer,
    },
};
