//! Decides, each frame, how the game's time passes.

use bevy::prelude::*;
use dd_game::{ActiveRules, Controls, Run, Transport};

use super::{Screen, Underway, Watching};
use crate::{
    input::{Action, Actions, ReadInput},
    lab::OpenScene,
    options::Settings,
};

const SLOW_MOTION: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TimeControl>()
        .add_systems(
            PreUpdate,
            (follow_time_keys.run_if(in_state(Screen::Playing)), set_transport)
                .chain()
                .after(ReadInput),
        )
        .add_observer(|_: On<dd_game::RunCleared>, mut control: ResMut<TimeControl>| {
            *control = default();
        });
}

/// What the player has asked of time during a ride, by key or in the tuning panel.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TimeControl {
    pub slow_motion: bool,
    pub frozen: bool,
    pub step: bool,
}

/// A ride has no countdown: its clock starts with the player's first key.
pub(crate) fn awaits_first_key(run: &Run, controls: &Controls, scene: Option<&OpenScene>) -> bool {
    run.tick == 0
        && *controls == Controls::default()
        && !scene.is_some_and(OpenScene::is_demonstrating)
}

fn follow_time_keys(
    actions: Res<Actions>,
    mut control: ResMut<TimeControl>,
    mut rules: ResMut<ActiveRules>,
) {
    control.slow_motion ^= actions.just_pressed(Action::SlowMotion);
    control.frozen ^= actions.just_pressed(Action::Freeze);
    if actions.just_pressed(Action::SingleStep) {
        (control.frozen, control.step) = (true, true);
    }
    if actions.just_pressed(Action::SwitchClock) {
        let other = rules.clock().other();
        rules.set_clock(other);
    }
}

fn set_transport(
    (screen, underway, watching): (
        Res<State<Screen>>,
        Option<Res<Underway>>,
        Option<Res<Watching>>,
    ),
    (actions, settings): (Res<Actions>, Res<Settings>),
    (run, controls, scene): (Res<Run>, Res<Controls>, Option<Res<OpenScene>>),
    mut control: ResMut<TimeControl>,
    mut transport: ResMut<Transport>,
) {
    let mut wanted = Transport::default();
    match (screen.get(), watching) {
        (Screen::Playing, _) => {
            wanted.paused = control.frozen || awaits_first_key(&run, &controls, scene.as_deref());
            wanted.speed = if control.slow_motion { SLOW_MOTION } else { settings.game_speed };
            wanted.rewinding = actions.held(Action::Rewind);
            // A tap may be over before a fixed update has seen it, so these wait for one.
            wanted.rewind_once = transport.rewind_once || actions.just_pressed(Action::Rewind);
            wanted.single_step = transport.single_step || std::mem::take(&mut control.step);
        }
        (Screen::Watch, Some(watching)) => {
            (wanted.paused, wanted.speed) = (watching.paused, watching.speed);
        }
        (Screen::Results, _) => {}
        (screen, _) => wanted.paused = underway.is_some() || *screen == Screen::Editor,
    }
    transport.set_if_neq(wanted);
}
