//! Watching a replay in a live world.

use bevy::prelude::*;
use dd_physics::TICK;

use super::Replay;
use crate::{
    courier::{Handling, Player, Position, Speed, Stance, Waypoints},
    replay::timeline::{self, Timeline},
    tick::{ActiveRules, Run, RunCleared},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(|_: On<RunCleared>, mut commands: Commands| {
        commands.remove_resource::<Playback>();
    });
}

/// Present while a replay, not the player, drives the world. Steer it with
/// [`TimeControls`](crate::TimeControls) and [`seek`](crate::seek).
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playback {
    /// The replay's length. Raise it to see the world go on after the finish.
    pub ticks: u32,
    /// False for a replay from rules that this game cannot ride, of which only the player's stored path is shown.
    pub simulated: bool,
}

/// Replaces whatever is in the world with the start of a replay.
pub fn watch(world: &mut World, replay: &Replay) {
    replay.start_in(world);
    let simulated = replay.faults().is_some();
    world.insert_resource(Playback { ticks: replay.ticks(), simulated });
    world.resource_mut::<Timeline>().recording = replay.recording.clone();
    world.resource_mut::<Run>().marks = replay.marks;
    if !simulated {
        // What the others did is not stored, and showing them standing still would mislead.
        let mut others = world.query_filtered::<Entity, (With<Position>, Without<Player>)>();
        for other in others.iter(world).collect::<Vec<_>>() {
            world.despawn(other);
        }
        world.resource_mut::<Waypoints>().clear();
    }
}

/// Shows the next tick. Returns whether one was simulated.
pub(crate) fn play_on(world: &mut World) -> bool {
    let next = world.resource::<Run>().tick + 1;
    !seek_along_path(world, next) && timeline::replay_tick(world)
}

/// If the replay cannot be simulated, puts the player where its path says and returns true.
pub(crate) fn seek_along_path(world: &mut World, tick: u32) -> bool {
    let Some(playback) = world.get_resource::<Playback>().filter(|p| !p.simulated) else {
        return false;
    };
    let tick = tick.min(playback.ticks);
    world.resource_mut::<Run>().tick = tick;
    let Some(pose) = world.resource::<Timeline>().recording.path.pose(tick as f32) else {
        return true;
    };
    let fall_ticks = world.resource::<ActiveRules>().tuning().fall_time / TICK;
    let mut players = world
        .query_filtered::<(&mut Position, &mut Speed, &mut Stance, &mut Handling), With<Player>>();
    for (mut position, mut speed, mut stance, mut handling) in players.iter_mut(world) {
        position.at = pose.at;
        position.height = pose.height.round() as i32;
        **speed = pose.speed;
        handling.key = pose.key;
        **stance = pose.fallen.map_or_else(default, |share| dd_physics::Stance::Fallen {
            ticks_left: ((1.0 - share) * fall_ticks) as u32,
        });
    }
    true
}
