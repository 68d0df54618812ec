//! A wall that runs at a slant is a staircase of cells. It is drawn as a straight one through the middles
//! of the steps: that fills only the tips of the notches, which a courier's middle cannot reach, and
//! the teeth that it cuts off are still there as the plinth.

use bevy::prelude::*;
use dd_level::Style;
use dd_physics::{Feature, Terrain};

use super::{
    Site,
    edges::{COPING, stone},
    plan::{Lot, Use},
};
use crate::{
    paint::Paint,
    relief::{LEVEL, lift, street},
};

/// Above its floor.
pub const HEIGHT: f32 = 0.62;

/// A cell's corners, counter-clockwise from the south-west.
pub const CORNERS: [IVec2; 4] =
    [IVec2::new(-1, -1), IVec2::new(1, -1), IVec2::new(1, 1), IVec2::new(-1, 1)];

/// The two sides that meet at a corner, counter-clockwise.
pub fn flanks(corner: IVec2) -> [IVec2; 2] {
    if corner.x == corner.y {
        [corner.with_y(0), corner.with_x(0)]
    } else {
        [corner.with_x(0), corner.with_y(0)]
    }
}

fn is_wall(terrain: &Terrain, cell: IVec2) -> bool {
    terrain.feature(cell) == Some(Feature::Wall)
}

/// Whether walls close a corner of a street cell, and do so again one step along a slant.
fn is_notch(terrain: &Terrain, cell: IVec2, corner: IVec2) -> bool {
    let is_closed = |cell: IVec2| {
        is_wall(terrain, cell + corner.with_x(0))
            && is_wall(terrain, cell + corner.with_y(0))
            && street(terrain, cell).is_some()
    };
    let steps = [(1, -1), (2, -1), (1, -2)].map(|step| corner * IVec2::from(step));
    is_closed(cell)
        && steps.into_iter().any(|step| is_closed(cell + step) || is_closed(cell - step))
}

/// The corners of a wall cell that are teeth of a staircase.
pub fn cut_corners(terrain: &Terrain, cell: IVec2) -> impl Iterator<Item = IVec2> {
    CORNERS.into_iter().filter(move |corner| {
        let beside = [corner.with_x(0), corner.with_y(0)].map(|side| cell + side);
        is_wall(terrain, cell)
            && beside.iter().all(|it| !is_wall(terrain, *it))
            && beside.iter().any(|it| is_notch(terrain, *it, -*corner))
    })
}

impl Site<'_> {
    /// A wall cell without its teeth.
    pub fn slant(&mut self, lot: &Lot) {
        let (cell, cut) =
            (lot.cells.min, Vec::from_iter(cut_corners(&self.plan.terrain, lot.cells.min)));
        let outline = CORNERS
            .into_iter()
            .flat_map(|corner| if cut.contains(&corner) { flanks(corner) } else { [corner; 2] });
        self.prism(cell, outline.collect(), lot);
    }

    /// Fills the tip of each of a street cell's notches.
    pub fn notches(&mut self, cell: IVec2) {
        let plan = self.plan;
        for corner in CORNERS.into_iter().filter(|corner| is_notch(&plan.terrain, cell, *corner)) {
            let walls = [corner.with_x(0), corner.with_y(0)].map(|side| plan.lot(cell + side));
            if let Some(lot) = walls.into_iter().flatten().find(|lot| lot.used_as == Use::Slant) {
                let [before, after] = flanks(corner);
                self.prism(cell, vec![before, corner, after], lot);
            }
        }
    }

    /// A piece of a lot's wall. Its outline runs counter-clockwise, in half cells from a cell's middle.
    fn prism(&mut self, cell: IVec2, mut outline: Vec<IVec2>, lot: &Lot) {
        outline.dedup();
        let (top, foot) = (lot.floor as f32 * LEVEL + HEIGHT, lot.foot.unwrap_or(0) as f32 * LEVEL);
        let point = |offset: &IVec2| lift(cell.as_vec2() + offset.as_vec2() / 2.0, top);
        let lid = match lot.style {
            Style::OldTown => Paint::hex(0x5C_8C_54),
            Style::Harbour => Paint::hex(0x6C_90_74),
            Style::Depot => Paint::hex(0x6C_54_48),
        };
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            self.masonry(point(from), point(to), foot, stone(lot.style));
            self.solid.face([point(&outline[0]), point(from), point(to)], lid);
            if from.x != to.x && from.y != to.y {
                self.solid.bar(point(from), point(to), 0.14, COPING);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use dd_physics::TerrainBuilder;

    use super::*;

    fn teeth(is_wall: fn(IVec2) -> bool) -> usize {
        let mut builder = TerrainBuilder::new(IVec2::splat(12));
        for cell in Terrain::flat(IVec2::splat(12)).cells() {
            builder.platform(cell, 0);
            if is_wall(cell) {
                builder.feature(cell, Feature::Wall);
            }
        }
        let terrain = builder.build();
        terrain.cells().flat_map(|cell| cut_corners(&terrain, cell)).count()
    }

    #[test]
    fn a_staircase_is_straightened_and_a_square_corner_is_not() {
        assert!(teeth(|cell| cell.y > cell.x) >= 10);
        assert!(teeth(|cell| cell.y * 2 > cell.x) >= 5);
        assert_eq!(teeth(|cell| cell.x > 3 && cell.y > 3), 0);
        assert_eq!(teeth(|cell| cell.x < 3 || cell.y < 3), 0);
    }
}
