//! The save you missed: another key that would have avoided a fall, and brought the parcel nearer.
//!
//! From moments before the fall, every key is held on a copy of the courier alone, which is cheap. Those that
//! stay up are ranked by how near they get, and the best few are then tried in the full simulation.

use std::mem::take;

use bevy::prelude::*;
use dd_physics::{Clock, Courier, Events, Input, Key, Rules, TICK, TICKS_PER_SECOND, Terrain};

use super::{
    History, PastTick,
    progress::{ProgressMeter, Stops},
};
use crate::{
    courier::{Pose, Seat, Seats, run_tick},
    ground::Ground,
    replay::{
        snapshot::Snapshot,
        timeline::{self, Timeline},
    },
    rivals::{Guide, Maps, RouteHint},
    tick::{ActiveRules, BodyId, Run},
};

/// How far back from the fall to look, in ticks.
const LOOK_BACK: u32 = 3 * TICKS_PER_SECOND;

/// A save must keep the courier up this long after the fall, or it only puts the fall off.
const CLEAR_FOR: u32 = TICKS_PER_SECOND;

/// In real time, keys are tried from moments so many ticks apart.
const SPACING: usize = 4;

/// The most suggestions to try among the other bodies, which costs far more than trying one alone.
const MOST_CONFIRMATIONS: usize = 4;

/// A key that, held from an earlier moment, would have kept the player up and on its way.
#[derive(Clone, Debug, PartialEq)]
pub struct MissedSave {
    /// The key to hold.
    pub key: Key,
    /// Whether to sprint with it.
    pub sprint: bool,
    /// The tick after which to press it.
    pub from_tick: u32,
    /// How long before the fall that is.
    pub seconds_earlier: f32,
    /// How many turns before the fall that is, turn by turn.
    pub turns_earlier: usize,
    /// How the courier would have looked after each tick from then on.
    pub poses: Vec<Pose>,
}

/// Looks for the save of the player's present fall that makes most progress. Whatever it returns has been
/// played in the full simulation, after which the world is put back as it was.
pub fn find_missed_save(world: &mut World) -> Option<MissedSave> {
    let (rules, ground) = (**world.resource::<ActiveRules>(), world.resource::<Ground>().clone());
    Seats::courier(world, Seat::FIRST).filter(|player| player.stance.is_fallen())?;
    // What was true of an earlier world says nothing of this one.
    let earliest = timeline::unedited_since(world);
    let moments = world.resource::<History>().moments.iter().rev();
    let upright = |moment: &&PastTick| !moment.courier.stance.is_fallen();
    let ride = moments.skip_while(|m| !upright(m)).take_while(upright);
    let mut ride: Vec<_> = ride.take(LOOK_BACK as usize).cloned().collect();
    let fall_tick = ride.first()?.tick + 1;
    ride.retain(|moment| fall_tick - moment.tick <= LOOK_BACK && moment.tick >= earliest);
    let end = fall_tick + CLEAR_FOR;

    let stops = Stops::of(world, &ride, &rules);
    let mut attempts = with_guide(world, |guide, maps| {
        let mut judge = ProgressMeter::new(&stops, &ride, guide, maps);
        let spacing = if rules.clock() == Clock::Real { SPACING } else { 1 };
        let choices = ride.iter().filter(|it| it.is_a_choice()).enumerate().step_by(spacing);
        let holds = choices.flat_map(|choice| rules.inputs().iter().map(move |it| (choice, *it)));
        let attempts = holds.filter_map(|((turns, moment), input)| {
            let mut left = stops.after(moment.tick);
            let watch = |courier: &_, events: &_| left.follow(courier, events, maps, &rules);
            let courier = hold(moment.courier, input, end - moment.tick, &ground, &rules, watch)?;
            let left_to_go = judge.rank(&courier, &left)?;
            Some(Attempt { input, from_tick: moment.tick, turns, courier, left_to_go })
        });
        attempts.collect::<Vec<_>>()
    });
    // Of equals the latest stays first, and then coasting and braking, which are easiest to follow.
    attempts.sort_by(|a, b| a.left_to_go.total_cmp(&b.left_to_go));

    let can_go_on = |attempt: &&Attempt| {
        let stays_up =
            |input: &Input| hold(attempt.courier, *input, CLEAR_FOR, &ground, &rules, |_, _| {});
        rules.inputs().iter().find_map(stays_up).is_some()
    };
    attempts.iter().filter(can_go_on).take(MOST_CONFIRMATIONS).find_map(|attempt| {
        Some(MissedSave {
            key: attempt.input.key,
            sprint: attempt.input.sprint,
            from_tick: attempt.from_tick,
            seconds_earlier: (fall_tick - attempt.from_tick) as f32 * TICK,
            turns_earlier: attempt.turns,
            poses: confirm(world, attempt.from_tick, attempt.input, end)?,
        })
    })
}

/// An input, held by the courier alone from an earlier moment.
struct Attempt {
    input: Input,
    from_tick: u32,
    turns: usize,
    /// As it ends up.
    courier: Courier,
    left_to_go: f32,
}

/// Lends the player's guide, with what the route hint has already found out if there is one.
fn with_guide<T>(world: &mut World, work: impl FnOnce(&mut Guide, Maps) -> T) -> T {
    let mut hint =
        world.get_resource_mut::<RouteHint>().map(|mut it| take(&mut *it)).unwrap_or_default();
    let bodies = world.query::<&BodyId>().query(world).count();
    let rules = world.resource::<ActiveRules>();
    let (guides, maps) = hint.guides(world.resource(), world.resource(), rules, bodies);
    let guide = &mut guides[Seat::FIRST.index()];
    let on_show = (take(&mut guide.cells), guide.is_trapped);
    let result = work(guide, maps);
    (guide.cells, guide.is_trapped) = on_show;
    if let Some(mut kept) = world.get_resource_mut::<RouteHint>() {
        *kept = hint;
    }
    result
}

/// The courier after it has held an input for so many ticks and ended any flight, unless it falls.
fn hold(
    mut courier: Courier,
    input: Input,
    mut ticks: u32,
    terrain: &Terrain,
    rules: &Rules,
    mut watch: impl FnMut(&Courier, &Events),
) -> Option<Courier> {
    while ticks > 0 || courier.stance.is_airborne() {
        ticks = ticks.saturating_sub(1);
        let events = Some(courier.advance(input, terrain, rules)).filter(|it| it.fell.is_none())?;
        watch(&courier, &events);
    }
    Some(courier)
}

/// Holds `key` from one tick to another among the other bodies. Returns the poses if nothing falls.
fn confirm(world: &mut World, from: u32, key: Input, end: u32) -> Option<Vec<Pose>> {
    let (present, rules) = (Snapshot::save(world), *world.resource::<ActiveRules>());
    let recorded = world.resource::<Timeline>().recording.ticks();
    timeline::seek(world, from.min(recorded));
    world.resource_mut::<ActiveRules>().set_if_neq(rules);
    let ticks = world.resource::<Run>().tick..end;
    let poses = ticks.map(|tick| {
        // The other seats do what they did, and then keep their last keys.
        let others = world.resource::<Timeline>().recording.after(tick).map(|(inputs, _)| inputs);
        let inputs = others.unwrap_or_else(|| timeline::intents(world));
        run_tick(world, inputs.with(Seat::FIRST, key).binding());
        let player = Seats::courier(world, Seat::FIRST).filter(|it| !it.stance.is_fallen())?;
        Some(Pose::of(&player, &rules))
    });
    let poses = poses.collect();
    present.load(world);
    poses
}
