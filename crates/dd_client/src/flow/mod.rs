//! The commands that lead from one state to another, and what happens on the way.
//!
//! A command only asks. The world changes when the state does, before the next frame's ticks.

mod attempts;
mod backdrop;
mod bookmark;
mod challenge;
mod checkpoint;
mod drill;
mod phase;
mod reload;
mod ride;
mod time;
mod tuning;
mod watch;

use std::hash::{BuildHasher, RandomState};

use web_time::SystemTime;

use crate::{
    input::{Action, Actions},
    prelude::*,
};

pub(crate) use self::{
    attempts::Attempts,
    backdrop::shift_in,
    bookmark::Invited,
    challenge::{built_in_name, race_friend},
    checkpoint::{RestartFromCheckpoint, WaitingAtCheckpoint},
    drill::Drill,
    phase::RideOutcome,
    ride::{Leave, Restart, SwitchTuning},
    time::{ContestClock, TimeRequests},
    tuning::TuningChanges,
    watch::{Hidden, StopWatching, WatchedReplay, Watching, shows_all_attempts, shows_instruments},
};
pub use self::{
    backdrop::{city_shift, quiet_shift},
    bookmark::BookmarkFile,
    challenge::keep_challenge,
    reload::WatchedTuning,
    ride::Ride,
    tuning::{choose_changes, choose_tuning},
    watch::Watch,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((backdrop::plugin, reload::plugin, ride::plugin, phase::plugin))
        .add_plugins((
            attempts::plugin,
            bookmark::plugin,
            checkpoint::plugin,
            drill::plugin,
            tuning::plugin,
            time::plugin,
            watch::plugin,
        ))
        .add_systems(Update, (follow_pause_key, allow_update));
}

/// Sets the clock that the menus offer.
pub fn choose_clock(world: &mut World, clock: Clock) {
    world.resource_mut::<crate::settings::Settings>().clock = clock;
}

/// A command that leaves a menu: for the pause menu during a ride, and otherwise for the title.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Back;

impl Command for Back {
    type Out = ();

    fn apply(self, world: &mut World) {
        let riding = current::<Session>(world).is_some_and(|session| session != Session::Idle);
        go_to(world, if riding { Screen::Paused } else { Screen::Title });
    }
}

/// The pause key always leads one step outwards.
fn follow_pause_key(
    actions: Res<Actions>,
    screen: Res<State<Screen>>,
    session: Option<Res<State<Session>>>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    if !actions.just_pressed(Action::Pause) {
        return;
    }
    match screen.get() {
        Screen::Playing if session.is_some_and(|it| *it == Session::Test) => commands.queue(Leave),
        Screen::Playing => next.set(Screen::Paused),
        Screen::Paused => next.set(Screen::Playing),
        Screen::Results => commands.queue(Leave),
        Screen::Watch => commands.queue(StopWatching),
        // These read the key themselves.
        Screen::Title | Screen::Together | Screen::Routes | Screen::Editor => {}
        _ => commands.queue(Back),
    }
}

/// A page starts its newer version only on the title screen, where that interrupts nothing.
fn allow_update(screen: Res<State<Screen>>, next: Res<NextState<Screen>>) {
    dd_ui::platform::allow_update(*screen == Screen::Title && coming(&next).is_none());
}

/// A seed that is short enough to read out to a friend.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now()) % 1_000_000
}
