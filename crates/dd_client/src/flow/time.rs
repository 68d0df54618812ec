//! Decides, each frame, how the game's time passes.

use dd_game::hindsight::RideLoop;

use super::{WaitingAtCheckpoint, Watching};
use crate::{
    input::{Action, Actions},
    prelude::*,
    settings::Settings,
};

const SLOW_MOTION: f32 = 0.25;

/// The ride behind the outfits is seen from close by, so it is slow.
const WARDROBE_SPEED: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        follow_time_keys.run_if(in_state(Screen::Playing).and_then(state_exists::<Phase>)),
        mark_bursts.run_if(in_state(Phase::Riding)),
        set_time_controls,
    );
    // After the frame's transitions, so that no tick runs by the rules of the state before.
    let before_ticks = RunFixedMainLoopSystems::BeforeFixedMainLoop;
    app.init_resource::<TimeRequests>()
        .add_systems(RunFixedMainLoop, systems.chain().in_set(before_ticks))
        .add_observer(reset_with_run::<TimeRequests>);
}

/// What the player has asked of time during a ride, by key or in the tuning panel.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TimeRequests {
    pub slow_motion: bool,
    pub frozen: bool,
    pub step: bool,
}

/// What runs the ticks of the contest that is on.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) enum ContestClock {
    /// Nothing, for so many more seconds.
    Countdown(f32),
    Local,
    /// A room, which no menu holds up.
    Network,
}

fn follow_time_keys(
    actions: Res<Actions>,
    mut requests: ResMut<TimeRequests>,
    mut rules: ResMut<ActiveRules>,
) {
    requests.slow_motion ^= actions.just_pressed(Action::SlowMotion);
    requests.frozen ^= actions.just_pressed(Action::Freeze);
    if actions.just_pressed(Action::SingleStep) {
        requests.frozen = true;
        requests.step = true;
    }
    if actions.just_pressed(Action::SwitchClock) {
        let other = rules.clock().other();
        rules.set_clock(other);
    }
}

/// Freezing or looping buys time to think with the street in full view, as slow motion does.
fn mark_bursts(
    requests: Res<TimeRequests>,
    ride_loop: Res<RideLoop>,
    rules: Res<ActiveRules>,
    mut run: ResMut<Run>,
) {
    if (requests.frozen || ride_loop.is_on_show()) && rules.clock() == Clock::Real && run.tick > 0 {
        run.marks.slowed = true;
    }
}

fn set_time_controls(
    screen: Res<State<Screen>>,
    phase: Option<Res<State<Phase>>>,
    actions: Res<Actions>,
    settings: Res<Settings>,
    watching: Option<Res<Watching>>,
    mut requests: ResMut<TimeRequests>,
    contest: Option<Res<ContestClock>>,
    at_checkpoint: Option<Res<WaitingAtCheckpoint>>,
    mut time_controls: ResMut<TimeControls>,
) {
    let phase = phase.map(|phase| *phase.get());
    let mut wanted = TimeControls::default();
    match (screen.get(), watching) {
        (screen, None) if let Some(clock) = contest => {
            wanted.stepped_elsewhere = *clock == ContestClock::Network;
            let is_on = *clock == ContestClock::Local
                && matches!(screen, Screen::Playing | Screen::Results);
            wanted.paused = !is_on && !wanted.stepped_elsewhere;
        }
        (Screen::Playing, _) => {
            wanted.paused =
                requests.frozen || phase == Some(Phase::Ready) || at_checkpoint.is_some();
            wanted.speed = if requests.slow_motion { SLOW_MOTION } else { settings.game_speed };
            wanted.rewinding = actions.held(Action::Rewind);
            // A tap may be over before a fixed update has seen it, so these wait for one.
            wanted.rewind_once = time_controls.rewind_once || actions.just_pressed(Action::Rewind);
            wanted.single_step = time_controls.single_step || std::mem::take(&mut requests.step);
        }
        (Screen::Watch, Some(watching)) => {
            wanted.paused = watching.paused;
            wanted.speed = watching.speed;
        }
        (Screen::Results, _) => {}
        (Screen::Wardrobe, _) => wanted.speed = WARDROBE_SPEED,
        (Screen::Paused | Screen::Editor, _) => wanted.paused = true,
        // Any other menu is over either a ride on hold or the backdrop, which runs.
        (_, _) => wanted.paused = phase.is_some(),
    }
    time_controls.set_if_neq(wanted);
}
