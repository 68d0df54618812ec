//! Vector math on the ground plane: x grows east and y north.

use glam::Vec2;

/// A quarter turn counter-clockwise: `perp(x, y) = (-y, x)`.
///
/// ```
/// # use dd_physics::{Vec2, vector::perp};
/// assert_eq!(perp(Vec2::new(9.0, 7.0)), Vec2::new(-7.0, 9.0));
/// ```
#[inline]
pub fn perp(v: Vec2) -> Vec2 {
    Vec2::new(-v.y, v.x)
}

/// `dot(perp(v), u)`: zero for parallel vectors, and positive when `u` points to the left of `v`.
///
/// ```
/// # use dd_physics::{Vec2, vector::perp_dot};
/// assert_eq!(perp_dot(Vec2::new(5.0, -8.0), Vec2::new(1.0, 2.0)), 18.0);
/// ```
#[inline]
pub fn perp_dot(v: Vec2, u: Vec2) -> f32 {
    perp(v).dot(u)
}

/// `v` at length 1. A vector too short to have a direction gives zero.
///
/// ```
/// # use dd_physics::{Vec2, vector::unit};
/// assert_eq!(unit(Vec2::new(0.0, -4.0)), Vec2::NEG_Y);
/// assert_eq!(unit(Vec2::ZERO), Vec2::ZERO);
/// ```
#[inline]
pub fn unit(v: Vec2) -> Vec2 {
    v.normalize_or_zero()
}

/// A vector in two parts, which add up to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The part parallel to the axis.
    pub along: Vec2,
    /// The part at right angles to the axis.
    pub across: Vec2,
}

/// Splits `v` along an `axis` of any length. All of `v` lies across a zero axis.
///
/// ```
/// # use dd_physics::{Vec2, vector::split};
/// let parts = split(Vec2::new(3.0, 4.0), Vec2::new(-2.0, 0.0));
/// assert_eq!((parts.along, parts.across), (Vec2::new(3.0, 0.0), Vec2::new(0.0, 4.0)));
/// ```
#[inline]
pub fn split(v: Vec2, axis: Vec2) -> Split {
    let axis = unit(axis);
    let along = axis * v.dot(axis);
    Split { along, across: v - along }
}

/// Reflects `v` about a `boundary` that runs in the given direction: the part along the boundary
/// stays, and the part across it turns round. A zero boundary sends `v` straight back.
///
/// ```
/// # use dd_physics::{Vec2, vector::reflect};
/// assert_eq!(reflect(Vec2::new(3.0, -1.0), Vec2::X), Vec2::new(3.0, 1.0));
/// ```
#[inline]
pub fn reflect(v: Vec2, boundary: Vec2) -> Vec2 {
    let Split { along, across } = split(v, boundary);
    along - across
}

/// Endless damping would otherwise end in subnormal numbers, which are slow.
#[inline]
pub(crate) fn flush_to_zero(v: Vec2) -> Vec2 {
    const NEGLIGIBLE: f32 = 1e-7;
    Vec2::select(v.abs().cmplt(Vec2::splat(NEGLIGIBLE)), Vec2::ZERO, v)
}
