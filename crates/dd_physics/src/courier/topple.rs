//! Falling, and getting up again.

use glam::Vec2;

use super::{
    rail_path::tip_off,
    state::{Events, Fall, Handling, Stance},
};
use crate::{
    rules::{Rules, TICKS_PER_SECOND, ticks_in},
    world::{Position, Terrain, cell_of},
};

/// The share of the threshold at which the no-fall assist holds the lean.
const ASSISTED_LEAN: f32 = 0.98;

/// The stage after [`topple`]: a fall ends a sprint and begins a [`Respite`](crate::Respite), and movers
/// spare the courier until a second after it is up.
#[inline(always)]
pub fn recover(
    handling: &mut Handling,
    at: Vec2,
    events: &Events,
    terrain: &Terrain,
    rules: &Rules,
) {
    if !rules.faults.falls_repeat {
        handling.respite.follow(events, at);
    }
    if events.fell.is_some() {
        handling.sprint = false;
        handling.grace = if terrain.movers().is_empty() { 0 } else { TICKS_PER_SECOND as u8 };
    }
}

/// The stage that fells a courier who leans too far, stalls on a rail, or was noted
/// in `events` as bumped or dropped, and counts down the time on the ground.
#[inline(always)]
pub fn topple(
    position: &mut Position,
    speed: &mut Vec2,
    balance: &mut Vec2,
    stance: &mut Stance,
    handling: &Handling,
    events: &mut Events,
    terrain: &Terrain,
    rules: &Rules,
) {
    if let Stance::Fallen { ticks_left } = stance {
        *ticks_left = ticks_left.saturating_sub(1);
        if *ticks_left == 0 {
            *stance = Stance::Running;
            events.got_up = true;
        }
        return;
    }

    let tuning = &rules.tuning;
    if handling.cannot_fall() {
        *balance = balance.clamp_length_max(tuning.fall_threshold * ASSISTED_LEAN);
    }
    events.lean = balance.length();
    let on_rail = stance.rail().is_some();
    // Setting off from a standstill is no stall.
    let is_still =
        || speed.length() < tuning.stop_speed && speed.dot(handling.key.heading()) <= 0.0;
    // One who is too slow for a climb rolls back.
    let stalled = || is_still() && stance.rail().is_none_or(|it| it.spot(position.at).slope == 0.0);
    let fall = match events.fell {
        Some(fall) => fall,
        None if stance.is_airborne() => return,
        None if events.lean >= tuning.fall_threshold && on_rail => Fall::RailBalance,
        None if events.lean >= tuning.fall_threshold => Fall::Balance,
        None if on_rail && stalled() => Fall::RailStall,
        None => return,
    };
    go_down(fall, position, speed, balance, stance, handling, events, terrain, rules);
}

/// Out of line, since hardly any tick has a fall.
#[cold]
fn go_down(
    fall: Fall,
    position: &mut Position,
    speed: &mut Vec2,
    balance: &mut Vec2,
    stance: &mut Stance,
    handling: &Handling,
    events: &mut Events,
    terrain: &Terrain,
    rules: &Rules,
) {
    let (tuning, cell) = (&rules.tuning, cell_of(position.at));
    if let Some(rail) = stance.rail().filter(|rail| terrain.is_span(rail, cell)) {
        events.fell = None;
        return tip_off(&rail, *position, speed, balance, stance, events, rules);
    }
    let is_wet = fall == Fall::Water || terrain.is_water(cell);
    let (fall, seconds) =
        if is_wet { (Fall::Water, tuning.water_time) } else { (fall, tuning.fall_time) };
    if is_wet {
        events.splash = Some(position.at);
        *position = handling.ashore(*position, terrain, rules);
    } else if stance.rail().is_some() || fall == Fall::RailDrop {
        *position = terrain.landing(*position);
    } else if stance.is_airborne() {
        position.height = terrain.ground(cell).unwrap_or(0);
    }
    (*speed, *balance) = (Vec2::ZERO, Vec2::ZERO);
    // One who cannot fall is set down beside the rail, on its feet.
    (*stance, events.fell) = if handling.cannot_fall() {
        (Stance::Running, None)
    } else {
        (Stance::Fallen { ticks_left: ticks_in(seconds) }, Some(fall))
    };
}
