//! Has like parts of figures drawn together.
//!
//! Bevy sorts blended meshes by distance, and joins only neighbours that share a mesh into one draw.
//! Figures are blended only to come after the guides, so any order will do among them.

use bevy::{
    core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d},
    math::FloatOrd,
    pbr::RenderMeshInstances,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        render_phase::{ViewSortedRenderPhases, sort_phase_system},
    },
};

use super::material::DrawLayer;

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let group = group_parts.after(sort_phase_system::<Transparent3d>);
        renderer.add_systems(Render, group.in_set(RenderSystems::PhaseSort));
    }
}

fn group_parts(
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    instances: Res<RenderMeshInstances>,
) {
    let parts =
        [DrawLayer::Silhouettes, DrawLayer::Figures, DrawLayer::Ghosts].map(DrawLayer::depth_bias);
    for phase in phases.values_mut() {
        phase.items.sort_by_cached_key(|(_, entity), item| match item.sorting_info {
            TransparentSortingInfo3d::Sorted { depth_bias, .. } if parts.contains(&depth_bias) => {
                (FloatOrd(depth_bias), instances.mesh_asset_id(*entity))
            }
            _ => (FloatOrd(item.distance), None),
        });
    }
}
