//! The stages that change a courier's Balance.

use glam::Vec2;

use super::{
    rail_path::Cornering,
    state::{Events, Handling, Stance},
};
use crate::{
    balance::{ground_lean, next_balance, turn_term},
    rules::{Load, Rules, Tuning},
    speed::Damping,
    vector::unit,
};

/// The most of the threshold that a fixed disc's shove can use, so that it never fells by itself.
const FIXED_DISC_SHOVE_LIMIT: f32 = 0.85;

/// What a step put into the Balance equation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BalanceTerms {
    /// The turn's lean, as the courier's build and load ease it.
    pub turn: Vec2,
    /// The sprint's.
    pub sprint: Vec2,
    /// `balance_damp`, as the load alters it.
    pub damping: Damping,
}

/// The stage that applies the Balance equation. It runs before [`steer`](crate::stage::steer),
/// while Speed is still `last`, and leaves a grinding courier to [`grind`](crate::stage::grind).
#[inline(always)]
pub fn lean(
    balance: &mut Vec2,
    last: Vec2,
    handling: &Handling,
    stance: &Stance,
    at: Vec2,
    rules: &Rules,
) -> Option<BalanceTerms> {
    let rates = rules.rates(handling.step)?;
    if stance.is_grinding() || Cornering::is_thrown(stance, at, last, handling.key) {
        return None;
    }
    let mut turn = if handling.excused {
        Vec2::ZERO
    } else {
        turn_term(last, handling.key.inst(&rules.tuning), rules.tuning.turn_constants())
            * handling.build.tippiness()
    };
    let mut sprint = Vec2::ZERO;
    if handling.load > 0 && turn != Vec2::ZERO || handling.sprint {
        let (load, heading) = (Load::new(handling.load, &rules.tuning), unit(last));
        turn *= load.ease_of_turn(heading.dot(handling.key.heading()));
        if handling.sprint {
            // Along Speed and not along the key, where it would cancel the lean of a turn.
            sprint = ground_lean(heading) * load.sprint_lean * (1.0 - load.balance_damp);
        }
    }
    let damping = rates.balance_under(handling.load);
    *balance = next_balance(*balance, turn + sprint, damping);
    Some(BalanceTerms { turn, sprint, damping })
}

/// The stage in which this tick's bounces and rebounds shove the lean against the change in Speed,
/// and a landing shoves it forwards.
#[inline(always)]
pub fn stagger(balance: &mut Vec2, handling: &mut Handling, events: &Events, rules: &Rules) {
    if let Some(shove) = landing_shove(events, &rules.tuning) {
        *balance += shove;
    }
    if !(events.rebound || events.bounce) {
        return;
    }
    let mut shove = -events.jolt * rules.tuning.impact_lean;
    if events.fixed_disc.is_some() {
        shove = shove.clamp_length_max(rules.tuning.fall_threshold * FIXED_DISC_SHOVE_LIMIT);
    }
    *balance += ground_lean(shove);
    handling.excused = true;
}

#[inline]
pub(crate) fn landing_shove(events: &Events, tuning: &Tuning) -> Option<Vec2> {
    events.landed.map(|drop| ground_lean(unit(events.moved)) * drop * tuning.landing_lean)
}
