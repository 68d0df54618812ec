//! The town is built in square chunks as they come into view, and dropped some time after they leave
//! it, so a frame costs the same in any size of town. When the terrain changes, only the chunks whose
//! cells changed are built again.

use std::sync::Arc;

use bevy::{camera::visibility::NoAutoAabb, platform::collections::HashMap};

use super::{
    builder::{CHUNK, ChunkBuilder, Detail},
    footprint::Footprint,
    light,
    outline::outline,
    plan::{MAX_FOOTPRINT, TownPlan},
    sea,
};
use crate::prelude::*;

/// Chunks out of sight are dropped, oldest first, once there are this many.
const SPARE_CHUNKS: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Town>()
        .add_systems(PostUpdate, update_plan.before(ViewSystems::Aim))
        .add_systems(PostUpdate, note_eyes.in_set(ViewSystems::Pose))
        .add_systems(PostUpdate, (show_chunks, draw_ripples).in_set(ViewSystems::Draw));
}

struct Chunk {
    /// Its children are its meshes.
    entity: Entity,
    fingerprint: u64,
    /// The plan that `fingerprint` was last held against.
    revision: u64,
    last_seen: u64,
}

#[derive(Resource, Default)]
pub(crate) struct Town {
    plan: Option<TownPlan>,
    /// Counts the plans there have been.
    revision: u64,
    frame: u64,
    /// Where the cameras are.
    eyes: Vec<Vec3>,
    chunks: HashMap<(IVec2, Detail), Chunk>,
}

impl Town {
    pub fn sky(&self) -> Sky {
        self.plan.as_ref().map(TownPlan::sky).unwrap_or_default()
    }

    /// A world height that no building or tree on a cell rises above.
    pub fn skyline(&self, cell: IVec2) -> f32 {
        let Some(plan) = &self.plan else { return WATER };
        plan.footprint(cell).map_or_else(|| plan.top(cell), Footprint::peak)
    }

    /// How to show what stands at `foot` and spans `reach` round it: with a silhouette in this paint, if
    /// scenery or a rail could be in front of it.
    pub fn style_at(&self, foot: Vec3, reach: f32, silhouette: Paint) -> PartStyle {
        let is_hidden_from =
            |eye: &Vec3| self.plan.as_ref().is_some_and(|plan| may_hide(plan, foot, reach, *eye));
        let may_be_hidden = self.eyes.iter().any(is_hidden_from);
        if may_be_hidden { PartStyle::Screened(silhouette) } else { PartStyle::Solid }
    }
}

/// Whether anything rises into the lines from an `eye` to what spans `reach` round `foot`.
fn may_hide(plan: &TownPlan, foot: Vec3, reach: f32, eye: Vec3) -> bool {
    /// By then a line of sight is above the houses, in cells.
    const FURTHEST: f32 = 8.0;
    /// Anything larger shows on both sides of a girder.
    const GIRDER_HIDES: f32 = 0.6;
    let at = flatten(foot);
    let (way, distance) = (flatten(eye) - at).normalize_and_length();
    let rise = (eye.y - foot.y) / distance.max(0.1);
    let between = Rect::from_corners(at, at + way * distance.min(FURTHEST)).inflate(reach + 0.3);
    cells_of(IRect { min: cell_of(between.min), max: cell_of(between.max) }).any(|cell| {
        let clearance = (cell.as_vec2() - at).dot(way) - reach - 0.7;
        let sight_line = foot.y + 0.3 + clearance.max(0.0) * rise;
        let mut rails = plan.terrain.rails_near(cell).filter(|_| reach <= GIRDER_HIDES);
        plan.top(cell) > sight_line || rails.any(|it| it.level_at(cell) as f32 * LEVEL > sight_line)
    })
}

fn note_eyes(sights: Sights, mut town: ResMut<Town>) {
    town.eyes.clear();
    town.eyes.extend(sights.iter().map(|sight| sight.eye.translation));
}

fn update_plan(ground: Res<Ground>, setup: Option<Res<Setup>>, mut town: ResMut<Town>) {
    let level = setup.map(|setup| setup.level.clone());
    let is_current = town.plan.as_ref().is_some_and(|plan| {
        plan.level.as_ref().map(Arc::as_ptr) == level.as_ref().map(Arc::as_ptr)
            && (!ground.is_changed() || plan.terrain == ground.0)
    });
    if !is_current {
        town.plan = Some(TownPlan::new(ground.0.clone(), level));
        town.revision += 1;
    }
}

fn show_chunks(
    mut commands: Commands,
    mut town: ResMut<Town>,
    sights: Sights,
    quality: Res<ActiveQuality>,
    materials: Res<LayerMaterials>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut visibilities: Query<&mut Visibility>,
) {
    let Town { plan: Some(plan), revision, frame, chunks, .. } = &mut *town else { return };
    *frame += 1;
    let detail = Detail::for_sights(&sights, **quality);
    let side = detail.chunk_side();

    let mut in_sight = 0;
    for index in sights.iter().flat_map(|sight| chunks_over(sight.cells, side)) {
        let area = IRect { min: index * side, max: (index + 1) * side - 1 };
        // Its houses reach beyond it, and their shadows do.
        if !sights.iter().any(|sight| sight.shows_area(area.inflate(MAX_FOOTPRINT))) {
            continue;
        }
        in_sight += 1;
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
        let name = Name::new(format!("Town chunk {index}"));
        let entity = commands.spawn((name, Transform::default(), Visibility::Visible)).id();
        for (mut model, layer) in build(plan, area, detail) {
            let Some(bounds) = model.bounds() else { continue };
            let mesh = meshes.add(model.take_mesh());
            materials.spawn(&mut commands, layer, mesh).insert((
                bounds,
                NoAutoAabb,
                ChildOf(entity),
            ));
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

/// The chunks of a size that have to be there for these cells to show.
fn chunks_over(cells: IRect, side: i32) -> impl Iterator<Item = IVec2> {
    // A footprint is drawn with the chunk that holds its south-west corner.
    let [min, max] =
        [cells.min - MAX_FOOTPRINT, cells.max].map(|cell| cell.div_euclid(IVec2::splat(side)));
    cells_of(IRect { min, max })
}

/// The better presets have waves in their shader.
fn draw_ripples(
    town: Res<Town>,
    quality: Res<ActiveQuality>,
    sights: Sights,
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
) {
    let has_ripples = Detail::for_sights(&sights, **quality) == Detail::Fine;
    if let Some(plan) = town.plan.as_ref().filter(|_| has_ripples) {
        sea::ripples(&mut canvas.decals, plan, sights.cells(cells_of), time.elapsed_secs_wrapped());
    }
}

fn build(plan: &TownPlan, area: IRect, detail: Detail) -> Vec<(Model, DrawLayer)> {
    match detail {
        Detail::Outline { stride } => outline(plan, area, stride).into(),
        _ => ChunkBuilder::build(plan, area, detail).into_layers().collect(),
    }
}

/// A part of a level's town, all at once.
pub(crate) fn build_still(
    level: Arc<Level>,
    terrain: Arc<Terrain>,
    area: IRect,
) -> Vec<(Model, DrawLayer)> {
    let plan = TownPlan::new(terrain, Some(level));
    let chunk = |index: IVec2| {
        build(&plan, IRect { min: index * CHUNK, max: (index + 1) * CHUNK - 1 }, Detail::Lavish)
    };
    chunks_over(area, CHUNK).flat_map(chunk).collect()
}

#[cfg(test)]
mod tests;
