//! Obstacle entities own the facts. The [`Ground`] that a tick looks up is derived from them, so
//! spawning, replacing or despawning one changes the world.

use std::sync::Arc;

use bevy::prelude::*;
use dd_physics::Terrain;

use super::{
    kinds,
    layout::CurrentLayout,
    newcomers::place_newcomers,
    schedule::{Closing, SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ground>()
        .init_resource::<GroundIsStale>()
        .init_resource::<CurrentLayout>()
        .init_resource::<Edited>()
        .add_systems(SimTick, apply_edits.in_set(SimSystems::World).in_set(GroundSystems))
        .add_systems(SimTick, apply_the_ticks_edits.in_set(Closing::ApplyEdits))
        // Frames pass without a tick while the game is paused or waits for a turn.
        .add_systems(
            RunFixedMainLoop,
            apply_edits.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        );
}

/// Brings the [`Ground`] up to date at the start of a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GroundSystems;

/// Everything that does not move. It counts as changed only when an obstacle has changed it.
#[derive(Resource, Clone, Debug, Default, PartialEq, Deref)]
pub struct Ground(pub Arc<Terrain>);

/// Whether an obstacle has changed since the ground was derived.
#[derive(Resource, Default)]
pub(super) struct GroundIsStale(pub bool);

/// Whether the world has been changed from outside since the latest tick. Running the ticks again
/// would not repeat such a change, so rewinding keeps a snapshot of it.
///
/// Spawning or despawning a body or an obstacle sets this. Set it yourself after other changes, such
/// as moving a courier by hand.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edited(pub bool);

/// Brings the ground and new bodies up to date now, rather than in the next frame or tick.
pub fn apply_edits(world: &mut World) {
    if world.resource::<GroundIsStale>().0 {
        let ground = Ground(Arc::new(kinds::derive_terrain(world)));
        world.resource_mut::<Ground>().set_if_neq(ground);
        world.insert_resource(GroundIsStale(false));
        world.insert_resource(CurrentLayout::default());
    }
    place_newcomers(world);
}

/// What a tick does to the world, running it again does too, so it counts as no edit.
fn apply_the_ticks_edits(world: &mut World) {
    apply_edits(world);
    world.resource_mut::<Edited>().0 = false;
}
