//! The player's way to the next waypoint, along the streets.

use bevy::prelude::*;

use super::{pilot::route_cell, signposts::Signposts};
use crate::kernel::{CourierState, Ground, Player, Waypoints};

/// The route to the nearest active waypoint. Insert this resource to have it kept up, once a frame;
/// the simulation never reads it.
#[derive(Resource, Debug, Default)]
pub struct RouteHint {
    cells: Vec<IVec2>,
    signposts: Signposts,
}

impl RouteHint {
    /// The cells from the player's to the waypoint's. Empty if there is none, or no way to it.
    pub fn cells(&self) -> &[IVec2] {
        &self.cells
    }
}

pub(super) fn follow_player(
    mut hint: ResMut<RouteHint>,
    ground: Res<Ground>,
    waypoints: Res<Waypoints>,
    players: Query<CourierState, With<Player>>,
) {
    let RouteHint { cells, signposts } = &mut *hint;
    cells.clear();
    let Some(player) = players.iter().next() else { return };
    let from = route_cell(&player.get());
    signposts.update(from, &waypoints.active_cells(), &ground);
    if let Some((_, field)) = signposts.nearest(from) {
        cells.extend(field.path(from));
    }
}
