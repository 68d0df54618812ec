//! Draws parts with a line round them.
//!
//! The line is a second part: the same shape, a little larger and inside out, so that only its far side
//! shows, and that only where the part itself does not cover it.

use std::{
    f32::consts::{FRAC_PI_2, PI},
    hash::Hash,
    ops::Range,
};

use crate::prelude::*;

pub const OUTLINE: Paint = Paint::hex(0x16_12_30).glowing();

/// An outline's width as a share of the picture's height, and the least and most that is in cells.
const WIDTH: f32 = 0.003;
const WIDTHS: Range<f32> = 0.025..0.06;

/// A rim is so many times as wide as the outline. It stands this many cells further from the eye, so
/// that it goes round the whole figure and never between its parts.
const RIM: f32 = 3.2;
const RIM_DEPTH: f32 = 0.45;

/// A band of colour outside the outline.
#[derive(Clone, Copy)]
pub struct Rim {
    pub paint: Paint,
    /// The way from the eye to the figure.
    pub away: Vec3,
}

/// Puts the parts of one figure on a model.
pub struct Pen<'a> {
    model: &'a mut Model,
    style: PartStyle,
    /// The outline's width, in cells.
    width: f32,
    /// What the next parts get, if anything.
    pub rim: Option<Rim>,
}

impl<'a> Pen<'a> {
    /// `scale` is how large a cell looks, as a share of the picture's height.
    pub fn new(model: &'a mut Model, style: PartStyle, scale: f32) -> Self {
        Self { model, style, width: (WIDTH / scale).clamp(WIDTHS.start, WIDTHS.end), rim: None }
    }

    /// A rigid part. As for [`Model::part`], `build` runs once for each `design`.
    pub fn part<T: Hash + Copy>(&mut self, place: Transform, design: T, build: fn(&mut Shape, T)) {
        let mut draw = |place: Transform, style: PartStyle, width: Option<f32>| {
            // In hundredths of a cell, so that few meshes serve every distance.
            let width = width.map(|cells| (cells * 100.0).round() as u8);
            let part = |model: &mut Model| {
                model.part((design, build, width), |model, (design, build, width)| {
                    let grown = width.map(|hundredths| f32::from(hundredths) / 100.0);
                    build(&mut Shape { model, grown }, design);
                });
            };
            self.model.within(place, |model| model.styled(style, part));
        };
        draw(place, self.style, None);
        if matches!(self.style, PartStyle::Ghost(_)) {
            return;
        }
        draw(place, PartStyle::Outline, Some(self.width));
        if let Some(Rim { paint, away }) = self.rim {
            let behind = Transform::from_translation(away * RIM_DEPTH) * place;
            draw(behind, PartStyle::Ghost(paint), Some(self.width * RIM));
        }
    }
}

/// A part that is being built, or its outline.
pub struct Shape<'a> {
    model: &'a mut Model,
    /// For an outline, its width.
    grown: Option<f32>,
}

impl Shape<'_> {
    /// Builds in a frame of its own.
    pub fn within(&mut self, place: Transform, build: impl FnOnce(&mut Shape)) {
        let grown = self.grown;
        self.model.within(place, |model| build(&mut Shape { model, grown }));
    }

    /// Builds around `origin`, turned any way.
    pub fn turned(&mut self, origin: Vec3, rotation: Quat, build: impl FnOnce(&mut Shape)) {
        self.within(Transform::from_translation(origin).with_rotation(rotation), build);
    }

    /// Builds what has no outline.
    pub fn detail(&mut self, build: impl FnOnce(&mut Shape)) {
        if self.grown.is_none() {
            build(self);
        }
    }

    /// Draws flat marks, which have no outline.
    pub fn marks(&mut self, draw: impl FnOnce(&mut Model)) {
        self.detail(|shape| draw(shape.model));
    }

    /// Draws a solid that is its own mirror image in x. Mirroring it turns an outline inside out.
    fn solid(&mut self, centre: Vec3, paint: Paint, draw: impl FnOnce(&mut Model, f32, Paint)) {
        let (mirror, paint) = if self.grown.is_some() { (-1.0, OUTLINE) } else { (1.0, paint) };
        let place = Transform::from_translation(centre).with_scale(v(mirror, 1.0, 1.0));
        let grown = self.grown.unwrap_or(0.0);
        self.model.within(place, |model| draw(model, grown, paint));
    }

    /// A box.
    pub fn block(&mut self, centre: Vec3, size: Vec3, paint: Paint) {
        self.solid(centre, paint, |model, grown, paint| {
            // Its corners stand out further than its faces.
            let half = size / 2.0 + grown * 0.8;
            model.cuboid(-half, half, paint);
        });
    }

    /// An ellipsoid.
    pub fn egg(&mut self, centre: Vec3, radii: Vec3, paint: Paint) {
        let (sides, rings) = match radii.min_element().midpoint(radii.max_element()) {
            ..0.14 => (8, 4),
            ..0.3 => (12, 4),
            _ if radii.min_element() < 0.1 => (16, 4),
            _ => (16, 8),
        };
        let profile = arc(1.0, 0.0, -FRAC_PI_2..FRAC_PI_2, rings);
        self.solid(centre, paint, |model, grown, paint| {
            model.within(Transform::from_scale(radii + grown), |model| {
                model.lathe(Vec3::ZERO, sides, &Vec::from_iter(profile), paint);
            });
        });
    }

    /// A rod with round ends, which has a radius of its own at each.
    pub fn rod(&mut self, from: Vec3, to: Vec3, [first, last]: [f32; 2], paint: Paint) {
        let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y));
        self.turned(from, along, |shape| {
            shape.solid(Vec3::ZERO, paint, |model, grown, paint| {
                let foot = arc(first + grown, 0.0, -FRAC_PI_2..0.0, 2);
                let top = arc(last + grown, from.distance(to), 0.0..FRAC_PI_2, 2);
                model.lathe(Vec3::ZERO, 8, &Vec::from_iter(foot.chain(top)), paint);
            });
        });
    }

    /// A solid of revolution about the upright through `foot`, from `(radius, height)` pairs.
    pub fn lathe(&mut self, foot: Vec3, sides: u32, profile: &[(f32, f32)], paint: Paint) {
        self.solid(foot, paint, |model, grown, paint| {
            let point = |index: usize| Vec2::from(profile[index.min(profile.len() - 1)]);
            let moved_out = (0..profile.len()).map(|index| {
                let here = point(index);
                let before = (here - point(index.saturating_sub(1))).normalize_or_zero();
                let after = (point(index + 1) - here).normalize_or_zero();
                let moved = here - (before + after).normalize_or_zero().perp() * grown;
                (if here.x == 0.0 { 0.0 } else { moved.x }, moved.y)
            });
            model.lathe(Vec3::ZERO, sides, &Vec::from_iter(moved_out), paint);
        });
    }

    /// A cap from ear to ear, which spans the `angles` up from +x. Its middle is a stripe.
    pub fn shell(&mut self, radius: f32, angles: Range<f32>, paint: Paint, stripe: Paint) {
        const BANDS: [f32; 10] = [-90.0, -68.0, -48.0, -30.0, -14.0, 14.0, 30.0, 48.0, 68.0, 90.0];
        const STEPS: u8 = 9;
        let radius = radius + self.grown.unwrap_or(0.0);
        let point = |step: u8, band: f32| {
            let round = angles.start.lerp(angles.end, f32::from(step) / f32::from(STEPS));
            let across = Vec2::from_angle(band * PI / 180.0) * radius;
            (Vec2::from_angle(round) * across.x).extend(across.y)
        };
        for (step, band) in (0..STEPS).flat_map(|step| BANDS.windows(2).map(move |it| (step, it))) {
            let [a, b] = [band[0], band[1]].map(|band| point(step, band));
            let [c, d] = [band[0], band[1]].map(|band| point(step + 1, band));
            match self.grown {
                Some(_) => self.model.face([a, b, d, c], OUTLINE),
                None if band[0] == -band[1] => self.model.sheet([a, c, d, b], stripe),
                None => self.model.sheet([a, c, d, b], paint),
            }
        }
    }
}

/// A part of a circle round a point at `height` on a lathe's axis.
fn arc(
    radius: f32,
    height: f32,
    angles: Range<f32>,
    steps: u8,
) -> impl Iterator<Item = (f32, f32)> {
    (0..=steps).map(move |step| {
        let angle = angles.start.lerp(angles.end, f32::from(step) / f32::from(steps));
        let point = Vec2::from_angle(angle) * radius;
        (point.x.max(0.0), height + point.y)
    })
}
