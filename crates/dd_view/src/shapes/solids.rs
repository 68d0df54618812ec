//! The shapes that models are made of: boxes, solids of revolution, bars and flat marks.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    model::{Model, v},
    paint::Paint,
};

impl Model {
    /// A box between two opposite corners.
    pub fn cuboid(&mut self, min: Vec3, max: Vec3, paint: Paint) {
        self.tapered(min, max, 0.0, paint, paint);
    }

    /// A box of this size, standing on `foot`.
    pub fn block(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        let half = size.with_y(0.0) / 2.0;
        self.cuboid(foot - half, foot + half.with_y(size.y), paint);
    }

    /// A box whose top is `inset` on every side, and whose sides blend from `foot` to `top`.
    pub fn tapered(&mut self, min: Vec3, max: Vec3, inset: f32, foot: Paint, top: Paint) {
        let [low, high] = self.sides(min, max, inset, foot, top);
        self.face(high, top);
        self.face([low[3], low[2], low[1], low[0]], foot);
    }

    /// Only the sides of a [`tapered`](Self::tapered) box. Returns its lower and upper corners.
    pub(crate) fn sides(
        &mut self,
        min: Vec3,
        max: Vec3,
        inset: f32,
        foot: Paint,
        top: Paint,
    ) -> [[Vec3; 4]; 2] {
        let ring = |y: f32, inset: f32| {
            let (a, b) = (min + inset, max - inset);
            [v(a.x, y, b.z), v(b.x, y, b.z), v(b.x, y, a.z), v(a.x, y, a.z)]
        };
        let (low, high) = (ring(min.y, 0.0), ring(max.y, inset));
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.gradient([low[a], low[b], high[b], high[a]], foot, top);
        }
        [low, high]
    }

    /// An upright rectangle facing +z, with the middle of its lower edge at `foot`.
    pub(crate) fn panel(&mut self, foot: Vec3, width: f32, height: f32, paint: Paint) {
        let (side, up) = (Vec3::X * width / 2.0, Vec3::Y * height);
        self.face([foot - side, foot + side, foot + side + up, foot - side + up], paint);
    }

    /// A solid of revolution about the upright through `foot`, from `(radius, height)` pairs.
    pub fn lathe(&mut self, foot: Vec3, sides: u32, profile: &[(f32, f32)], paint: Paint) {
        for (a, b) in spokes(sides) {
            for pair in profile.windows(2) {
                let [low, high] = [pair[0], pair[1]].map(|(r, y)| (r, foot + Vec3::Y * y));
                let on = |(radius, centre): (f32, Vec3), spoke: Vec3| centre + spoke * radius;
                self.face([on(low, a), on(low, b), on(high, b), on(high, a)], paint);
            }
        }
    }

    /// An upright cylinder with a lid.
    pub fn drum(&mut self, foot: Vec3, sides: u32, radius: f32, height: f32, paint: Paint) {
        self.lathe(foot, sides, &[(radius, 0.0), (radius, height), (0.0, height)], paint);
    }

    /// A rough sphere.
    pub fn ball(&mut self, centre: Vec3, sides: u32, radius: f32, paint: Paint) {
        let profile = [(0.0, -1.0), (0.8, -0.6), (1.0, 0.05), (0.72, 0.7), (0.0, 1.0)];
        self.lathe(centre, sides, &profile.map(|(r, y)| (r * radius, y * radius)), paint);
    }

    /// A square bar between two points, open at its ends.
    pub fn bar(&mut self, from: Vec3, to: Vec3, thickness: f32, paint: Paint) {
        let along = (to - from).normalize_or(Vec3::Y);
        let side = along.cross(Vec3::Y).normalize_or(Vec3::X) * (thickness / 2.0);
        let up = along.cross(side);
        let corners = [side + up, up - side, -side - up, side - up];
        for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)].map(|(a, b)| (corners[a], corners[b])) {
            self.face([from + a, from + b, to + b, to + a], paint);
        }
    }

    /// A level ring that blends from its inner to its outer `(radius, paint)`.
    pub fn ring(&mut self, centre: Vec3, sides: u32, inner: (f32, Paint), outer: (f32, Paint)) {
        let on = |(radius, paint): (f32, Paint), spoke: Vec3| (centre + spoke * radius, paint);
        for (a, b) in spokes(sides) {
            self.blend([on(inner, a), on(outer, a), on(outer, b), on(inner, b)]);
        }
    }

    /// A level disc.
    pub fn disc(&mut self, centre: Vec3, sides: u32, radius: f32, paint: Paint) {
        for (a, b) in spokes(sides) {
            self.face([centre, centre + a * radius, centre + b * radius], paint);
        }
    }

    /// A soft round patch, turned to the camera. Give it a paint that glows.
    pub fn halo(&mut self, centre: Vec3, radius: f32, paint: Paint) {
        self.facing_camera(centre, |model| {
            let middle = (radius * 0.4, paint.faded(0.3));
            model.ring(Vec3::ZERO, 6, (0.0, paint), middle);
            model.ring(Vec3::ZERO, 6, middle, (radius, paint.faded(0.0)));
        });
    }

    /// A flat stroke between two points, facing up.
    pub fn stroke(&mut self, from: Vec3, to: Vec3, width: f32, paint: Paint) {
        let right = (to - from).cross(Vec3::Y).normalize_or_zero() * (width / 2.0);
        self.face([from + right, to + right, to - right, from - right], paint);
    }

    /// A level rectangle, with its `length` along x.
    pub fn plate(&mut self, centre: Vec3, length: f32, width: f32, paint: Paint) {
        let half = Vec3::X * length / 2.0;
        self.stroke(centre - half, centre + half, width, paint);
    }

    /// A flat arrowhead without a shaft, whose tip is `ahead` of its `centre`.
    pub fn chevron(&mut self, centre: Vec3, ahead: Vec3, half_width: f32, paint: Paint) {
        let right = ahead.cross(Vec3::Y).normalize_or_zero() * half_width;
        let (tip, back) = (centre + ahead, centre - ahead);
        self.face([centre, back + right, centre + right, tip], paint);
        self.face([centre, tip, centre - right, back - right], paint);
    }

    /// A flat diagonal cross that spans `reach` to each side.
    pub fn cross(&mut self, centre: Vec3, reach: f32, width: f32, paint: Paint) {
        for arm in [v(reach, 0.0, reach), v(reach, 0.0, -reach)] {
            self.stroke(centre - arm, centre + arm, width, paint);
        }
    }

    /// A box of any size that stands on `foot`, as a part.
    pub(crate) fn block_part(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        self.within(Transform::from_translation(foot).with_scale(size), |model| {
            model.part(paint, |model, paint| model.block(Vec3::ZERO, Vec3::ONE, paint));
        });
    }

    /// A square bar between two points, as a part.
    pub(crate) fn limb(&mut self, from: Vec3, to: Vec3, thickness: f32, paint: Paint) {
        let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.turned(from, along, |model| {
            model.block_part(
                Vec3::ZERO,
                v(thickness, from.distance(to).max(1e-3), thickness),
                paint,
            );
        });
    }
}

/// Pairs of neighbouring level unit vectors, counter-clockwise round a circle.
pub(crate) fn spokes(sides: u32) -> impl Iterator<Item = (Vec3, Vec3)> {
    let step = Vec2::from_angle(TAU / sides as f32);
    // Starting half a step past south turns a flat side to the camera.
    let mut spoke = Vec2::from_angle(TAU / sides as f32 / 2.0 - TAU / 4.0);
    (0..sides).map(move |_| {
        let last = spoke;
        spoke = step.rotate(last);
        (v(last.x, 0.0, -last.y), v(spoke.x, 0.0, -spoke.y))
    })
}

/// A soft shadow straight below a thing, which shows where it is even in flight or in the dark.
pub(crate) fn shadow(model: &mut Model, foot: Vec3, radius: f32) {
    let dark = Paint::hex(0x0C_08_24).glowing().faded(0.5);
    let centre = foot + Vec3::Y * 0.04;
    model.disc(centre, 10, radius * 0.5, dark);
    model.ring(centre, 10, (radius * 0.5, dark), (radius, dark.faded(0.0)));
}
