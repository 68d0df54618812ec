//! A courier's way to its next waypoint: along the streets, or by a flight or a fall where they have none.

use bevy::prelude::*;
use dd_level::route::{FlowField, Leap, ParcelSpot, Reach};
use dd_physics::{Courier, Stance, cell_of};

use super::{pilot::route_cell, roads::Roads, signposts::Signposts};
use crate::{courier::Waypoint, ground::Ground};

/// What a [`Guide`] finds its way by.
#[derive(Clone, Copy)]
pub(crate) struct Maps<'a> {
    pub ground: &'a Ground,
    pub roads: &'a Roads,
    /// `None` while a large map is being surveyed. The streets alone show the way until then.
    pub reach: Option<&'a Reach>,
}

/// A question to the [`Reach`], with its answer.
#[derive(Debug)]
struct Asked {
    place: u32,
    goals: Vec<ParcelSpot>,
    leaps: Option<Vec<Leap>>,
}

/// Keeps what it has found out, so that it does little in most frames.
#[derive(Debug, Default)]
pub(crate) struct Guide {
    signposts: Signposts,
    asked: Option<Asked>,
    to_take_off: Option<(IVec2, FlowField)>,
    /// From the courier to its waypoint, or to the end of the first leap. Empty if no way is known.
    pub cells: Vec<IVec2>,
    /// The cells of rail or air before the first of those.
    ride_left: f32,
    /// The leaps on that way which the streets do not have.
    leaps: usize,
    /// Whether there is certainly no way.
    pub is_trapped: bool,
}

impl Guide {
    /// Call this when the [`Reach`] is replaced.
    pub fn forget(&mut self) {
        (self.asked, self.to_take_off) = (None, None);
    }

    /// The length of the way in cells, if one is known. Each leap puts it behind every way with fewer.
    pub fn left_to_go(&self) -> Option<f32> {
        const LEAP_LENGTH: f32 = 1e4;
        let length: f32 = self.cells.array_windows().map(|[a, b]| (b - a).as_vec2().length()).sum();
        (!self.cells.is_empty())
            .then_some(self.ride_left + length + self.leaps as f32 * LEAP_LENGTH)
    }

    /// Finds the way to the [most urgent](Waypoint::most_urgent) waypoint, or else to the nearest that is active.
    /// With none, it only checks that there is a way `home`.
    pub fn lead(
        &mut self,
        courier: &Courier,
        waypoints: &[Waypoint],
        home: Option<IVec2>,
        maps: Maps,
    ) {
        let Maps { ground, roads, reach } = maps;
        let waypoints = Waypoint::most_urgent(waypoints).map_or(waypoints, std::slice::from_ref);
        let active = waypoints.iter().filter(|it| it.active);
        let mut goals: Vec<_> = active.map(|waypoint| goal_of(waypoint, ground)).collect();
        let has_waypoints = !goals.is_empty();
        goals.extend(
            home.filter(|_| !has_waypoints).map(|cell| ParcelSpot::At(ground.position(cell))),
        );
        self.cells.clear();
        (self.leaps, self.is_trapped) = (0, false);

        let reach = reach.filter(|_| !courier.stance.is_airborne());
        let place = reach.and_then(|reach| reach.place_of(courier.position));
        if let Some((reach, place)) = reach.zip(place).filter(|_| !goals.is_empty()) {
            self.asked.take_if(|asked| (asked.place, &asked.goals) != (place, &goals));
            let ask = || Asked { place, leaps: reach.leaps(courier.position, &goals), goals };
            if self.asked.get_or_insert_with(ask).leaps.is_none() {
                self.is_trapped = courier.stance == Stance::Running
                    && reach.is_settled(cell_of(courier.position.at));
                return;
            }
        }

        // Over a span, the streets take the way up where the ride comes down.
        let onward = self.signposts.streets().onward(courier);
        let from = onward.map_or_else(|| route_cell(courier), |ride| ride.to);
        self.ride_left = onward.map_or(0.0, |ride| ride.length);
        self.signposts.update(from, waypoints, ground, roads);
        let leaps = self.asked.as_ref().filter(|_| has_waypoints && place.is_some());
        if let Some((_, field)) = self.signposts.nearest(from) {
            self.cells.extend(field.path(from));
        } else if let Some(leaps @ &[leap, ..]) = leaps.and_then(|asked| asked.leaps.as_deref()) {
            self.to_take_off.take_if(|(cell, _)| *cell != leap.from);
            let survey =
                || (leap.from, FlowField::between(self.signposts.streets(), from, leap.from));
            self.cells.extend(self.to_take_off.get_or_insert_with(survey).1.path(from));
            if !self.cells.is_empty() {
                self.cells.extend(leap.cells().skip(1));
                self.leaps = leaps.len();
            }
        }
    }
}

/// A recipient who is not on the ground is riding a tram.
fn goal_of(waypoint: &Waypoint, ground: &Ground) -> ParcelSpot {
    let is_aboard =
        waypoint.position.height > ground.position(cell_of(waypoint.position.at)).height + 1;
    let tram = is_aboard.then(|| ground.tram_past(waypoint.address)).flatten();
    tram.map_or(ParcelSpot::At(waypoint.position), ParcelSpot::Aboard)
}
