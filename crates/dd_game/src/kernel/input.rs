//! From keys to intents: input accumulates in [`Controls`], and a tick consumes its [`Inputs`].

use std::collections::VecDeque;

use bevy::prelude::*;
use dd_physics::{Input, Key};

use super::{
    body::{Intent, Sprint},
    ground::GroundSystems,
    run::Run,
    schedule::{SimSystems, SimTick},
    seat::{self, Seat},
};

pub(super) fn plugin(app: &mut App) {
    let open_tick = (count_tick, write_intents).chain();
    let overrule_bots = write_intents.run_if(|inputs: Res<Inputs>| inputs.is_binding);
    app.init_resource::<Inputs>()
        .add_systems(SimTick, open_tick.in_set(SimSystems::World).after(GroundSystems))
        .add_systems(SimTick, overrule_bots.after(SimSystems::Decide).before(SimSystems::Steer));
    seat::equip_seats::<Controls>(app);
}

/// The player's input, latched: a frame may hold no tick or several, and each press counts once.
/// Write it before the fixed loop, in `PreUpdate`. [`PerSeat`](crate::PerSeat) has every seat's.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Controls {
    held: Option<Key>,
    taps: VecDeque<Input>,
    is_sprinting: bool,
}

impl Controls {
    /// Presses beyond these are dropped, so that a courier never rides on long after the keys stop.
    const MOST_TAPS: usize = 2;

    /// The key for every tick or turn until another is held. With `None` a courier waits in real
    /// time, and the world waits turn by turn.
    pub fn hold(&mut self, key: impl Into<Option<Key>>) {
        self.held = key.into();
    }

    /// Holds the sprint, or lets it go. It goes with the held key, and with keys tapped from now on.
    pub fn sprint(&mut self, is_held: bool) {
        self.is_sprinting = is_held;
    }

    /// Whether the sprint is held.
    pub fn is_sprinting(&self) -> bool {
        self.is_sprinting
    }

    /// Queues a key for exactly one tick, ahead of the held key, or for exactly one turn.
    pub fn tap(&mut self, key: Key) {
        if self.taps.len() < Self::MOST_TAPS {
            self.taps.push_back(Input::new(key, self.is_sprinting));
        }
    }

    /// Lets go of everything.
    pub fn release_all(&mut self) {
        self.held = None;
        self.is_sprinting = false;
        self.drop_taps();
    }

    /// Whether a key is held or queued.
    pub fn has_key(&self) -> bool {
        self.held.is_some() || !self.taps.is_empty()
    }

    /// Takes the key for a tick or a turn.
    pub fn next_key(&mut self) -> Option<Key> {
        self.next_input().map(|input| input.key)
    }

    /// [`Self::next_key`], with its sprint.
    pub fn next_input(&mut self) -> Option<Input> {
        self.taps.pop_front().or(self.held.map(|key| Input::new(key, self.is_sprinting)))
    }

    /// Forgets the queued keys, and keeps the held one.
    pub fn drop_taps(&mut self) {
        self.taps.clear();
    }
}

/// Each seat's key for one tick. By default they all wait.
///
/// ```
/// # use dd_game::{Inputs, Seat};
/// # use dd_physics::Key;
/// let inputs = Inputs::default().with(Seat::ALL[1], Key::Brake);
/// assert_eq!(Seat::ALL.map(|seat| inputs.key(seat)), [Key::Wait, Key::Brake, Key::Wait, Key::Wait]);
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    keys: [Input; Seat::ALL.len()],
    is_binding: bool,
}

impl Inputs {
    /// The same with another key for one seat.
    #[must_use]
    pub fn with(mut self, seat: Seat, key: impl Into<Input>) -> Self {
        self.keys[seat.index()] = key.into();
        self
    }

    /// The same, overruling any bot that writes a seat's intent. Recorded keys are run again so.
    #[must_use]
    pub fn binding(self) -> Self {
        Self { is_binding: true, ..self }
    }

    /// A seat's key.
    pub fn key(&self, seat: Seat) -> Key {
        self.input(seat).key
    }

    /// A seat's key, with its sprint.
    pub fn input(&self, seat: Seat) -> Input {
        self.keys[seat.index()]
    }
}

impl From<Key> for Inputs {
    /// The first seat's key.
    fn from(key: Key) -> Self {
        Self::default().with(Seat::FIRST, key)
    }
}

impl From<Input> for Inputs {
    /// The first seat's input.
    fn from(input: Input) -> Self {
        Self::default().with(Seat::FIRST, input)
    }
}

/// Runs one tick and records nothing, as looking ahead must. To ride on, [`step`](crate::step).
pub fn run_tick(world: &mut World, inputs: Inputs) {
    *world.resource_mut() = inputs;
    world.run_schedule(SimTick);
}

fn count_tick(mut run: ResMut<Run>) {
    run.tick += 1;
}

fn write_intents(inputs: Res<Inputs>, mut seats: Query<(&Seat, &mut Intent, &mut Sprint)>) {
    for (seat, mut intent, mut sprint) in &mut seats {
        **intent = inputs.key(*seat);
        **sprint = inputs.input(*seat).sprint;
    }
}
