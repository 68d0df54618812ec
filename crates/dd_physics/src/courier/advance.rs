//! The stages composed, for one courier alone.

use glam::{IVec2, Vec2};

use super::{
    air::fly,
    body::Body,
    grind::grind,
    lean::{BalanceTerms, lean, stagger},
    movers::meet_movers,
    state::{Events, Handling, Stance},
    steer::{SpeedTerms, drift, steer},
    sweep::travel,
    topple::{recover, topple},
    turn::Turn,
};
use crate::{
    rules::{COURIER_MASS, Input, Rules, Tuning},
    speed::Damping,
    world::{Position, Surface, Terrain},
};

/// All of one courier's state. Copy it to look ahead: it moves as it would in the full simulation,
/// bit for bit, until another body interferes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Courier {
    /// Where it is.
    pub position: Position,
    /// Its velocity: it covers `|speed| * pace` cells a second.
    pub speed: Vec2,
    /// How it leans.
    pub balance: Vec2,
    /// What it is doing.
    pub stance: Stance,
    /// The key that it is acting on.
    pub handling: Handling,
    /// How far it is through its turn.
    pub turn: Turn,
    /// The ticks that its world has run, which timetables go by. `==` ignores it.
    pub tick: u32,
}

impl PartialEq for Courier {
    fn eq(&self, other: &Self) -> bool {
        let Self { position, speed, balance, stance, handling, turn, tick: _ } = *self;
        (position, speed, balance) == (other.position, other.speed, other.balance)
            && (stance, handling, turn) == (other.stance, other.handling, other.turn)
    }
}

/// A stage that has just changed a courier's Speed or Balance.
pub(crate) enum Stage<'a> {
    Lean(Option<BalanceTerms>),
    Steer(Option<SpeedTerms>),
    Drift(Option<Surface>),
    /// `damping` is that of the lean, if a grinder took a step.
    Grind {
        damping: Option<Damping>,
    },
    Stagger(&'a Events, &'a Tuning),
    Topple(&'a Events),
}

impl Courier {
    /// A courier at rest in the middle of a cell.
    pub fn standing(cell: IVec2, terrain: &Terrain) -> Self {
        Self { position: terrain.position(cell), ..Self::default() }
    }

    /// Runs one tick. Turn by turn, `input` is read only if the courier is [`Turn::Ready`].
    pub fn advance(&mut self, input: impl Into<Input>, terrain: &Terrain, rules: &Rules) -> Events {
        self.advance_alone(input.into(), terrain, rules)
    }

    /// Not generic, so that it is compiled, and optimised, in this crate.
    fn advance_alone(&mut self, input: Input, terrain: &Terrain, rules: &Rules) -> Events {
        self.advance_among(input, terrain, rules, |_, _| None)
    }

    /// [`Self::advance`] with other bodies about. Where contacts are resolved, `meet` is shown the
    /// courier as a [`Body`] with id 0 and the usual mass, and returns it as the contacts left it.
    ///
    /// ```
    /// # use dd_physics::*;
    /// let (terrain, rules) = (Terrain::flat(IVec2::splat(3)), Rules::default());
    /// let mut courier = Courier::standing(IVec2::ONE, &terrain);
    /// let ball = Body::new(1, Position { at: Vec2::new(0.39, 1.0), height: 0 }, Vec2::X, 70.0);
    /// let events = courier.advance_among(Key::Wait.into(), &terrain, &rules, |courier, _| {
    ///     let mut bodies = [courier, ball];
    ///     Contacts::default().resolve(&mut bodies, &rules);
    ///     Some(bodies[0])
    /// });
    /// assert!(events.bounce && courier.speed == Vec2::X);
    /// ```
    #[inline]
    pub fn advance_among(
        &mut self,
        input: Input,
        terrain: &Terrain,
        rules: &Rules,
        meet: impl FnOnce(Body, &Stance) -> Option<Body>,
    ) -> Events {
        self.advance_watched(input, terrain, rules, meet, |_, _, _| {})
    }

    /// The tick itself. `watch` sees the Speed and the Balance after each stage.
    #[inline]
    pub(crate) fn advance_watched(
        &mut self,
        input: Input,
        terrain: &Terrain,
        rules: &Rules,
        meet: impl FnOnce(Body, &Stance) -> Option<Body>,
        mut watch: impl FnMut(Stage, Vec2, Vec2),
    ) -> Events {
        let Self { position, speed, balance, stance, handling, turn, tick } = self;
        let mut events = Events::default();
        *tick = tick.wrapping_add(1);
        let zones = stance.zones(*position, terrain);
        let rules = &*rules.in_zones(zones, terrain, *tick);
        turn.begin(handling, input, position.at, stance, rules);

        let terms = lean(balance, *speed, handling, stance, position.at, rules);
        watch(Stage::Lean(terms), *speed, *balance);
        let terms = steer(speed, handling, stance, position.at, rules);
        watch(Stage::Steer(terms), *speed, *balance);
        if zones.is_some() {
            for zone in terrain.zones_acting(zones, *tick) {
                drift(speed, balance, handling, position.at, zone, rules);
                watch(Stage::Drift(zone.surface), *speed, *balance);
            }
        }
        let rates = rules.rates(handling.step).filter(|_| stance.is_grinding());
        let mut nudge = grind(stance, speed, balance, handling, &mut events, position.at, rules);
        watch(Stage::Grind { damping: rates.map(|it| it.balance_under(0)) }, *speed, *balance);

        if let Some(body) = meet(Body::new(0, *position, *speed, COURIER_MASS), stance) {
            body.hand_back(speed, &mut nudge, &mut events);
        }
        let courier = Some((&*stance, &*handling));
        meet_movers(*position, speed, &mut nudge, courier, &mut events, terrain, *tick, rules);
        travel(position, speed, stance, handling, &mut events, nudge, terrain, *tick, rules);
        fly(position, *speed, *balance, stance, handling, &mut events, terrain, *tick, rules);

        stagger(balance, handling, &events, rules);
        watch(Stage::Stagger(&events, &rules.tuning), *speed, *balance);
        topple(position, speed, balance, stance, handling, &mut events, terrain, rules);
        watch(Stage::Topple(&events), *speed, *balance);
        recover(handling, position.at, &events, terrain, rules);
        turn.end(position.at, stance, rules);
        events
    }

    /// Plays one word of an input script: a tick in real time, or a whole turn. `watch` sees the
    /// courier after every tick.
    pub fn play(
        &mut self,
        input: impl Into<Input>,
        terrain: &Terrain,
        rules: &Rules,
        mut watch: impl FnMut(&Self, &Events),
    ) {
        let input = input.into();
        loop {
            let events = self.advance(input, terrain, rules);
            watch(self, &events);
            if self.turn == Turn::Ready {
                return;
            }
        }
    }
}
