//! The state of a run as one value: to copy, to put back and to hash.

use std::marker::PhantomData;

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
        let kind = OfBodies::<C>(self.world_mut().query());
        self.world_mut().resource_mut::<Registry>().0.push(Box::new(kind));
        self
    }

    fn rewind_resource<R: Resource + Clone + Digest>(&mut self) -> &mut Self {
        self.world_mut().resource_mut::<Registry>().0.push(Box::new(OfRun::<R>(PhantomData)));
        self
    }
}

/// Holds saved values, and writes them back when called.
type Restore = Box<dyn Fn(&mut World) + Send + Sync>;

/// One declared part of the state.
trait Kind: Send + Sync {
    fn save(&mut self, world: &World) -> Restore;
    fn hash(&mut self, world: &World) -> u64;
}

#[derive(Resource, Default)]
struct Registry(Vec<Box<dyn Kind>>);

fn for_each_kind(world: &mut World, mut visit: impl FnMut(&mut dyn Kind, &World)) {
    let mut kinds = std::mem::take(&mut world.resource_mut::<Registry>().0);
    kinds.iter_mut().for_each(|kind| visit(kind.as_mut(), world));
    world.resource_mut::<Registry>().0 = kinds;
}

/// Everything that was declared with [`RewindApp`], at one moment.
pub(crate) struct Snapshot(Vec<Restore>);

impl Snapshot {
    pub fn take(world: &mut World) -> Self {
        let mut saved = Vec::new();
        for_each_kind(world, |kind, world| saved.push(kind.save(world)));
        Self(saved)
    }

    /// Bodies spawned since are left as they are, and despawned ones stay gone.
    pub fn restore(&self, world: &mut World) {
        self.0.iter().for_each(|restore| restore(world));
    }
}

/// A hash of the exact state of the run. Its parts are summed, so no order of spawning changes it.
pub fn state_hash(world: &mut World) -> u64 {
    let mut sum = 0_u64;
    for_each_kind(world, |kind, world| sum = sum.wrapping_add(kind.hash(world)));
    sum
}

struct OfBodies<C: Component>(QueryState<(Entity, Option<&'static BodyId>, &'static C)>);

impl<C: Component<Mutability = Mutable> + Clone + Digest> Kind for OfBodies<C> {
    fn save(&mut self, world: &World) -> Restore {
        let saved: Vec<_> =
            self.0.iter(world).map(|(entity, _, value)| (entity, value.clone())).collect();
        Box::new(move |world| {
            for (entity, value) in &saved {
                if let Some(mut current) = world.get_mut::<C>(*entity) {
                    current.clone_from(value);
                }
            }
        })
    }

    fn hash(&mut self, world: &World) -> u64 {
        let hash = |id: &BodyId, value: &C| StateHasher::default().add(id).add(value).finish();
        let hashes = self.0.iter(world).filter_map(|(_, id, value)| Some(hash(id?, value)));
        hashes.fold(0, u64::wrapping_add)
    }
}

struct OfRun<R>(PhantomData<R>);

impl<R: Resource + Clone + Digest> Kind for OfRun<R> {
    fn save(&mut self, world: &World) -> Restore {
        let saved = world.get_resource::<R>().cloned();
        Box::new(move |world| match &saved {
            Some(value) => world.insert_resource(value.clone()),
            None => drop(world.remove_resource::<R>()),
        })
    }

    fn hash(&mut self, world: &World) -> u64 {
        world.get_resource::<R>().map_or(0, |value| StateHasher::default().add(value).finish())
    }
}
