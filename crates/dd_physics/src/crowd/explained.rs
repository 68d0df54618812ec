//! A tick with its working shown: the numbers in the equations, the causes of the lean, and the contact.

use glam::Vec2;

use super::{Contacts, NearbyProps};
use crate::{
    courier::{BalanceParts, Cause, Courier, Events, Stage, landing_shove},
    rules::{Input, Rules},
    speed::Damping,
    vector::unit,
    world::{RADIUS, Surface, Terrain},
};

/// One step of the Speed or the Balance equation: `last * keep + added * gain`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Equation {
    /// The value before.
    pub last: Vec2,
    /// `inst` for Speed, and the turn and the sprint for Balance.
    pub added: Vec2,
    /// `keep` and `gain`.
    pub damping: Damping,
    /// The value after. Speed has been held to `max_speed`.
    pub result: Vec2,
}

/// A bounce, a rebound or a bump.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The tick in which it happened.
    pub tick: u32,
    /// Where the courier's disc touched.
    pub point: Vec2,
    /// The unit vector from there to the courier's centre.
    pub normal: Vec2,
    /// The courier's Speed before it.
    pub before: Vec2,
    /// And after.
    pub after: Vec2,
}

/// A courier after a tick, with how it came about. It moves exactly as [`Courier::advance`] would move it.
///
/// ```
/// # use dd_physics::*;
/// let (terrain, rules) = (Terrain::flat(IVec2::splat(30)), Rules::default());
/// let mut now = Explained::new(Courier::standing(IVec2::ONE, &terrain));
/// let (props, contacts) = (&mut NearbyProps::default(), &mut Contacts::default());
/// for _ in 0..128 {
///     now.advance(Input::new(Key::Push(Direction::E), true), props, contacts, &terrain, &rules);
/// }
/// assert!(now.parts.share(Cause::Sprint) > 0.9 && now.parts[Cause::Turn] == Vec2::ZERO);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Explained {
    /// Its state.
    pub courier: Courier,
    /// What happened in the tick.
    pub events: Events,
    /// Its Speed, before a fall in this tick cleared that.
    pub speed: Vec2,
    /// Its Balance, likewise.
    pub balance: Vec2,
    /// That Balance by cause.
    pub parts: BalanceParts,
    /// The latest step of the Speed equation. A courier who is down or in the air takes none.
    pub speed_step: Option<Equation>,
    /// The latest of the Balance equation, which a grind sets aside too.
    pub balance_step: Option<Equation>,
    /// Its latest contact.
    pub contact: Option<Contact>,
}

impl Explained {
    /// A courier whose past is unknown.
    pub fn new(courier: Courier) -> Self {
        let mut new = Self::default();
        new.correct(courier, Cause::Earlier);
        new
    }

    /// Takes a courier's true state, after something unforeseen, and puts the change in its lean down to `cause`.
    pub fn correct(&mut self, courier: Courier, cause: Cause) {
        if (courier.speed, courier.balance) != (self.courier.speed, self.courier.balance) {
            (self.speed, self.balance) = (courier.speed, courier.balance);
            if courier.balance == Vec2::ZERO {
                self.parts = BalanceParts::default();
            }
            self.parts.make_up(courier.balance, cause);
        }
        self.courier = courier;
    }

    /// Runs one tick.
    pub fn advance(
        &mut self,
        input: Input,
        props: &mut NearbyProps,
        contacts: &mut Contacts,
        terrain: &Terrain,
        rules: &Rules,
    ) {
        let (before, mut courier) = (self.courier, self.courier);
        if self.events.fell.is_some() {
            self.parts = BalanceParts::default();
        }
        (self.speed, self.balance) = (before.speed, before.balance);
        let watch = |stage: Stage, speed, balance| self.follow(stage, speed, balance);
        self.events =
            courier.advance_watched_with_props(input, props, contacts, terrain, rules, watch);
        self.courier = courier;
        if courier.stance.is_fallen() || courier.stance.is_airborne() {
            (self.speed_step, self.balance_step) = (None, None);
        }
        if self.events.jolt != Vec2::ZERO {
            self.contact = Some(self.contact_since(before.position.at, rules));
        }
    }

    fn follow(&mut self, stage: Stage, speed: Vec2, balance: Vec2) {
        let (parts, change) = (&mut self.parts, balance - self.balance);
        match stage {
            Stage::Lean(None) | Stage::Steer(None) => {}
            Stage::Lean(Some(terms)) => {
                let (added, damping) = (terms.turn + terms.sprint, terms.damping);
                parts.scale(damping.keep);
                parts[Cause::Turn] += terms.turn * damping.gain;
                parts[Cause::Sprint] += terms.sprint * damping.gain;
                self.balance_step =
                    Some(Equation { last: self.balance, added, damping, result: balance });
            }
            Stage::Steer(Some(terms)) => {
                let (added, damping) = (terms.added, terms.damping);
                self.speed_step =
                    Some(Equation { last: self.speed, added, damping, result: speed });
            }
            Stage::Drift(Some(Surface::Wind(_))) => parts[Cause::Wind] += change,
            Stage::Drift(Some(Surface::Cobbles)) => parts[Cause::Cobbles] += change,
            Stage::Drift(_) => parts[Cause::Zone] += change,
            // The rail takes over the lean that its rider brought, as quickly as that would have faded.
            Stage::Grind { damping: Some(damping) } => {
                parts.scale(damping.keep);
                parts.make_up(balance, Cause::Rail);
                self.balance_step = None;
            }
            Stage::Grind { damping: None } => parts[Cause::Rail] += change,
            Stage::Stagger(events, tuning) => {
                let landing = landing_shove(events, tuning).unwrap_or_default();
                parts[Cause::Landing] += landing;
                if events.rebound || events.bounce {
                    parts[Cause::Bounce] += change - landing;
                }
            }
            Stage::Topple(events) if events.fell.is_some() => return,
            Stage::Topple(events) if events.launched => parts[Cause::Rail] += change,
            // The assist holds the lean short of a fall.
            Stage::Topple(_) if change != Vec2::ZERO => {
                parts.scale(balance.length() / self.balance.length());
            }
            Stage::Topple(_) => {}
        }
        (self.speed, self.balance) = (speed, balance);
    }

    fn contact_since(&self, from: Vec2, rules: &Rules) -> Contact {
        let Events { jolt, moved, .. } = self.events;
        let (normal, before, after) = (unit(jolt), self.speed - jolt, self.speed);
        // Along the normal it moved at `before` for a share of the tick, and at `after` for the rest.
        let share = (after - moved / rules.stride()).dot(normal) / jolt.length();
        let centre = from + before * rules.stride() * share.clamp(0.0, 1.0);
        Contact { tick: self.courier.tick, point: centre - normal * RADIUS, normal, before, after }
    }
}
