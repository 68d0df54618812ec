//! The coach: it reviews each finished route in the background, and shows its advice in the replay.

use std::{cmp::Reverse, collections::BTreeSet, ops::ControlFlow};

use dd_game::seek;
use dd_solver::{Advice, Technique};
use dd_ui::platform::{AsText, Work, Worker, WorkerStopped};
use serde::{Deserialize, Serialize};

use super::line;
use crate::{
    campaign::Campaign,
    flow::{Drill, Ride, RideOutcome, Watch, WatchedReplay, Watching},
    prelude::*,
};

/// The ticks that are shown before the two lines part.
const LEAD_IN: u32 = 40;

pub(super) fn plugin(app: &mut App) {
    let is_reviewing = in_state(Screen::Watch)
        .and_then(resource_exists::<Coach>)
        .and_then(not(crate::flow::shows_all_attempts));
    let systems = (
        begin.run_if(resource_exists_and_changed::<RideOutcome>),
        dismiss.run_if(resource_exists::<Coach>),
        collect_advice,
        demonstrate.run_if(is_reviewing),
    );
    app.add_systems(Update, systems.chain()).add_observer(despawn_with_run::<AdviceGhost>);
}

/// The review of a finished run. Dropping it ends the review.
#[derive(Resource)]
pub struct Coach {
    /// In the order of the run.
    pub advice: Vec<Advice>,
    /// Until then, better advice may take the place of some.
    pub is_done: bool,
    /// The piece of advice that the replay is showing, over and over.
    pub chosen: Option<usize>,
    run: Replay,
    /// The ride that led to the run.
    ride: Ride,
    worker: Worker<FindAdvice>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct FindAdvice {
    run: AsText<Replay>,
    untaught: BTreeSet<Technique>,
}

impl Work for FindAdvice {
    const NAME: &str = "coach";
    /// All the advice so far.
    type Report = Vec<Advice>;

    fn run(self, tell: &dyn Fn(Vec<Advice>) -> ControlFlow<()>) {
        _ = tell(dd_solver::coach_without(&self.untaught, &self.run.0, |advice| {
            tell(advice.to_vec())
        }));
    }
}

/// The ghost that rides the better line.
#[derive(Component)]
struct AdviceGhost;

impl Coach {
    /// The place in [`Self::advice`] of what gains most.
    pub fn best(&self) -> Option<usize> {
        (0..self.advice.len()).max_by_key(|it| self.advice[*it].gain)
    }
}

fn begin(
    outcome: Res<RideOutcome>,
    ride: If<Res<Ride>>,
    campaign: Res<Campaign>,
    mut commands: Commands,
) {
    if outcome.shift.is_some() {
        return;
    }
    let untaught = ride.built_in.as_ref().and_then(|it| campaign.untaught(it)).unwrap_or_default();
    if let Ok(worker) = Worker::start(FindAdvice { run: AsText(outcome.replay.clone()), untaught })
    {
        commands.insert_resource(Coach {
            advice: Vec::new(),
            is_done: false,
            chosen: None,
            run: outcome.replay.clone(),
            ride: Ride::clone(&ride),
            worker,
        });
    }
}

/// The review lasts through the run's results, its replay and its drills.
fn dismiss(
    coach: Res<Coach>,
    phase: Option<Res<State<Phase>>>,
    ride: Option<Res<Ride>>,
    watched: Option<Res<WatchedReplay>>,
    mut commands: Commands,
) {
    let is_wanted = phase.is_some_and(|phase| *phase == Phase::Finished)
        || ride.is_some_and(|ride| ride.drill.is_some())
        || watched.is_some_and(|shown| !shown.is_changed() || shown.0 == coach.run);
    if !is_wanted {
        commands.remove_resource::<Coach>();
    }
}

fn collect_advice(mut coach: If<ResMut<Coach>>) {
    match coach.worker.next_report() {
        Ok(Some(mut advice)) => {
            coach.chosen = coach.chosen.map(|index| keep(&coach.advice[index], &mut advice));
            coach.advice = advice;
        }
        Ok(None) => {}
        Err(WorkerStopped) => coach.is_done = true,
    }
}

/// The place of the piece on show in newer advice. If better pieces have pushed it out, it takes
/// the place of the least of them: it must not vanish while the player studies it.
fn keep(shown: &Advice, advice: &mut Vec<Advice>) -> usize {
    if !advice.contains(shown) {
        advice.sort_by_key(|it| Reverse(it.gain));
        advice.pop();
        advice.push(shown.clone());
        advice.sort_by_key(|it| it.from_tick);
    }
    advice.partition_point(|it| it.from_tick < shown.from_tick)
}

/// Draws each better line. The chosen one is ridden by a ghost, and the replay keeps to its stretch.
fn demonstrate(
    coach: Res<Coach>,
    run: Res<Run>,
    mut ghosts: Query<(Entity, &mut Pose), With<AdviceGhost>>,
    mut sketch: ResMut<Sketch>,
    mut commands: Commands,
) {
    let shown = coach.chosen.map_or(&coach.advice[..], |index| &coach.advice[index..=index]);
    for advice in shown {
        let ticks = (advice.from_tick..=advice.until_tick).step_by(4);
        let ridden = ticks.filter_map(|tick| coach.run.path().pose(tick as f32));
        sketch.path(ridden.map(|pose| line::place(&pose)), 0.1, in_world(PLAYER));
        line::draw(&advice.poses, &mut sketch);
    }
    let Some(advice) = coach.chosen.map(|index| &coach.advice[index]) else {
        return ghosts.iter().for_each(|(ghost, _)| commands.entity(ghost).despawn());
    };
    let first = advice.from_tick.saturating_sub(LEAD_IN);
    if !(first..advice.until_tick).contains(&run.tick) {
        commands.queue(move |world: &mut World| seek(world, first));
    }
    let index = run.tick.saturating_sub(advice.from_tick + 1) as usize;
    let Some(&pose) = advice.poses.get(index).or(advice.poses.last()) else { return };
    match ghosts.single_mut() {
        Ok((_, mut shown)) => *shown = pose,
        Err(_) => {
            let ghost = Ghost { tint: in_world(GATE) };
            commands.spawn((Name::new("Coach's ghost"), AdviceGhost, pose, ghost));
        }
    }
}

/// A command that shows a piece of advice in the replay, from its start.
pub(crate) fn show(index: usize) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let coach = world.get_resource_mut::<Coach>();
        let Some(mut coach) = coach.filter(|it| index < it.advice.len()) else { return };
        coach.chosen = Some(index);
        let first = coach.advice[index].from_tick.saturating_sub(LEAD_IN);
        if let Some(mut watching) = world.get_resource_mut::<Watching>() {
            watching.paused = false;
            seek(world, first);
        } else if let Some(outcome) = world.get_resource::<RideOutcome>() {
            Watch::own(outcome.replay.clone(), Screen::Results).apply(world);
        }
    }
}

/// A command that drills the chosen piece of advice, or else the best, against the run itself.
pub(crate) fn drill(world: &mut World) {
    let Some(coach) = world.get_resource::<Coach>() else { return };
    let Some(index) = coach.chosen.or(coach.best()) else { return };
    let advice = &coach.advice[index];
    let mut ride = coach.ride.clone();
    ride.setup.clock = coach.run.setup().clock;
    ride.ghost = Some(coach.run.clone());
    ride.ghost_name = None;
    ride.drill = Some(Drill {
        advice: line::legend(advice, &advice.poses),
        line: advice.poses.clone(),
        run_up: coach.run.first_seats_inputs().take(advice.from_tick as usize).collect(),
        waypoints_reached: advice.waypoints_reached,
        tick_to_beat: advice.until_tick,
    });
    ride.apply(world);
}

#[cfg(test)]
mod tests {
    use dd_solver::Lesson;

    use super::*;

    fn piece((from_tick, gain): (u32, u32)) -> Advice {
        Advice {
            lesson: Lesson::Line,
            from_tick,
            until_tick: 900,
            waypoints_reached: 1,
            gain,
            inputs: Vec::new(),
            poses: Vec::new(),
        }
    }

    #[test]
    fn the_piece_on_show_stays_when_better_ones_are_found() {
        let found = [(0, 30), (192, 12), (288, 20)].map(piece);

        let mut advice = found.to_vec();
        assert_eq!(keep(&piece((96, 8)), &mut advice), 1);
        assert_eq!(advice, [(0, 30), (96, 8), (288, 20)].map(piece));

        let mut advice = found.to_vec();
        assert_eq!(keep(&found[2], &mut advice), 2);
        assert_eq!(advice, found);
    }
}
