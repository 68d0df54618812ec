//! What most apps need: `use dd_game::prelude::*;`.

pub use dd_level::{
    Level, Obstacle, ObstacleKinds,
    obstacles::{Bumper, Checkpoint, OneWay, Platform, Rail, RailPath, Wall},
};
pub use dd_physics::{Direction, Key, RailMode};

pub use crate::{
    ActiveRules, Balance, Controls, Courier, CourierState, GamePlugin, Ground, Happened, Inputs,
    Intent, ObstacleApp, Player, Pose, Position, Replay, ReportsTouches, RewindApp, Run, Seat,
    Setup, SimSystems, SimTick, Simulation, Snapshot, Speed, Stance, TimeControls, Touched,
    Touches, Waypoints, What, start_run,
};
