//! A run is its inputs. The timeline records them, and with a few snapshots can revisit any tick.

use bevy::prelude::*;
use dd_level::script::Script;
use dd_physics::{Key, Rules, TICKS_PER_SECOND, Tuning};

use crate::{
    body::{self, Intent, Player},
    delivery::Itinerary,
    obstacles::{self, GroundSystems},
    replay::Path,
    run::{ActiveRules, Run, Setup},
    schedule::{SimSystems, SimTick},
    snapshot::{Snapshot, state_hash},
};

/// The ticks between the state hashes that let a replay say where it diverged.
pub(crate) const HASH_INTERVAL: u32 = TICKS_PER_SECOND;

/// The ticks between snapshots, which bounds the ticks re-run by a short rewind.
const KEYFRAME_INTERVAL: u32 = 32;

/// Beyond this many snapshots the older ones are thinned out, so memory stays flat.
const MOST_KEYFRAMES: usize = 96;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Timeline>()
        .init_resource::<PlayerKey>()
        .add_systems(SimTick, open_tick.in_set(SimSystems::World).after(GroundSystems));
}

/// The key for the tick about to run.
#[derive(Resource, Default)]
struct PlayerKey(Key);

fn open_tick(
    key: Res<PlayerKey>,
    mut run: ResMut<Run>,
    mut players: Query<&mut Intent, With<Player>>,
) {
    run.tick += 1;
    players.iter_mut().for_each(|mut intent| **intent = key.0);
}

/// What was done in a run, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Recording {
    /// The player's key in every tick.
    pub inputs: Script,
    /// The rules from each tick on at which they changed, the first at tick 0.
    pub rules: Vec<(u32, Rules)>,
    /// The state after every [`HASH_INTERVAL`] ticks.
    pub hashes: Vec<u64>,
    pub path: Path,
}

impl Default for Recording {
    fn default() -> Self {
        // Room for several minutes, so that an ordinary run never grows them.
        let (inputs, hashes) = (Script::with_capacity(4096), Vec::with_capacity(1024));
        Self { inputs, rules: Vec::new(), hashes, path: Path::with_capacity(8192) }
    }
}

impl Recording {
    /// The rules of the tick that follows `tick`.
    fn rules_after(&self, tick: u32) -> Option<Rules> {
        let begun = self.rules.partition_point(|(from, _)| *from <= tick);
        Some(self.rules.get(begun.checked_sub(1)?)?.1)
    }

    fn truncate(&mut self, tick: u32) {
        self.inputs.truncate(tick);
        self.rules.retain(|(from, _)| *from < tick);
        self.hashes.truncate((tick / HASH_INTERVAL) as usize);
        self.path.truncate(tick);
    }
}

#[derive(Resource, Default)]
pub(crate) struct Timeline {
    pub recording: Recording,
    /// The state hash at the finish, since the world rolls on after it.
    pub final_hash: Option<u64>,
    keyframes: Vec<(u32, Snapshot)>,
}

/// Runs one tick and records nothing.
pub(crate) fn tick(world: &mut World, key: Key) {
    world.resource_mut::<PlayerKey>().0 = key;
    world.run_schedule(SimTick);
}

/// Runs one tick of a run in progress, and records it.
pub(crate) fn record_tick(world: &mut World, key: Key) {
    let run = *world.resource::<Run>();
    if run.finished.is_some() {
        return tick(world, key);
    }
    if run.tick == 0 {
        begin_recording(world);
    }
    note_rules(world, run.tick);
    tick(world, key);

    let Run { tick, finished, .. } = *world.resource::<Run>();
    // The intent, not `key`: an autopilot may have overruled it.
    let (player, key) = body::player(world).unwrap_or_default();
    let is_checkpoint = tick.is_multiple_of(HASH_INTERVAL);
    let hash = (is_checkpoint || finished.is_some()).then(|| state_hash(world));
    let reached = world.get_resource().map_or(0, Itinerary::waypoints_reached);
    let mut timeline = world.resource_mut::<Timeline>();
    timeline.final_hash = finished.and(hash);
    timeline.recording.inputs.push(key, 1);
    timeline.recording.hashes.extend(hash.filter(|_| is_checkpoint));
    timeline.recording.path.record(tick, &player, reached);
}

fn begin_recording(world: &mut World) {
    obstacles::refresh(world);
    world.resource_mut::<Timeline>().keyframes.clear();
    keep_keyframe(world);
    let rules = **world.resource::<ActiveRules>();
    if let Some(mut setup) = world.get_resource_mut::<Setup>() {
        // The view need not rebuild the town for this.
        let setup = setup.bypass_change_detection();
        (setup.tuning, setup.clock) = (*rules.tuning(), rules.clock());
        let rescored = setup.mode.is_rescored();
        world.resource_mut::<Run>().marks.rescored = rescored;
    }
    let (player, _) = body::player(world).unwrap_or_default();
    world.resource_mut::<Run>().marks.assisted = player.handling.assisted;
    world.resource_mut::<Timeline>().recording.path.record(0, &player, 0);
}

fn note_rules(world: &mut World, tick: u32) {
    let rules = **world.resource::<ActiveRules>();
    let mut timeline = world.resource_mut::<Timeline>();
    let before = timeline.recording.rules.last().map(|(_, rules)| *rules);
    if before != Some(rules) {
        timeline.recording.rules.push((tick, rules));
        let marks = &mut world.resource_mut::<Run>().marks;
        marks.tuned |= *rules.tuning() != Tuning::default();
        marks.switched_clock |= before.is_some_and(|before| before.clock() != rules.clock());
    }
}

/// Takes a snapshot if one is due.
pub(crate) fn keep_keyframe(world: &mut World) {
    let Run { tick, finished, .. } = *world.resource::<Run>();
    let place = world.resource::<Timeline>().keyframes.binary_search_by_key(&tick, |frame| frame.0);
    let Err(place) = place else { return };
    if !tick.is_multiple_of(KEYFRAME_INTERVAL) || finished.is_some() {
        return;
    }
    let snapshot = Snapshot::take(world);
    let keyframes = &mut world.resource_mut::<Timeline>().keyframes;
    keyframes.insert(place, (tick, snapshot));
    if keyframes.len() > MOST_KEYFRAMES {
        // Drop the one that leaves the smallest gap for its distance from now. The ends stay.
        let gap = |index: usize| {
            let width = keyframes[index + 1].0 - keyframes[index - 1].0;
            width as f32 / (1 + keyframes[index].0.abs_diff(tick)) as f32
        };
        let least = (1..keyframes.len() - 1).min_by(|a, b| gap(*a).total_cmp(&gap(*b)));
        keyframes.remove(least.unwrap_or(1));
    }
}

/// Runs the next recorded tick under the recorded rules. Returns false at the end of the recording.
pub(crate) fn replay_tick(world: &mut World) -> bool {
    let (now, recording) = (world.resource::<Run>().tick, &world.resource::<Timeline>().recording);
    let Some((key, rules)) = recording.inputs.get(now).zip(recording.rules_after(now)) else {
        return false;
    };
    keep_keyframe(world);
    world.resource_mut::<ActiveRules>().set_if_neq(ActiveRules(rules));
    tick(world, key);
    true
}

/// Puts the world as it was after `tick`, keeping what was recorded later. For replays; to ride on
/// from the past, [`rewind`].
pub fn seek(world: &mut World, tick: u32) {
    if crate::replay::seek_along_path(world, tick) {
        return;
    }
    let Run { tick: now, marks, .. } = *world.resource::<Run>();
    world.resource_scope(|world, timeline: Mut<Timeline>| {
        let keyframe = timeline.keyframes.iter().rfind(|(at, _)| *at <= tick);
        if let Some((_, snapshot)) = keyframe.filter(|(at, _)| now > tick || now < *at) {
            snapshot.restore(world);
        }
    });
    while world.resource::<Run>().tick < tick && replay_tick(world) {}
    world.resource_mut::<Run>().marks = marks;
}

/// Goes back to `tick` and forgets what came after. The constants and the clock stay as they are.
pub(crate) fn return_to(world: &mut World, tick: u32) {
    let rules = *world.resource::<ActiveRules>();
    seek(world, tick);
    world.resource_mut::<ActiveRules>().set_if_neq(rules);
    let tick = world.resource::<Run>().tick;
    let mut timeline = world.resource_mut::<Timeline>();
    timeline.recording.truncate(tick);
    timeline.keyframes.retain(|(at, _)| *at <= tick);
    timeline.final_hash = None;
    crate::hindsight::forget_after(world, tick);
}

/// Takes the run back by so many ticks, rivals, props and score included, and marks it as rewound.
pub fn rewind(world: &mut World, ticks: u32) {
    let run = *world.resource::<Run>();
    let now = run.finished.unwrap_or(run.tick);
    if ticks > 0 && now > 0 {
        return_to(world, now.saturating_sub(ticks));
        world.resource_mut::<Run>().marks.rewound = true;
    }
}
