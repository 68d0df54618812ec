//! Starting and ending the showing of a replay.

use dd_game::{Playback, ReplayError};
use dd_view::Director;

use super::Attempts;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Watch), start)
        .add_systems(OnExit(Screen::Watch), (remove::<Watching>, remove::<WatchedReplay>))
        .add_systems(OnEnter(Screen::Results), return_to_the_finish);
}

/// All attempts are shown for so many ticks after the last has stopped, for the best to celebrate.
const ENCORE: u32 = TICKS_PER_SECOND;

/// A command that shows a replay.
#[derive(Clone, Debug)]
pub struct Watch {
    replay: Replay,
    back_to: Screen,
    paused_at: Option<u32>,
    /// The tick until which the other attempts ride beside it, if they do.
    attempts_until: Option<u32>,
}

impl Watch {
    /// Refuses a replay that diverges. One from rules that this game cannot ride is shown as unverified.
    pub fn checked(replay: Replay, back_to: Screen) -> Result<Self, ReplayError> {
        match replay.verified() {
            Ok(verified) => Ok(Self::own(verified, back_to)),
            Err(ReplayError::OtherRules(_)) => Ok(Self::own(replay, back_to)),
            Err(error) => Err(error),
        }
    }

    /// Starts so many seconds in, and paused.
    #[must_use]
    pub fn paused_at(self, seconds: f32) -> Self {
        let tick = ((seconds / TICK) as u32).min(self.replay.ticks());
        Self { paused_at: Some(tick), ..self }
    }

    /// The replay, say to race it instead.
    pub fn into_replay(self) -> Replay {
        self.replay
    }

    /// The best of the attempts with all the others beside it, if one has finished.
    pub(crate) fn all(attempts: &Attempts) -> Option<Self> {
        let best = Self::own(attempts.best()?.clone(), Screen::Results);
        Some(Self { attempts_until: Some(attempts.last_tick() + ENCORE), ..best })
    }

    /// For a run that this process has recorded or verified.
    pub(crate) fn own(replay: Replay, back_to: Screen) -> Self {
        Self { replay, back_to, paused_at: None, attempts_until: None }
    }
}

impl Command for Watch {
    type Out = ();

    fn apply(self, world: &mut World) {
        // Only a ride's own results are come back to.
        if self.back_to != Screen::Results {
            world.resource_mut::<NextState<Session>>().set(Session::Idle);
        }
        world.resource_mut::<NextState<Screen>>().set(Screen::Watch);
        world.insert_resource(Pending(self));
    }
}

fn start(world: &mut World) {
    let Some(Pending(watch)) = world.remove_resource::<Pending<Watch>>() else { return };
    dd_game::watch(world, &watch.replay);
    if let Some(tick) = watch.attempts_until {
        world.resource_mut::<Playback>().ticks = tick.max(watch.replay.ticks());
    }
    if let Some(tick) = watch.paused_at {
        dd_game::seek(world, tick);
    }
    world.insert_resource(Watching {
        paused: watch.paused_at.is_some(),
        speed: 1.0,
        back_to: watch.back_to,
        hidden: Hidden::Nothing,
        all_attempts: watch.attempts_until.is_some(),
    });
    world.insert_resource(WatchedReplay(watch.replay));
}

/// Wherever a replay was left, the results have the finish beside them.
fn return_to_the_finish(world: &mut World) {
    let Some(&Playback { ticks, .. }) = world.get_resource() else { return };
    dd_game::seek(world, ticks);
    if world.resource::<Run>().finished.is_some() {
        world.remove_resource::<Playback>();
    }
}

/// The replay that is being watched.
#[derive(Resource)]
pub(crate) struct WatchedReplay(pub Replay);

/// How the replay on show is being played.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Watching {
    pub paused: bool,
    pub speed: f32,
    pub back_to: Screen,
    pub hidden: Hidden,
    /// Whether the other [`Attempts`] ride beside it.
    pub all_attempts: bool,
}

/// What is left out of the picture, say to take a screenshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hidden {
    Nothing,
    Controls,
    Everything,
}

impl Hidden {
    pub fn next(self) -> Self {
        match self {
            Self::Nothing => Self::Controls,
            Self::Controls => Self::Everything,
            Self::Everything => Self::Nothing,
        }
    }
}

pub(crate) fn shows_instruments(watching: Option<Res<Watching>>, director: Res<Director>) -> bool {
    !director.is_flying_over()
        && watching.is_none_or(|it| it.hidden != Hidden::Everything && !it.all_attempts)
}

pub(crate) fn shows_all_attempts(watching: Option<Res<Watching>>) -> bool {
    watching.is_some_and(|watching| watching.all_attempts)
}

/// A command that returns to where the replay was chosen.
pub(crate) struct StopWatching;

impl Command for StopWatching {
    type Out = ();

    fn apply(self, world: &mut World) {
        let watching = world.get_resource::<Watching>();
        go_to(world, watching.map_or(Screen::Title, |watching| watching.back_to));
    }
}
