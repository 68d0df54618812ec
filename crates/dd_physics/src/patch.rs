//! Sets of the nine cells around a body, for telling in a few operations what it might touch.

use glam::{IVec2, Vec2};

use crate::{body::RADIUS, boundary::SKIN, key::Direction};

/// Some of a cell and its eight neighbours: a bit for each, row by row from the south-west.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Patch(u16);

impl Patch {
    pub const ALL: Self = Self(0b111_111_111);

    /// The cells whose offsets pass `test`.
    pub fn of(test: impl Fn(IVec2) -> bool) -> Self {
        let offset = |bit: i32| IVec2::new(bit % 3, bit / 3) - 1;
        Self((0..9).map(|bit| u16::from(test(offset(bit))) << bit).sum())
    }

    /// The cells under the box round a disc that goes `from` one point `to` another, both measured
    /// from the middle of the middle cell.
    #[inline]
    pub fn swept(from: Vec2, to: Vec2) -> Self {
        let reach = RADIUS + SKIN;
        let before = (from.min(to) - reach + 0.5).cmplt(Vec2::ZERO);
        let beyond = (from.max(to) + reach + 0.5).cmpge(Vec2::ONE);
        let row = u16::from(before.x) | 0b010 | u16::from(beyond.x) << 2;
        Self(row * (u16::from(before.y) | 0b001_000 | u16::from(beyond.y) << 6))
    }

    /// Its neighbours, as a bit for each of [`Direction::ALL`].
    #[inline]
    pub fn ways(self) -> u8 {
        let has = |offset: IVec2| (self.0 >> (4 + offset.x + 3 * offset.y)) as u8 & 1;
        Direction::ALL.into_iter().map(|way| has(way.offset()) << way as u8).sum()
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
