//! Shapes that face whichever camera draws them. The vertex shader turns them, so one mesh serves
//! every pane, and a chunk of the town need not be built again when a camera moves.

use std::f32::consts::FRAC_PI_2;

use bevy::{math::Affine3A, prelude::*};

use super::model::Model;

/// A packed offset's length is a power of two in steps of one over this, counted from [`UNIT`].
/// `material.wgsl` has the same two numbers.
const STEPS: f32 = 4.0;
const UNIT: f32 = 64.0;

impl Model {
    /// Draws level shapes tipped up towards the camera, as a sign is: -z is up in the picture.
    pub(crate) fn facing_camera(&mut self, centre: Vec3, draw: impl FnOnce(&mut Self)) {
        let (outer, pivot) = (self.frame, self.frame.transform_point3(centre));
        let scale = Vec3::splat(outer.matrix3.x_axis.length());
        let upright = Quat::from_rotation_x(FRAC_PI_2);
        self.frame = Affine3A::from_scale_rotation_translation(scale, upright, pivot);
        let outer_pivot = self.pivot.replace(pivot);
        draw(self);
        (self.frame, self.pivot) = (outer, outer_pivot);
    }
}

/// A billboard's corner as its vertex holds it: a position, and in place of the normal its offset
/// from the pivot. The last byte is that offset's scale, and is never 0 as a normal's is.
pub(super) fn pack(point: Vec3, pivot: Vec3) -> (Vec3, [i8; 4]) {
    let offset = point - pivot;
    let power = (offset.abs().max_element().log2() * STEPS + UNIT).ceil().clamp(1.0, 127.0);
    let step = ((power - UNIT) / STEPS).exp2() / 127.0;
    let steps = (offset / step).round();
    // Rounded as the offset is, so that the shader finds the very same pivot for every corner.
    (pivot + steps * step, steps.extend(power).to_array().map(|part| part as i8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_of_any_size_keeps_its_pivot_and_nearly_its_place() {
        let pivot = Vec3::new(30.0, 2.0, -12.0);
        for size in [0.0, 0.01, 0.4, 1.0, 37.0] {
            let point = pivot + Vec3::new(0.8, -0.6, 0.03) * size;
            let (position, [x, y, z, power]) = pack(point, pivot);
            let scale = ((f32::from(power) - UNIT) / STEPS).exp2();
            let offset = Vec3::from([x, y, z].map(f32::from)) / 127.0 * scale;
            assert!(power > 0 && (position - offset).distance(pivot) < 1e-4, "{size}");
            assert!(position.distance(point) <= size * 0.01 + 1e-5, "{size}");
        }
    }
}
