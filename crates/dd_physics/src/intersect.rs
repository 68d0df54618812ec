//! Where lines, segments and circles meet.

use glam::Vec2;

use crate::vector::perp_dot;

/// The points `start + along * t`: a line for any `t`, a segment for `t` from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// The point at `t = 0`.
    pub start: Vec2,
    /// From the start to the point at `t = 1`.
    pub along: Vec2,
}

impl Segment {
    /// The segment from `start` to `end`.
    ///
    /// ```
    /// # use dd_physics::{Vec2, intersect::Segment};
    /// assert_eq!(Segment::between(Vec2::X, Vec2::ONE).along, Vec2::Y);
    /// ```
    pub fn between(start: Vec2, end: Vec2) -> Self {
        Self { start, along: end - start }
    }

    /// The point at `t`.
    ///
    /// ```
    /// # use dd_physics::{Vec2, intersect::Segment};
    /// assert_eq!(Segment::between(Vec2::ZERO, Vec2::X).at(3.0), Vec2::new(3.0, 0.0));
    /// ```
    pub fn at(self, t: f32) -> Vec2 {
        self.start + self.along * t
    }

    /// The point of the segment that is nearest to `point`.
    ///
    /// ```
    /// # use dd_physics::{Vec2, intersect::Segment};
    /// assert_eq!(Segment::between(Vec2::ZERO, Vec2::X).nearest(Vec2::new(5.0, 2.0)), Vec2::X);
    /// ```
    pub fn nearest(self, point: Vec2) -> Vec2 {
        let t = (point - self.start).dot(self.along) / self.along.length_squared();
        if t.is_finite() { self.at(t.clamp(0.0, 1.0)) } else { self.start }
    }
}

/// Where two lines cross, as a parameter of each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// Along the first line.
    pub t: f32,
    /// Along the second line.
    pub s: f32,
}

/// Crosses the lines `A + v*t` and `B + u*s`. Parallel lines and zero vectors give `None`.
///
/// ```
/// # use dd_physics::{Vec2, intersect::{Crossing, Segment, lines}};
/// let path = Segment { start: Vec2::ZERO, along: Vec2::new(4.0, 0.0) };
/// let kerb = Segment { start: Vec2::new(1.0, -1.0), along: Vec2::new(0.0, 2.0) };
/// assert_eq!(lines(path, kerb), Some(Crossing { t: 0.25, s: 0.5 }));
/// assert_eq!(lines(path, path), None);
/// ```
#[inline]
pub fn lines(first: Segment, second: Segment) -> Option<Crossing> {
    let (v, u, c) = (first.along, second.along, second.start - first.start);
    let t = perp_dot(u, c) / perp_dot(u, v);
    let s = perp_dot(v, c) / perp_dot(u, v);
    // Parallel lines divide by zero.
    (t.is_finite() && s.is_finite()).then_some(Crossing { t, s })
}

/// How two segments lie to one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    /// They share one point, which may be an end.
    Cross(Crossing),
    /// Their lines cross, beyond the end of one or both.
    Miss(Crossing),
    /// They are parallel or collinear, and share no point.
    Parallel,
    /// They are collinear and share at least one point.
    Overlap,
}

/// Classifies two segments. One of zero length is a point, which counts as parallel to anything.
///
/// ```
/// # use dd_physics::{Vec2, intersect::{Meeting, Segment, segments}};
/// let first = Segment::between(Vec2::ZERO, Vec2::splat(2.0));
/// assert_eq!(segments(first, Segment::between(Vec2::ONE, Vec2::splat(5.0))), Meeting::Overlap);
/// assert!(matches!(segments(first, Segment::between(Vec2::X, Vec2::Y)), Meeting::Cross(_)));
/// ```
pub fn segments(first: Segment, second: Segment) -> Meeting {
    let within = |parameter: f32| (0.0..=1.0).contains(&parameter);
    match lines(first, second) {
        Some(crossing) if within(crossing.t) && within(crossing.s) => Meeting::Cross(crossing),
        Some(crossing) => Meeting::Miss(crossing),
        None if holds_an_end(first, second) || holds_an_end(second, first) => Meeting::Overlap,
        None => Meeting::Parallel,
    }
}

fn holds_an_end(segment: Segment, other: Segment) -> bool {
    [other.start, other.at(1.0)].into_iter().any(|end| {
        let (from_start, from_end) = (end - segment.start, end - segment.at(1.0));
        perp_dot(segment.along, from_start) == 0.0 && from_start.dot(from_end) <= 0.0
    })
}

/// The `t` at which `path` enters a circle, if it does so by `t = 1`. A path that starts inside
/// and heads further in enters at 0; one that heads out never does.
///
/// ```
/// # use dd_physics::{Vec2, intersect::{Segment, circle}};
/// let path = Segment::between(Vec2::ZERO, Vec2::new(4.0, 0.0));
/// assert_eq!(circle(path, Vec2::new(3.0, 0.0), 1.0), Some(0.5));
/// ```
#[inline]
pub fn circle(path: Segment, centre: Vec2, radius: f32) -> Option<f32> {
    // |offset + along*t| = radius is the quadratic a*t^2 + 2*b*t + c = 0.
    let offset = path.start - centre;
    let a = path.along.length_squared();
    let b = offset.dot(path.along);
    let c = offset.length_squared() - radius * radius;
    let discriminant = b * b - a * c;
    if b >= 0.0 || discriminant < 0.0 {
        return None;
    }
    // The smaller root, in the form that does not cancel when the path is short.
    let t = (c / (discriminant.sqrt() - b)).max(0.0);
    (t <= 1.0).then_some(t)
}
