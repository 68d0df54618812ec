//! The scenery, derived from the terrain.
//!
//! It is built in square chunks as they come into view, and dropped some time after they leave it,
//! so a frame costs the same in any size of town. When the terrain changes, only the chunks whose
//! cells changed are built again.

mod depot;
mod edges;
mod garlands;
mod harbour;
mod light;
mod old_town;
mod ornaments;
mod parts;
mod plan;
mod sea;
mod site;
mod streets;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::{camera::visibility::NoAutoAabb, platform::collections::HashMap, prelude::*};
use dd_game::{Ground, Setup};

use self::{
    plan::{MAX_LOT, Plan},
    site::Site,
};
use crate::{
    ViewSystems,
    canvas::Canvas,
    cells::cells_of,
    material::{Layer, LayerMaterials},
    model::Model,
    relief::WATER,
    sight::Sight,
};

/// The cells along a chunk's side, or the blocks along an outline's.
const CHUNK: i32 = 8;
const OUTLINE_CHUNK: i32 = 32;

/// Chunks out of sight are dropped, oldest first, once there are this many.
const SPARE_CHUNKS: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Town>().add_systems(
        PostUpdate,
        (
            update_plan.before(ViewSystems::Aim),
            (show_chunks, draw_ripples).in_set(ViewSystems::Draw),
        ),
    );
}

/// How much of the town is drawn. It falls as more of it is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Detail {
    Fine,
    Plain,
    Outline { stride: i32 },
}

impl Detail {
    fn for_sight(sight: &Sight) -> Self {
        let width = sight.cells.size().max_element() as u32;
        match width {
            ..80 => Self::Fine,
            80..190 => Self::Plain,
            _ => Self::Outline { stride: (width / 256).next_power_of_two() as i32 },
        }
    }

    fn chunk_side(self) -> i32 {
        match self {
            Self::Fine | Self::Plain => CHUNK,
            Self::Outline { stride } => OUTLINE_CHUNK * stride,
        }
    }
}

struct Chunk {
    entity: Entity,
    fingerprint: u64,
    /// The plan that `fingerprint` was last held against.
    revision: u64,
    last_seen: u64,
}

#[derive(Resource, Default)]
pub(super) struct Town {
    plan: Option<Plan>,
    /// Counts the plans there have been.
    revision: u64,
    frame: u64,
    chunks: HashMap<(IVec2, Detail), Chunk>,
}

impl Town {
    /// The world height of the highest ground.
    pub fn summit(&self) -> f32 {
        self.plan.as_ref().map_or(0.0, |plan| plan.summit)
    }
}

fn update_plan(ground: Res<Ground>, setup: Option<Res<Setup>>, mut town: ResMut<Town>) {
    let level = setup.map(|setup| setup.level.clone());
    let is_current = town.plan.as_ref().is_some_and(|plan| {
        plan.level.as_ref().map(Arc::as_ptr) == level.as_ref().map(Arc::as_ptr)
            && (!ground.is_changed() || plan.terrain == ground.0)
    });
    if !is_current {
        town.plan = Some(Plan::new(ground.0.clone(), level));
        town.revision += 1;
    }
}

fn show_chunks(
    mut commands: Commands,
    mut town: ResMut<Town>,
    sight: Single<&Sight>,
    materials: Res<LayerMaterials>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut visibilities: Query<&mut Visibility>,
) {
    let Town { plan: Some(plan), revision, frame, chunks } = &mut *town else { return };
    *frame += 1;
    let detail = Detail::for_sight(&sight);
    let side = detail.chunk_side();
    // A lot is drawn with the chunk that holds its south-west corner.
    let [min, max] = [sight.cells.min - MAX_LOT, sight.cells.max]
        .map(|cell| cell.div_euclid(IVec2::splat(side)));
    let mut in_sight = 0;
    for index in cells_of(IRect { min, max }) {
        in_sight += 1;
        let area = IRect { min: index * side, max: (index + 1) * side - 1 };
        let fingerprint = || match detail {
            Detail::Outline { .. } => *revision,
            _ => plan.fingerprint(area.inflate(light::REACH + 2)),
        };
        if let Some(chunk) = chunks.get_mut(&(index, detail)) {
            if chunk.revision == *revision || chunk.fingerprint == fingerprint() {
                chunk.revision = *revision;
                chunk.last_seen = *frame;
                continue;
            }
            commands.entity(chunk.entity).despawn();
        }
        let entity = commands.spawn((Transform::default(), Visibility::Visible)).id();
        for (mut model, layer) in
            build(plan, area, detail).into_iter().zip([Layer::Scenery, Layer::Decals])
        {
            if let Some(bounds) = model.bounds() {
                let mesh = Mesh3d(meshes.add(model.take_mesh()));
                commands.spawn((mesh, materials.of(layer), bounds, NoAutoAabb, ChildOf(entity)));
            }
        }
        let chunk =
            Chunk { entity, fingerprint: fingerprint(), revision: *revision, last_seen: *frame };
        chunks.insert((index, detail), chunk);
    }

    for chunk in chunks.values() {
        if let Ok(mut visibility) = visibilities.get_mut(chunk.entity) {
            let seen = chunk.last_seen == *frame;
            visibility.set_if_neq(if seen { Visibility::Visible } else { Visibility::Hidden });
        }
    }
    if chunks.len() > in_sight + SPARE_CHUNKS {
        let oldest = chunks.values().map(|chunk| chunk.last_seen).min();
        for (_, chunk) in chunks.extract_if(|_, chunk| Some(chunk.last_seen) == oldest) {
            commands.entity(chunk.entity).despawn();
        }
    }
}

fn draw_ripples(
    town: Res<Town>,
    sight: Single<&Sight>,
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
) {
    if let Some(plan) = town.plan.as_ref().filter(|_| Detail::for_sight(&sight) == Detail::Fine) {
        sea::ripples(&mut canvas.decals, plan, sight.cells, time.elapsed_secs_wrapped());
    }
}

/// A chunk's solid and see-through parts.
fn build(plan: &Plan, area: IRect, detail: Detail) -> [Model; 2] {
    match detail {
        Detail::Outline { stride } => [site::outline(plan, area, stride), Model::default()],
        Detail::Fine | Detail::Plain => {
            let site = Site::build(plan, area, detail == Detail::Fine);
            [site.solid, site.glow]
        }
    }
}
