//! The Balance equation: how turns make a courier lean.

use glam::{Vec2, Vec2Swizzles};

use crate::{
    speed::Damping,
    vector::{flush_to_zero, unit},
};

/// The direction of a lean on the ground, `(Balance_y, Balance_x)`: `Balance_x` is a tilt *about*
/// the x axis. It is its own inverse.
#[inline]
pub fn ground_lean(balance: Vec2) -> Vec2 {
    balance.yx()
}

/// The constants of [`turn_term`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnConstants {
    /// How much a turn tips the Balance.
    pub turn_factor: f32,
    /// Changes of heading below this do not lean.
    pub dead_zone: f32,
    /// At or below this Speed there is no heading to change.
    pub rest_speed: f32,
}

/// What one step adds to Balance when a courier at Speed `last` asks for `inst`. It is zero while
/// waiting and at rest.
///
/// ```
/// use dd_physics::{Tuning, Vec2, balance::turn_term};
///
/// let (constants, east) = (Tuning::default().turn_constants(), Vec2::new(2.0, 0.0));
/// assert_eq!(turn_term(east, Vec2::X, constants), Vec2::ZERO);
/// assert_eq!(turn_term(east, Vec2::Y, constants), Vec2::new(-0.66, 0.66));
/// ```
#[inline]
pub fn turn_term(last: Vec2, inst: Vec2, constants: TurnConstants) -> Vec2 {
    let TurnConstants { turn_factor, dead_zone, rest_speed } = constants;
    if inst == Vec2::ZERO {
        return Vec2::ZERO;
    }
    let lengths = last.length() * inst.length();
    if lengths == 0.0 || last.length() <= rest_speed {
        return Vec2::ZERO;
    }
    let turn = (2.0 * lengths - inst.dot(last)) / (2.0 * lengths) * turn_factor;
    let diff = unit(last) - unit(inst);
    let sign = |x: f32| if x.abs() <= dead_zone { 0.0 } else { x.signum() };
    Vec2::new(sign(diff.y) * turn, sign(diff.x) * turn)
}

/// `Balance * balance_damp + turn`, for a whole step or a fraction of one.
///
/// ```
/// use dd_physics::{Damping, Vec2, balance::next_balance};
///
/// assert_eq!(next_balance(Vec2::X, Vec2::Y, Damping::new(0.5, 1.0)), Vec2::new(0.5, 1.0));
/// ```
#[inline]
pub fn next_balance(balance: Vec2, turn: Vec2, damping: Damping) -> Vec2 {
    flush_to_zero(balance * damping.keep + turn * damping.gain)
}
