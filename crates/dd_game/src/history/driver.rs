//! Runs ticks as time passes, on either clock, forwards or backwards.

use bevy::prelude::*;
use dd_physics::{Clock, Courier, Input, Key, Turn};

use super::{
    hindsight,
    replay::{self, Playback},
    timeline::{self, controls_of},
};
use crate::kernel::{ActiveRules, Ground, Inputs, Metronome, Progress, Run, Seat, Seats, TickLog};

/// Turn by turn, a turn is shown in about this many beats: 0.15 s.
const BEATS_PER_TURN: u32 = 10;

/// The most ticks shown in one beat while a player is down or in the air, so that it is seen.
const FALL_HURRY: u32 = 2;

/// Real time runs backwards at this many times its speed.
const REWIND_RATE: u32 = 2;

/// The beats between the turns that a held rewind undoes.
const UNDO_REPEAT: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Transport>()
        .add_systems(PreUpdate, apply_speed)
        .add_systems(FixedUpdate, drive);
}

/// How time passes, like the buttons of a tape deck.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transport {
    /// No ticks run, other than single steps.
    pub paused: bool,
    /// The speed of virtual time. Real-time play below 1 marks the run as slowed.
    pub speed: f32,
    /// While set, time runs backwards; turn by turn, turns are undone.
    pub rewinding: bool,
    /// Set it to rewind for one beat of the [`Metronome`], or by one turn.
    pub rewind_once: bool,
    /// Set it to run one tick while paused.
    pub single_step: bool,
    /// Time passes, but something else calls [`step`](crate::step), as a network session does.
    pub stepped_elsewhere: bool,
}

impl Default for Transport {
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
    transport: Res<Transport>,
    time: Option<ResMut<Time<Virtual>>>,
    mut applied: Local<Option<f32>>,
) {
    let speed = transport.speed;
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
    if world.resource::<Transport>().stepped_elsewhere {
        return;
    }
    for _ in 0..world.resource::<Metronome>().due() {
        beat(world, &mut pacing);
    }
}

fn beat(world: &mut World, pacing: &mut Pacing) {
    let transport = *world.resource::<Transport>();
    world.resource_mut::<Transport>().set_if_neq(Transport {
        rewind_once: false,
        single_step: false,
        ..transport
    });
    let clock = world.resource::<ActiveRules>().clock();
    let watching = world.contains_resource::<Playback>();
    if (transport.rewinding || transport.rewind_once) && !watching {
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

    if transport.paused && !transport.single_step {
        return;
    }
    if watching {
        if replay::play_on(world) {
            announce(world);
        }
    } else if world.resource::<Run>().finished.is_some() {
        live_tick(world, all_braking());
    } else if clock == Clock::Real {
        let inputs = take_keys(world);
        live_tick(world, inputs);
        world.resource_mut::<Run>().marks.slowed |= transport.speed < 1.0 || transport.paused;
    } else {
        show_turn(world, &mut pacing.hurry, transport.paused);
    }
}

/// Whoever has finished rolls to a stop.
fn all_braking() -> Inputs {
    Seat::ALL.into_iter().fold(Inputs::default(), |inputs, seat| inputs.with(seat, Key::Brake))
}

/// The seats that have not finished, each with a copy of its courier.
fn riders(world: &mut World) -> impl Iterator<Item = (Seat, Courier)> + Clone + use<> {
    let riders = Seat::ALL.map(|seat| {
        let progress = world.get::<Progress>(world.resource::<Seats>().get(seat)?)?;
        if progress.finished.is_some() { None } else { Some((seat, Seats::courier(world, seat)?)) }
    });
    riders.into_iter().flatten()
}

fn wants_a_key((_, courier): &(Seat, Courier)) -> bool {
    courier.turn == Turn::Ready
}

/// Gives each rider a key: a new one from its controls if it wants one, and else the one it has.
fn take_keys(world: &mut World) -> Inputs {
    let mut inputs = all_braking();
    let (clock, before) = (world.resource::<ActiveRules>().clock(), timeline::intents(world));
    for rider @ (seat, _) in riders(world) {
        let key = if clock == Clock::Real || wants_a_key(&rider) {
            controls_of(world, seat).and_then(|mut controls| controls.next_input())
        } else {
            Some(before.input(seat))
        };
        inputs = inputs.with(seat, key.unwrap_or_default());
    }
    inputs
}

/// Starts turns once everyone who wants a key has one, and runs this beat's share of them.
fn show_turn(world: &mut World, hurry: &mut u32, one_tick: bool) {
    let riders_now = riders(world);
    let starting = riders_now.clone().filter(wants_a_key);
    let has_key = |(seat, _)| controls_of(world, seat).is_some_and(|controls| controls.has_key());
    if riders_now.clone().count() == 0 || !starting.clone().all(has_key) {
        return;
    }
    let inputs = take_keys(world);
    let lengths = starting.map(|(seat, courier)| ticks_in_turn(world, courier, inputs.input(seat)));
    if let Some(longest) = lengths.max() {
        *hurry = longest.div_ceil(BEATS_PER_TURN);
    }

    let is_down =
        riders_now.into_iter().any(|(_, it)| it.stance.is_fallen() || it.stance.is_airborne());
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
    courier.play_with(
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
    let mut riders = riders(world).peekable();
    riders.peek().is_none() || riders.any(|rider| wants_a_key(&rider))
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
    let before = Seats::courier(world, Seat::FIRST);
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
