//! Runs ticks as time passes, on either clock, forwards or backwards.

use bevy::prelude::*;
use dd_physics::{Clock, Courier, Input, Turn};

use super::{
    hindsight,
    stored::{Playback, play_on},
    timeline,
};
use crate::{
    courier::{Controls, Inputs, Progress, Seat, Seats, TickLog},
    ground::Ground,
    tick::{ActiveRules, Run, TickTimer},
};

/// Turn by turn, a turn is shown in about this many beats: 0.15 s.
const BEATS_PER_TURN: u32 = 10;

/// The most ticks shown in one beat while a player is down or in the air, so that it is seen.
const FALL_HURRY: u32 = 2;

/// Real time runs backwards at this many times its speed.
const REWIND_RATE: u32 = 2;

/// The beats between the turns that a held rewind undoes.
const UNDO_REPEAT: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TimeControls>()
        .register_type::<TimeControls>()
        .add_systems(PreUpdate, apply_speed)
        .add_systems(FixedUpdate, drive);
}

/// How time passes.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct TimeControls {
    /// No ticks run, other than single steps.
    pub paused: bool,
    /// The speed of virtual time. Real-time play below 1 marks the run as slowed.
    pub speed: f32,
    /// While set, time runs backwards; turn by turn, turns are undone.
    pub rewinding: bool,
    /// Set it to rewind for one beat of the [`TickTimer`], or by one turn.
    pub rewind_once: bool,
    /// Set it to run one tick while paused.
    pub single_step: bool,
    /// Time passes, but something else calls [`step`](crate::step), as a network session does.
    pub stepped_elsewhere: bool,
}

impl Default for TimeControls {
    fn default() -> Self {
        Self {
            paused: false,
            speed: 1.0,
            rewinding: false,
            rewind_once: false,
            single_step: false,
            stepped_elsewhere: false,
        }
    }
}

/// Only a change is applied, so an app that never touches `speed` keeps its own virtual time.
fn apply_speed(
    time_controls: Res<TimeControls>,
    time: Option<ResMut<Time<Virtual>>>,
    mut applied: Local<Option<f32>>,
) {
    let speed = time_controls.speed;
    let is_new = speed != applied.unwrap_or(1.0) && speed.is_finite() && speed >= 0.0;
    if is_new && let Some(mut time) = time {
        time.set_relative_speed(speed);
        *applied = Some(speed);
    }
}

#[derive(Default)]
struct Pacing {
    /// The ticks of this turn to show in each beat.
    hurry: u32,
    /// The beats for which rewind has been held.
    rewinding_for: u32,
}

fn drive(world: &mut World, mut pacing: Local<Pacing>) {
    let is_looping = world.resource::<hindsight::RideLoop>().is_on_show();
    if is_looping || world.resource::<TimeControls>().stepped_elsewhere {
        return;
    }
    for _ in 0..world.resource::<TickTimer>().due() {
        beat(world, &mut pacing);
    }
}

fn beat(world: &mut World, pacing: &mut Pacing) {
    let time_controls = *world.resource::<TimeControls>();
    world.resource_mut::<TimeControls>().set_if_neq(TimeControls {
        rewind_once: false,
        single_step: false,
        ..time_controls
    });
    let clock = world.resource::<ActiveRules>().clock();
    let watching = world.contains_resource::<Playback>();
    if (time_controls.rewinding || time_controls.rewind_once) && !watching {
        match clock {
            Clock::Real => timeline::rewind(world, REWIND_RATE),
            Clock::Turn if pacing.rewinding_for.is_multiple_of(UNDO_REPEAT) => undo_turn(world),
            Clock::Turn => {}
        }
        pacing.rewinding_for += 1;
        timeline::drop_taps(world);
        return;
    }
    pacing.rewinding_for = 0;

    if time_controls.paused && !time_controls.single_step {
        return;
    }
    if watching {
        if play_on(world) {
            announce(world);
        }
    } else if world.resource::<Run>().finished.is_some() {
        live_tick(world, Inputs::all_braking());
    } else if clock == Clock::Real {
        let inputs = take_keys(world);
        live_tick(world, inputs);
        world.resource_mut::<Run>().marks.slowed |=
            time_controls.speed < 1.0 || time_controls.paused;
    } else {
        show_turn(world, &mut pacing.hurry, time_controls.paused);
    }
}

/// The seats that have not finished, each with a copy of its courier.
fn still_riding(world: &mut World) -> impl Iterator<Item = (Seat, Courier)> + Clone + use<> {
    let still_riding = Seat::ALL.map(|seat| {
        let progress = world.get::<Progress>(world.resource::<Seats>().get(seat)?)?;
        if progress.finished.is_some() { None } else { Some((seat, Seats::courier(world, seat)?)) }
    });
    still_riding.into_iter().flatten()
}

fn wants_a_key((_, courier): &(Seat, Courier)) -> bool {
    courier.turn == Turn::Ready
}

/// Gives each seat that is still riding a key: a new one from its controls if it wants one, and else the one it has.
fn take_keys(world: &mut World) -> Inputs {
    let mut inputs = Inputs::all_braking();
    let (clock, before) = (world.resource::<ActiveRules>().clock(), timeline::intents(world));
    for seated @ (seat, _) in still_riding(world) {
        let key = if clock == Clock::Real || wants_a_key(&seated) {
            world.resource_mut::<Controls>()[seat].next_input()
        } else {
            Some(before.input(seat))
        };
        inputs = inputs.with(seat, key.unwrap_or_default());
    }
    inputs
}

/// Starts turns once everyone who wants a key has one, and runs this beat's share of them.
fn show_turn(world: &mut World, hurry: &mut u32, one_tick: bool) {
    let riding = still_riding(world);
    let starting = riding.clone().filter(wants_a_key);
    let has_key = |(seat, _): (Seat, _)| world.resource::<Controls>()[seat].has_key();
    if riding.clone().count() == 0 || !starting.clone().all(has_key) {
        return;
    }
    let inputs = take_keys(world);
    let lengths = starting.map(|(seat, courier)| ticks_in_turn(world, courier, inputs.input(seat)));
    if let Some(longest) = lengths.max() {
        *hurry = longest.div_ceil(BEATS_PER_TURN);
    }

    let is_down =
        riding.into_iter().any(|(_, it)| it.stance.is_fallen() || it.stance.is_airborne());
    let ticks = if is_down { FALL_HURRY } else { (*hurry).max(1) };
    for _ in 0..if one_tick { 1 } else { ticks } {
        live_tick(world, inputs);
        if waits_for_a_key(world) {
            break;
        }
    }
}

/// How long a courier would be on its feet in a turn, if nothing got in its way.
fn ticks_in_turn(world: &World, mut courier: Courier, input: Input) -> u32 {
    let mut ticks = 0;
    courier.play(
        input,
        world.resource::<Ground>(),
        world.resource::<ActiveRules>(),
        |courier, _| {
            ticks += u32::from(!courier.stance.is_fallen());
        },
    );
    ticks
}

fn waits_for_a_key(world: &mut World) -> bool {
    let mut still_riding = still_riding(world).peekable();
    still_riding.peek().is_none() || still_riding.any(|seated| wants_a_key(&seated))
}

/// Goes back to the latest earlier tick at which the world waited for a player.
fn undo_turn(world: &mut World) {
    loop {
        let before = world.resource::<Run>().tick;
        timeline::rewind(world, 1);
        if waits_for_a_key(world) || world.resource::<Run>().tick == before {
            return;
        }
    }
}

fn live_tick(world: &mut World, inputs: Inputs) {
    timeline::keep_keyframe(world);
    let before = hindsight::Before::of_player(world);
    timeline::step(world, inputs);
    if let Some(before) = before {
        hindsight::remember(world, before, timeline::intents(world).input(Seat::FIRST));
    }
    announce(world);
}

fn announce(world: &mut World) {
    world.resource_scope(|world, log: Mut<TickLog>| {
        world.write_message_batch(log.iter().copied());
    });
}
