//! Every try at a route since it was opened, kept as poses so that all can be shown at once.

use std::sync::Arc;

use dd_game::{RunCleared, TickPose, restart};

use super::Ride;
use crate::prelude::*;

/// Beyond so many tries, or so many ticks of them in all, the oldest are dropped, but never the best.
const MOST_TRIES: usize = 50;
const MOST_TICKS: usize = 30 * 60 * TICKS_PER_SECOND as usize;

const _: () = assert!(MOST_TICKS * size_of::<Pose>() < 16_000_000, "the tries must fit in 16 MB");

/// A try that is given up sooner was a slip of the finger.
const SHORTEST: u32 = TICKS_PER_SECOND / 4;

/// A try goes on for at most so many ticks after its end, for a crash to play out and the rider to stop.
const ROLL_OUT: usize = 4 * TICKS_PER_SECOND as usize;
const STOPPED: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    let record = record.after(SimSystems::Score).run_if(resource_exists::<CurrentTry>);
    let begin = begin.after(restart).run_if(in_state(Session::Recorded));
    app.add_systems(OnEnter(Phase::Ready), begin)
        .add_systems(FixedPreUpdate, forget_the_future)
        .add_systems(SimTick, record)
        .add_systems(OnExit(Phase::Riding), end)
        .add_systems(OnEnter(Backdrop), remove::<Attempts>)
        .add_systems(OnEnter(Screen::Editor), remove::<Attempts>)
        .add_observer(|_: On<RunCleared>, commands: Commands| remove::<CurrentTry>(commands));
}

/// The tries at the route that is open, oldest first.
#[derive(Resource)]
pub(crate) struct Attempts {
    level: Arc<Level>,
    tries: Vec<Attempt>,
    /// The quickest finish, of those with no marks if there is one, and its place among the tries.
    best: Option<(Replay, usize)>,
}

/// One try.
pub(crate) struct Attempt {
    /// Later than 0 for one that was restarted from a checkpoint. The next try has what came before.
    first_tick: u32,
    /// One for each tick, and never none.
    poses: Vec<Pose>,
}

/// The player's pose in each tick of the run so far.
#[derive(Resource)]
struct CurrentTry(Vec<Pose>);

impl Attempts {
    pub fn len(&self) -> usize {
        self.tries.len()
    }

    pub fn best(&self) -> Option<&Replay> {
        self.best.as_ref().map(|(run, _)| run)
    }

    /// All but the best.
    pub fn others(&self) -> impl Iterator<Item = &Attempt> {
        let best = self.best.as_ref().map(|(_, index)| *index);
        (0..self.len()).filter(move |index| Some(*index) != best).map(|index| &self.tries[index])
    }

    /// The tick by which everyone has stopped.
    pub fn last_tick(&self) -> u32 {
        self.tries.iter().map(Attempt::last_tick).max().unwrap_or(0)
    }

    fn keep(&mut self, mut attempt: Attempt, finish: Option<Replay>) {
        let rank = |run: &Replay| (!run.marks().labels().is_empty(), run.ticks());
        if let Some(run) =
            finish.filter(|run| self.best().is_none_or(|best| rank(run) < rank(best)))
        {
            self.best = Some((run, self.len()));
        }
        attempt.poses.shrink_to_fit();
        self.tries.push(attempt);
        let ticks = |tries: &[Attempt]| tries.iter().map(|it| it.poses.len()).sum::<usize>();
        while self.len() > MOST_TRIES || self.len() > 1 && ticks(&self.tries) > MOST_TICKS {
            let oldest = usize::from(matches!(self.best, Some((_, 0))));
            self.tries.remove(oldest);
            self.best.iter_mut().for_each(|(_, index)| *index = index.saturating_sub(1));
        }
    }
}

impl Attempt {
    pub fn last_tick(&self) -> u32 {
        self.first_tick + self.poses.len() as u32 - 1
    }

    /// How it looked at a tick or between two, once it had begun. After its end it stands still.
    pub fn pose(&self, tick: f32) -> Option<Pose> {
        let since = Some(tick - self.first_tick as f32).filter(|it| *it >= 0.0)?;
        let [now, next] =
            [0, 1].map(|ahead| self.poses[(since as usize + ahead).min(self.poses.len() - 1)]);
        // Whoever is fished out of the water does not slide to the quay.
        Some(if now.at.distance(next.at) < 1.0 { now.towards(next, since.fract()) } else { now })
    }

    /// The run in the world, as if the player braked from here on.
    pub(super) fn so_far(world: &mut World) -> Option<Self> {
        let mut courier = Seats::courier(world, Seat::FIRST)?;
        let recorded = &world.get_resource::<CurrentTry>()?.0;
        let mut poses =
            recorded[..recorded.len().min(world.resource::<Run>().tick as usize + 1)].to_vec();
        let Pose { crash, finished, .. } = *poses.last()?;
        let (ground, rules) = (world.resource::<Ground>(), world.resource::<ActiveRules>());
        let roll_out = std::iter::from_fn(|| {
            let is_at_rest = courier.speed.length() < STOPPED
                && !(courier.stance.is_fallen() || courier.stance.is_airborne());
            // A fall that the player never had is not made up.
            let falls = courier.advance(Key::Brake, ground, rules).fell.is_some();
            (!is_at_rest && !falls)
                .then(|| Pose { finished, ..Pose::after(crash, &courier, rules) })
        });
        poses.extend(roll_out.take(ROLL_OUT));
        let last = *poses.last()?;
        poses.push(Pose {
            speed: Vec2::ZERO,
            balance: Vec2::ZERO,
            key: Key::Wait,
            sprint: false,
            ..last
        });
        Some(Self { first_tick: 0, poses })
    }

    /// Keeps what a restart from a checkpoint has just undone of it.
    pub(super) fn keep_undone(mut self, world: &mut World) {
        self.first_tick = world.resource::<Run>().tick.min(self.last_tick());
        self.poses = self.poses.split_off(self.first_tick as usize);
        let has_moved = self.poses.iter().any(|it| it.at != self.poses[0].at);
        if let Some(mut attempts) = world.get_resource_mut::<Attempts>().filter(|_| has_moved) {
            attempts.keep(self, None);
        }
    }
}

fn begin(
    ride: If<Res<Ride>>,
    attempts: Option<Res<Attempts>>,
    player: Single<TickPose, With<Player>>,
    rules: Res<ActiveRules>,
    mut commands: Commands,
) {
    let Setup { level, mode, .. } = &ride.setup;
    if mode.scoring().is_some() || level.deliveries.is_empty() {
        return commands.remove_resource::<Attempts>();
    }
    if attempts.is_none_or(|it| !it.level.rides_like(level)) {
        commands.insert_resource(Attempts { level: level.clone(), tries: Vec::new(), best: None });
    }
    commands.insert_resource(CurrentTry(vec![player.get(&rules)]));
}

/// Only a tick that is new counts. Earlier ones are run again by a rewind, and with other keys by the
/// search for a missed save.
fn record(
    mut current: ResMut<CurrentTry>,
    player: Single<TickPose, With<Player>>,
    rules: Res<ActiveRules>,
    run: Res<Run>,
) {
    if run.tick as usize == current.0.len() && current.0.len() < MOST_TICKS {
        current.0.push(player.get(&rules));
    }
}

/// What a rewind has undone, or that search has tried beyond the present.
fn forget_the_future(mut current: If<ResMut<CurrentTry>>, run: Res<Run>) {
    let CurrentTry(poses) = &mut **current;
    poses.truncate(run.tick as usize + 1);
}

fn end(world: &mut World) {
    let (attempt, run) = (Attempt::so_far(world), *world.resource::<Run>());
    world.remove_resource::<CurrentTry>();
    let finish = run.finished.and_then(|_| Replay::of(world));
    if let Some(attempt) = attempt.filter(|_| run.tick >= SHORTEST || finish.is_some())
        && let Some(mut attempts) = world.get_resource_mut::<Attempts>()
    {
        attempts.keep(attempt, finish);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_tries_make_way_but_never_the_best() {
        let level = Level::new("Yard", IVec2::splat(9));
        let attempt =
            |first_tick, ticks| Attempt { first_tick, poses: vec![Pose::default(); ticks] };
        let mut attempts = Attempts { level: level.clone().into(), tries: Vec::new(), best: None };
        for number in 0..80 {
            let finish = (number == 2).then(|| Replay::unridden(Setup::new(level.clone())));
            attempts.keep(attempt(number, 10), finish);
        }
        assert_eq!(attempts.tries[0].first_tick, 2);
        assert!(attempts.others().map(|it| it.first_tick).eq(31..80));

        attempts.keep(attempt(80, MOST_TICKS - 25), None);
        assert_eq!(attempts.tries[0].first_tick, 2);
        assert!(attempts.others().map(|it| it.first_tick).eq(79..81));
    }
}
