//! A solid mover is touched by meeting it, and any other hazard by riding into its cells.

use bevy::{prelude::*, reflect::GetTypeRegistration};
use dd_level::{
    Obstacle,
    obstacles::{
        Barrier, Cobbles, Crane, Drawbridge, Ferry, Ice, Kicker, Ledge, Mud, Traffic, Wind, Zone,
    },
};
use dd_physics::TerrainBuilder;

use super::touch::{Passage, Touches};
use crate::{
    ground::Ground,
    tick::{SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        (area::<Ice>, area::<Mud>, area::<Cobbles>, area::<Wind>, area::<Zone>),
        (area::<Kicker>, area::<Ledge>, area::<Drawbridge>, area::<Ferry>),
        (solid::<Traffic>, solid::<Crane>, solid::<Barrier>),
    ));
}

fn area<T: Obstacle + GetTypeRegistration>(app: &mut App) {
    let report = |touches: Touches<T>| {
        touches.when(Passage::changed_cell).report(|area, passage| passage.entered(area.bounds()));
    };
    app.register_type::<T>().add_systems(SimTick, report.in_set(SimSystems::Touches));
}

fn solid<T: Obstacle + GetTypeRegistration>(app: &mut App) {
    let report = |touches: Touches<T>, ground: Res<Ground>| {
        touches.when(|passage| passage.events.mover.is_some()).report(|obstacle, passage| {
            let mut alone = TerrainBuilder::new(IVec2::ZERO);
            let met = passage.events.mover.and_then(|met| ground.movers().get(met as usize));
            obstacle.stamp(&mut alone).is_ok() && alone.movers().first() == met
        });
    };
    app.register_type::<T>().add_systems(SimTick, report.in_set(SimSystems::Touches));
}
