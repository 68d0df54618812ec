//! Perfectly elastic bounces.

use glam::Vec2;

use crate::vector::unit;

/// The speeds `a` and `b` after a bounce in one dimension.
///
/// Seen from the centre of mass, which moves at `x`, each speed only turns round. An infinite mass
/// keeps its speed; two infinite or two zero masses count as equal.
///
/// ```
/// # use dd_physics::bounce::bounce_1d;
/// assert_eq!(bounce_1d(2.0, 70.0, 0.0, 70.0), (0.0, 2.0));
/// assert_eq!(bounce_1d(2.0, 70.0, 0.0, f32::INFINITY), (-2.0, 0.0));
/// ```
pub fn bounce_1d(a: f32, mass_a: f32, b: f32, mass_b: f32) -> (f32, f32) {
    let x = common_speed(a, mass_a, b, mass_b);
    (2.0 * x - a, 2.0 * x - b)
}

/// The speed `x` of the centre of mass, which both have at the height of the bounce.
///
/// ```
/// # use dd_physics::bounce::common_speed;
/// assert_eq!(common_speed(4.0, 10.0, 0.0, 30.0), 1.0);
/// ```
pub fn common_speed(a: f32, mass_a: f32, b: f32, mass_b: f32) -> f32 {
    match (a * mass_a + b * mass_b) / (mass_a + mass_b) {
        x if x.is_finite() => x,
        _ if mass_a > mass_b => a,
        _ if mass_b > mass_a => b,
        _ => (a + b) / 2.0,
    }
}

/// One of the two parties to a bounce.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Disc {
    /// Where it is at the moment of contact.
    pub centre: Vec2,
    /// Its velocity before the bounce.
    pub speed: Vec2,
    /// Positive, and infinite for a fixed disc.
    pub mass: f32,
}

impl Disc {
    /// Mass times velocity. A bounce keeps the sum of both discs'.
    pub fn momentum(self) -> Vec2 {
        self.speed * self.mass
    }

    /// Its kinetic energy. An elastic bounce keeps that sum too.
    pub fn energy(self) -> f32 {
        self.mass * self.speed.length_squared() / 2.0
    }
}

/// The speeds of two touching discs after their bounce, or `None` if they are not approaching.
///
/// The parts along `n`, the unit vector between the centres, bounce in one dimension; the parts
/// across it stay. For discs that share a centre, `n` points east.
///
/// ```
/// # use dd_physics::{Vec2, bounce::{Disc, bounce_2d}};
/// let a = Disc { centre: Vec2::ZERO, speed: Vec2::new(2.0, 1.0), mass: 70.0 };
/// let b = Disc { centre: Vec2::X, speed: Vec2::ZERO, mass: 70.0 };
/// assert_eq!(bounce_2d(a, b), Some((Vec2::new(0.0, 1.0), Vec2::new(2.0, 0.0))));
/// assert_eq!(bounce_2d(Disc { speed: Vec2::NEG_X, ..a }, b), None);
/// ```
pub fn bounce_2d(a: Disc, b: Disc) -> Option<(Vec2, Vec2)> {
    let n = line_of_centres(a.centre, b.centre);
    let (along_a, along_b) = (n.dot(a.speed), n.dot(b.speed));
    (along_a > along_b).then(|| {
        let (new_a, new_b) = bounce_1d(along_a, a.mass, along_b, b.mass);
        (a.speed + n * (new_a - along_a), b.speed + n * (new_b - along_b))
    })
}

/// The unit vector `n` from one centre to the other, or east if they are the same.
pub fn line_of_centres(from: Vec2, to: Vec2) -> Vec2 {
    Some(unit(to - from)).filter(|n| *n != Vec2::ZERO).unwrap_or(Vec2::X)
}
