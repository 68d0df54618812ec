//! What a grind rail does to its rider: it holds, it wobbles, and it lets go.

use glam::Vec2;

use super::{
    rail_path::{Cornering, carry_round},
    state::{Events, Handling, Stance},
};
use crate::{
    balance::{ground_lean, next_balance},
    rules::{Rates, Rules, Tuning},
    speed::limit,
    vector::{Split, flush_to_zero, perp, split},
    world::{Rail, RailMode, RailSpot},
};

/// The steps for which a sideways key must be held to dismount.
const DISMOUNT_STEPS: f32 = 3.0;

/// The sideways Speed of the hop that clears the rail.
pub(super) const HOP_SPEED: f32 = 1.0;

/// The share of its distance from the rail's line that a rider closes each tick.
const CENTRING: f32 = 0.15;

/// A key counts as sideways, or as forward, when its unit vector has more than this that way.
pub(super) const KEY_COMPONENT: f32 = 0.5;

/// The stage for a courier on a rail. Returns the nudge towards the rail's line that
/// [`travel`](crate::stage::travel) should add to this tick's motion.
///
/// The hold is the rail's doing, not a step's, so it acts on every tick of either clock, as a bend
/// does. A boost rail holds its rider only for a bend.
#[inline(always)]
pub fn grind(
    stance: &mut Stance,
    speed: &mut Vec2,
    balance: &mut Vec2,
    handling: &mut Handling,
    events: &mut Events,
    at: Vec2,
    rules: &Rules,
) -> Vec2 {
    let Some(rail) = stance.rail() else { return Vec2::ZERO };
    ride(rail, stance, speed, balance, handling, events, at, rules)
}

/// Out of line, so that the many ticks on no rail stay short.
#[inline(never)]
fn ride(
    rail: Rail,
    stance: &mut Stance,
    speed: &mut Vec2,
    balance: &mut Vec2,
    handling: &mut Handling,
    events: &mut Events,
    at: Vec2,
    rules: &Rules,
) -> Vec2 {
    let cornering = Cornering::new(&rail, at, *speed, handling.key);
    let is_carried =
        rail.mode == RailMode::Boost && (cornering.is_turning || cornering.is_answering);
    let (spot, mut nudge) = (rail.spot(at), Vec2::ZERO);
    if stance.is_grinding() || is_carried {
        let Split { along, across } = split(*speed, spot.axis);
        *speed = limit(along + flush_to_zero(across * rules.cross_keep), rules.tuning.max_speed);
        // The rail turns its rider, so a key that differs from the heading is no turn.
        handling.excused |= is_carried;
        if let Some(side) = keep_upright(stance, balance, handling, cornering, spot, along, rules) {
            *speed = limit(along + side * HOP_SPEED, rules.tuning.max_speed);
            *stance = Stance::OnRail(rail);
            handling.excused = true;
            events.dismounted = true;
            return Vec2::ZERO;
        }
        nudge = -perp(spot.axis) * spot.offset * CENTRING;
    }
    // One who only crosses a grind rail, or has hopped off it, goes its own way.
    if rail.is_open() && (stance.is_grinding() || rail.mode == RailMode::Boost) {
        carry_round(&rail, speed, balance, cornering, at, rules);
    }
    nudge
}

/// A grinder's step: the wobble, and the key's answer to it. Returns the side to hop off to, if it is time.
fn keep_upright(
    stance: &mut Stance,
    balance: &mut Vec2,
    handling: &Handling,
    cornering: Cornering,
    spot: RailSpot,
    along: Vec2,
    rules: &Rules,
) -> Option<Vec2> {
    let Stance::Grinding { sideways, approach, .. } = stance else { return None };
    if cornering.is_answering {
        *approach = Some(handling.key);
    }
    let rates = rules.rates(handling.step)?;
    let (heading, left) = (handling.key.heading(), perp(spot.axis));
    *approach = approach.filter(|key| *key == handling.key);
    let side = match heading.dot(left) {
        part if part.abs() > KEY_COMPONENT => part.signum(),
        _ => 0.0,
    };
    *balance = wobble(*balance, left, side, rates, &rules.tuning);

    // The diagonal that steered on to the rail, or round a bend, is no request to leave it.
    let is_steering = cornering.is_answering || approach.is_some() && heading.dot(along) > 0.0;

    let sign = if rules.ruleset.either_side_hops { 1.0 } else { side };
    let held = (*sideways * sign).max(0.0) + rates.fraction;
    *sideways = if side == 0.0 || is_steering { 0.0 } else { held * sign };
    (sideways.abs() >= DISMOUNT_STEPS).then_some(left * side)
}

/// The lean along the rail settles as usual. The lean across it grows, unless the key on `side`
/// (1 for `left`, -1 or 0) opposes it.
fn wobble(balance: Vec2, left: Vec2, side: f32, rates: &Rates, tuning: &Tuning) -> Vec2 {
    let settled = next_balance(balance, Vec2::ZERO, rates.balance_under(0));
    if tuning.rail_wobble == 0.0 {
        return settled;
    }
    let lean = ground_lean(balance).dot(left);
    // An upright rider has to tip one way: away from the key, or else to the left.
    let upright = lean.abs() < 1e-6;
    let tipping = if !upright {
        lean.signum()
    } else if side > 0.0 {
        -1.0
    } else {
        1.0
    };
    let change = if side == -tipping { -tuning.rail_correction } else { tuning.rail_wobble };
    let across = left * tipping * (lean.abs() + change * rates.fraction).max(0.0);
    ground_lean(split(ground_lean(settled), left).across + across)
}
