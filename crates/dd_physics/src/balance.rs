//! The Balance equation: how turns and impacts make a courier lean.

use glam::{Vec2, Vec2Swizzles};

use crate::{
    body::{Events, Handling, Stance},
    load::Load,
    rules::{Damping, Rules},
    speed::inst,
    tuning::Tuning,
    vector::{flush_to_zero, unit},
};

/// The most of the threshold that a bumper's shove can use, so that it never fells by itself.
const BUMPER_SHOVE_LIMIT: f32 = 0.85;

/// The direction of a lean on the ground, `(Balance_y, Balance_x)`: `Balance_x` is a tilt *about*
/// the x axis. It is its own inverse.
///
/// ```
/// # use dd_physics::{Vec2, balance::ground_lean};
/// assert_eq!(ground_lean(Vec2::X), Vec2::Y);
/// ```
#[inline]
pub fn ground_lean(balance: Vec2) -> Vec2 {
    balance.yx()
}

/// What one step adds to Balance when a courier at Speed `last` asks for `inst`.
///
/// It is zero while waiting and at or below `rest_speed`, where there is no heading to change.
///
/// ```
/// # use dd_physics::{*, balance::turn_term};
/// let (tuning, east) = (Tuning::default(), Vec2::new(2.0, 0.0));
/// assert_eq!(turn_term(east, Vec2::X, &tuning), Vec2::ZERO);
/// assert_eq!(turn_term(east, Vec2::Y, &tuning), Vec2::new(-0.66, 0.66));
/// ```
#[inline]
pub fn turn_term(last: Vec2, inst: Vec2, tuning: &Tuning) -> Vec2 {
    let lengths = last.length() * inst.length();
    if lengths == 0.0 || last.length() <= tuning.rest_speed {
        return Vec2::ZERO;
    }
    let turn = (2.0 * lengths - inst.dot(last)) / (2.0 * lengths) * tuning.turn_factor;
    let diff = unit(last) - unit(inst);
    let sign = |x: f32| if x.abs() <= tuning.dead_zone { 0.0 } else { x.signum() };
    Vec2::new(sign(diff.y) * turn, sign(diff.x) * turn)
}

/// `Balance * balance_damp + turn`, for a whole step or a fraction of one.
///
/// ```
/// # use dd_physics::{*, balance::next_balance};
/// assert_eq!(next_balance(Vec2::X, Vec2::Y, Damping::new(0.5, 1.0)), Vec2::new(0.5, 1.0));
/// ```
#[inline]
pub fn next_balance(balance: Vec2, turn: Vec2, damping: Damping) -> Vec2 {
    flush_to_zero(balance * damping.keep + turn * damping.gain)
}

/// The stage that applies the Balance equation. It runs before [`steer`](crate::stage::steer),
/// while Speed is still `last`, and leaves a grinding courier to [`grind`](crate::stage::grind).
///
/// ```
/// # use dd_physics::*;
/// let mut handling = Handling::default();
/// (handling.key, handling.step) = (Key::Push(Direction::N), Step::Whole);
/// let mut balance = Vec2::ZERO;
/// stage::lean(&mut balance, Vec2::X, &handling, &Stance::Running, &Rules::default());
/// assert!(balance.length() > 0.9);
/// ```
#[inline]
pub fn lean(balance: &mut Vec2, last: Vec2, handling: &Handling, stance: &Stance, rules: &Rules) {
    let Some(rates) = rules.rates(handling.step) else { return };
    if stance.is_grinding() {
        return;
    }
    let mut turn = if handling.excused {
        Vec2::ZERO
    } else {
        turn_term(last, inst(handling.key, &rules.tuning), &rules.tuning)
            * handling.build.tippiness()
    };
    if handling.load > 0 || handling.sprint {
        let (load, heading) = (Load::new(handling.load, &rules.tuning), unit(last));
        turn *= load.ease_of_turn(heading.dot(handling.key.heading()));
        if handling.sprint {
            // Along Speed and not along the key, where it would cancel the lean of a turn.
            turn += ground_lean(heading) * load.sprint_lean * (1.0 - load.balance_damp);
        }
    }
    *balance = next_balance(*balance, turn, rates.balance_with(handling.load));
}

/// The stage in which this tick's bounces and rebounds shove the lean against the change in Speed,
/// and a landing shoves it forwards.
///
/// ```
/// # use dd_physics::{*, balance::ground_lean};
/// let mut events = Events::default();
/// (events.rebound, events.jolt) = (true, Vec2::new(-5.0, 0.0));
/// let mut balance = Vec2::ZERO;
/// stage::stagger(&mut balance, &mut Handling::default(), &events, &Rules::default());
/// assert_eq!(ground_lean(balance), Vec2::X);
/// ```
pub fn stagger(balance: &mut Vec2, handling: &mut Handling, events: &Events, rules: &Rules) {
    if let Some(drop) = events.landed {
        *balance += ground_lean(unit(events.moved)) * drop * rules.tuning.landing_lean;
    }
    if !(events.rebound || events.bounce) {
        return;
    }
    let mut shove = -events.jolt * rules.tuning.impact_lean;
    if events.bumper.is_some() {
        shove = shove.clamp_length_max(rules.tuning.fall_threshold * BUMPER_SHOVE_LIMIT);
    }
    *balance += ground_lean(shove);
    handling.excused = true;
}
