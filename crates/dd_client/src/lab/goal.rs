//! Whether the player has met a scene's goal, or passed an exercise.

use dd_game::hindsight::History;

use super::{Check, OpenScene, Passes};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    // After the commands of `Update`, one of which restarts when the player takes over.
    app.add_systems(Last, (follow_the_ride, check_the_tuning).run_if(in_state(Screen::Playing)));
}

/// How the player is doing in the open scene.
#[derive(Default)]
pub(crate) struct Attempt {
    pub is_met: bool,
    /// Whether they have fallen since the start, so that the goal needs a restart.
    pub has_fallen: bool,
    /// An exercise's conditions, under the constants of the moment.
    pub checks: Vec<Check>,
    checked: Option<Tuning>,
}

fn follow_the_ride(
    mut open: If<ResMut<OpenScene>>,
    history: Res<History>,
    next: Res<NextState<Phase>>,
    mut passes: ResMut<Passes>,
) {
    let Some(goal) = open.scene.goal.filter(|_| history.is_changed() && !open.is_demonstrating)
    else {
        return;
    };
    // A demonstration's ride is still there in the frame in which the player takes over.
    if !matches!(*next, NextState::Unchanged) {
        return;
    }
    let mut upright = history.ticks().take_while(|now| now.events.fell.is_none());
    open.attempt.has_fallen = upright.clone().count() < history.ticks().len();
    if !open.attempt.is_met && upright.any(|now| goal.is_met(now)) {
        open.attempt.is_met = true;
        passes.add(open.scene.title);
    }
}

fn check_the_tuning(
    mut open: If<ResMut<OpenScene>>,
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut passes: ResMut<Passes>,
) {
    let Some(exercise) = open.exercise else { return };
    let tuning = *rules.tuning();
    if open.attempt.checked.replace(tuning) != Some(tuning) {
        open.attempt.checks = exercise.check(&open.demo, tuning, &ground);
    }
    open.attempt.is_met = open.attempt.checks.iter().all(|check| check.is_met);
    // Dragging through the answer is not finding it.
    if open.attempt.is_met && !mouse.pressed(MouseButton::Left) {
        passes.add(open.scene.title);
    }
}
