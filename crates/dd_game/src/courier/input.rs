//! From keys to intents: input accumulates in [`Controls`], and a tick consumes its [`Inputs`].

use std::collections::VecDeque;

use bevy::prelude::*;
use dd_physics::{Input, Key};

use super::{
    body::{Intent, Sprint},
    seat::{BySeat, Seat},
};
use crate::tick::{GroundSystems, Run, SimSystems, SimTick};

pub(super) fn plugin(app: &mut App) {
    let open_tick = (count_tick, write_intents).chain();
    let overrule_bots = write_intents.run_if(|inputs: Res<Inputs>| inputs.is_binding);
    app.init_resource::<Inputs>()
        .init_resource::<Controls>()
        .add_systems(SimTick, open_tick.in_set(SimSystems::World).after(GroundSystems))
        .add_systems(SimTick, overrule_bots.after(SimSystems::Decide).before(SimSystems::Steer));
}

/// Every seat's input, to be written before the fixed loop, in `PreUpdate`. Index it with a [`Seat`], or use it
/// directly for the [`Player`](crate::Player).
///
/// ```
/// # use bevy::prelude::*;
/// # use dd_game::prelude::*;
/// fn race_east(mut controls: ResMut<Controls>) {
///     controls.hold(Key::Push(Direction::E));
///     controls.sprint(true);
///     controls[Seat::ALL[1]].hold(Key::Brake);
/// }
/// # bevy::ecs::system::assert_is_system(race_east);
/// ```
pub type Controls = BySeat<SeatControls>;

/// One seat's input, latched: a frame may hold no tick or several, and each press counts once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatControls {
    held: Option<Key>,
    taps: VecDeque<Input>,
    is_sprinting: bool,
}

impl SeatControls {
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

    /// Takes the input for a tick or a turn.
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
/// assert_eq!(Seat::ALL.map(|seat| inputs.input(seat).key), [Key::Wait, Key::Brake, Key::Wait, Key::Wait]);
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    keys: [Input; Seat::ALL.len()],
    is_binding: bool,
}

impl Inputs {
    /// Whoever has finished rolls to a stop.
    pub(crate) fn all_braking() -> Self {
        Seat::ALL.into_iter().fold(Self::default(), |inputs, seat| inputs.with(seat, Key::Brake))
    }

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

    /// A seat's input.
    pub fn input(&self, seat: Seat) -> Input {
        self.keys[seat.index()]
    }
}

impl<T: Into<Input>> From<T> for Inputs {
    /// The first seat's input.
    fn from(input: T) -> Self {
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
        Input { key: intent.0, sprint: sprint.0 } = inputs.input(*seat);
    }
}
