//! Which components and resources make up the state of a run, and its hash.

use std::marker::PhantomData;

use bevy::{ecs::component::Mutable, prelude::*};

use super::{
    body::BodyId,
    digest::{Digest, StateHasher},
};

/// Declares what a tick can change. A [`Snapshot`](crate::Snapshot) holds it, so rewinding puts it
/// back, and [`state_hash`] covers it.
pub trait RewindApp {
    /// A component of bodies.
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
        let hashed = HashedComponent::<C>(self.world_mut().query());
        declare(self, save_component::<C>, Some(Box::new(hashed)));
        self
    }

    fn rewind_resource<R: Resource + Clone + Digest>(&mut self) -> &mut Self {
        declare(self, save_resource::<R>, Some(Box::new(HashedResource::<R>(PhantomData))));
        self
    }
}

/// Declares a component of bodies that the hashes leave out.
pub(super) fn rewind_unhashed<C: Component<Mutability = Mutable> + Clone>(app: &mut App) {
    declare(app, save_component::<C>, None);
}

/// Declares a component that says what a body is, so that a despawned one comes back as that.
pub(super) fn rewind_marker<C: Component + Clone>(app: &mut App) {
    let save: Save = |world, bodies| {
        save_of_bodies::<C>(world, bodies, |body, marker| {
            if !body.contains::<C>() {
                body.insert(marker.clone());
            }
        })
    };
    declare(app, save, None);
}

/// Marks whatever `build` declares as the game's own state.
pub(super) fn declare_built_in(app: &mut App, build: impl FnOnce(&mut App)) {
    let first = app.world_mut().get_resource_or_init::<Declared>().0.len();
    build(app);
    for part in &mut app.world_mut().resource_mut::<Declared>().0[first..] {
        part.is_built_in = true;
    }
}

/// Copies one part of the state. It is given every body, in the order of their ids.
type Save = fn(&mut World, &[Entity]) -> Load;

/// Holds the copy, and writes it back to the bodies that now stand in those places.
pub(super) type Load = Box<dyn Fn(&mut World, &[Entity]) + Send + Sync>;

/// One declared component or resource.
struct Part {
    save: Save,
    hashed: Option<Box<dyn Hashed>>,
    is_built_in: bool,
}

#[derive(Resource, Default)]
struct Declared(Vec<Part>);

fn declare(app: &mut App, save: Save, hashed: Option<Box<dyn Hashed>>) {
    let part = Part { save, hashed, is_built_in: false };
    app.world_mut().get_resource_or_init::<Declared>().0.push(part);
}

pub(super) fn save_all(world: &mut World, bodies: &[Entity]) -> Vec<Load> {
    let saves: Vec<_> = world.resource::<Declared>().0.iter().map(|part| part.save).collect();
    saves.into_iter().map(|save| save(world, bodies)).collect()
}

fn save_of_bodies<C: Component + Clone>(
    world: &World,
    bodies: &[Entity],
    write: fn(&mut EntityWorldMut, &C),
) -> Load {
    let saved: Vec<_> = bodies.iter().map(|body| world.get::<C>(*body).cloned()).collect();
    Box::new(move |world, bodies| {
        for (body, saved) in bodies.iter().zip(&saved) {
            let Ok(mut body) = world.get_entity_mut(*body) else { continue };
            if let Some(value) = saved {
                write(&mut body, value);
            } else if body.contains::<C>() {
                body.remove::<C>();
            }
        }
    })
}

fn save_component<C: Component<Mutability = Mutable> + Clone>(
    world: &mut World,
    bodies: &[Entity],
) -> Load {
    let load_bodies = save_of_bodies::<C>(world, bodies, |body, value| {
        if let Some(mut current) = body.get_mut::<C>() {
            current.clone_from(value);
        } else {
            body.insert(value.clone());
        }
    });
    // On any other entity it gets its value back, for as long as it is there.
    let mut others = world.query_filtered::<(Entity, &C), Without<BodyId>>();
    let others: Vec<_> =
        others.iter(world).map(|(entity, value)| (entity, value.clone())).collect();
    Box::new(move |world, bodies| {
        load_bodies(world, bodies);
        for (entity, value) in &others {
            if let Some(mut current) = world.get_mut::<C>(*entity) {
                current.clone_from(value);
            }
        }
    })
}

fn save_resource<R: Resource + Clone>(world: &mut World, _: &[Entity]) -> Load {
    let saved = world.get_resource::<R>().cloned();
    Box::new(move |world, _| {
        if let Some(value) = &saved {
            world.insert_resource(value.clone());
        } else {
            world.remove_resource::<R>();
        }
    })
}

/// A hash of the exact state of the run. Its parts are summed, so no order of spawning changes it,
/// and nor does a part that the run makes no use of.
pub fn state_hash(world: &mut World) -> u64 {
    sum_hashes(world, |_| true)
}

/// [`state_hash`] without what other plugins have declared. Replays hold this one, so that they
/// verify in a program that lacks those plugins.
pub fn replay_hash(world: &mut World) -> u64 {
    sum_hashes(world, |part| part.is_built_in)
}

fn sum_hashes(world: &mut World, counts: fn(&Part) -> bool) -> u64 {
    let mut parts = std::mem::take(&mut world.resource_mut::<Declared>().0);
    let hashed = parts.iter_mut().filter(|part| counts(part)).flat_map(|part| &mut part.hashed);
    let sum = hashed.map(|part| part.hash(world)).fold(0, u64::wrapping_add);
    world.resource_mut::<Declared>().0 = parts;
    sum
}

trait Hashed: Send + Sync {
    fn hash(&mut self, world: &World) -> u64;
}

struct HashedComponent<C: Component>(QueryState<(&'static BodyId, &'static C)>);

impl<C: Component + Digest> Hashed for HashedComponent<C> {
    fn hash(&mut self, world: &World) -> u64 {
        let hash = |(id, value): (&BodyId, &C)| StateHasher::default().add(id).add(value).finish();
        self.0.iter(world).map(hash).fold(0, u64::wrapping_add)
    }
}

struct HashedResource<R>(PhantomData<R>);

impl<R: Resource + Digest> Hashed for HashedResource<R> {
    fn hash(&mut self, world: &World) -> u64 {
        world.get_resource::<R>().map_or(0, |value| StateHasher::default().add(value).finish())
    }
}
