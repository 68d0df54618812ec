//! One-way gates.

use bevy::prelude::*;
use dd_physics::{Direction, Feature, TerrainBuilder};
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, ReflectDirection, StampError};

/// A gate that lets a body through only while its Speed has a part along `direction`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct OneWay {
    /// Its cell.
    pub at: IVec2,
    /// The way that it opens.
    #[reflect(remote = ReflectDirection)]
    pub direction: Direction,
}

impl OneWay {
    /// A gate on one cell.
    pub fn at(cell: impl Into<IVec2>, direction: Direction) -> Self {
        Self { at: cell.into(), direction }
    }
}

impl Obstacle for OneWay {
    const NAME: &str = "OneWay";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.at, self.at)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Cell(&mut self.at), Field::Direction(&mut self.direction)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.feature(self.at, Feature::OneWay(self.direction));
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.alone(phrase!("thing-one-way-gate"), self.at, Feature::OneWay(self.direction));
    }
}
