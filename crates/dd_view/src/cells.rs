//! Rectangles of cells.

use bevy::prelude::*;

/// The cells of a rectangle, its far edges included.
pub(crate) fn cells_of(area: IRect) -> impl Iterator<Item = IVec2> + Clone {
    (area.min.y..=area.max.y)
        .flat_map(move |y| (area.min.x..=area.max.x).map(move |x| IVec2::new(x, y)))
}
