//! What a pilot does about rails: when to stay on one, and when to get off.

use dd_level::route::{FlowField, Onward};
use dd_physics::{Courier, Direction, Key, Rail, RailMode, Rules, Terrain, vector::perp};

use super::pilot::{Pilot, push, route_cell};

/// The cells that a grind covers while its rider gets off.
const DISMOUNT_CELLS: usize = 3;

/// A ride that has been begun is kept to unless it is longer than the route by this factor and these cells.
const DETOUR_FACTOR: f32 = 1.3;
const DETOUR_CELLS: f32 = 2.0;

/// The key for a courier on a span, where no signpost applies and there is nothing to do but carry on.
pub(super) fn key_on_a_span(courier: &Courier, terrain: &Terrain, rules: &Rules) -> Option<Key> {
    let is_on_a_span = terrain.is_span(&courier.stance.rail()?, route_cell(courier));
    courier.key_along_rail(rules).filter(|_| is_on_a_span)
}

impl Pilot<'_> {
    /// The key to stay on the rail underfoot or to hop off it. `None` where a courier just steers.
    pub(super) fn key_by_rail(&self, courier: &Courier, field: &FlowField) -> Option<Key> {
        let rail = courier.stance.rail().filter(|rail| is_ridden(rail, courier))?;
        if self.ride_ahead(courier, field).is_some() {
            return Some(self.ride_on(courier));
        }
        let goes_along = || {
            let way = field.way(route_cell(courier));
            way.is_some_and(|way| way.unit().dot(forward_along(rail, courier).unit()) >= 0.0)
        };
        match exit_from(rail, courier, field) {
            exit if courier.stance.is_grinding() => {
                Some(exit.map_or(self.ride_on(courier), Key::Push))
            }
            None if goes_along() => Some(self.ride_on(courier)),
            _ => None,
        }
    }

    /// The ride over a span that a courier has begun or is lined up with, if it is a good way to go.
    pub(super) fn ride_ahead(&self, courier: &Courier, field: &FlowField) -> Option<Onward> {
        let onward = self.streets.onward(courier)?;
        let by_rail = onward.length + field.length(onward.to)?;
        let here = route_cell(courier);
        let by_route = field.length(here).unwrap_or(f32::MAX);
        let longest = if field.takes_a_rail(here) {
            by_route * DETOUR_FACTOR + DETOUR_CELLS
        } else {
            by_route
        };
        (by_rail <= longest).then_some(onward)
    }

    /// The key that carries on along a rail, upright.
    pub(super) fn ride_on(&self, courier: &Courier) -> Key {
        let is_ridden = courier.stance.rail().is_some_and(|rail| is_ridden(&rail, courier));
        courier.key_along_rail(self.rules).filter(|_| is_ridden).unwrap_or(push(courier.speed))
    }
}

/// Whether the rail takes a courier somewhere that steering would not.
fn is_ridden(rail: &Rail, courier: &Courier) -> bool {
    courier.stance.is_grinding()
        || rail.is_open()
            && rail.mode() == RailMode::Boost
            && rail.is_followed(courier.position.at, courier.speed)
}

fn forward_along(rail: Rail, courier: &Courier) -> Direction {
    let way = rail.direction();
    if courier.speed.dot(way.unit()) < 0.0 { way.turned(4) } else { way }
}

/// The side on which to hop off, if the route is about to part from the rail before its end.
fn exit_from(rail: Rail, courier: &Courier, field: &FlowField) -> Option<Direction> {
    let forward = forward_along(rail, courier);
    let steps = field.steps(route_cell(courier)).take(DISMOUNT_CELLS);
    let mut with_rail_ahead =
        steps.take_while(|(cell, _)| rail.covers(*cell + forward.offset() * 2));
    let (_, way) = with_rail_ahead.find(|(_, way)| *way != forward)?;
    Some(forward.turned(if way.unit().dot(perp(forward.unit())) > 0.0 { -2 } else { 2 }))
}
