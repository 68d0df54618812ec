//! Flight, landing, and water.

use glam::Vec2;

use super::state::{Events, Fall, Handling, Stance};
use crate::{
    rules::{Rules, TICK},
    world::{Position, Rail, Terrain, cell_of},
};

/// A flight over open water ends this many levels below the lowest ground.
pub(super) const WATERLINE: f32 = -1.0;

/// From this level up, leaving the ground or a deck over water begins a flight.
pub(super) const HIGH_BANK: i32 = 2;

/// The stage in which a flight climbs, falls and lands, and in which water takes whoever is in it.
/// It follows [`travel`](crate::stage::travel), which launches a courier from a kicker or a ledge.
#[inline(always)]
pub fn fly(
    position: &mut Position,
    speed: Vec2,
    balance: Vec2,
    stance: &mut Stance,
    handling: &mut Handling,
    events: &mut Events,
    terrain: &Terrain,
    tick: u32,
    rules: &Rules,
) {
    if !terrain.has_hazards() && !stance.is_airborne() {
        return;
    }
    if stance.is_airborne() || events.over_water {
        fly_or_float(position, speed, balance, stance, handling, events, terrain, tick, rules);
    }
    let cell = cell_of(position.at);
    if stance.is_running() && events.fell.is_none() && terrain.is_safe(cell) {
        (handling.dry_cell, handling.put_back) = (Some(cell), None);
    } else if events.launched {
        handling.note_take_off(*position, events.moved, terrain);
    } else if handling.dry_cell.is_none() && handling.put_back.is_none() {
        // It started where it is not safe.
        handling.note_stop(*position, terrain);
    }
}

/// A tick in the air, or with the wheels over water.
#[inline(never)]
fn fly_or_float(
    position: &mut Position,
    speed: Vec2,
    balance: Vec2,
    stance: &mut Stance,
    handling: &Handling,
    events: &mut Events,
    terrain: &Terrain,
    tick: u32,
    rules: &Rules,
) {
    let cell = cell_of(position.at);
    if let Stance::Airborne { altitude, climb } = *stance
        && events.fell.is_none()
    {
        let gravity = rules.tuning.gravity;
        let (next, climb) =
            (altitude + (climb - gravity * TICK / 2.0) * TICK, climb - gravity * TICK);
        let deck = || terrain.deck_below(*position, tick);
        let floor = terrain.ground(cell).or_else(deck).filter(|level| *level as f32 >= next);
        // A rail catches a courier from above only.
        let at = position.at;
        let passes =
            |rail: &Rail| (next..altitude + 1.0).contains(&rail.spot(at).altitude) && climb < 0.0;
        let can_perch =
            |rail: &Rail| !rail.is_open() || balance.length() < rules.tuning.fall_threshold;
        let rail = terrain.rails_near(cell).find(|it| it.holds(at) && passes(it) && can_perch(it));
        let level = rail.map(|rail| rail.level_near(at)).max(floor);

        *stance = match (rail.filter(|rail| Some(rail.level_near(at)) == level), level) {
            (Some(rail), _) if rail.catches(at, speed) => {
                events.mounted = true;
                Stance::Grinding { rail: *rail, sideways: 0.0, approach: Some(handling.key) }
            }
            (Some(rail), _) => Stance::OnRail(*rail),
            (None, Some(_)) => Stance::Running,
            (None, None) => Stance::Airborne { altitude: next, climb },
        };
        position.height = level.unwrap_or(next.floor() as i32);
        events.landed = level.map(|_| climb.min(0.0) * climb.min(0.0) / (2.0 * gravity));
        if level.is_none() && next < WATERLINE {
            events.fell = Some(Fall::Water);
        }
    } else if events.over_water {
        let was_held = || {
            let before = Position { at: position.at - events.moved, ..*position };
            !terrain.is_water(cell) && terrain.deck_holding(before, tick.wrapping_sub(1)).is_some()
        };
        let is_high = position.height >= HIGH_BANK && !rules.faults.no_flight_over_water;
        if let Some(deck) = terrain.deck_holding(*position, tick) {
            position.height = terrain.deck_level(cell).map_or(position.height, |_| deck.level);
        } else if is_high && events.fell.is_none() {
            if terrain.is_water(cell) && stance.is_running() {
                *stance = Stance::Airborne { altitude: position.height as f32, climb: 0.0 };
                events.launched = true;
            }
        } else if !was_held() {
            events.fell = Some(Fall::Water);
        }
    }
}
