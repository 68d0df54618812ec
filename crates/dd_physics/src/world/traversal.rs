//! The traversal rule: which cells a body may enter.

use glam::{IVec2, Vec2};

use super::{
    cell::Fact,
    position::{Position, within_a_level},
    terrain::{Feature, Terrain},
};
use crate::rules::Direction;

/// Why a body cannot enter a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstruction {
    /// A wall, or ground or a rail two or more levels up.
    Wall,
    /// The parapet above a drop of two or more.
    Drop,
    /// The parapet at the map's edge.
    Edge,
    /// A gate, from the wrong side.
    Gate,
    FixedDisc,
    /// It stops a prop, and no courier who is riding.
    Water,
}

impl Terrain {
    /// What keeps a body at `height`, moving along `heading`, out of `cell`.
    #[inline]
    pub(crate) fn obstruction(
        &self,
        cell: IVec2,
        height: i32,
        heading: Vec2,
    ) -> Option<Obstruction> {
        let facts = self.cell(cell);
        if facts.feature == Some(Feature::Wall) {
            return Some(Obstruction::Wall);
        }
        let Some(ground) = facts.ground() else {
            return Some(if self.is_water(cell) { Obstruction::Water } else { Obstruction::Edge });
        };
        let rail_overhead = facts.is(Fact::NearRail) && self.has_rail_overhead(cell, height);
        if ground > height + 1 || rail_overhead {
            return Some(Obstruction::Wall);
        }
        if ground < height - 1 {
            return Some(Obstruction::Drop);
        }
        match facts.feature {
            Some(Feature::FixedDisc) => Some(Obstruction::FixedDisc),
            Some(Feature::OneWay(way)) if heading.dot(way.unit()) <= 0.0 => Some(Obstruction::Gate),
            _ => None,
        }
    }

    /// The level at which a courier rides through a cell: a rail's where one is laid, or else the
    /// ground's. `None` for walls, bumpers and off the map.
    #[inline]
    pub fn surface(&self, cell: IVec2) -> Option<i32> {
        if matches!(self.feature(cell), Some(Feature::Wall | Feature::FixedDisc)) {
            return None;
        }
        if !self.cell(cell).is(Fact::NearRail) {
            return self.ground(cell);
        }
        self.surface_near_a_rail(cell)
    }

    fn surface_near_a_rail(&self, cell: IVec2) -> Option<i32> {
        let rail = self.rails_at(cell).map(|rail| rail.level_at(cell)).max();
        let Some(ground) = self.ground(cell) else { return rail.filter(|_| self.is_water(cell)) };
        Some(rail.filter(|rail| *rail >= ground - 1).unwrap_or(ground))
    }

    /// The middle of a cell, on its [surface](Self::surface).
    #[inline]
    pub fn position(&self, cell: IVec2) -> Position {
        let height =
            self.surface(cell).or(self.ground(cell)).or(self.deck_level(cell)).unwrap_or(0);
        Position { at: cell.as_vec2(), height }
    }

    /// Whether a courier can ride from the middle of `from` to the middle of its neighbour.
    pub fn can_step(&self, from: IVec2, way: Direction) -> bool {
        if self.cell(from).is_open() {
            return true;
        }
        let (offset, heading) = (way.offset(), way.unit());
        let to = from + offset;
        let (Some(here), Some(there)) = (self.surface(from), self.surface(to)) else {
            return false;
        };
        // Rails have no parapets, for a courier who rides along them.
        let on_rail = [from, to].into_iter().any(|cell| {
            self.rails_at(cell).any(|rail| [way, way.turned(4)].contains(&rail.direction()))
        });
        let clear = |cell: IVec2, height: i32| match self.obstruction(cell, height, heading) {
            None => true,
            Some(obstruction) => {
                matches!(obstruction, Obstruction::Drop | Obstruction::Water) && on_rail
            }
        };
        // A diagonal brushes the two cells beside it.
        let flanks = [from + offset.with_x(0), from + offset.with_y(0)];
        within_a_level(here, there)
            && clear(to, here)
            && (!way.is_diagonal() || flanks.iter().all(|&c| clear(c, here) && clear(c, there)))
    }
}
