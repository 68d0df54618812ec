//! Flat roofs, and the ramps that lead up to them.

use bevy::math::IVec2;
use dd_physics::Rail;

use crate::{Map, Tile};

/// The levels from the street up to a high line, at which it clears a tram. Its ramps end a level lower.
pub(super) const RAIL_LIFT: u8 = 5;

/// A ramp's steps reach this many diagonals to each side of its rail.
const RAMP_MARGIN: i32 = 2;

/// Raises cells to a roof at the top of a diagonal `ramp`, with steps under that. The rail is the quick way up,
/// and the steps are the way down for whoever leaves it.
pub(super) fn raise_with_ramp(map: &mut Map, cells: impl Iterator<Item = IVec2>, ramp: &Rail) {
    let (on_ramp, way) = (ramp.ends().0, ramp.direction().offset());
    for cell in cells {
        let is_step = way.perp_dot(cell - on_ramp).abs() <= RAMP_MARGIN;
        let height =
            if is_step { ramp.spot(cell.as_vec2()).altitude as u8 } else { ramp.height() as u8 };
        map.set(cell, Tile::Ground(height));
    }
}
