//! The zones, kickers, ledges and movers of version 2 levels. Each is data that the physics
//! understands, so one component serves for them all.

use bevy::prelude::*;
use dd_level::{Custom, CustomObstacle, Level, hazards::*};
use dd_physics::TerrainBuilder;

use super::RESERVED;
use crate::kernel::{
    Ground, ObstacleApp, ObstacleKind, ReportsTouches, SimSystems, SimTick, Touches,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        (register::<Ice>, register::<Mud>, register::<Cobbles>, register::<Wind>, register::<Zone>),
        (register::<Kicker>, register::<Ledge>),
        (register::<Traffic>, register::<Crane>, register::<Barrier>),
        (register::<Drawbridge>, register::<Ferry>),
    ));
}

fn register<T: CustomObstacle>(app: &mut App) {
    let report = report_touches::<T>.run_if(any_with_component::<ReportsTouches>);
    app.register_obstacle::<Hazard<T>>()
        .expect(RESERVED)
        .add_systems(SimTick, report.in_set(SimSystems::Report));
}

/// One of the [hazards](dd_level::hazards), in the world.
///
/// ```
/// # use dd_game::Hazard;
/// # use dd_level::hazards::Ice;
/// # let mut world = bevy::prelude::World::new();
/// world.spawn(Hazard(Ice { from: (2, 0).into(), to: (6, 4).into() }));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[component(immutable)]
pub struct Hazard<T: CustomObstacle>(pub T);

impl<T: CustomObstacle> ObstacleKind for Hazard<T> {
    const KIND: &'static str = T::NAME;

    fn bounds(&self) -> IRect {
        let (from, to) = self.corners();
        IRect::from_corners(from, to)
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        // Reading a level reports a failure.
        self.stamp(terrain).ok();
    }

    fn in_level(level: &Level) -> Vec<Self> {
        level.custom.iter().filter_map(Custom::get).cloned().map(Self).collect()
    }
}

/// A solid mover is touched by meeting it, and anything else by riding into its cells.
fn report_touches<T: CustomObstacle>(mut touches: Touches<Hazard<T>>, ground: Res<Ground>) {
    touches.report(|hazard, passage| {
        let mut alone = TerrainBuilder::new(IVec2::ZERO);
        hazard.lay(&mut alone);
        match alone.movers().first().filter(|mover| !mover.kind().is_deck()) {
            Some(mover) => passage
                .events
                .mover
                .is_some_and(|met| ground.movers().get(met as usize) == Some(mover)),
            None => passage.entered(hazard.bounds()),
        }
    });
}
