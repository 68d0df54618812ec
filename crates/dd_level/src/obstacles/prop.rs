//! Where props begin.

use bevy::prelude::*;
use dd_physics::TerrainBuilder;
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, MASS_RANGE, Obstacle, StampError};

/// Where a loose disc lies at the start of a run. The disc itself is a body, and no part of the terrain.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct PropStart {
    /// Its cell.
    pub at: IVec2,
    /// A courier's mass is 70.
    pub mass: f32,
}

impl Obstacle for PropStart {
    const NAME: &str = "Prop";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.at, self.at)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Cell(&mut self.at), Field::Number("Mass", &mut self.mass, MASS_RANGE)]
    }

    fn stamp(&self, _: &mut TerrainBuilder) -> Result<(), StampError> {
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.standing_room(phrase!("thing-the-prop"), self.at);
        checker.mass(self.at, self.mass);
    }
}
