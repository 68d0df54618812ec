//! What a search rides through, and how far along it a rider is.

use dd_level::route::Streets;
use dd_physics::{Courier, Events, Input, ParcelState, ParcelTrip, Parcels, Rules, Terrain};

use super::{clear_disc::ClearDisc, order::Visit};

/// A level's deliveries, with their order decided.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub terrain: &'a Terrain,
    pub streets: &'a Streets,
    pub rules: &'a Rules,
    /// What the rider may press.
    pub inputs: &'a [Input],
    pub deliveries: &'a [ParcelTrip],
    /// Those still to be made. Not empty.
    pub stops: &'a [Visit],
}

/// A rider's parcels, and its place in a course's stops.
#[derive(Clone, Copy)]
pub(super) struct CourseProgress {
    pub parcels: Parcels,
    /// The index of the stop that it is heading for.
    pub leg: usize,
    /// Whether a fall has cost it a parcel.
    is_upset: bool,
    /// Where no parcel can change hands.
    clear: ClearDisc,
}

impl CourseProgress {
    pub fn new(parcels: Parcels) -> Self {
        Self { parcels, leg: 0, is_upset: false, clear: ClearDisc::default() }
    }

    /// Follows a courier's latest tick.
    pub fn follow(&mut self, courier: &mut Courier, events: &Events, course: &Course) {
        let at = courier.position.at;
        if events.fell.is_none() && self.clear.holds(at) && self.clear.holds(at - events.moved) {
            return;
        }
        let mut has_changed = false;
        self.parcels.follow(
            course.deliveries,
            courier,
            events,
            course.terrain,
            course.rules,
            |parcel| {
                has_changed = true;
                self.is_upset |= matches!(parcel, ParcelState::Waiting | ParcelState::Spilled(_));
            },
        );
        if has_changed {
            self.catch_up(course);
        }
        let stops = self.parcels.open_parcels().filter_map(|parcel| {
            let trip = *course.deliveries.get(parcel)?;
            // A recipient who is aboard something may turn up anywhere.
            let is_moving =
                trip.aboard.is_some() && self.parcels.state(parcel) == ParcelState::Carried;
            if is_moving { Some(at) } else { Some(self.parcels.next_stop(parcel, trip)?.as_vec2()) }
        });
        self.clear = ClearDisc::around(at, course.rules.reach(), stops);
    }

    /// Moves on past the stops that have been made.
    pub fn catch_up(&mut self, course: &Course) {
        self.leg +=
            course.stops[self.leg..].iter().take_while(|it| it.is_made(&self.parcels)).count();
    }

    /// Whether the course no longer fits: a parcel has been lost, or one that was picked up in
    /// passing leaves no room for the next.
    pub fn is_astray(&self, course: &Course) -> bool {
        self.is_upset
            || course.stops.get(self.leg).is_some_and(|next| !self.parcels.is_due(next.parcel))
    }

    /// Whether it has made all the course's stops.
    pub fn is_done(&self, course: &Course) -> bool {
        self.leg == course.stops.len()
    }
}
