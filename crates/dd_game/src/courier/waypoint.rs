//! The places that parcels are fetched from and taken to, in any mode.

use bevy::prelude::*;

use super::{parcel::Parcel, seat::BySeat};
use crate::tick::{BodyId, RewindApp, RunCleared};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Waypoints>().snapshot_resource::<Waypoints>().add_observer(
        |_: On<RunCleared>, mut waypoints: ResMut<Waypoints>| {
            waypoints.each_mut().for_each(Vec::clear);
        },
    );
}

/// What each seat has to ride to, in any mode. The view and the HUD read this and need know no more.
/// Index it with a [`Seat`](crate::Seat), or use it directly for the [`Player`](crate::Player).
pub type Waypoints = BySeat<Vec<Waypoint>>;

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
    /// Where a parcel that is on offer has to go.
    pub destination: Option<dd_physics::Position>,
    /// The seconds until a job in hand is late, in Shift. They are negative once it is.
    pub seconds_left: Option<f32>,
}

impl Waypoint {
    /// An active waypoint with no terms and no rival.
    pub fn new(position: dd_physics::Position, kind: WaypointKind, parcel: Parcel) -> Self {
        Self {
            position,
            address: dd_physics::cell_of(position.at),
            kind,
            parcel,
            active: true,
            fare: None,
            rival: None,
            destination: None,
            seconds_left: None,
        }
    }

    /// The one that cannot wait, if any is against the clock: a spilled parcel, or else the job that is due first.
    pub fn most_urgent(waypoints: &[Self]) -> Option<&Self> {
        let timed = waypoints
            .iter()
            .filter(|it| it.active)
            .filter_map(|it| Some((it.kind == WaypointKind::HandOver, it.seconds_left?, it)));
        timed.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., it)| it)
    }
}
