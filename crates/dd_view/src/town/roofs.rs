//! Finds the ground that is the roof of a building, and parcels it into lots.

use bevy::platform::collections::HashMap;
use dd_physics::MoverKind;

use super::plan::SIDES;
use crate::prelude::*;

/// A drop of so many levels has room for a storey.
pub const STOREY_LEVELS: i32 = 3;

/// A roof has such a drop, or another roof, along one part in so many of its outline.
const OUTLINE_PARTS: u32 = 5;

/// With fewer cells that do not slope, a patch is a step of a ramp.
const FEWEST_LEVEL_CELLS: u32 = 6;

/// A rectangle of a roof, with a building of its own under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoofLot {
    pub cells: IRect,
    pub level: i32,
    pub section: Section,
}

/// Connected ground of one level.
#[derive(Default)]
struct Patch {
    level: i32,
    cells: u32,
    level_cells: u32,
    /// The sides of its cells that are on its outline, and those of them that speak for a roof.
    outline: u32,
    roof_sides: u32,
    /// The lowest level that it looks down on.
    street: i32,
    has_traffic: bool,
    is_roof: bool,
    /// For each patch beside it and not a storey above it, the sides that they share.
    beside: HashMap<usize, u32>,
}

/// For each cell, whether it is a roof.
pub fn find(terrain: &Terrain) -> Vec<bool> {
    let (mut patches, patch_of_cell) = patches(terrain);
    let patch_at = |cell| patch_of_cell[terrain.index(cell)?];
    for cell in terrain.cells() {
        let Some(index) = patch_at(cell) else { continue };
        let level = patches[index].level;
        let is_step = |side| street(terrain, cell + side).is_some_and(|it| (it - level).abs() == 1);
        patches[index].level_cells += u32::from(!SIDES.into_iter().any(is_step));
        for next in SIDES.map(|side| cell + side) {
            let (patch, other) = (&mut patches[index], patch_at(next));
            // A quay and a warehouse can both stand in water, so it counts for neither.
            patch.outline += u32::from(other != Some(index) && !terrain.is_water(next));
            let Some(other) = other.filter(|other| *other != index) else { continue };
            let beside = street(terrain, next).unwrap_or(level);
            if level - beside >= STOREY_LEVELS {
                patch.roof_sides += 1;
                patch.street = patch.street.min(beside);
            } else if level >= STOREY_LEVELS {
                *patches[other].beside.entry(index).or_default() += 1;
            }
        }
    }
    let is_vehicle = |kind| matches!(kind, MoverKind::Van | MoverKind::Tram);
    let vehicles = terrain.movers().iter().filter(|mover| is_vehicle(mover.kind()));
    for index in vehicles.flat_map(|mover| mover.path()).filter_map(|at| patch_at(cell_of(at))) {
        patches[index].has_traffic = true;
    }
    mark_roofs(&mut patches);
    patch_of_cell.into_iter().map(|patch| patch.is_some_and(|it| patches[it].is_roof)).collect()
}

/// Each roof that is found may make one of a patch that joins it.
fn mark_roofs(patches: &mut [Patch]) {
    let all_ground: u32 = patches.iter().map(|patch| patch.cells).sum();
    let mut waiting = Vec::from_iter(0..patches.len());
    while let Some(index) = waiting.pop() {
        let patch = &mut patches[index];
        let is_roof = patch.roof_sides > 0
            && patch.roof_sides * OUTLINE_PARTS >= patch.outline
            && patch.level_cells >= FEWEST_LEVEL_CELLS
            && patch.cells * 2 < all_ground
            && !patch.has_traffic;
        if is_roof && !patch.is_roof {
            patch.is_roof = true;
            let street = patch.street;
            for (other, sides) in std::mem::take(&mut patch.beside) {
                let patch = &mut patches[other];
                if patch.level - street >= STOREY_LEVELS {
                    patch.roof_sides += sides;
                    patch.street = patch.street.min(street);
                    waiting.push(other);
                }
            }
        }
    }
}

/// The patches, and for each cell its place among them.
fn patches(terrain: &Terrain) -> (Vec<Patch>, Vec<Option<usize>>) {
    let mut patch_of_cell = vec![None; terrain.size().element_product() as usize];
    let (mut patches, mut front) = (Vec::new(), Vec::new());
    for first in terrain.cells() {
        let Some(level) = street(terrain, first) else { continue };
        let mut cells = 0;
        front.push(first);
        while let Some(cell) = front.pop() {
            let Some(index) = terrain.index(cell) else { continue };
            if patch_of_cell[index].is_none() && street(terrain, cell) == Some(level) {
                patch_of_cell[index] = Some(patches.len());
                cells += 1;
                front.extend(SIDES.map(|side| cell + side));
            }
        }
        if cells > 0 {
            patches.push(Patch { level, cells, street: level, ..default() });
        }
    }
    (patches, patch_of_cell)
}

/// The lot that starts at `corner`, of cells that are free for it. It leaves no sliver.
pub fn lot_from(corner: IVec2, is_free: impl Fn(IVec2) -> bool) -> IRect {
    let columns = (0..6).take_while(|x| is_free(corner + IVec2::X * *x)).count() as i32;
    let width = if columns > 5 { CellDice::at(corner, 30).pick([3, 4]) } else { columns };
    let is_row_free = |y: &i32| (0..width).all(|x| is_free(corner + IVec2::new(x, *y)));
    let rows = (0..5).take_while(is_row_free).count() as i32;
    let depth = if rows == 4 { 2 } else { rows.min(3) };
    IRect { min: corner, max: corner + IVec2::new(width, depth) - 1 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::town::plan::tests::plan_of;

    /// The levels that are roofs in a map whose middle rows are `row`, between rows of `border`.
    fn roof_levels(row: &str, border: char) -> Vec<i32> {
        let border = border.to_string().repeat(row.len());
        let plan = plan_of(&[[&*border; 4], [row; 4], [&*border; 4]].concat());
        let roofs = plan.terrain.cells().filter_map(|cell| plan.roof(cell));
        let mut levels = Vec::from_iter(roofs.map(|lot| lot.level));
        levels.sort();
        levels.dedup();
        levels
    }

    #[test]
    fn a_block_over_the_street_is_a_roof_and_the_ramp_to_it_is_not() {
        assert_eq!(roof_levels("00112233445555555500", '0'), [5]);
    }

    #[test]
    fn a_terrace_a_street_on_a_hill_and_the_quay_of_a_dock_are_no_roofs() {
        assert!(roof_levels("00222222200", '0').is_empty());
        assert!(roof_levels("0000000000000000555555555555", '#').is_empty());
        assert!(roof_levels("44400000000000444", '4').is_empty());
    }

    #[test]
    fn ground_among_roofs_is_a_roof_too() {
        let (street, high, mixed) = ("000000000000", "055555555550", "055444444550");
        let rows = [&[street; 5][..], &[high; 2], &[mixed; 5], &[high; 2], &[street; 5]].concat();
        assert_eq!(plan_of(&rows).roof(IVec2::new(5, 9)).map(|lot| lot.level), Some(4));
    }
}
