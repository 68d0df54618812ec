//! What a run is for: each mode gives the seats their waypoints, their score and their finish.

mod miss;
mod route;
pub mod shift;

use bevy::prelude::*;

pub use self::route::Itinerary;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((miss::plugin, route::plugin, shift::plugin));
}
