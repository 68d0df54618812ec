//! Ways into the air.

use dd_physics::{Direction, TerrainBuilder};
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::between_from_and_to;
use crate::custom::{CustomObstacle, StampError};

/// A ramp whose jump grows with Speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kicker {
    /// Its cell.
    pub at: IVec2,
    /// The way that it throws.
    pub direction: Direction,
}

impl CustomObstacle for Kicker {
    const NAME: &str = "Kicker";

    fn corners(&self) -> (IVec2, IVec2) {
        (self.at, self.at)
    }

    fn shift(&mut self, by: IVec2) {
        self.at = self.at.saturating_add(by);
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.kicker(self.at, self.direction);
        Ok(())
    }
}

/// Cells with no parapet, from which a courier can ride off into a drop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledge {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl CustomObstacle for Ledge {
    const NAME: &str = "Ledge";
    between_from_and_to!();

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        let low = self.from.min(self.to).max(IVec2::ZERO);
        let high = self.from.max(self.to).min(terrain.size() - 1);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                terrain.ledge(IVec2::new(x, y));
            }
        }
        Ok(())
    }
}
