//! Bumpers.

use bevy::prelude::*;
use dd_physics::{Feature, TerrainBuilder};
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, StampError};

/// A fixed disc of infinite mass. Bouncing off it never fells an upright courier.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Bumper {
    /// Its cell.
    pub at: IVec2,
}

impl Bumper {
    /// A bumper in the middle of a cell.
    pub fn at(cell: impl Into<IVec2>) -> Self {
        Self { at: cell.into() }
    }
}

impl Obstacle for Bumper {
    const NAME: &str = "Bumper";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.at, self.at)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Cell(&mut self.at)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.feature(self.at, Feature::FixedDisc);
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.alone(phrase!("thing-the-bumper"), self.at, Feature::FixedDisc);
    }
}
