//! Obstacle entities own the facts. The [`Ground`] that a tick looks up is derived from them, so
//! spawning, replacing or despawning one changes the world.

mod bumper;
mod one_way;
mod platform;
mod rail;
mod wall;

use std::sync::Arc;

use bevy::prelude::*;
use dd_physics::{Feature, Terrain, TerrainBuilder};

pub use self::{bumper::Bumper, one_way::OneWay, platform::Platform, rail::Rail, wall::Wall};
use crate::{
    body::place_newcomers,
    schedule::{SimSystems, SimTick},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Ground>().init_resource::<Survey>();
    register::<Platform>(app);
    register::<Wall>(app);
    register::<Rail>(app);
    register::<OneWay>(app);
    register::<Bumper>(app);

    let refresh = || (rebuild_ground, place_newcomers).chain();
    app.add_systems(SimTick, refresh().in_set(SimSystems::World).in_set(GroundSystems));
    // Frames pass without a tick while the game is paused or waits for a turn.
    app.add_systems(
        RunFixedMainLoop,
        refresh().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

/// The systems that bring the [`Ground`] up to date at the start of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GroundSystems;

/// Everything that does not move. It counts as changed only when an obstacle has changed it.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref)]
pub struct Ground(pub Arc<Terrain>);

/// A component that is part of the ground. Obstacles are immutable: insert a new value to move one.
trait Obstacle: Component {
    /// Writes it into the terrain.
    fn stamp(&self, terrain: &mut TerrainBuilder);
}

/// Marks every obstacle entity.
#[derive(Component, Default)]
pub(crate) struct Fixture;

/// How to read each kind of obstacle, and whether any has changed.
#[derive(Resource, Default)]
struct Survey {
    stampers: Vec<fn(&mut World, &mut TerrainBuilder)>,
    stale: bool,
}

fn register<T: Obstacle>(app: &mut App) {
    // Observers, because `RemovedComponents` forgets after a frame, and a tick may come later.
    app.register_required_components::<T, Fixture>()
        .add_observer(|_: On<Insert, T>, mut survey: ResMut<Survey>| survey.stale = true)
        .add_observer(|_: On<Remove, T>, mut survey: ResMut<Survey>| survey.stale = true);
    app.world_mut().resource_mut::<Survey>().stampers.push(|world, terrain| {
        world.query::<&T>().iter(world).for_each(|obstacle| obstacle.stamp(terrain));
    });
}

fn rebuild_ground(world: &mut World) {
    if !std::mem::take(&mut world.resource_mut::<Survey>().stale) {
        return;
    }
    let mut platforms = world.query::<&Platform>();
    let ends = platforms.iter(world).map(|platform| platform.area.max.saturating_add(IVec2::ONE));
    let mut terrain = TerrainBuilder::new(ends.fold(IVec2::ZERO, IVec2::max));
    for stamp in world.resource::<Survey>().stampers.clone() {
        stamp(world, &mut terrain);
    }
    world.resource_mut::<Ground>().set_if_neq(Ground(Arc::new(terrain.build())));
}

/// Brings the ground and new bodies up to date now, rather than at the next tick.
pub(crate) fn refresh(world: &mut World) {
    rebuild_ground(world);
    world.run_system_cached(place_newcomers).expect("`GamePlugin` adds what this system reads");
}

/// Spawns the entities that add up to `terrain`.
pub(crate) fn spawn_terrain(world: &mut World, terrain: &Terrain) {
    for (area, height) in rectangles(terrain, |cell| terrain.ground(cell)) {
        world.spawn(Platform { area, height: height as u8 });
    }
    let wall = |cell| terrain.feature(cell).filter(|feature| *feature == Feature::Wall);
    for (area, _) in rectangles(terrain, wall) {
        world.spawn(Wall { area });
    }
    for at in terrain.cells() {
        match terrain.feature(at) {
            Some(Feature::Bumper) => _ = world.spawn(Bumper::at(at)),
            Some(Feature::OneWay(direction)) => _ = world.spawn(OneWay::at(at, direction)),
            _ => {}
        }
    }
    for rail in terrain.rails() {
        world.spawn(Rail(*rail));
    }
}

/// Covers the cells that have a value with rectangles of equal ones, so a large map stays cheap.
fn rectangles<T: Copy + PartialEq>(
    terrain: &Terrain,
    value: impl Fn(IVec2) -> Option<T>,
) -> Vec<(IRect, T)> {
    let mut uncovered: Vec<_> = terrain.cells().map(value).collect();
    let mut found = Vec::new();
    for (index, min) in terrain.cells().enumerate() {
        let Some(value) = uncovered[index] else { continue };
        let fits =
            |x, y| terrain.index(IVec2::new(x, y)).is_some_and(|i| uncovered[i] == Some(value));
        let east = (min.x..).take_while(|&x| fits(x, min.y)).last().unwrap_or(min.x);
        let north =
            (min.y..).take_while(|&y| (min.x..=east).all(|x| fits(x, y))).last().unwrap_or(min.y);
        let area = IRect { min, max: IVec2::new(east, north) };
        cells_of(area).filter_map(|cell| terrain.index(cell)).for_each(|i| uncovered[i] = None);
        found.push((area, value));
    }
    found
}

/// The cells of an area, both corners included, as far as a map can reach.
fn cells_of(area: IRect) -> impl Iterator<Item = IVec2> {
    let (min, max) = (area.min.max(IVec2::ZERO), area.max.min(IVec2::splat(dd_physics::MAX_SIDE)));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}
