//! Rectangles of cells, which keep the platforms and walls of a large map down to few entities.

use bevy::prelude::*;
use dd_physics::MAX_SIDE;

/// Covers the cells that have a value with rectangles of equal ones. `values` has a map of this
/// `size` row by row from the south.
///
/// Each rectangle starts at the first cell that is not yet covered, and grows east and then north
/// for as long as it can.
pub(super) fn rectangles<T: Copy + PartialEq>(
    size: IVec2,
    values: impl Iterator<Item = Option<T>>,
) -> Vec<(IRect, T)> {
    let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
    let mut uncovered: Vec<_> = values.collect();
    let mut found = Vec::new();
    for min in cells_of(IRect { min: IVec2::ZERO, max: size - 1 }) {
        let Some(value) = uncovered[index(min)] else { continue };
        let fits = |x, y| uncovered[index(IVec2::new(x, y))] == Some(value);
        let east = (min.x..size.x).take_while(|&x| fits(x, min.y)).last().unwrap_or(min.x);
        let row_fits = |&y: &i32| (min.x..=east).all(|x| fits(x, y));
        let north = (min.y..size.y).take_while(row_fits).last().unwrap_or(min.y);
        let area = IRect { min, max: IVec2::new(east, north) };
        for cell in cells_of(area) {
            uncovered[index(cell)] = None;
        }
        found.push((area, value));
    }
    found
}

/// The cells of an area, both corners included, as far as a map can reach.
pub(super) fn cells_of(area: IRect) -> impl Iterator<Item = IVec2> {
    let (min, max) = (area.min.max(IVec2::ZERO), area.max.min(IVec2::splat(MAX_SIDE)));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}
