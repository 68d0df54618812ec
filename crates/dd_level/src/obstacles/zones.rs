//! Ground that rides differently.

use bevy::prelude::*;
use dd_physics::{Direction, Surface, TerrainBuilder};
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, ReflectDirection, StampError};
use crate::tuning_file::Overrides;

/// Little friction, little grip, and no brake.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Ice {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl Obstacle for Ice {
    const NAME: &str = "Ice";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Ice.into());
        Ok(())
    }
}

/// It about halves the top speed.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Mud {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl Obstacle for Mud {
    const NAME: &str = "Mud";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Mud.into());
        Ok(())
    }
}

/// They rattle the lean, the more the faster they are ridden.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Cobbles {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl Obstacle for Cobbles {
    const NAME: &str = "Cobbles";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Cobbles.into());
        Ok(())
    }
}

/// Gusts that push and tip a courier.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Wind {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
    /// The way that it blows.
    #[reflect(remote = ReflectDirection)]
    pub direction: Direction,
}

impl Obstacle for Wind {
    const NAME: &str = "Wind";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to), Field::Direction(&mut self.direction)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        terrain.zone(self.from, self.to, Surface::Wind(self.direction).into());
        Ok(())
    }
}

/// Ground with a level maker's own constants.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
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

impl Obstacle for Zone {
    const NAME: &str = "Zone";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            Field::Area(&mut self.from, &mut self.to),
            Field::Constants(&mut self.tuning),
            Field::Timetable(&mut self.timetable),
        ]
    }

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

    fn check(&self, checker: &mut Checker) {
        checker.area_on_map(super::the_obstacle(Self::NAME), self.bounds());
        for &(name, value) in self.tuning.as_slice() {
            // Stamping reports those that no zone can hold at all.
            let can_hold = dd_physics::Zone::default().with_constant(name, value).is_ok();
            if can_hold && !dd_physics::Zone::can_change(name) {
                let fault = phrase!("problem-not-in-zone", name);
                checker.report_at(super::the_obstacle(Self::NAME), self.from, fault);
                checker.tolerate_last();
            }
        }
    }
}
