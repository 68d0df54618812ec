//! A rectangle of a map's walls, and what stands on it.

use std::hash::Hash;

use crate::prelude::*;

/// The height of a storey.
pub const STOREY: f32 = 0.85;

/// How far a building stands back from the edge of its footprint, which its plinth marks.
pub const SETBACK: f32 = 0.09;

/// How far a plinth rises above the highest street beside it.
pub const PLINTH: f32 = 0.1;

/// How far a slanting wall rises above its floor.
pub const SLANT_HEIGHT: f32 = 0.62;

/// What a footprint is used for. Each district has its own take on each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LandUse {
    /// One cell thick: a hedge, crates or a barrier.
    Fence,
    /// A garden, a stack of containers or a tank farm.
    Yard,
    /// A café or a flower bed, which is low enough to hide nothing.
    Cafe,
    /// One cell of a wall that runs at a slant.
    Slant,
    /// Low beside a street that it would hide, and taller elsewhere.
    Building {
        storeys: u8,
    },
    Landmark,
}

/// A rectangle of wall cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub cells: IRect,
    pub style: Style,
    pub used_as: LandUse,
    /// The level that it stands on.
    pub floor: i32,
    /// The level of the highest ground beside it that is no roof. A roof can raise its floor above that.
    pub street: i32,
    /// The level of the lowest ground beside it, unless it stands in the water.
    pub foot: Option<i32>,
}

impl Footprint {
    pub fn size(&self) -> IVec2 {
        self.cells.size() + 1
    }

    /// The height of its walls above its floor.
    pub fn eaves(&self) -> f32 {
        match self.used_as {
            LandUse::Fence => 0.75,
            LandUse::Yard => 0.7,
            LandUse::Cafe => 0.25,
            LandUse::Slant => SLANT_HEIGHT,
            LandUse::Building { storeys } => {
                let extra = CellDice::at(self.cells.min, 1).between(0.0, 0.25);
                0.2 + f32::from(storeys) * STOREY + f32::from(storeys.min(2)) * extra
            }
            LandUse::Landmark => 1.6,
        }
    }

    /// A world height that nothing on it rises above.
    pub fn peak(&self) -> f32 {
        let height = match self.used_as {
            LandUse::Slant => SLANT_HEIGHT + 0.1,
            LandUse::Cafe => 1.55,
            LandUse::Fence => 1.95,
            LandUse::Yard => 2.5,
            LandUse::Building { .. } => self.eaves() + (self.eaves() * 0.58).min(2.0) + 0.6,
            LandUse::Landmark => 6.1,
        };
        self.floor as f32 * LEVEL + height
    }

    /// The world height from which it casts a shadow.
    pub fn top(&self) -> f32 {
        let roof = match self.used_as {
            LandUse::Slant => 0.0,
            LandUse::Fence | LandUse::Cafe => 0.3,
            _ => 0.5,
        };
        self.floor as f32 * LEVEL + self.eaves() + roof
    }
}
