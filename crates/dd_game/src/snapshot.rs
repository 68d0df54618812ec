//! The state of a run as one value: to copy, to put back and to hash.

use bevy::{ecs::component::Mutable, prelude::*};

use crate::{
    body::BodyId,
    digest::{Digest, StateHasher},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Registry>();
}

/// Declares what a tick can change. Rewinding puts it back, and [`state_hash`] covers it.
pub trait RewindApp {
    /// A component of bodies. It should stay on its entity for the whole run.
    fn rewind_component<C: Component<Mutability = Mutable> + Clone + Digest>(
        &mut self,
    ) -> &mut Self;

    /// A resource, which a run may also be without.
    fn rewind_resource<R: Resource + Clone + Digest>(&mut self) -> &mut Self;
}

impl RewindApp for App {
    fn rewind_component<C: Component<Mutability = Mutable> + Clone + Digest>(
        &mut self,
    ) -> &mut Self {
        let kind = Kind { save: save_component::<C>, hash: hash_component::<C> };
        self.world_mut().resource_mut::<Registry>().0.push(kind);
        self
    }

    fn rewind_resource<R: Resource + Clone + Digest>(&mut self) -> &mut Self {
        let kind = Kind { save: save_resource::<R>, hash: hash_resource::<R> };
        self.world_mut().resource_mut::<Registry>().0.push(kind);
        self
    }
}

/// Holds saved values, and writes them back when called.
type Restore = Box<dyn Fn(&mut World) + Send + Sync>;

#[derive(Clone, Copy)]
struct Kind {
    save: fn(&mut World) -> Restore,
    hash: fn(&mut World) -> u64,
}

#[derive(Resource, Default)]
struct Registry(Vec<Kind>);

fn kind(world: &World, index: usize) -> Option<Kind> {
    world.resource::<Registry>().0.get(index).copied()
}

/// Everything that was declared with [`RewindApp`], at one moment.
pub(crate) struct Snapshot(Vec<Restore>);

impl Snapshot {
    pub fn take(world: &mut World) -> Self {
        Self((0..).map_while(|index| Some((kind(world, index)?.save)(world))).collect())
    }

    /// Bodies spawned since are left as they are, and despawned ones stay gone.
    pub fn restore(&self, world: &mut World) {
        self.0.iter().for_each(|restore| restore(world));
    }
}

/// A hash of the exact state of the run. Its parts are summed, so no order of spawning changes it.
pub fn state_hash(world: &mut World) -> u64 {
    (0..).map_while(|index| Some((kind(world, index)?.hash)(world))).fold(0, u64::wrapping_add)
}

fn save_component<C: Component<Mutability = Mutable> + Clone>(world: &mut World) -> Restore {
    let copy = |bodies: Query<(Entity, &C)>| -> Vec<_> {
        bodies.iter().map(|(entity, value)| (entity, value.clone())).collect()
    };
    let saved = world.run_system_cached(copy).unwrap_or_default();
    Box::new(move |world| {
        for (entity, value) in &saved {
            if let Some(mut current) = world.get_mut::<C>(*entity) {
                current.clone_from(value);
            }
        }
    })
}

fn hash_component<C: Component + Digest>(world: &mut World) -> u64 {
    let sum = |bodies: Query<(&BodyId, &C)>| {
        let hash = |(id, value)| StateHasher::default().add::<BodyId>(id).add::<C>(value).finish();
        bodies.iter().map(hash).fold(0, u64::wrapping_add)
    };
    world.run_system_cached(sum).unwrap_or_default()
}

fn save_resource<R: Resource + Clone>(world: &mut World) -> Restore {
    let saved = world.get_resource::<R>().cloned();
    Box::new(move |world| match &saved {
        Some(value) => world.insert_resource(value.clone()),
        None => drop(world.remove_resource::<R>()),
    })
}

fn hash_resource<R: Resource + Digest>(world: &mut World) -> u64 {
    world.get_resource::<R>().map_or(0, |value| StateHasher::default().add(value).finish())
}
