//! What becomes of the parcels that a courier had when it fell.

use bevy::ecs::system::SystemParam;
use dd_game::{Badge, Crash, Parcel, ParcelKind, Stack, Waypoint, WaypointKind};
use dd_level::MAX_CARRY;
use dd_physics::Fall;

use super::{crash::Fate, parcels::lying};
use crate::prelude::*;

/// A spilled parcel lands within so many cells of a fall on dry ground.
const SPILL_REACH: f32 = 5.0;

/// Ties the parcels of a fall to the waypoints at which they come to lie.
#[derive(SystemParam)]
pub(crate) struct Spills<'w, 's> {
    seats: Query<'w, 's, (&'static Seat, &'static Pose, &'static Stack)>,
    waypoints: Res<'w, Waypoints>,
    ground: Res<'w, Ground>,
}

impl Spills<'_, '_> {
    /// Of each parcel of a crash, for a courier that has `stack` left.
    pub(super) fn fates(
        &self,
        crash: &Crash,
        stack: Stack,
        seat: Option<&Seat>,
    ) -> [Fate; MAX_CARRY as usize] {
        std::array::from_fn(|index| {
            let Some(parcel) = crash.stack.parcels().nth(index) else { return Fate::Lost };
            // A tall stack has parcels that look alike.
            let alike_below = crash.stack.parcels().take(index).filter(|it| *it == parcel).count();
            let mut places = stack.parcels().enumerate().filter(|(_, it)| *it == parcel);
            let kept = places.nth(alike_below).map(|(place, _)| Fate::Kept(place));
            let spilled = || {
                let mut lying = self.waypoints[*seat?].iter().filter(|it| {
                    let is_near = it.position.at.distance(crash.at) < SPILL_REACH;
                    (it.kind, it.parcel) == (WaypointKind::PickUp, parcel)
                        && (is_near || crash.cause == Fall::Water)
                        && parcel.kind != ParcelKind::Fragile
                });
                Some(Fate::Spilled(self.place_of(lying.nth(alike_below)?)))
            };
            kept.or_else(spilled).unwrap_or(Fate::Lost)
        })
    }

    /// Whether a waypoint's parcel is still a part of somebody's fall.
    pub fn has(&self, waypoint: &Waypoint) -> bool {
        let place = Fate::Spilled(self.place_of(waypoint));
        self.seats.iter().any(|(seat, pose, stack)| {
            pose.crash.is_some_and(|crash| self.fates(&crash, *stack, Some(seat)).contains(&place))
        })
    }

    fn place_of(&self, waypoint: &Waypoint) -> Transform {
        lying(underfoot(&self.ground, waypoint.position.at, waypoint.position.height as f32))
    }
}

/// The stack of a figure that says only how many parcels it has.
pub(super) fn stack_of(pose: &Pose) -> Stack {
    let known = pose.crash.into_iter().flat_map(|crash| crash.stack.parcels());
    let plain = Badge::ALL.into_iter().cycle().map(|badge| Parcel { badge, ..default() });
    known.chain(plain).take(pose.load.into()).collect()
}
