//! Obstacles tell whoever asks that a body has touched them.

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_level::Obstacle;
use dd_physics::cell_of;

use crate::{
    courier::{Events, Happened, Position, Stance, TickLog, What},
    ground::ReportsTouches,
    tick::{BodyId, SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(SimTick, SimSystems::Touches.run_if(any_with_component::<ReportsTouches>))
        .add_observer(log_touch);
}

/// A body has run into an obstacle, or on to it.
///
/// It is triggered within the tick, so what an observer does to the world is rewound and run again
/// like the rest. Sparks and sounds should not be: they read [`What::Touched`], which is told in live play only.
/// A wall that breaks:
///
/// ```
/// # use bevy::prelude::*;
/// # use dd_game::prelude::*;
/// # let mut app = App::new();
/// app.world_mut().spawn((Wall::at((8, 2)), ReportsTouches)).observe(
///     |touched: On<Touched>, mut commands: Commands| commands.entity(touched.entity).try_despawn(),
/// );
/// ```
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touched {
    /// The obstacle.
    pub entity: Entity,
    /// The courier or the prop.
    pub body: Entity,
}

/// One body's way through the latest tick.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    /// Where it ended.
    pub position: dd_physics::Position,
    /// What happened on the way.
    pub events: dd_physics::Events,
    /// The rail that it is on now.
    pub rail: Option<dd_physics::Rail>,
}

impl Passage {
    /// The cell that it was in before.
    pub fn earlier_cell(&self) -> IVec2 {
        cell_of(self.position.at - self.events.moved)
    }

    /// Whether its centre came into another cell.
    pub fn changed_cell(&self) -> bool {
        self.earlier_cell() != cell_of(self.position.at)
    }

    /// Whether its centre came into these cells.
    pub fn entered(&self, area: IRect) -> bool {
        area.contains(cell_of(self.position.at)) && !area.contains(self.earlier_cell())
    }

    /// Whether it ran into one of these cells from outside.
    pub fn struck(&self, area: IRect) -> bool {
        self.events.struck.is_some_and(|cell| area.contains(cell))
    }
}

/// What a kind's system in [`SimSystems::Touches`] needs to trigger
/// [`Touched`].
#[derive(SystemParam)]
pub struct Touches<'w, 's, T: Obstacle> {
    obstacles: Query<'w, 's, (Entity, &'static T), With<ReportsTouches>>,
    bodies: Query<
        'w,
        's,
        (Entity, &'static BodyId, &'static Position, &'static Events, Option<&'static Stance>),
    >,
    commands: Commands<'w, 's>,
}

impl<'w, 's, T: Obstacle> Touches<'w, 's, T> {
    /// Triggers [`Touched`] for each pair of an obstacle and a body that passes the test.
    pub fn report(&mut self, is_touch: impl Fn(&T, &Passage) -> bool) {
        self.report_among(|_| true, is_touch);
    }

    /// The same for those bodies only that may have touched one, which in a town saves most of the work.
    pub fn when<F: Fn(&Passage) -> bool>(self, may_touch: F) -> LikelyTouches<'w, 's, T, F> {
        LikelyTouches { touches: self, may_touch }
    }

    fn report_among(
        &mut self,
        may_touch: impl Fn(&Passage) -> bool,
        is_touch: impl Fn(&T, &Passage) -> bool,
    ) {
        if self.obstacles.is_empty() {
            return;
        }
        let mut touches = Vec::new();
        for (body, id, position, events, stance) in &self.bodies {
            let passage = Passage {
                position: **position,
                events: **events,
                rail: stance.and_then(|it| it.rail()),
            };
            if may_touch(&passage) {
                for (entity, obstacle) in
                    self.obstacles.iter().filter(|(_, it)| is_touch(it, &passage))
                {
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

/// See [`Touches::when`].
pub struct LikelyTouches<'w, 's, T: Obstacle, F> {
    touches: Touches<'w, 's, T>,
    may_touch: F,
}

impl<T: Obstacle, F: Fn(&Passage) -> bool> LikelyTouches<'_, '_, T, F> {
    /// See [`Touches::report`].
    pub fn report(mut self, is_touch: impl Fn(&T, &Passage) -> bool) {
        self.touches.report_among(self.may_touch, is_touch);
    }
}

fn log_touch(touched: On<Touched>, bodies: Query<&Position>, mut log: ResMut<TickLog>) {
    if let Ok(at) = bodies.get(touched.body) {
        log.push(Happened { body: touched.body, at: **at, what: What::Touched(touched.entity) });
    }
}
