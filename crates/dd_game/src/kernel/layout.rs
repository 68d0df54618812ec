//! The obstacles' part of a snapshot. They seldom change, so snapshots share one copy of them.

use std::sync::Arc;

use bevy::{ecs::entity::EntityHashSet, prelude::*};

use super::{
    ground::{Ground, GroundIsStale},
    kinds::{ObstacleKind, Registered},
    touch::ReportsTouches,
};

/// Every obstacle, and the ground that they make.
pub(super) struct Layout {
    ground: Ground,
    entities: EntityHashSet,
    kinds: Vec<Box<dyn SavedKind>>,
}

/// The world's layout, if it has been saved since it last changed.
#[derive(Resource, Default)]
pub(super) struct CurrentLayout(Option<Arc<Layout>>);

impl Layout {
    /// The ground must be up to date.
    pub fn save(world: &mut World) -> Arc<Self> {
        if let Some(layout) = &world.resource::<CurrentLayout>().0 {
            return layout.clone();
        }
        let kinds = Registered::all(world);
        let layout = Arc::new(Self {
            ground: world.resource::<Ground>().clone(),
            entities: kinds.iter().flat_map(|kind| (kind.entities)(world)).collect(),
            kinds: kinds.iter().map(|kind| (kind.save)(world)).collect(),
        });
        world.insert_resource(CurrentLayout(Some(layout.clone())));
        layout
    }

    pub fn load(self: &Arc<Self>, world: &mut World) {
        let current = &world.resource::<CurrentLayout>().0;
        let is_current = current.as_ref().is_some_and(|current| Arc::ptr_eq(current, self));
        if is_current && !world.resource::<GroundIsStale>().0 {
            return;
        }
        for kind in Registered::all(world) {
            for entity in (kind.entities)(world) {
                if !self.entities.contains(&entity) {
                    // It may have gone with its parent.
                    world.try_despawn(entity).ok();
                }
            }
        }
        for kind in &self.kinds {
            kind.load(world);
        }
        world.resource_mut::<Ground>().set_if_neq(self.ground.clone());
        world.insert_resource(GroundIsStale(false));
        world.insert_resource(CurrentLayout(Some(self.clone())));
    }
}

/// The obstacles of one kind.
pub(super) trait SavedKind: Send + Sync {
    fn load(&self, world: &mut World);
}

struct SavedObstacle<T> {
    entity: Entity,
    obstacle: T,
    reports_touches: bool,
}

pub(super) fn save_kind<T: ObstacleKind>(world: &mut World) -> Box<dyn SavedKind> {
    let mut obstacles = world.query::<(Entity, &T, Has<ReportsTouches>)>();
    let saved = obstacles.iter(world).map(|(entity, obstacle, reports_touches)| SavedObstacle {
        entity,
        obstacle: obstacle.clone(),
        reports_touches,
    });
    Box::new(saved.collect::<Vec<_>>())
}

impl<T: ObstacleKind> SavedKind for Vec<SavedObstacle<T>> {
    /// Those that are still there keep their entities, and so whatever else has been put on them.
    fn load(&self, world: &mut World) {
        let mut others: EntityHashSet =
            world.query_filtered::<Entity, With<T>>().iter(world).collect();
        for SavedObstacle { entity, obstacle, reports_touches } in self {
            let is_there = others.remove(entity);
            let mut entity = if is_there { world.entity_mut(*entity) } else { world.spawn_empty() };
            if entity.get() != Some(obstacle) {
                entity.insert(obstacle.clone());
            }
            if *reports_touches {
                entity.insert_if_new(ReportsTouches);
            }
        }
        for entity in others {
            world.entity_mut(entity).remove::<T>();
        }
    }
}
