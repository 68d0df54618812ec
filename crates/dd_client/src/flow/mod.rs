//! Which screen is up, and the commands that lead from one to another.

mod backdrop;
mod reload;
mod ride;
mod transport;
mod watch;

use bevy::prelude::*;

pub use self::{
    backdrop::city_shift,
    reload::WatchedTuning,
    ride::{LiveTuning, Ride},
    watch::Watch,
};
pub(crate) use self::{
    ride::{Leave, Outcome, Restart, Underway},
    transport::{TimeControl, awaits_first_key},
    watch::{StopWatching, Watching},
};
use crate::input::{Action, Actions};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((backdrop::plugin, reload::plugin, ride::plugin, transport::plugin))
        .add_systems(Update, follow_pause_key);
}

/// What the player is looking at.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The main menu, over a live scene.
    #[default]
    Title,
    /// The level picker.
    Routes,
    /// The choice of a city for a shift.
    ShiftSetup,
    /// The list of scenes with one obstacle each.
    Lab,
    /// The list of replay files.
    Replays,
    /// The settings.
    Options,
    /// How to play.
    Help,
    /// Riding.
    Playing,
    /// The menu over a ride that is on hold.
    Paused,
    /// A ride's outcome.
    Results,
    /// A replay.
    Watch,
    /// The level editor.
    Editor,
}

pub(crate) fn go_to(world: &mut World, screen: Screen) {
    NextState::set_if_neq(&mut world.resource_mut::<NextState<Screen>>(), screen);
}

/// Sets the clock that the menus offer.
pub fn choose_clock(world: &mut World, clock: dd_physics::Clock) {
    world.resource_mut::<crate::options::Settings>().clock = clock;
}

/// A command that leaves a menu: for the pause menu during a ride, and otherwise for the title.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Back;

impl Command for Back {
    type Out = ();

    fn apply(self, world: &mut World) {
        let riding = world.contains_resource::<Underway>();
        go_to(world, if riding { Screen::Paused } else { Screen::Title });
    }
}

/// The pause key always leads one step outwards.
fn follow_pause_key(
    actions: Res<Actions>,
    screen: Res<State<Screen>>,
    underway: Option<Res<Underway>>,
    mut next: ResMut<NextState<Screen>>,
    mut commands: Commands,
) {
    if !actions.just_pressed(Action::Pause) {
        return;
    }
    match screen.get() {
        Screen::Playing if underway.is_some_and(|ride| ride.is_test()) => commands.queue(Leave),
        Screen::Playing => next.set(Screen::Paused),
        Screen::Paused => next.set(Screen::Playing),
        Screen::Results => commands.queue(Leave),
        Screen::Watch => commands.queue(StopWatching),
        // The picker and the editor read the key themselves.
        Screen::Title | Screen::Routes | Screen::Editor => {}
        _ => commands.queue(Back),
    }
}
