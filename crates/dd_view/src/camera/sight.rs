//! What a camera sees in this frame.

use std::ops::Range;

use bevy::{
    camera::{
        CameraProjection,
        primitives::{Aabb, Frustum, Sphere},
    },
    ecs::system::SystemParam,
    math::Affine3A,
    prelude::*,
};
use dd_game::Ground;
use dd_physics::cell_of;

use crate::{
    frame::ViewSystems,
    render::Pane,
    shapes::{LEVEL, WATER, flatten, lift},
};

/// The camera's angle of view from top to bottom, in radians.
pub(crate) const FIELD_OF_VIEW: f32 = 36.0_f32.to_radians();

/// The distance of the camera's near plane, in cells.
const NEAR: f32 = 0.5;

/// How far the tallest landmark rises above the ground, in cells.
const TALLEST: f32 = 6.1;

/// A picture is so many times as wide at its top as in its middle, as far as detail is concerned.
const WIDENING: f32 = 1.4;

/// Where a cell is less than this share of the picture's height, a figure is a speck.
const SPECK: f32 = 0.018;

/// From so many cells [across the picture](Sights::width), trimmings, birds and weather are too small to see.
pub(crate) const WIDE_SIGHT: i32 = 80;

/// From so many, houses and obstacles are too, and flat marks stand in for them.
pub(crate) const VERY_WIDE_SIGHT: i32 = 190;

pub(super) fn plugin(app: &mut App) {
    let find_summit = find_summit.run_if(resource_changed::<Ground>);
    app.init_resource::<Summit>().add_systems(PostUpdate, find_summit.before(ViewSystems::Aim));
}

/// The world height of the highest ground or rail.
#[derive(Resource, Default)]
pub(super) struct Summit(pub f32);

fn find_summit(ground: Res<Ground>, mut summit: ResMut<Summit>) {
    let rails = ground.rails().iter().map(|rail| rail.height());
    let levels = ground.cells().filter_map(|cell| ground.ground(cell)).chain(rails);
    summit.0 = levels.max().unwrap_or(0) as f32 * LEVEL;
}

/// The camera's projection. Bevy fits its aspect ratio to the window.
pub(crate) fn projection() -> PerspectiveProjection {
    PerspectiveProjection { fov: FIELD_OF_VIEW, near: NEAR, far: 1e5, ..default() }
}

/// Bevy brings a camera's `GlobalTransform` and `Frustum` up to date only after the frame has been
/// drawn into meshes, so this holds them for the place that the camera has just been given.
#[derive(Component, Default)]
pub(crate) struct Sight {
    pub eye: Transform,
    /// Every cell on which something could show.
    pub cells: IRect,
    /// How far the eye is above the ground that it looks at.
    pub height: f32,
    /// Whether it may look any way, since nobody steers by it.
    pub is_directed: bool,
    /// From how near to how far in front of the eye things can show.
    pub depths: Range<f32>,
    /// The world height of the highest thing in town.
    ceiling: f32,
    camera: Camera,
    frustum: Frustum,
    /// The picture's part of the window, in logical pixels.
    pub picture: Rect,
}

impl Sight {
    /// `summit` is the world height of the highest ground. `None` until the camera has a picture.
    pub fn new(camera: &Camera, eye: Transform, summit: f32) -> Option<Self> {
        let picture = camera.logical_viewport_rect().filter(|rect| !rect.is_empty())?;
        let window = picture.size();
        let (aspect_ratio, far) = (window.x / window.y, Self::range(eye));
        let mut sight = Self {
            eye,
            cells: IRect::EMPTY,
            height: eye.translation.y,
            is_directed: false,
            depths: far..NEAR,
            ceiling: summit + TALLEST,
            camera: camera.clone(),
            frustum: PerspectiveProjection { aspect_ratio, far, ..projection() }
                .compute_frustum(&eye.into()),
            picture,
        };
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let ray = sight.ray(picture.min + corner * window)?;
            let furthest = far / ray.direction.dot(*eye.forward());
            for height in [WATER, sight.ceiling] {
                let point = ray.get_point(distance_to(ray, height).min(furthest));
                sight.cells = sight.cells.union_point(cell_of(flatten(point)));
                let depth = sight.depth(point);
                sight.depths = sight.depths.start.min(depth)..sight.depths.end.max(depth);
            }
        }
        Some(sight)
    }

    /// The depth at which the town is lost in haze, so that a low camera does not see all of it.
    /// `material.wgsl` fades it out by the same sum.
    fn range(eye: Transform) -> f32 {
        eye.translation.y.max(1.0) / eye.back().y.max(0.35) * 2.3 + 24.0
    }

    /// How far it is from the ground that it looks at.
    pub fn distance(&self) -> f32 {
        self.height / self.eye.back().y.max(0.1)
    }

    /// The point that it looks at.
    pub fn subject(&self) -> Vec3 {
        self.eye.translation + self.eye.forward() * self.distance()
    }

    /// Whether anything that stands on these cells could be in the picture.
    pub fn shows_area(&self, cells: IRect) -> bool {
        let area = cells.as_rect().inflate(0.5);
        let (low, high) = (lift(area.min, WATER), lift(area.max, self.ceiling));
        let bounds = Aabb::from_min_max(low.min(high), low.max(high));
        self.frustum.intersects_obb(&bounds, &Affine3A::IDENTITY, true, true)
    }

    pub fn aspect(&self) -> f32 {
        self.picture.width() / self.picture.height().max(1.0)
    }

    /// Half the picture's size, on a plane one unit in front of the eye.
    pub fn spread(&self) -> Vec2 {
        Vec2::new(self.aspect(), 1.0) * (FIELD_OF_VIEW / 2.0).tan()
    }

    /// Whether anything within `reach` of a point is in the picture.
    pub fn shows(&self, point: Vec3, reach: f32) -> bool {
        self.frustum.intersects_sphere(&Sphere { center: point.into(), radius: reach }, true)
    }

    /// How large a cell looks at a point, as a share of the picture's height.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        0.5 / (self.spread().y * self.depth(point)).max(0.1)
    }

    /// Whether a point is so far off that a figure there would be a speck.
    pub fn is_far(&self, point: Vec3) -> bool {
        self.scale_at(point) < SPECK
    }

    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        // What is behind the eye still has a bearing, which off-screen markers need.
        let ahead = point + self.eye.forward() * (2.0 * NEAR - self.depth(point)).max(0.0);
        self.camera.world_to_viewport(&self.eye.into(), ahead).ok()
    }

    pub fn ray(&self, pixel: Vec2) -> Option<Ray3d> {
        self.camera.viewport_to_world(&self.eye.into(), pixel).ok()
    }

    fn depth(&self, point: Vec3) -> f32 {
        (point - self.eye.translation).dot(*self.eye.forward())
    }
}

/// What any of the cameras sees.
#[derive(SystemParam)]
pub(crate) struct Sights<'w, 's>(Query<'w, 's, &'static Sight, With<Pane>>);

impl Sights<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = &Sight> + Clone {
        self.0.iter()
    }

    /// The first that shows anything within `reach` of a point.
    pub fn showing(&self, point: Vec3, reach: f32) -> Option<&Sight> {
        self.iter().find(|sight| sight.shows(point, reach))
    }

    pub fn show(&self, point: Vec3, reach: f32) -> bool {
        self.showing(point, reach).is_some()
    }

    /// Whether a figure at a point is a speck in whichever picture it is in.
    pub fn is_far(&self, point: Vec3) -> bool {
        self.showing(point, 2.0).is_none_or(|sight| sight.is_far(point))
    }

    /// The cells on which something could show, each once. `within` gives those that are wanted of a
    /// rectangle.
    pub fn cells<I: Iterator<Item = IVec2>>(
        &self,
        within: impl Fn(IRect) -> I,
    ) -> impl Iterator<Item = IVec2> {
        self.iter().enumerate().flat_map(move |(index, sight)| {
            within(sight.cells).filter(move |cell| {
                !self.iter().take(index).any(|other| other.cells.contains(*cell))
            })
        })
    }

    /// About the most cells across any one picture. It goes by distance, so turning a camera does not change it.
    pub fn width(&self) -> i32 {
        let width = |sight: &Sight| {
            let widening = (1.0 / sight.eye.back().y.max(0.1)).min(WIDENING);
            (2.0 * sight.spread().max_element() * sight.distance() * widening) as i32
        };
        self.iter().map(width).max().unwrap_or(0)
    }
}

/// How far along a falling ray it is down to `height`.
pub(crate) fn distance_to(ray: Ray3d, height: f32) -> f32 {
    ((ray.origin.y - height) / (-ray.direction.y).max(1e-4)).max(0.0)
}

#[cfg(test)]
pub(crate) mod tests {
    use bevy::camera::RenderTargetInfo;

    use super::*;
    use crate::shapes::PITCH;

    /// The sight of a `subject` from a `distance`, in a window that is not there.
    pub fn sight_of(subject: Vec3, distance: f32, window: Vec2) -> Sight {
        turned_sight(subject, Quat::from_rotation_x(-PITCH), distance, window)
    }

    fn turned_sight(subject: Vec3, rotation: Quat, distance: f32, window: Vec2) -> Sight {
        let mut camera = Camera::default();
        let lens = PerspectiveProjection { aspect_ratio: window.x / window.y, ..projection() };
        camera.computed.clip_from_view = lens.get_clip_from_view();
        camera.computed.target_info =
            Some(RenderTargetInfo { physical_size: window.as_uvec2(), scale_factor: 1.0 });
        let eye = Transform::from_translation(subject + rotation * Vec3::Z * distance);
        Sight::new(&camera, eye.with_rotation(rotation), 1.0).unwrap()
    }

    #[test]
    fn a_pixel_and_its_ray_agree_and_stay_in_sight() {
        for subject in [Vec3::new(9.0, 0.0, -11.0), Vec3::new(2000.0, 0.0, -2000.0)] {
            let sight = sight_of(subject, 23.0, Vec2::new(1280.0, 720.0));
            for pixel in [Vec2::ZERO, Vec2::new(640.0, 360.0), Vec2::new(1279.0, 700.0)] {
                let ray = sight.ray(pixel).unwrap();
                let point = ray.get_point(distance_to(ray, 0.0));
                assert!(sight.to_screen(point).unwrap().distance(pixel) < 0.5);
                assert!(sight.shows(point, 0.1) && sight.cells.contains(cell_of(flatten(point))));
            }
            assert!(!sight.shows(subject + Vec3::X * 50.0, 1.0));
        }
    }

    #[test]
    fn a_camera_of_any_yaw_and_pitch_has_all_that_it_shows_among_its_cells_and_few_more() {
        for (yaw, pitch) in (0..8).flat_map(|yaw| [5.0, 24.0, 88.0_f32].map(|it| (yaw, it))) {
            let rotation = Quat::from_euler(EulerRot::YXZ, yaw as f32, -pitch.to_radians(), 0.0);
            let sight = turned_sight(Vec3::ZERO, rotation, 20.0, Vec2::new(1280.0, 720.0));
            let around = dd_level::obstacles::cells_of(IRect::new(-99, -99, 99, 99));
            let shown =
                Vec::from_iter(around.filter(|it| sight.shows(lift(it.as_vec2(), 0.0), 0.0)));
            assert!(shown.len() > 200 && sight.cells.size().max_element() < 130, "{yaw} {pitch}");
            for cell in shown {
                assert!(sight.cells.contains(cell), "{cell} at {yaw} {pitch}");
                assert!(sight.shows_area(IRect { min: cell, max: cell }));
            }
        }
    }

    #[test]
    fn a_point_behind_the_eye_is_below_the_picture() {
        let sight = sight_of(Vec3::ZERO, 23.0, Vec2::new(1280.0, 720.0));
        assert!(sight.to_screen(Vec3::Z * 100.0).unwrap().y > 720.0);
    }
}
