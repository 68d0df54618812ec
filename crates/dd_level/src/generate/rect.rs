//! Rectangles of cells.

use bevy::math::{IRect, IVec2};

use crate::obstacles::cells_of;

/// The cells from `low` up to, but not including, `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub low: IVec2,
    pub high: IVec2,
}

impl Rect {
    pub fn new(low: IVec2, size: IVec2) -> Self {
        Self { low, high: low + size }
    }

    pub fn size(self) -> IVec2 {
        self.high - self.low
    }

    pub fn centre(self) -> IVec2 {
        self.low + self.size() / 2
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.low).all() && cell.cmplt(self.high).all()
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// A rectangle of `size` in one of its corners: the east one if `side.x` is positive, and the
    /// north one if `side.y` is.
    pub fn corner(self, side: IVec2, size: IVec2) -> Self {
        Self::new(IVec2::select(side.cmpgt(IVec2::ZERO), self.high - size, self.low), size)
    }

    /// The one cell in that corner.
    pub fn corner_cell(self, side: IVec2) -> IVec2 {
        self.corner(side, IVec2::ONE).low
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        cells_of(IRect { min: self.low, max: self.high - 1 })
    }
}
