//! A ride, from its start to its result.

use std::path::PathBuf;

use bevy::prelude::*;
use dd_game::{Playback, Replay, Run, Setup, shift::Shift, start_run};
use dd_physics::Tuning;

use super::{Screen, go_to};
use crate::{
    ghost,
    input::{Action, Actions},
    lab::OpenScene,
    notice::Notices,
    options::Settings,
    storage::{Records, Submitted},
};

pub(super) fn plugin(app: &mut App) {
    let finished = |run: Res<Run>| run.finished.is_some();
    app.init_resource::<LiveTuning>()
        .add_systems(
            Update,
            (follow_restart_key, finish.run_if(in_state(Screen::Playing).and_then(finished)))
                .chain(),
        )
        .add_systems(OnEnter(Screen::Editor), forget_ride)
        .add_systems(Last, keep_last_run.run_if(on_message::<AppExit>));
}

/// The constants that every ride starts with: those of the command line, as the panel has left them.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct LiveTuning(pub Tuning);

/// Present from the start of a ride or a Lab scene until it is left, through its pause and results.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct Underway {
    pub back_to: Screen,
}

impl Underway {
    /// Whether this is the editor trying its level out.
    pub fn is_test(self) -> bool {
        self.back_to == Screen::Editor
    }
}

/// A command that starts a ride. It stays as a resource until the ride is left.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct Ride {
    /// What to ride. The constants come from [`LiveTuning`], and the assist from the options.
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

    fn apply(mut self, world: &mut World) {
        keep_last_run(world);
        forget_ride(world);
        self.setup.tuning = world.resource::<LiveTuning>().0;
        self.setup.assisted = world.resource::<Settings>().assist;
        start_run(world, self.setup.clone());
        ghost::line_up(world, &self);
        world.insert_resource(Underway { back_to: self.back_to });
        world.insert_resource(self);
        go_to(world, Screen::Playing);
    }
}

/// A command that starts the ride again.
pub(crate) struct Restart;

impl Command for Restart {
    type Out = ();

    fn apply(self, world: &mut World) {
        // After a finish there may be a new best to race, or a replay in the world.
        let finished = world.get_resource::<Outcome>().map(|outcome| outcome.replay.setup().clock);
        if let Some((clock, mut ride)) = finished.zip(world.get_resource::<Ride>().cloned()) {
            ride.setup.clock = clock;
            return ride.apply(world);
        }
        keep_last_run(world);
        dd_game::restart(world);
        go_to(world, Screen::Playing);
    }
}

/// A command that ends the ride and returns to where it was chosen.
pub(crate) struct Leave;

impl Command for Leave {
    type Out = ();

    fn apply(self, world: &mut World) {
        let back_to = world.get_resource::<Underway>().map_or(Screen::Title, |ride| ride.back_to);
        keep_last_run(world);
        forget_ride(world);
        go_to(world, back_to);
    }
}

/// How the ride ended.
#[derive(Resource)]
pub(crate) struct Outcome {
    pub replay: Replay,
    /// `None` if the result could not be saved.
    pub submitted: Option<Submitted>,
    pub shift: Option<Shift>,
}

fn follow_restart_key(actions: Res<Actions>, screen: Res<State<Screen>>, mut commands: Commands) {
    let riding = matches!(screen.get(), Screen::Playing | Screen::Paused | Screen::Results);
    if riding && actions.just_pressed(Action::Restart) {
        commands.queue(Restart);
    }
}

fn finish(world: &mut World) {
    let Some(replay) = recordable_run(world) else { return Leave.apply(world) };
    keep_last_run(world);
    let submitted = world.resource_mut::<Records>().submit(&replay);
    let submitted = submitted.map_err(|error| world.resource_mut::<Notices>().push(error)).ok();
    let shift = world.get_resource::<Shift>().cloned();
    world.insert_resource(Outcome { replay, submitted, shift });
    go_to(world, Screen::Results);
}

/// The player's own run, unless it is a test, has not begun, or has been dealt with.
fn recordable_run(world: &mut World) -> Option<Replay> {
    let counts = world.get_resource::<Underway>().is_some_and(|ride| !ride.is_test())
        && !world.contains_resource::<Outcome>()
        && !world.contains_resource::<Playback>();
    counts.then(|| Replay::of(world)).flatten().filter(|replay| replay.ticks() > 0)
}

fn keep_last_run(world: &mut World) {
    let Some(replay) = recordable_run(world) else { return };
    if let Err(error) = world.resource_mut::<Records>().keep_last(&replay) {
        world.resource_mut::<Notices>().push(error);
    }
}

fn forget_ride(world: &mut World) {
    world.remove_resource::<Underway>();
    world.remove_resource::<Ride>();
    world.remove_resource::<Outcome>();
    world.remove_resource::<OpenScene>();
}
