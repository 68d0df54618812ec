//! The kinds of obstacle that an app knows.

use bevy::prelude::*;
use dd_level::{Custom, CustomObstacle, KindError, Kinds, Level};
use dd_physics::{Terrain, TerrainBuilder};

use super::{
    ground::{Edited, GroundIsStale},
    layout::{self, SavedKind},
};

pub(super) fn plugin(app: &mut App) {
    app.register_obstacle::<Unregistered>().expect("no custom kind can have this name");
}

/// A component that is part of the [`Ground`](crate::Ground). Make it immutable, and insert a new
/// value to move one.
///
/// Every component that is a [`CustomObstacle`] has this trait already, and that is the way to add a
/// kind that level files can hold.
pub trait ObstacleKind: Component + Clone + PartialEq {
    /// Its name, which no other kind may have.
    const KIND: &'static str;

    /// Whether the map reaches as far as obstacles of this kind do.
    const IS_GROUND: bool = false;

    /// The cells that it covers, both corners included.
    fn bounds(&self) -> IRect;

    /// Writes its rule into the terrain.
    fn lay(&self, terrain: &mut TerrainBuilder);

    /// The obstacles of this kind that a level has.
    fn in_level(level: &Level) -> Vec<Self>;

    /// Teaches the level format to read it, unless the format knows it already.
    fn add_to_format(_format: &mut Kinds) -> Result<(), KindError> {
        Ok(())
    }
}

impl<T: Component + CustomObstacle> ObstacleKind for T {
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
        level.custom.iter().filter_map(Custom::get).cloned().collect()
    }

    fn add_to_format(format: &mut Kinds) -> Result<(), KindError> {
        format.add::<T>()
    }
}

/// Adds kinds of obstacle to an app.
pub trait ObstacleApp {
    /// Makes a component part of the ground, of levels and of snapshots. Register it before any is
    /// spawned. It is an error if another kind has its name.
    fn register_obstacle<T: ObstacleKind>(&mut self) -> Result<&mut Self, KindError>;
}

impl ObstacleApp for App {
    fn register_obstacle<T: ObstacleKind>(&mut self) -> Result<&mut Self, KindError> {
        let mut kinds = self.world_mut().get_resource_or_init::<ObstacleKinds>();
        if kinds.has(T::KIND) {
            return Err(KindError::Taken(T::KIND));
        }
        T::add_to_format(&mut kinds.format)?;
        kinds.registered.push(Registered::of::<T>());
        // Observers, because `RemovedComponents` forgets after a frame, and a tick may come later.
        Ok(self.add_observer(note_change::<Insert, T>).add_observer(note_change::<Remove, T>))
    }
}

fn note_change<E: Event, T: Component>(
    _: On<E, T>,
    mut is_stale: ResMut<GroundIsStale>,
    mut edited: ResMut<Edited>,
) {
    is_stale.0 = true;
    edited.0 = true;
}

/// The registered kinds. It dereferences to what [`Level::parse_with`] needs to read them.
#[derive(Resource, Default, Deref)]
pub struct ObstacleKinds {
    #[deref]
    format: Kinds,
    registered: Vec<Registered>,
}

impl ObstacleKinds {
    fn has(&self, name: &str) -> bool {
        self.registered.iter().any(|kind| kind.name == name)
    }
}

/// What can be done with all the obstacles of one kind, without knowing their type.
#[derive(Clone, Copy)]
pub(super) struct Registered {
    name: &'static str,
    spawn: fn(&mut World, &Level),
    /// The size of map that they make.
    extent: fn(&mut World) -> IVec2,
    lay: fn(&mut World, &mut TerrainBuilder),
    pub entities: fn(&mut World) -> Vec<Entity>,
    pub save: fn(&mut World) -> Box<dyn SavedKind>,
}

impl Registered {
    fn of<T: ObstacleKind>() -> Self {
        Self {
            name: T::KIND,
            spawn: |world, level| {
                for obstacle in T::in_level(level) {
                    world.spawn(obstacle);
                }
            },
            extent: |world| {
                let mut all = world.query::<&T>();
                let ground = all.iter(world).filter(|_| T::IS_GROUND);
                let ends = ground.map(|obstacle| obstacle.bounds().max.saturating_add(IVec2::ONE));
                ends.fold(IVec2::ZERO, IVec2::max)
            },
            lay: |world, terrain| {
                for obstacle in world.query::<&T>().iter(world) {
                    obstacle.lay(terrain);
                }
            },
            entities: |world| world.query_filtered::<Entity, With<T>>().iter(world).collect(),
            save: layout::save_kind::<T>,
        }
    }

    pub fn all(world: &World) -> Vec<Self> {
        world.resource::<ObstacleKinds>().registered.clone()
    }
}

/// Spawns all of a level that does not move.
pub fn spawn_obstacles(world: &mut World, level: &Level) {
    for kind in Registered::all(world) {
        (kind.spawn)(world, level);
    }
    for obstacle in &level.custom {
        if !world.resource::<ObstacleKinds>().has(obstacle.name()) {
            world.spawn(Unregistered(obstacle.clone()));
        }
    }
}

pub(super) fn derive_terrain(world: &mut World) -> Terrain {
    let kinds = Registered::all(world);
    let size = kinds.iter().map(|kind| (kind.extent)(world)).fold(IVec2::ZERO, IVec2::max);
    let mut terrain = TerrainBuilder::new(size);
    for kind in kinds {
        (kind.lay)(world, &mut terrain);
    }
    terrain.build()
}

/// An obstacle of a level that was read elsewhere. It brings its rule with it, which is why the
/// solver and `verify` need not be told of custom kinds.
#[derive(Component, Clone, PartialEq)]
#[component(immutable)]
struct Unregistered(Custom);

impl ObstacleKind for Unregistered {
    const KIND: &str = "(unregistered)";

    fn bounds(&self) -> IRect {
        let (min, max) = self.0.corners();
        IRect { min, max }
    }

    fn lay(&self, terrain: &mut TerrainBuilder) {
        self.0.stamp(terrain).ok();
    }

    fn in_level(_: &Level) -> Vec<Self> {
        Vec::new()
    }
}
