//! The ways into a ride and out of it.

use std::path::PathBuf;

use dd_game::{Nickname, hindsight::RideLoop};

use super::{Drill, RideOutcome, TuningChanges, Watch, choose_tuning};
use crate::{
    input::{Action, Actions},
    prelude::*,
    settings::Settings,
    storage::RecordKey,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_keys.run_if(state_exists::<Phase>));
    for session in [Session::Recorded, Session::Test] {
        app.add_systems(OnEnter(session), start)
            .add_systems(OnExit(session), (remove::<Ride>, remove::<RideOutcome>));
    }
}

/// A command that starts a ride. It stays as a resource until the ride is left.
#[derive(Resource, Clone, Debug)]
pub struct Ride {
    /// What to ride. The constants are the level's with the player's changes, and the assist is the options'.
    pub setup: Setup,
    /// The level's built-in name, if it has one.
    pub built_in: Option<String>,
    /// The level's file, which is read again whenever it is saved.
    pub file: Option<PathBuf>,
    /// The run to race. Without one, the player races their own best.
    pub ghost: Option<Replay>,
    /// Who rode that.
    pub ghost_name: Option<Nickname>,
    /// Where leaving leads. A test ride from [`Screen::Editor`] keeps no records, and the pause key
    /// or its finish leads straight back.
    pub back_to: Screen,
    /// Set if it began as the shift of the day, which it stays past midnight.
    pub(crate) daily: Option<RecordKey>,
    /// Set if only a stretch is ridden. Like a test ride, that keeps nothing.
    pub(crate) drill: Option<Drill>,
}

impl Ride {
    /// A ride that leads back to a screen.
    pub fn new(setup: Setup, back_to: Screen) -> Self {
        Self {
            setup,
            built_in: None,
            file: None,
            ghost: None,
            ghost_name: None,
            back_to,
            daily: None,
            drill: None,
        }
    }
}

impl Command for Ride {
    type Out = ();

    fn apply(self, world: &mut World) {
        let is_test = self.back_to == Screen::Editor || self.drill.is_some();
        begin(world, if is_test { Session::Test } else { Session::Recorded });
        world.insert_resource(Pending(self));
    }
}

/// The beginning of the ride that is about to start, from before the game was started again.
#[derive(Resource)]
pub(super) struct RiddenSoFar(pub Replay);

fn start(world: &mut World) {
    let Some(Pending(mut ride)) = world.remove_resource::<Pending<Ride>>() else { return };
    ride.setup.tuning = world.resource::<TuningChanges>().on(ride.setup.level.standard());
    if !world.contains_resource::<RiddenSoFar>() {
        ride.setup.assisted = world.resource::<Settings>().assist;
    }
    ride.daily = ride.daily.or_else(|| RecordKey::of(&ride.setup).of_today(&ride.setup));
    start_run(world, ride.setup.clone());
    world.insert_resource(ride);
}

/// A command that starts the ride again.
pub(crate) struct Restart;

impl Command for Restart {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.resource_mut::<RideLoop>().leave();
        // Going back to the first tick is quicker than a new run, but keeps the world as it is.
        let finish =
            world.get_resource::<RideOutcome>().map(|outcome| outcome.replay.setup().clock);
        let assist = world.resource::<Settings>().assist;
        match world.get_resource::<Ride>() {
            Some(ride) if finish.is_some() || ride.setup.assisted != assist => {
                let mut ride = ride.clone();
                ride.setup.clock = finish.unwrap_or(world.resource::<ActiveRules>().clock());
                ride.apply(world);
            }
            _ => {
                world.resource_mut::<NextState<Phase>>().set(Phase::Ready);
                go_to(world, Screen::Playing);
            }
        }
    }
}

/// A command that starts the ride again under the standard constants, or if it has those, under the
/// player's last tuning.
pub(crate) struct SwitchTuning;

impl Command for SwitchTuning {
    type Out = ();

    fn apply(self, world: &mut World) {
        let ride = world.get_resource::<Ride>();
        let is_ride = ride.is_some();
        let standard = ride.map_or_else(default, |it| it.setup.level.standard());
        let is_standard = *world.resource::<ActiveRules>().tuning() == standard;
        let last = world.resource::<Settings>().last_tuning.on(standard);
        let tuning = if is_standard { last } else { standard };
        if is_ride {
            choose_tuning(world, tuning, standard);
        } else {
            // What is tried in the Lab stays there.
            world.resource_mut::<ActiveRules>().set_tuning(tuning);
        }
        Restart.apply(world);
    }
}

/// A command that ends the ride and returns to where it was chosen.
pub(crate) struct Leave;

impl Command for Leave {
    type Out = ();

    fn apply(self, world: &mut World) {
        // A drill was chosen in the replay of the run that is its ghost.
        let ride = world.get_resource::<Ride>();
        if let Some(Ride { drill: Some(_), ghost: Some(run), back_to, .. }) = ride {
            return Watch::own(run.clone(), *back_to).apply(world);
        }
        let back_to = match current::<Session>(world) {
            Some(Session::Scene) => Screen::Lab,
            Some(Session::Contest) => Screen::Together,
            _ => ride.map_or(Screen::Title, |ride| ride.back_to),
        };
        world.resource_mut::<NextState<Session>>().set(Session::Idle);
        go_to(world, back_to);
    }
}

fn follow_keys(
    actions: Res<Actions>,
    screen: Res<State<Screen>>,
    phase: Res<State<Phase>>,
    mut commands: Commands,
) {
    if !matches!(screen.get(), Screen::Playing | Screen::Paused | Screen::Results) {
        return;
    }
    if actions.just_pressed(Action::Restart) {
        commands.queue(Restart);
    } else if actions.just_pressed(Action::StandardTuning) && *phase != Phase::Riding {
        commands.queue(SwitchTuning);
    }
}
