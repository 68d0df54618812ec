//! The stages composed, for one courier alone.

use glam::{IVec2, Vec2};

use crate::{
    body::{COURIER_MASS, Events, Handling, Position, Stance},
    contact::Body,
    key::{Input, Key},
    rules::Rules,
    stage,
    terrain::Terrain,
    turn::Turn,
};

/// All of one courier's state. Copy it to look ahead: it moves as it would in the full simulation,
/// bit for bit, until another body interferes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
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

impl Courier {
    /// A courier at rest in the middle of a cell.
    ///
    /// ```
    /// # use dd_physics::*;
    /// let courier = Courier::standing(IVec2::ONE, &Terrain::flat(IVec2::splat(3)));
    /// assert_eq!((courier.position.at, courier.speed), (Vec2::ONE, Vec2::ZERO));
    /// ```
    pub fn standing(cell: IVec2, terrain: &Terrain) -> Self {
        Self { position: terrain.position(cell), ..Self::default() }
    }

    /// Runs one tick. Turn by turn, `key` is read only if the courier is [`Turn::Ready`].
    ///
    /// ```
    /// # use dd_physics::*;
    /// let terrain = Terrain::flat(IVec2::splat(3));
    /// let mut courier = Courier::standing(IVec2::ONE, &terrain);
    /// courier.advance(Key::Push(Direction::N), &terrain, &Rules::default());
    /// assert!(courier.speed.y > 0.0 && courier.position.at.y > 1.0);
    /// ```
    pub fn advance(&mut self, key: Key, terrain: &Terrain, rules: &Rules) -> Events {
        self.advance_with(key.into(), terrain, rules)
    }

    /// [`Self::advance`] for a key that may be a sprint.
    pub fn advance_with(&mut self, input: Input, terrain: &Terrain, rules: &Rules) -> Events {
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
        let Self { position, speed, balance, stance, handling, turn, tick } = self;
        let mut events = Events::default();
        *tick = tick.wrapping_add(1);
        let zone = terrain.zone_under(*position, stance, *tick).and_then(|id| terrain.zone(id));
        let rules = &*rules.within(zone);
        turn.begin_with(handling, input, position.at, stance, rules);
        stage::lean(balance, *speed, handling, stance, rules);
        stage::steer(speed, handling, stance, rules);
        if let Some(zone) = zone {
            stage::drift(speed, balance, handling, position.at, zone, rules);
        }
        let mut nudge =
            stage::grind(stance, speed, balance, handling, &mut events, position.at, rules);
        if let Some(body) = meet(Body::new(0, *position, *speed, COURIER_MASS), stance) {
            body.hand_back(speed, &mut nudge, &mut events);
        }
        let (rider, now) = (Some((&*stance, &*handling)), (terrain, *tick));
        stage::meet_movers(*position, (speed, &mut nudge), rider, &mut events, now, rules);
        stage::travel(position, speed, (stance, handling), &mut events, nudge, terrain, rules);
        stage::fly(position, *speed, (stance, handling), &mut events, now, rules);
        stage::stagger(balance, handling, &events, rules);
        stage::topple(position, speed, balance, (stance, handling), &mut events, terrain, rules);
        stage::recover(handling, &events, terrain);
        turn.end(position.at, stance, rules);
        events
    }

    /// Plays one word of an input script: a tick in real time, or a whole turn. `watch` sees the
    /// courier after every tick.
    ///
    /// ```
    /// # use dd_physics::*;
    /// let (terrain, rules) = (Terrain::flat(IVec2::splat(3)), Rules::new(Tuning::default(), Clock::Turn));
    /// let (mut courier, mut ticks) = (Courier::standing(IVec2::ONE, &terrain), 0);
    /// courier.play(Key::Wait, &terrain, &rules, |_, _| ticks += 1);
    /// assert_eq!(ticks, 10);
    /// ```
    pub fn play(
        &mut self,
        key: Key,
        terrain: &Terrain,
        rules: &Rules,
        watch: impl FnMut(&Self, &Events),
    ) {
        self.play_with(key.into(), terrain, rules, watch);
    }

    /// [`Self::play`] for a key that may be a sprint.
    pub fn play_with(
        &mut self,
        input: Input,
        terrain: &Terrain,
        rules: &Rules,
        mut watch: impl FnMut(&Self, &Events),
    ) {
        loop {
            let events = self.advance_with(input, terrain, rules);
            watch(self, &events);
            if self.turn == Turn::Ready {
                return;
            }
        }
    }
}
