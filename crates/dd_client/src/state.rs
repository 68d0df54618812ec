//! What the player is doing, as Bevy states.
//!
//! [`Screen`] is what is on top. While that is a ride or something laid over one, [`Session`] says
//! what kind of ride it is, and [`Phase`] how far it has got. They are sub-states, so a ride ends
//! in the same way whatever takes the player to another screen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_sub_state::<Session>()
        .add_sub_state::<Phase>()
        .add_computed_state::<Backdrop>()
        .add_computed_state::<UnsavedRun>()
        .add_computed_state::<ShowsRide>()
        .add_computed_state::<ShowsRun>();
}

/// What the player is looking at.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// The boards, helmets and trails.
    Wardrobe,
    /// Gathering players, on one screen or across a network.
    Together,
}

/// What kind of ride is under the screen.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Screen = Screen::Playing | Screen::Paused | Screen::Results | Screen::Options | Screen::Help | Screen::Watch)]
pub(crate) enum Session {
    /// None: the options or a replay, say, opened from the menus.
    #[default]
    Idle,
    /// A route or a shift, which is saved and may set a record.
    Recorded,
    /// The editor trying its level out.
    Test,
    /// A scene of the Lab.
    Scene,
    /// A Race, a Rush or a Crew. It has no [`Phase`], and so none of the aids of a ride alone.
    Contest,
}

/// How far a ride has got.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Session = Session::Recorded | Session::Test | Session::Scene)]
pub(crate) enum Phase {
    /// At the start. There is no countdown: the clock waits for the first key.
    #[default]
    Ready,
    Riding,
    Finished,
}

/// The menus are up, over a shift that rides itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Backdrop;

impl ComputedStates for Backdrop {
    type SourceStates = (Screen, Option<Session>);

    fn compute(sources: (Screen, Option<Session>)) -> Option<Self> {
        let in_menus = match sources {
            (Screen::Options | Screen::Help, session) => session == Some(Session::Idle),
            (screen, session) => session.is_none() && screen != Screen::Editor,
        };
        in_menus.then_some(Self)
    }
}

/// The world holds a run of the player's that has yet to be saved whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UnsavedRun;

impl ComputedStates for UnsavedRun {
    type SourceStates = (Session, Phase);

    fn compute(sources: (Session, Phase)) -> Option<Self> {
        (sources == (Session::Recorded, Phase::Riding)).then_some(Self)
    }
}

/// A ride alone is in view, moving or paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShowsRide;

impl ComputedStates for ShowsRide {
    type SourceStates = (Screen, Session);

    fn compute((screen, session): (Screen, Session)) -> Option<Self> {
        (matches!(screen, Screen::Playing | Screen::Paused) && session != Session::Contest)
            .then_some(Self)
    }
}

/// A ride or a replay is in view, with its instruments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ShowsRun;

impl ComputedStates for ShowsRun {
    type SourceStates = Screen;

    fn compute(screen: Screen) -> Option<Self> {
        matches!(screen, Screen::Playing | Screen::Paused | Screen::Watch).then_some(Self)
    }
}

/// What a command has asked for, until the state that it leads to is entered.
#[derive(Resource)]
pub(crate) struct Pending<T: Send + Sync + 'static>(pub T);

pub(crate) fn go_to(world: &mut World, screen: Screen) {
    NextState::set_if_neq(&mut world.resource_mut::<NextState<Screen>>(), screen);
}

/// Ends whatever ride there is, and begins one of this kind.
pub(crate) fn begin(world: &mut World, session: Session) {
    world.resource_mut::<NextState<Session>>().set(session);
    world.resource_mut::<NextState<Phase>>().set(Phase::Ready);
    go_to(world, Screen::Playing);
}

/// The screen that is about to be entered.
pub(crate) fn coming(next: &NextState<Screen>) -> Option<Screen> {
    match *next {
        NextState::Pending(screen) | NextState::PendingIfNeq(screen) => Some(screen),
        NextState::Unchanged => None,
    }
}

/// The present value of a state that does not always exist.
pub(crate) fn current<S: States>(world: &World) -> Option<S> {
    world.get_resource::<State<S>>().map(|state| state.get().clone())
}
