//! Tells the overlay where the map shows, so that it can draw over the world.

use bevy::prelude::*;
use dd_game::{MapToScreen, ProjectionSystems};

use super::{rig::ViewCamera, sight::Sight};
use crate::{frame::ViewSystems, shapes::to_world};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, publish.in_set(ProjectionSystems).after(ViewSystems::Aim));
}

fn publish(camera: Single<(&Camera, &Sight), With<ViewCamera>>, mut commands: Commands) {
    let (camera, sight) = *camera;
    let axes = [to_world(Vec2::X, 0.0), to_world(Vec2::Y, 0.0), to_world(Vec2::ZERO, 1.0)];
    let to_world = Mat4::from_mat3(Mat3::from_cols(axes[0], axes[1], axes[2]));
    let to_clip = camera.clip_from_view() * sight.eye.to_matrix().inverse() * to_world;
    let to_pixels = Mat4::from_translation(sight.picture.center().extend(0.0))
        * Mat4::from_scale((sight.picture.half_size() * Vec2::new(1.0, -1.0)).extend(1.0));
    commands.insert_resource(MapToScreen(to_pixels * to_clip));
}
