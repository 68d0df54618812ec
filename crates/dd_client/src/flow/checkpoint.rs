//! Riding again from the last checkpoint, with the speed and the time that the player had there.

use dd_game::restart_from_checkpoint;

use super::{Restart, attempts::Attempt};
use crate::{
    input::{Action, Actions},
    prelude::*,
};

/// The seconds that a key which is still held waits, so that the player can see where they are.
const SHORTEST_WAIT: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    let is_playing = || in_state(Screen::Playing).and_then(in_state(Phase::Riding));
    app.add_systems(Update, (set_off, follow_key).chain().run_if(is_playing()))
        .add_systems(OnExit(Phase::Riding), remove::<WaitingAtCheckpoint>);
}

/// While it is there, time stands still until the player steers.
#[derive(Resource)]
pub(crate) struct WaitingAtCheckpoint(Timer);

/// A command that goes back to the last checkpoint. From there it goes to the one before, since a
/// checkpoint may have been passed too wildly to ride on from, and with none left to the start.
pub(crate) struct RestartFromCheckpoint;

impl Command for RestartFromCheckpoint {
    type Out = ();

    fn apply(self, world: &mut World) {
        let is_drill = world.get_resource::<super::Ride>().is_some_and(|it| it.drill.is_some());
        let attempt = Attempt::so_far(world);
        if is_drill || !restart_from_checkpoint(world) {
            return Restart.apply(world);
        }
        if let Some(attempt) = attempt {
            attempt.keep_undone(world);
        }
        let wait = Timer::from_seconds(SHORTEST_WAIT, TimerMode::Once);
        world.insert_resource(WaitingAtCheckpoint(wait));
        go_to(world, Screen::Playing);
    }
}

fn follow_key(
    actions: Res<Actions>,
    run: Res<Run>,
    checkpoints: Query<&Checkpoint>,
    mut commands: Commands,
) {
    // A finished run may be a record that is about to be saved.
    if actions.just_pressed(Action::Checkpoint) && run.finished.is_none() && !checkpoints.is_empty()
    {
        commands.queue(RestartFromCheckpoint);
    }
}

fn set_off(
    mut waiting: If<ResMut<WaitingAtCheckpoint>>,
    time: Res<Time<Real>>,
    controls: Res<Controls>,
    mut commands: Commands,
) {
    let WaitingAtCheckpoint(wait) = &mut **waiting;
    if wait.tick(time.delta()).is_finished() && controls.has_key() {
        commands.remove_resource::<WaitingAtCheckpoint>();
    }
}
