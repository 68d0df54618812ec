//! What a search rides through, and how far along it a rider is.

use dd_level::route::Streets;
use dd_physics::{Consignment, Courier, Events, Round, Rules, Terrain, Whereabouts};

use super::order::Stop;

/// A level's deliveries, with their order decided.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub terrain: &'a Terrain,
    pub streets: &'a Streets,
    pub rules: &'a Rules,
    pub deliveries: &'a [Consignment],
    /// Those still to be made. Not empty.
    pub stops: &'a [Stop],
}

/// A rider's parcels, and its place in a course's stops.
#[derive(Clone, Copy)]
pub(super) struct Errands {
    pub round: Round,
    /// The index of the stop that it is heading for.
    pub leg: usize,
    /// Whether a fall has cost it a parcel.
    is_upset: bool,
}

impl Errands {
    pub fn new(round: Round) -> Self {
        Self { round, leg: 0, is_upset: false }
    }

    /// Follows a courier's latest tick.
    pub fn follow(&mut self, courier: &mut Courier, events: &Events, course: &Course) {
        let mut has_changed = false;
        let world = (course.terrain, course.rules);
        self.round.follow(course.deliveries, (courier, events), world, |parcel| {
            has_changed = true;
            self.is_upset |= matches!(parcel, Whereabouts::Waiting | Whereabouts::Spilled(_));
        });
        if has_changed {
            self.catch_up(course);
        }
    }

    /// Moves on past the stops that the round has made.
    pub fn catch_up(&mut self, course: &Course) {
        self.leg +=
            course.stops[self.leg..].iter().take_while(|it| it.is_made(&self.round)).count();
    }

    /// Whether the course no longer fits: a parcel has been lost, or one that was picked up in
    /// passing leaves no room for the next.
    pub fn is_astray(&self, course: &Course) -> bool {
        self.is_upset
            || course.stops.get(self.leg).is_some_and(|next| !self.round.is_due(next.parcel))
    }

    /// Whether it has made all the course's stops.
    pub fn is_done(&self, course: &Course) -> bool {
        self.leg == course.stops.len()
    }
}
