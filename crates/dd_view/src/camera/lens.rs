//! Between the picture and the world: where a point shows, and what is under a pixel.

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_game::{Ground, Seat};
use dd_physics::cell_of;

use super::sight::{Sight, Summit, distance_to};
use crate::{
    render::Pane,
    shapes::{LEVEL, WATER, flatten},
};

/// Converts between the window and the world. Pixels are logical, from the top left.
#[derive(SystemParam)]
pub struct Lens<'w, 's> {
    panes: Query<'w, 's, (&'static Pane, &'static Sight)>,
    ground: Res<'w, Ground>,
    summit: Res<'w, Summit>,
}

/// One pane of the window, which may be all of it.
#[derive(Clone, Copy)]
pub struct PaneLens<'a> {
    /// Whose ride it shows.
    pub seat: Seat,
    /// Its part of the window.
    pub rect: Rect,
    sight: &'a Sight,
}

impl PaneLens<'_> {
    /// Where a point shows in this pane's picture, which may be outside it.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        self.sight.to_screen(point)
    }

    /// A vector on the map as this pane's camera has it: to its right, and away from it.
    pub fn turned(&self, vector: Vec2) -> Vec2 {
        let right = flatten(*self.sight.eye.right());
        Vec2::new(vector.dot(right), vector.dot(right.perp()))
    }
}

impl Lens<'_, '_> {
    /// Every pane. The other methods go by the foremost.
    pub fn panes(&self) -> impl Iterator<Item = PaneLens<'_>> {
        let panes = self.panes.iter();
        panes.map(|(pane, sight)| PaneLens { seat: pane.seat, rect: sight.picture, sight })
    }

    fn sight(&self) -> Option<&Sight> {
        self.panes().min_by_key(|pane| pane.seat).map(|pane| pane.sight)
    }

    /// Where a point shows, which may be outside the window. `None` before the first frame.
    pub fn to_screen(&self, point: Vec3) -> Option<Vec2> {
        self.sight()?.to_screen(point)
    }

    /// The cell under a pixel if all ground were at one level, on the map or not.
    pub fn cell_on_level(&self, pointer: Vec2, height: f32) -> Option<IVec2> {
        let ray = self.sight()?.ray(pointer)?;
        let point =
            ray.plane_intersection_point(Vec3::Y * height * LEVEL, InfinitePlane3d::default());
        point.map(|point| cell_of(flatten(point)))
    }

    /// The cell of the map whose ground is under a pixel. Houses do not get in the way.
    pub fn cell_under(&self, pointer: Vec2) -> Option<IVec2> {
        const STEP: f32 = 0.05;
        let ray = self.sight()?.ray(pointer)?;
        let [first, last] = [self.summit.0, WATER].map(|height| distance_to(ray, height));
        let steps = ((last - first) / STEP).min(4096.0) as u32;
        (0..=steps).map(|step| ray.get_point(first + step as f32 * STEP)).find_map(|point| {
            let cell = cell_of(flatten(point));
            let top = self.ground.ground(cell).unwrap_or(0) as f32 * LEVEL;
            (self.ground.index(cell).is_some() && point.y <= top).then_some(cell)
        })
    }
}
