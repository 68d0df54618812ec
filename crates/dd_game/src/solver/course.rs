//! What a search rides through, and how far along it a rider is.

use dd_level::route::Streets;
use dd_physics::{Courier, Events, IVec2, Round, Rules, Terrain, Whereabouts};

use super::order::Stop;

/// A level's deliveries, with their order decided.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub terrain: &'a Terrain,
    pub streets: &'a Streets,
    pub rules: &'a Rules,
    pub deliveries: &'a [(IVec2, IVec2)],
    /// Those still to be made. Not empty.
    pub stops: &'a [Stop],
}

/// A rider's parcels, and its place in a course's stops.
#[derive(Clone, Copy)]
pub(super) struct Errands {
    pub round: Round,
    /// The index of the stop that it is heading for.
    pub leg: usize,
}

impl Errands {
    pub fn new(round: Round) -> Self {
        Self { round, leg: 0 }
    }

    /// Follows a courier's latest tick.
    pub fn follow(&mut self, courier: &mut Courier, events: &Events, course: &Course) {
        let mut has_changed = false;
        let world = (course.terrain, course.rules);
        self.round.follow(course.deliveries, (courier, events), world, |_| has_changed = true);
        if has_changed {
            self.catch_up(course);
        }
    }

    /// Moves on past the stops that the round has made.
    pub fn catch_up(&mut self, course: &Course) {
        self.leg +=
            course.stops[self.leg..].iter().take_while(|it| it.is_made(&self.round)).count();
    }

    /// Whether the course no longer fits: a parcel has been spilled, or one that was picked up in
    /// passing leaves no room for the next.
    pub fn is_astray(&self, course: &Course) -> bool {
        let round = &self.round;
        let is_lost = |parcel| {
            let Whereabouts::Spilled(cell) = round.whereabouts(parcel) else { return false };
            let at = IVec2::from(cell.map(i32::from)).as_vec2();
            let gathers = |it: &Stop| it.parcel == parcel && !it.hands_over && it.position.at == at;
            !course.stops[self.leg..].iter().any(gathers)
        };
        course.stops.get(self.leg).is_some_and(|next| !round.is_due(next.parcel))
            || round.carry() > 1 && round.open_parcels().any(is_lost)
    }
}
