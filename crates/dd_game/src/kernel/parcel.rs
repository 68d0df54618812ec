//! Parcels, and the places that they are fetched from and taken to, in any mode.

use bevy::prelude::*;

use super::{
    body::BodyId,
    digest::{Digest, StateHasher},
    run::RunCleared,
    seat::{self, Own},
    state::RewindApp,
};

pub(super) fn plugin(app: &mut App) {
    seat::equip_seats::<Waypoints>(app);
    app.rewind_component::<Cargo>()
        .rewind_resource::<Waypoints>()
        .rewind_component::<Own<Waypoints>>()
        .add_observer(|_: On<RunCleared>, mut waypoints: ResMut<Waypoints>| waypoints.clear());
}

/// What makes a parcel harder to carry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ParcelKind {
    /// Nothing.
    #[default]
    Plain,
    /// It adds to its courier's mass.
    Heavy,
    /// One fall ruins it.
    Fragile,
}

/// The shape that ties a parcel to its recipient and its mark on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants are shapes")]
pub enum Badge {
    #[default]
    Circle,
    Triangle,
    Square,
}

impl Badge {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Circle, Self::Triangle, Self::Square];
}

/// A thing to deliver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parcel {
    /// How it rides.
    pub kind: ParcelKind,
    /// Its mark.
    pub badge: Badge,
}

/// What a courier carries.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Cargo(pub Option<Parcel>);

/// Which end of a delivery a waypoint is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaypointKind {
    /// The parcel waits here.
    PickUp,
    /// The recipient waits here.
    HandOver,
}

/// A place for the player to ride to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// Where it is now. Recipients may walk.
    pub position: dd_physics::Position,
    /// The cell that routes to it lead to, which a walking recipient stays near.
    pub address: IVec2,
    /// Which end of the delivery it is.
    pub kind: WaypointKind,
    /// The parcel concerned.
    pub parcel: Parcel,
    /// Whether passing it now would count. If not, it shows what comes next.
    pub active: bool,
    /// What the job pays, in Shift.
    pub fare: Option<u32>,
    /// The rival who is going for it too.
    pub rival: Option<BodyId>,
}

impl Waypoint {
    /// An active waypoint with no fare and no rival.
    pub fn new(position: dd_physics::Position, kind: WaypointKind, parcel: Parcel) -> Self {
        let address = dd_physics::cell_of(position.at);
        Self { position, address, kind, parcel, active: true, fare: None, rival: None }
    }
}

/// What the player has to ride to, in any mode. The view and the HUD read this and need know no
/// more. [`PerSeat`](crate::PerSeat) has every seat's.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct Waypoints(pub Vec<Waypoint>);

impl Waypoints {
    /// The cells of those that would count now.
    pub fn active_cells(&self) -> Vec<IVec2> {
        let active = self.iter().filter(|waypoint| waypoint.active);
        active.map(|waypoint| dd_physics::cell_of(waypoint.position.at)).collect()
    }
}

impl Digest for Parcel {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.kind as u32)).add(&(self.badge as u32));
    }
}

impl Digest for Cargo {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}

impl Digest for Waypoints {
    /// Waypoints only show state that is held, and hashed, elsewhere.
    fn digest(&self, _: &mut StateHasher) {}
}
