//! Runs ticks as time passes: input accumulates here, and ticks consume it.

use std::collections::VecDeque;

use bevy::prelude::*;
use dd_physics::{Clock, Key, TICKS_PER_SECOND, Turn};

use crate::{
    body,
    happened::TickLog,
    hindsight,
    obstacles::Ground,
    replay::{self, Playback},
    run::{ActiveRules, Run},
    timeline,
};

/// Turn by turn, a turn is shown in about this many fixed updates: 0.15 s.
const UPDATES_PER_TURN: u32 = 10;

/// The most ticks shown in one fixed update while the player is down, so that the fall is seen.
const FALL_HURRY: u32 = 2;

/// Real time runs backwards at this many times its speed.
const REWIND_RATE: u32 = 2;

/// The fixed updates between the turns that a held rewind undoes.
const UNDO_REPEAT: u32 = 20;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND.into()))
        .init_resource::<Controls>()
        .init_resource::<Transport>()
        .add_systems(PreUpdate, apply_speed.run_if(resource_changed::<Transport>))
        .add_systems(FixedUpdate, drive);
}

/// The player's input, latched: a frame may hold no tick or several, and each press counts once.
/// Write it before the fixed loop, in `PreUpdate`.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Controls {
    held: Option<Key>,
    taps: VecDeque<Key>,
}

impl Controls {
    /// Presses beyond these are dropped, so that a courier never rides on long after the keys stop.
    const MOST_TAPS: usize = 2;

    /// The key for every tick or turn until another is held. With `None` a courier waits in real
    /// time, and the world waits turn by turn.
    pub fn hold(&mut self, key: impl Into<Option<Key>>) {
        self.held = key.into();
    }

    /// Queues a key for exactly one tick, ahead of the held key, or for exactly one turn.
    pub fn tap(&mut self, key: Key) {
        if self.taps.len() < Self::MOST_TAPS {
            self.taps.push_back(key);
        }
    }

    /// Lets go of everything.
    pub fn release_all(&mut self) {
        self.held = None;
        self.drop_taps();
    }

    fn next_key(&mut self) -> Option<Key> {
        self.taps.pop_front().or(self.held)
    }

    pub(crate) fn drop_taps(&mut self) {
        self.taps.clear();
    }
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
    /// Set it to rewind for one fixed update, or by one turn.
    pub rewind_once: bool,
    /// Set it to run one tick while paused.
    pub single_step: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, rewinding: false, rewind_once: false, single_step: false }
    }
}

fn apply_speed(transport: Res<Transport>, time: Option<ResMut<Time<Virtual>>>) {
    if let Some(mut time) = time.filter(|_| transport.speed.is_finite() && transport.speed >= 0.0) {
        time.set_relative_speed(transport.speed);
    }
}

#[derive(Default)]
struct Pacing {
    /// The ticks of this turn to show in each fixed update.
    hurry: u32,
    /// The fixed updates for which rewind has been held.
    rewinding_for: u32,
}

fn drive(world: &mut World, mut pacing: Local<Pacing>) {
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
        return world.resource_mut::<Controls>().drop_taps();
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
        live_tick(world, Key::Brake);
    } else if clock == Clock::Real {
        let key = world.resource_mut::<Controls>().next_key().unwrap_or_default();
        live_tick(world, key);
        world.resource_mut::<Run>().marks.slowed |= transport.speed < 1.0 || transport.paused;
    } else {
        show_turn(world, &mut pacing.hurry, transport.paused);
    }
}

/// Starts a turn if a key is waiting, and runs this update's share of it.
fn show_turn(world: &mut World, hurry: &mut u32, one_tick: bool) {
    let Some((player, mut key)) = body::player(world) else { return };
    if player.turn == Turn::Ready {
        let Some(next) = world.resource_mut::<Controls>().next_key() else { return };
        key = next;
        let (mut ahead, mut ticks) = (player, 0_u32);
        ahead.play(
            key,
            world.resource::<Ground>(),
            world.resource::<ActiveRules>(),
            |courier, _| {
                ticks += u32::from(!courier.stance.is_fallen());
            },
        );
        *hurry = ticks.div_ceil(UPDATES_PER_TURN);
    }
    let ticks = match () {
        () if one_tick => 1,
        () if player.stance.is_fallen() => FALL_HURRY,
        () => (*hurry).max(1),
    };
    for _ in 0..ticks {
        live_tick(world, key);
        if body::player(world).is_none_or(|(player, _)| player.turn == Turn::Ready) {
            break;
        }
    }
}

/// Goes back to the latest earlier tick at which the world waited for the player.
fn undo_turn(world: &mut World) {
    loop {
        timeline::rewind(world, 1);
        let waiting = body::player(world).is_none_or(|(player, _)| player.turn == Turn::Ready);
        if waiting || world.resource::<Run>().tick == 0 {
            return;
        }
    }
}

fn live_tick(world: &mut World, key: Key) {
    timeline::keep_keyframe(world);
    hindsight::remember(world, key);
    timeline::record_tick(world, key);
    announce(world);
}

fn announce(world: &mut World) {
    world.resource_scope(|world, log: Mut<TickLog>| {
        world.write_message_batch(log.iter().copied());
    });
}
