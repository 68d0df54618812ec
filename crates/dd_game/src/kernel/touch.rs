//! Obstacles tell whoever asks that a body has touched them.

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_physics::cell_of;

use super::{
    body::{BodyId, Events, Position, Stance},
    kinds::ObstacleKind,
};

/// Spawn an obstacle with this to have [`Touched`] triggered on it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ReportsTouches;

/// A body has run into an obstacle, or on to it.
///
/// It is triggered within the tick, so what an observer does to the world is rewound and run again
/// like the rest. A wall that breaks:
///
/// ```
/// # use bevy::prelude::*;
/// # use dd_game::*;
/// # let mut app = App::new();
/// app.add_observer(|touched: On<Touched>, mut commands: Commands| {
///     commands.entity(touched.entity).try_despawn();
/// });
/// app.world_mut().spawn((Wall::at((8, 2)), ReportsTouches));
/// ```
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touched {
    /// The obstacle.
    pub entity: Entity,
    /// The courier or the prop.
    pub body: Entity,
}

/// One body's way through the latest tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Passage {
    /// Where it ended.
    pub position: dd_physics::Position,
    /// What happened on the way.
    pub events: dd_physics::Events,
    /// The rail that it is on now.
    pub rail: Option<dd_physics::Rail>,
}

impl Passage {
    /// Whether its centre came into these cells.
    pub fn entered(&self, area: IRect) -> bool {
        let at = self.position.at;
        area.contains(cell_of(at)) && !area.contains(cell_of(at - self.events.moved))
    }

    /// Whether it ran into one of these cells from outside.
    pub fn struck(&self, area: IRect) -> bool {
        self.events.struck.is_some_and(|cell| area.contains(cell))
    }
}

/// What a kind's system in [`SimSystems::Report`](crate::SimSystems::Report) needs to trigger
/// [`Touched`].
#[derive(SystemParam)]
pub struct Touches<'w, 's, T: ObstacleKind> {
    obstacles: Query<'w, 's, (Entity, &'static T), With<ReportsTouches>>,
    bodies: Query<
        'w,
        's,
        (Entity, &'static BodyId, &'static Position, &'static Events, Option<&'static Stance>),
    >,
    commands: Commands<'w, 's>,
}

impl<T: ObstacleKind> Touches<'_, '_, T> {
    /// Triggers [`Touched`] for each pair of an obstacle and a body that passes the test.
    pub fn report(&mut self, is_touch: impl Fn(&T, &Passage) -> bool) {
        let mut touches = Vec::new();
        for (entity, obstacle) in &self.obstacles {
            for (body, id, position, events, stance) in &self.bodies {
                let rail = stance.and_then(|stance| stance.rail());
                if is_touch(obstacle, &Passage { position: **position, events: **events, rail }) {
                    let IRect { min, max } = obstacle.bounds();
                    touches.push(((*id, min.to_array(), max.to_array()), Touched { entity, body }));
                }
            }
        }
        // The order of a query is not stable, and an observer's work may depend on the order.
        touches.sort_by_key(|(order, _)| *order);
        for (_, touched) in touches {
            self.commands.trigger(touched);
        }
    }
}
