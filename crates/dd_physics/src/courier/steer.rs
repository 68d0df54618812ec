//! The stages that change a courier's Speed: its key, and the ground under it.

use glam::Vec2;

use super::state::{Handling, Stance};
use crate::{
    balance::ground_lean,
    rules::{Key, Load, Rules, Tuning},
    speed::{Damping, limit, next_speed},
    vector::{perp, split},
    world::{Rail, RailMode, RailSpot, Surface, Zone, cell_of},
};

/// What a step put into the Speed equation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedTerms {
    /// `inst`, with whatever a sprint and a rail add.
    pub added: Vec2,
    /// `speed_damp`, or the brake's or the rail's in its place.
    pub damping: Damping,
}

/// The stage that applies the Speed equation, as the brake and the rail underfoot alter it.
#[inline(always)]
pub fn steer(
    speed: &mut Vec2,
    handling: &Handling,
    stance: &Stance,
    at: Vec2,
    rules: &Rules,
) -> Option<SpeedTerms> {
    let rates = rules.rates(handling.step)?;
    let tuning = &rules.tuning;
    let damping = match (stance.is_grinding(), handling.key == Key::Brake) {
        (false, false) => rates.run,
        (false, true) => rates.brake,
        (true, false) => rates.grind,
        (true, true) => rates.grind_brake,
    };
    let inst = handling.key.inst(tuning) * if handling.sprint { tuning.sprint_push } else { 1.0 };
    let added = stance.rail().map_or(inst, |rail| added_on_a_rail(inst, &rail, stance, at, tuning));
    *speed = next_speed(*speed, added, damping, tuning.max_speed);
    Some(SpeedTerms { added, damping })
}

/// `inst` as a rail alters it.
#[inline(never)]
fn added_on_a_rail(inst: Vec2, rail: &Rail, stance: &Stance, at: Vec2, tuning: &Tuning) -> Vec2 {
    let RailSpot { axis, slope, .. } = rail.spot(at);
    let on_the_level = match rail.mode {
        RailMode::Grind if stance.is_grinding() => split(inst, axis).along,
        RailMode::Grind => inst,
        RailMode::Boost => inst + axis * tuning.rail_boost,
    };
    on_the_level - axis * slope * tuning.rail_slope_pull
}

/// The stage in which a zone pushes and tips a courier.
pub fn drift(
    speed: &mut Vec2,
    balance: &mut Vec2,
    handling: &Handling,
    at: Vec2,
    zone: &Zone,
    rules: &Rules,
) {
    let Some(rates) = rules.rates(handling.step) else { return };
    let tuning = &rules.tuning;
    let (push, lean) = match zone.surface {
        Some(Surface::Wind(way)) => (way.unit() * tuning.wind_push, way.unit() * tuning.wind_lean),
        Some(Surface::Cobbles) => (Vec2::ZERO, rattle(*speed, at) * tuning.cobble_rattle),
        _ => (Vec2::ZERO, Vec2::ZERO),
    };
    let lean = ground_lean(zone.lean + lean) * Load::new(handling.load, tuning).ease;
    *speed = limit(*speed + (zone.push + push) * rates.run.gain, tuning.max_speed);
    *balance += lean * rates.balance_under(handling.load).gain;
}

/// Cobbles throw a rider a little forwards, and to each side in turn, in slanting bands of cells.
fn rattle(speed: Vec2, at: Vec2) -> Vec2 {
    const FORWARDS: f32 = 0.35;
    let cell = cell_of(at);
    let side = if (cell.x + 2 * cell.y) / 2 % 2 == 0 { 1.0 } else { -1.0 };
    perp(speed) * side + speed * FORWARDS
}
