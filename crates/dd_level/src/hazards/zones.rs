//! Ground that rides differently.

use dd_physics::{Direction, Surface, TerrainBuilder};
use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::between_from_and_to;
use crate::{
    custom::{CustomObstacle, StampError},
    tuning_file::Overrides,
};

/// Little friction, little grip, and no brake.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ice {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl CustomObstacle for Ice {
    const NAME: &str = "Ice";
    between_from_and_to!();

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Ice.into());
        Ok(())
    }
}

/// It about halves the top speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mud {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl CustomObstacle for Mud {
    const NAME: &str = "Mud";
    between_from_and_to!();

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Mud.into());
        Ok(())
    }
}

/// They rattle the lean, the more the faster they are ridden.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cobbles {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl CustomObstacle for Cobbles {
    const NAME: &str = "Cobbles";
    between_from_and_to!();

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Cobbles.into());
        Ok(())
    }
}

/// Gusts that push and tip a courier.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wind {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
    /// The way that it blows.
    pub direction: Direction,
}

impl CustomObstacle for Wind {
    const NAME: &str = "Wind";
    between_from_and_to!();

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Wind(self.direction).into());
        Ok(())
    }
}

/// Ground with a level maker's own constants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
    /// The constants that differ there.
    pub tuning: Overrides,
    /// The time for which it acts, and then the time for which it does not. Without, it always does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timetable: Option<(f32, f32)>,
}

impl CustomObstacle for Zone {
    const NAME: &str = "Zone";
    between_from_and_to!();

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        let mut zone = dd_physics::Zone::default();
        for (name, value) in self.tuning.as_slice() {
            zone = zone.with_constant(name, *value)?;
        }
        if let Some((on, off)) = self.timetable {
            zone = zone
                .with_timetable(super::movers::timetable([("timetable", on), ("timetable", off)])?);
        }
        // A route takes longer there by as much as the top speed is lower.
        let slowness = dd_physics::Tuning::default().top_speed() / self.tuning.tuning().top_speed();
        terrain.zone(self.from, self.to, zone.with_route_cost(slowness));
        Ok(())
    }
}
