//! How each kind of obstacle looks, in the world and on the maps. A kind that has no look is not drawn.

mod air;
mod bumper;
mod checkpoint;
mod drawing;
mod far;
mod fixtures;
mod look;
mod map_mark;
mod movers;
mod one_way;
mod rail;
mod rail_path;
mod registry;
mod span;
mod zones;

use dd_level::obstacles::{
    Barrier, Cobbles, Crane, Drawbridge, Ferry, Ice, Kicker, Ledge, Mud, Traffic, Wind, Zone,
};

use crate::{
    effects::{Burst, ParticleKind},
    prelude::*,
};

pub(crate) use self::movers::draw_still_movers;
pub use self::{
    drawing::CellDrawing,
    look::Look,
    map_mark::MapMark,
    registry::{LookApp, Looks},
};

/// The town is made of walls and platforms, so they have no look. These are their bursts.
const WALL_DUST: Burst = Burst::new(ParticleKind::Dust, 4.0);
const STEP_DUST: Burst = Burst::new(ParticleKind::Dust, 2.0);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((drawing::plugin, far::plugin, movers::plugin, register_kinds));
}

fn register_kinds(app: &mut App) {
    app.burst_on_touch::<Wall>(WALL_DUST)
        .burst_on_touch::<Platform>(STEP_DUST)
        .register_look::<Rail>()
        .register_look::<RailPath>()
        .register_look::<OneWay>()
        .register_look::<Bumper>()
        .register_look::<Ice>()
        .register_look::<Mud>()
        .register_look::<Cobbles>()
        .register_look::<Wind>()
        .register_look::<Zone>()
        .register_look::<Kicker>()
        .register_look::<Ledge>()
        .register_look::<Traffic>()
        .register_look::<Crane>()
        .register_look::<Barrier>()
        .register_look::<Drawbridge>()
        .register_look::<Ferry>()
        .register_look::<Checkpoint>();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effects::{app_with, next_bursts};

    /// The first bursts of a ride east along the row of `obstacle`.
    fn first_bursts(mut app: App, obstacle: impl Bundle) -> Vec<Burst> {
        let world = app.world_mut();
        world.spawn(obstacle);
        world.spawn((Player, Position::on((1, 2))));
        world.resource_mut::<Controls>().hold(Key::Push(Direction::E));
        (0..400).map(|_| next_bursts(&mut app)).find(|it| !it.is_empty()).unwrap_or_default()
    }

    #[test]
    fn rails_spark_and_steps_raise_dust() {
        for mode in [RailMode::Grind, RailMode::Boost] {
            let rail = Rail::new((6, 2), (14, 2), 0, mode).unwrap();
            assert_eq!(first_bursts(app_with(register_kinds), rail), [Rail::BURST.unwrap()]);
        }
        let step = Platform::area((6, 0), (19, 4), 1);
        assert_eq!(first_bursts(app_with(register_kinds), step), [STEP_DUST]);
    }

    #[test]
    fn a_wall_raises_one_cloud_of_dust() {
        let bursts = first_bursts(app_with(register_kinds), Wall::at((8, 2)));
        assert!(matches!(bursts[..], [Burst { kind: ParticleKind::Dust, .. }]), "{bursts:?}");
    }

    #[test]
    fn an_app_can_change_a_kinds_burst_or_one_obstacles() {
        let confetti = Burst::new(ParticleKind::Confetti, 20.0);
        let mut app = app_with(register_kinds);
        app.burst_on_touch::<Wall>(confetti);
        assert!(first_bursts(app, Wall::at((8, 2))).contains(&confetti));
        let one_wall = (Wall::at((8, 2)), confetti);
        assert!(first_bursts(app_with(register_kinds), one_wall).contains(&confetti));
    }
}
