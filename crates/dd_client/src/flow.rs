//! Which screen is up, and the commands that lead from one to another.

use std::path::PathBuf;

use bevy::prelude::*;
use dd_game::{Replay, Setup, start_run};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>();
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

/// A command that starts a ride. It stays as a resource until the ride is left.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct Ride {
    /// What to ride.
    pub setup: Setup,
    /// The level's built-in name, if it has one.
    pub built_in: Option<String>,
    /// The level's file, which is read again whenever it is saved.
    pub file: Option<PathBuf>,
    /// The run to race. Without one, the player races their own best.
    pub ghost: Option<Replay>,
    /// Where leaving leads. A test ride from [`Screen::Editor`] keeps no records, and the pause key
    /// or its finish leads straight back.
    pub back_to: Screen,
}

impl Ride {
    /// A ride that leads back to a screen.
    pub fn new(setup: Setup, back_to: Screen) -> Self {
        Self { setup, built_in: None, file: None, ghost: None, back_to }
    }
}

impl Command for Ride {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.insert_resource(self.clone());
        start_run(world, self.setup);
        go_to(world, Screen::Playing);
    }
}

/// A command that leaves a menu: for the pause menu during a ride, and otherwise for the title.
#[derive(Clone, Copy, Debug)]
pub struct Back;

impl Command for Back {
    type Out = ();

    fn apply(self, world: &mut World) {
        let riding = world.contains_resource::<Ride>();
        go_to(world, if riding { Screen::Paused } else { Screen::Title });
    }
}
