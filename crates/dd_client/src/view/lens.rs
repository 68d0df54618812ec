//! Between the picture and the world: what is in sight, and what is under a pixel.

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_game::Ground;
use dd_physics::cell_of;

use super::{
    camera::FIELD_OF_VIEW,
    relief::{LEVEL, flatten},
    town::{Town, WATER},
};

/// How far the tallest landmark rises above the ground, in cells.
const TALLEST: f32 = 5.5;

/// What the camera sees this frame.
#[derive(Resource, Default)]
pub(super) struct Sight {
    pub eye: Transform,
    /// The picture's size, in logical pixels.
    window: Vec2,
    /// Every cell on which something could show.
    pub cells: IRect,
}

impl Sight {
    /// `summit` is the world height of the highest ground.
    pub fn new(eye: Transform, window: Vec2, summit: f32) -> Self {
        let mut sight = Self { eye, window: window.max(Vec2::ONE), cells: IRect::EMPTY };
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let ray = sight.ray(corner * sight.window);
            for height in [WATER, summit + TALLEST] {
                let cell = cell_of(flatten(ray.get_point(distance_to(ray, height))));
                sight.cells = sight.cells.union_point(cell);
            }
        }
        sight
    }

    pub fn aspect(&self) -> f32 {
        self.window.x / self.window.y.max(1.0)
    }

    /// Half the picture's size, on a plane one unit in front of the eye.
    pub fn spread(&self) -> Vec2 {
        Vec2::new(self.aspect(), 1.0) * (FIELD_OF_VIEW / 2.0).tan()
    }

    /// Whether anything within `reach` of a point is in the picture.
    pub fn shows(&self, point: Vec3, reach: f32) -> bool {
        let seen = self.seen(point);
        seen.xy().abs().cmple(self.spread() * -seen.z + reach * 1.25).all()
    }

    /// How large a cell looks at a point, as a share of the picture's height.
    pub fn scale_at(&self, point: Vec3) -> f32 {
        0.5 / (self.spread().y * -self.seen(point).z).max(0.1)
    }

    /// Whether a point is so far off that a figure there would be a speck.
    pub fn is_far(&self, point: Vec3) -> bool {
        self.scale_at(point) < 0.018
    }

    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.seen(point);
        // What is behind the eye still has a bearing, which off-screen markers need.
        let picture = seen.xy() / (self.spread() * (-seen.z).max(0.5));
        let pixel = (picture * Vec2::new(0.5, -0.5) + 0.5) * self.window;
        pixel.is_finite().then_some(pixel)
    }

    fn seen(&self, point: Vec3) -> Vec3 {
        self.eye.rotation.inverse() * (point - self.eye.translation)
    }

    fn ray(&self, pixel: Vec2) -> Ray3d {
        let picture = (pixel / self.window - 0.5) * Vec2::new(2.0, -2.0) * self.spread();
        let direction = Dir3::new(self.eye.rotation * picture.extend(-1.0));
        Ray3d::new(self.eye.translation, direction.unwrap_or(Dir3::NEG_Y))
    }
}

/// How far along a falling ray it is down to `height`.
fn distance_to(ray: Ray3d, height: f32) -> f32 {
    ((ray.origin.y - height) / (-ray.direction.y).max(1e-4)).max(0.0)
}

/// Converts between the window and the world. Pixels are logical, from the top left.
#[derive(SystemParam)]
pub struct Lens<'w> {
    sight: Res<'w, Sight>,
    ground: Res<'w, Ground>,
    town: Res<'w, Town>,
}

impl Lens<'_> {
    /// Where a point shows, which may be outside the window. `None` before the first frame.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        self.sight.to_screen(point)
    }

    /// The cell under a pixel if all ground were at one level, on the map or not.
    pub fn cell_on_level(&self, pointer: Vec2, height: f32) -> Option<IVec2> {
        let ray = self.sight.ray(pointer);
        let point =
            ray.plane_intersection_point(Vec3::Y * height * LEVEL, InfinitePlane3d::default());
        point.map(|point| cell_of(flatten(point)))
    }

    /// The cell of the map whose ground is under a pixel. Houses do not get in the way.
    pub fn cell_under(&self, pointer: Vec2) -> Option<IVec2> {
        const STEP: f32 = 0.05;
        let ray = self.sight.ray(pointer);
        let [first, last] = [self.town.summit(), WATER].map(|height| distance_to(ray, height));
        let steps = ((last - first) / STEP).min(4096.0) as u32;
        (0..=steps).map(|step| ray.get_point(first + step as f32 * STEP)).find_map(|point| {
            let cell = cell_of(flatten(point));
            let top = self.ground.ground(cell).unwrap_or(0) as f32 * LEVEL;
            (self.ground.index(cell).is_some() && point.y <= top).then_some(cell)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::camera::PITCH;

    #[test]
    fn a_pixel_and_its_ray_agree_and_stay_in_sight() {
        let eye = Transform::from_xyz(9.0, 17.0, 4.0).with_rotation(Quat::from_rotation_x(-PITCH));
        let sight = Sight::new(eye, Vec2::new(1280.0, 720.0), 0.0);
        for pixel in [Vec2::ZERO, Vec2::new(640.0, 360.0), Vec2::new(1279.0, 700.0)] {
            let ray = sight.ray(pixel);
            let point = ray.get_point(distance_to(ray, 0.0));
            assert!(sight.to_screen(point).unwrap().distance(pixel) < 0.1);
            assert!(sight.shows(point, 0.1) && sight.cells.contains(cell_of(flatten(point))));
        }
        assert!(!sight.shows(Vec3::new(60.0, 0.0, -10.0), 1.0));
    }
}
