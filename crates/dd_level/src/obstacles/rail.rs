//! Grind rails and boost rails.

use bevy::prelude::*;
use dd_physics::{RailMode, TerrainBuilder};
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, StampError, reflect::ReflectRailMode};

/// A grind rail, which holds its rider, or a boost rail, which pushes whoever is on it. It runs along
/// one of the eight directions.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Rail {
    /// Its first cell.
    pub from: IVec2,
    /// Its last cell.
    pub to: IVec2,
    /// The level of a courier who is on it.
    pub height: u8,
    /// What it does to its rider.
    #[reflect(remote = ReflectRailMode)]
    pub mode: RailMode,
}

impl Rail {
    /// The rail between two cells, or `None` unless they lie along one of the eight directions.
    pub fn new(
        from: impl Into<IVec2>,
        to: impl Into<IVec2>,
        height: u8,
        mode: RailMode,
    ) -> Option<Self> {
        let rail = Self { from: from.into(), to: to.into(), height, mode };
        rail.line().map(|_| rail)
    }

    /// The rail as the rules have it, unless it is crooked or has no length.
    pub fn line(&self) -> Option<dd_physics::Rail> {
        dd_physics::Rail::new(self.from, self.to, self.height, self.mode)
    }
}

impl Obstacle for Rail {
    const NAME: &str = "Rail";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            Field::Straight(&mut self.from, &mut self.to),
            Field::Height(&mut self.height),
            Field::choice(&mut self.mode, &[RailMode::Grind, RailMode::Boost]),
        ]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        if let Some(line) = self.line() {
            terrain.rail(line);
        }
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.on_map(phrase!("thing-rails-start"), self.from);
        checker.on_map(phrase!("thing-rails-end"), self.to);
        checker.straight_line(phrase!("thing-the-rail"), self.from, self.to);
        checker.height(self.from, self.height);
    }
}
