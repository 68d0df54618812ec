//! The split screen.
//!
//! Each pane has a camera of its own, and they all draw into one picture. The [`ViewCamera`] then sees
//! nothing itself, but still finishes that picture and carries the interface.

use bevy::{
    camera::{
        Camera3dDepthLoadOp, CameraOutputMode, CameraUpdateSystems, Viewport,
        visibility::RenderLayers,
    },
    prelude::*,
};
use dd_game::Seat;

use super::rig::{ViewCamera, background, town_camera};
use crate::{
    frame::ViewSystems,
    render::{Pane, Viewers, own_layer},
};

pub(super) fn plugin(app: &mut App) {
    let arrange = (assign.run_if(resource_changed::<Viewers>), fit).chain();
    app.add_systems(PostUpdate, arrange.before(CameraUpdateSystems).before(ViewSystems::Aim));
}

fn assign(
    viewers: Res<Viewers>,
    main: Single<(Entity, &mut Camera, &mut Camera3d), With<ViewCamera>>,
    old: Query<Entity, (With<Pane>, Without<ViewCamera>)>,
    mut commands: Commands,
) {
    let (main, mut camera, mut depth) = main.into_inner();
    old.iter().for_each(|pane| commands.entity(pane).despawn());
    if !viewers.is_split() {
        (camera.clear_color, depth.depth_load_op) = clearing(true);
        let whole = Pane { seat: viewers.foremost(), place: None };
        commands.entity(main).insert((whole, RenderLayers::default()));
        return;
    }
    (camera.clear_color, depth.depth_load_op) = clearing(false);
    commands.entity(main).remove::<Pane>().insert(RenderLayers::none());
    for (place, &seat) in viewers.iter().enumerate() {
        let order = place as isize - Seat::ALL.len() as isize - 1;
        let (clear_color, depth_load_op) = clearing(place == 0);
        let name = Name::new(format!("Camera of seat {}", seat.index() + 1));
        let pane = Pane { seat, place: Some(place) };
        commands.spawn((name, pane, town_camera(order), own_layer(place).with(0))).insert((
            Camera { order, clear_color, output_mode: CameraOutputMode::Skip, ..default() },
            Camera3d { depth_load_op, ..default() },
        ));
    }
}

/// A camera clears all of the picture and its depth, whatever its own part. So only the first does.
fn clearing(is_first: bool) -> (ClearColorConfig, Camera3dDepthLoadOp) {
    if is_first {
        (background(), default())
    } else {
        (ClearColorConfig::None, Camera3dDepthLoadOp::Load)
    }
}

fn fit(
    viewers: Res<Viewers>,
    main: Single<&Camera, With<ViewCamera>>,
    mut panes: Query<(&Pane, &mut Camera), Without<ViewCamera>>,
) {
    let window = main.physical_target_size().unwrap_or(UVec2::ONE);
    for (pane, mut camera) in &mut panes {
        let part = part_of(window, pane.place.unwrap_or(0), viewers.len());
        if camera.physical_viewport_rect() != Some(part) {
            let (physical_position, physical_size) = (part.min, part.size());
            camera.viewport = Some(Viewport { physical_position, physical_size, ..default() });
        }
    }
}

/// Two halve the window's longer side, which leaves each the most street in its tightest direction.
/// More get quarters.
fn part_of(window: UVec2, place: usize, count: usize) -> URect {
    let grid = match count {
        3.. => UVec2::splat(2),
        _ if window.y > window.x => UVec2::new(1, 2),
        _ => UVec2::new(2, 1),
    };
    let cell = UVec2::new(place as u32 % grid.x, place as u32 / grid.x);
    let min = window * cell / grid;
    URect { min, max: (window * (cell + 1) / grid).max(min + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panes_tile_any_window_and_none_is_empty() {
        for (window, count) in [
            (UVec2::new(1281, 721), 2),
            (UVec2::new(1281, 721), 4),
            (UVec2::new(391, 845), 2),
            (UVec2::ONE, 4),
        ] {
            let parts = Vec::from_iter((0..count).map(|place| part_of(window, place, count)));
            assert!(parts.iter().all(|part| !part.is_empty() && part.max.cmple(window).all()));
            let area: u32 = parts.iter().map(|part| part.size().element_product()).sum();
            assert_eq!(area, window.element_product().max(count as u32));
        }
    }
}
