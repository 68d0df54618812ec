//! A run is its inputs. The timeline records them, and with its keyframes can revisit any tick.

use bevy::prelude::*;
use dd_physics::{Input, Tuning};

use super::{
    hash::replay_hash,
    hindsight,
    keyframes::Keyframes,
    recording::{HASH_INTERVAL, Recording},
    snapshot::Snapshot,
    stored::{Playback, seek_along_path},
};
use crate::{
    courier::{Controls, Inputs, Intent, Progress, Seat, SeatControls, Seats, Sprint, run_tick},
    ground::Edited,
    modes::CheckpointTimes,
    setup::{Setup, apply_edits},
    tick::{ActiveRules, Marks, Run, RunCleared},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Timeline>()
        .add_observer(|_: On<RunCleared>, mut timeline: ResMut<Timeline>| *timeline = default());
}

#[derive(Resource, Default)]
pub(super) struct Timeline {
    pub recording: Recording,
    /// The state hash at the finish, since the world rolls on after it.
    pub final_hash: Option<u64>,
    keyframes: Keyframes,
    /// Whether every seat was empty at the first tick.
    began_empty: bool,
}

/// Runs one tick and records it. After a [`Snapshot`] has been loaded, it records over what had
/// followed that moment.
///
/// To be the only one who steps an app's world, set `stepped_elsewhere` in its [`TimeControls`](crate::TimeControls).
pub fn step(world: &mut World, inputs: Inputs) {
    if world.resource::<Run>().finished.is_some() {
        return run_tick(world, inputs);
    }
    // A world that is spawned by hand may have been ticking with nobody in it.
    if world.resource::<Timeline>().began_empty && is_seated(world) {
        world.resource_mut::<Run>().tick = 0;
    }
    let now = world.resource::<Run>().tick;
    if world.resource::<Timeline>().recording.ticks() > now {
        forget_after(world, now);
    }
    if now == 0 {
        begin_recording(world);
    }
    keep_any_edit(world);
    record_rules(world, now);
    run_tick(world, inputs);
    record_outcome(world);
}

fn is_seated(world: &World) -> bool {
    world.resource::<Seats>().iter().next().is_some()
}

fn begin_recording(world: &mut World) {
    apply_edits(world);
    let rules = **world.resource::<ActiveRules>();
    if let Some(mut setup) = world.get_resource_mut::<Setup>() {
        // The view need not rebuild the town for this.
        let setup = setup.bypass_change_detection();
        setup.tuning = *rules.tuning();
        setup.clock = rules.clock();
        let rescored = setup.mode.is_rescored();
        world.resource_mut::<Run>().marks.rescored = rescored;
    }
    let player = Seats::courier(world, Seat::FIRST).unwrap_or_default();
    world.resource_mut::<Run>().marks.assisted = player.handling.assisted;
    let began_empty = !is_seated(world);
    let mut timeline = world.resource_mut::<Timeline>();
    timeline.began_empty = began_empty;
    timeline.keyframes = Keyframes::default();
    timeline.recording.path.record(0, &player, 0);
    keep_keyframe(world);
    // The first hash sizes its queries, which should not happen in the middle of a run.
    replay_hash(world);
}

fn record_rules(world: &mut World, tick: u32) {
    let rules = **world.resource::<ActiveRules>();
    let mut timeline = world.resource_mut::<Timeline>();
    let before = timeline.recording.rules.last().map(|(_, rules)| *rules);
    if before != Some(rules) {
        timeline.recording.rules.push((tick, rules));
        let standard =
            world.get_resource().map_or_else(Tuning::default, |it: &Setup| it.level.standard());
        let marks = &mut world.resource_mut::<Run>().marks;
        marks.tuned |= *rules.tuning() != standard;
        marks.switched_clock |= before.is_some_and(|before| before.clock() != rules.clock());
    }
}

fn record_outcome(world: &mut World) {
    let Run { tick, finished, .. } = *world.resource::<Run>();
    let (seats, intents) = (*world.resource::<Seats>(), intents(world));
    let player = Seats::courier(world, Seat::FIRST).unwrap_or_default();
    let progress = seats.get(Seat::FIRST).and_then(|player| world.get::<Progress>(player));
    let reached = progress.map_or(0, |progress| progress.waypoints_reached);
    let is_hashed = tick.is_multiple_of(HASH_INTERVAL);
    let hash = (is_hashed || finished.is_some()).then(|| replay_hash(world));

    let known = world.resource::<Timeline>().recording.path.checkpoints().len();
    let passed = checkpoint_times(world).filter(|times| times.len() != known).cloned();

    let mut timeline = world.resource_mut::<Timeline>();
    if let Some(times) = passed {
        timeline.recording.path.record_checkpoints(times);
    }
    timeline.final_hash = finished.and(hash);
    // The intents, not the inputs: a bot may have overruled those.
    timeline.recording.push(intents);
    timeline.recording.hashes.extend(hash.filter(|_| is_hashed));
    timeline.recording.path.record(tick, &player, reached);
}

/// The first seat's.
fn checkpoint_times(world: &World) -> Option<&CheckpointTimes> {
    world.get(world.resource::<Seats>().get(Seat::FIRST)?)
}

/// The keys that the seats wanted in the latest tick.
pub(super) fn intents(world: &World) -> Inputs {
    // A sprint that can do nothing is not recorded.
    let can_sprint = world.resource::<ActiveRules>().ruleset().can_sprint;
    world.resource::<Seats>().iter().fold(Inputs::default(), |inputs, (seat, courier)| {
        let key = world.get::<Intent>(courier).copied().unwrap_or_default().0;
        inputs.with(seat, Input::new(key, can_sprint && world.get(courier) == Some(&Sprint(true))))
    })
}

/// Takes a snapshot if one is due.
pub(super) fn keep_keyframe(world: &mut World) {
    let Run { tick, finished, .. } = *world.resource::<Run>();
    if finished.is_none() && world.resource::<Timeline>().keyframes.is_due(tick) {
        let snapshot = Snapshot::save(world);
        world.resource_mut::<Timeline>().keyframes.keep(tick, snapshot);
    }
}

/// Takes a snapshot if the world has been changed from outside since the latest tick.
fn keep_any_edit(world: &mut World) {
    let Run { tick, finished, .. } = *world.resource::<Run>();
    if world.resource::<Edited>().0 && tick > 0 && finished.is_none() {
        let snapshot = Snapshot::save(world);
        world.resource_mut::<Timeline>().keyframes.keep_edit(tick, snapshot);
    }
}

/// The tick since which the world has changed by ticks alone.
pub(super) fn unedited_since(world: &mut World) -> u32 {
    keep_any_edit(world);
    world.resource::<Timeline>().keyframes.latest_edit().unwrap_or(0)
}

/// Runs the next recorded tick under the recorded rules. Returns false at the end of the
/// recording, or of a [`Playback`] that is longer.
pub(super) fn replay_tick(world: &mut World) -> bool {
    let now = world.resource::<Run>().tick;
    let Some((inputs, rules)) = world.resource::<Timeline>().recording.after(now) else {
        let is_watched = world.get_resource::<Playback>().is_some_and(|it| now < it.ticks);
        let goes_on = is_watched && world.resource::<Run>().finished.is_some();
        if goes_on {
            run_tick(world, Inputs::all_braking());
        }
        return goes_on;
    };
    keep_keyframe(world);
    world.resource_mut::<ActiveRules>().set_if_neq(ActiveRules(rules));
    run_tick(world, inputs);
    true
}

/// Puts the world as it was after `tick`, keeping what was recorded later. For replays; to ride on
/// from the past, [`rewind`].
pub fn seek(world: &mut World, tick: u32) {
    if seek_along_path(world, tick) {
        return;
    }
    keep_any_edit(world);
    let Run { tick: now, marks, .. } = *world.resource::<Run>();
    let keyframes = &world.resource::<Timeline>().keyframes;
    let tick = keyframes.reachable(tick);
    // Running on from the present is quicker, if that lies between the keyframe and the goal.
    if let Some((from, snapshot)) = keyframes.at_or_before(tick)
        && !(from..=tick).contains(&now)
    {
        snapshot.load(world);
    }
    while world.resource::<Run>().tick < tick && replay_tick(world) {}
    world.resource_mut::<Run>().marks = marks;
}

/// Goes back to `tick` and forgets what came after. The constants and the clock stay as they are.
fn return_to(world: &mut World, tick: u32) {
    let rules = *world.resource::<ActiveRules>();
    seek(world, tick);
    world.resource_mut::<ActiveRules>().set_if_neq(rules);
    forget_after(world, world.resource::<Run>().tick);
}

fn forget_after(world: &mut World, tick: u32) {
    let mut timeline = world.resource_mut::<Timeline>();
    timeline.recording.truncate(tick);
    timeline.keyframes.forget_after(tick);
    timeline.final_hash = None;
    hindsight::forget_after(world, tick);
}

/// Takes the run back by so many ticks, and marks it as rewound. That undoes everything: the
/// rivals, the props, the score, and whatever has been spawned or despawned since.
pub fn rewind(world: &mut World, ticks: u32) {
    let run = *world.resource::<Run>();
    let now = run.finished.unwrap_or(run.tick);
    if ticks > 0 && now > 0 {
        return_to(world, now.saturating_sub(ticks));
        world.resource_mut::<Run>().marks.rewound = true;
    }
}

/// [Rewinds](rewind) to the last checkpoint that the first seat passed before this tick, and marks the run as
/// restarted. Returns false, and changes nothing, if there is none.
pub fn restart_from_checkpoint(world: &mut World) -> bool {
    let run = *world.resource::<Run>();
    let now = run.finished.unwrap_or(run.tick);
    let Some(time) = checkpoint_times(world).and_then(|times| times.latest_before(now)) else {
        return false;
    };
    rewind(world, now - time.tick);
    world.resource_mut::<Run>().marks.restarted = true;
    drop_taps(world);
    true
}

/// Puts everything back at the start, for a fresh attempt. The constants and the clock stay.
pub fn restart(world: &mut World) {
    return_to(world, 0);
    world.resource_mut::<Run>().marks = Marks::default();
    drop_taps(world);
}

pub(super) fn drop_taps(world: &mut World) {
    world.resource_mut::<Controls>().each_mut().for_each(SeatControls::drop_taps);
}
