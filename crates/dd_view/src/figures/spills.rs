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
            if stack == crash.stack {
                return Fate::Kept(index);
            }
            let kept = stack.parcels().position(|it| it == parcel).map(Fate::Kept);
            let spilled = || {
                let place = self.spilled_to(*seat?, crash, parcel)?.position;
                Some(Fate::Spilled(lying(underfoot(&self.ground, place.at, place.height as f32))))
            };
            kept.or_else(spilled).unwrap_or(Fate::Lost)
        })
    }

    /// Whether a waypoint's parcel is still a part of somebody's fall.
    pub fn has(&self, waypoint: &Waypoint) -> bool {
        self.seats.iter().any(|(seat, pose, stack)| {
            let is_lost = |crash: &Crash| {
                crash.stack.parcels().any(|it| it == waypoint.parcel)
                    && stack.parcels().all(|it| it != waypoint.parcel)
            };
            let crash = pose.crash.filter(is_lost);
            let spill = crash.and_then(|crash| self.spilled_to(*seat, &crash, waypoint.parcel));
            spill.is_some_and(|it| it.position == waypoint.position)
        })
    }

    fn spilled_to(&self, seat: Seat, crash: &Crash, parcel: Parcel) -> Option<&Waypoint> {
        let distance = |waypoint: &Waypoint| waypoint.position.at.distance(crash.at);
        let lying = self.waypoints[seat].iter().filter(|it| {
            let is_near = distance(it) < SPILL_REACH || crash.cause == Fall::Water;
            it.kind == WaypointKind::PickUp && it.parcel == parcel && is_near
        });
        let nearest = lying.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|_| parcel.kind != ParcelKind::Fragile)
    }
}

/// The stack of a figure that says only how many parcels it has.
pub(super) fn stack_of(pose: &Pose) -> Stack {
    let known = pose.crash.into_iter().flat_map(|crash| crash.stack.parcels());
    let plain = Badge::ALL.map(|badge| Parcel { badge, ..default() });
    known.chain(plain).take(pose.load.into()).collect()
}
