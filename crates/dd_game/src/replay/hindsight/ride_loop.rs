//! The loop: a pinned stretch of a ride that plays over and over, under the constants of the moment.
//!
//! It only poses the player and the props. The run waits underneath, untouched.

use std::ops::Range;

use bevy::prelude::*;
use dd_physics::{Body, Courier, Explained, Input, TICK, TICKS_PER_SECOND, Terrain, Tuning};

use super::{History, Stretch, Trace};
use crate::{
    courier::{Controls, Crash, Player, Pose, Prop, Stack},
    ground::Ground,
    tick::{ActiveRules, BodyId, RunCleared},
};

/// The ticks of the last ride that are taken at first.
const USUAL_LENGTH: usize = 8 * TICKS_PER_SECOND as usize;

/// The ticks for which it rests at its end.
const REST: f32 = 0.6 * TICKS_PER_SECOND as f32;

pub(super) fn plugin(app: &mut App) {
    let before_ticks = RunFixedMainLoopSystems::BeforeFixedMainLoop;
    app.init_resource::<RideLoop>()
        .add_systems(RunFixedMainLoop, play.in_set(before_ticks))
        .add_systems(Update, pose.run_if(|it: Res<RideLoop>| it.is_on_show()))
        .add_observer(|_: On<RunCleared>, mut it: ResMut<RideLoop>| *it = default());
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    /// The player rides.
    #[default]
    Away,
    Paused,
    Playing,
}

#[derive(Clone, Debug)]
struct LoopTick {
    now: Explained,
    input: Input,
    pose: Pose,
    props: Vec<Body>,
}

/// A stretch of a ride, kept to try constants on. While it is on show no tick runs, and steering leaves it.
///
/// ```
/// # use bevy::prelude::*;
/// # use dd_game::hindsight::{History, RideLoop};
/// fn loop_the_last_ride(history: Res<History>, mut ride_loop: ResMut<RideLoop>) {
///     ride_loop.pin_last_ride(&history);
///     ride_loop.play();
/// }
/// # bevy::ecs::system::assert_is_system(loop_the_last_ride);
/// ```
#[derive(Resource, Clone, Debug, Default)]
pub struct RideLoop {
    ride: History,
    range: Range<usize>,
    stretch: Stretch,
    as_ridden: Trace,
    is_pinned: bool,
    /// The constants that `ticks` and `trace` were ridden under.
    tuning: Option<Tuning>,
    ticks: Vec<LoopTick>,
    trace: Trace,
    state: State,
    /// In ticks from its start.
    playhead: f32,
    /// What stays on show while the stopping point is dragged, or the camera would move under the pointer.
    held: Option<LoopTick>,
}

impl RideLoop {
    /// The most ticks of a ride that it takes.
    pub const LONGEST: usize = 20 * TICKS_PER_SECOND as usize;

    /// Keeps a ride from its start, until another is pinned or the run is cleared.
    pub fn pin(&mut self, ride: History) {
        *self = Self { ride, is_pinned: true, ..default() };
        self.trim(0..Self::LONGEST);
    }

    /// The same for the end of what the player last did. It does nothing if they have not ridden.
    pub fn pin_last_ride(&mut self, history: &History) {
        let Some(end) = history.end_of_last_ride() else { return };
        *self = Self { ride: history.clone(), is_pinned: true, ..default() };
        self.trim(end.saturating_sub(USUAL_LENGTH)..end);
    }

    /// Unless a ride is pinned, takes the last one until the player steers again.
    pub fn borrow_last_ride(&mut self, history: &History) {
        if self.is_empty() {
            self.pin_last_ride(history);
            self.is_pinned = false;
        }
    }

    /// Chooses other ticks of the [ride](Self::ride). See [`History::stretch`] for where it starts.
    pub fn trim(&mut self, ticks: Range<usize>) {
        let Some(start) = self.ride.start_for(ticks.clone()) else { return };
        let range = start..ticks.end.min(start + Self::LONGEST).min(self.ride.ticks().len());
        if let Some(stretch) = self.ride.stretch(range.clone()) {
            self.as_ridden = self.ride.ticks().skip(start).take(range.len()).collect();
            (self.stretch, self.range, self.tuning) = (stretch, range, None);
        }
    }

    /// Rides it again, if the constants or its ticks have changed.
    pub fn follow(&mut self, tuning: Tuning, terrain: &Terrain) {
        if self.tuning.replace(tuning) == Some(tuning) {
            return;
        }
        let (rules, mut crash) = (self.stretch.rules.with_tuning(tuning), None);
        self.ticks.clear();
        self.stretch.ride(tuning, terrain, |tick| {
            let now @ Explained { courier, events, speed, balance, .. } = *tick.after;
            let mut toppling = Courier { speed, balance, ..tick.before };
            toppling.position.at += events.moved;
            crash = Crash::of(&toppling, courier.stance, &events, Stack::default()).or(crash);
            let (pose, props) = (Pose::after(crash, &courier, &rules), tick.props.bodies.clone());
            self.ticks.push(LoopTick { now, input: tick.input, pose, props });
        });
        self.trace = self.ticks().collect();
    }

    /// Whether it has no ride.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Whether its ride stays when the player steers.
    pub fn is_pinned(&self) -> bool {
        self.is_pinned && !self.is_empty()
    }

    /// Whether it has taken the place of the run in the picture.
    pub fn is_on_show(&self) -> bool {
        self.state != State::Away
    }

    /// Whether it is on show and moving.
    pub fn is_playing(&self) -> bool {
        self.state == State::Playing
    }

    /// Puts it on show, and sets it going.
    pub fn play(&mut self) {
        self.show(State::Playing);
    }

    /// Puts it on show, at rest so many ticks from its start.
    pub fn scrub_to(&mut self, tick: usize) {
        self.playhead = tick.min(self.ticks.len().saturating_sub(1)) as f32;
        self.show(State::Paused);
    }

    /// Goes back to the run.
    pub fn leave(&mut self) {
        (self.state, self.held) = (State::Away, None);
    }

    /// Keeps the picture as it is, whatever the constants do, or lets it go.
    pub fn hold_still(&mut self, is_held: bool) {
        self.held = self.shown().filter(|_| is_held).cloned();
    }

    /// The whole ride that it is cut from.
    pub fn ride(&self) -> &History {
        &self.ride
    }

    /// Which ticks of that it has.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Its start and its keys.
    pub fn stretch(&self) -> &Stretch {
        &self.stretch
    }

    /// How it went when it was ridden.
    pub fn as_ridden(&self) -> &Trace {
        &self.as_ridden
    }

    /// How it goes under the present constants.
    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The same with the working of each tick.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = &Explained> + Clone {
        self.ticks.iter().map(|tick| &tick.now)
    }

    /// The key in each of those.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = Input> {
        self.ticks.iter().map(|tick| tick.input)
    }

    /// Which of them it has got to.
    pub fn playhead(&self) -> usize {
        (self.playhead as usize).min(self.ticks.len().saturating_sub(1))
    }

    /// That tick, while it is on show.
    pub fn now(&self) -> Option<&Explained> {
        self.shown().map(|tick| &tick.now)
    }

    /// The time that movers are to be drawn at while it is on show: a tick of the run, and a share of the next.
    pub fn moment(&self) -> Option<(u32, f32)> {
        self.now().map(|now| (now.courier.tick, self.fraction()))
    }

    fn fraction(&self) -> f32 {
        let is_moving = self.held.is_none() && self.playhead() + 1 < self.ticks.len();
        if is_moving { self.playhead.fract() } else { 0.0 }
    }

    fn shown(&self) -> Option<&LoopTick> {
        self.held.as_ref().or(self.ticks.get(self.playhead())).filter(|_| self.is_on_show())
    }

    fn show(&mut self, state: State) {
        if !self.is_empty() {
            (self.state, self.is_pinned) = (state, true);
        }
    }
}

fn play(
    mut ride_loop: ResMut<RideLoop>,
    controls: Res<Controls>,
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    time: Res<Time<Virtual>>,
) {
    if ride_loop.is_empty() {
        return;
    }
    if controls.has_key() && !ride_loop.is_pinned {
        *ride_loop = default();
        return;
    } else if controls.has_key() {
        ride_loop.leave();
    }
    if ground.is_changed() {
        ride_loop.tuning = None;
    }
    ride_loop.follow(*rules.tuning(), &ground);
    if ride_loop.is_playing() && ride_loop.held.is_none() {
        let length = ride_loop.ticks.len() as f32 + REST;
        ride_loop.playhead = (ride_loop.playhead + time.delta_secs() / TICK) % length;
    }
}

fn pose(
    ride_loop: Res<RideLoop>,
    mut player: Single<&mut Pose, With<Player>>,
    mut props: Query<(&BodyId, &mut Pose), (With<Prop>, Without<Player>)>,
) {
    let Some(now) = ride_loop.shown() else { return };
    let (next, share) = (ride_loop.ticks.get(ride_loop.playhead() + 1), ride_loop.fraction());
    let next = next.filter(|_| share > 0.0).unwrap_or(now);
    // A fall may put the courier far away.
    **player =
        now.pose.towards(next.pose, if next.now.events.fell.is_some() { 1.0 } else { share });
    for (id, mut pose) in &mut props {
        if let Some((from, to)) = now.props.iter().zip(&next.props).find(|it| it.0.id == id.0) {
            pose.at = from.position.at.lerp(to.position.at, share);
            (pose.height, pose.speed) = (to.position.height as f32, to.speed);
        }
    }
}
