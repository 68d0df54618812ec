//! What a courier can press.

use std::fmt;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::tuning::Tuning;

/// One of the eight directions, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "compass points explain themselves")]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] =
        [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// The offset to the neighbouring cell.
    #[inline]
    pub const fn offset(self) -> IVec2 {
        const X: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        const Y: [i32; 8] = [1, 1, 0, -1, -1, -1, 0, 1];
        IVec2::new(X[self as usize], Y[self as usize])
    }

    /// Whether it lies between two axes.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The length of its [offset](Self::offset).
    #[inline]
    pub const fn length(self) -> f32 {
        if self.is_diagonal() { std::f32::consts::SQRT_2 } else { 1.0 }
    }

    /// The unit vector.
    #[inline]
    pub fn unit(self) -> Vec2 {
        const D: f32 = std::f32::consts::FRAC_1_SQRT_2;
        const X: [f32; 8] = [0.0, D, 1.0, D, 0.0, -D, -1.0, -D];
        const Y: [f32; 8] = [1.0, D, 0.0, -D, -1.0, -D, 0.0, D];
        Vec2::new(X[self as usize], Y[self as usize])
    }

    /// Turned clockwise by so many eighths of a circle.
    #[inline]
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32).wrapping_add(eighths) & 7) as usize]
    }

    /// The direction nearest to that of `v`, unless `v` is zero.
    pub fn nearest(v: Vec2) -> Option<Self> {
        const TAN_22_5_DEGREES: f32 = std::f32::consts::SQRT_2 - 1.0;
        let axis = |own: f32, other: f32| {
            if own.abs() > other.abs() * TAN_22_5_DEGREES { own.signum() as i32 } else { 0 }
        };
        let offset = IVec2::new(axis(v.x, v.y), axis(v.y, v.x));
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }
}

/// A courier's whole input for a step. It displays as its word in an input script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Key {
    /// Coast.
    #[default]
    Wait,
    /// Coast under a harder damping.
    Brake,
    /// Push off in a direction.
    Push(Direction),
}

impl Key {
    /// All ten.
    pub const ALL: [Self; 10] = {
        let mut all = [Self::Wait; 10];
        all[1] = Self::Brake;
        let mut index = 0;
        while index < 8 {
            all[index + 2] = Self::Push(Direction::ALL[index]);
            index += 1;
        }
        all
    };

    /// The unit vector pushed along, or zero.
    #[inline]
    pub fn heading(self) -> Vec2 {
        match self {
            Self::Push(direction) => direction.unit(),
            Self::Wait | Self::Brake => Vec2::ZERO,
        }
    }

    /// The instantaneous velocity that it asks for: its heading times `push`.
    #[inline]
    pub fn inst(self, tuning: &Tuning) -> Vec2 {
        self.heading() * tuning.push
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wait => f.write_str("."),
            Self::Brake => f.write_str("brake"),
            Self::Push(direction) => write!(f, "{direction:?}"),
        }
    }
}

/// A key, and whether the sprint is held with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// The key.
    pub key: Key,
    /// Whether it is a sprint, which only a direction can be.
    pub sprint: bool,
}

impl Input {
    /// Every input: those of [`Key::ALL`], and then the eight sprints.
    pub const ALL: [Self; 18] = {
        let mut all = [Self::new(Key::Wait, false); 18];
        let mut index = 0;
        while index < 10 {
            all[index] = Self::new(Key::ALL[index], false);
            if index >= 2 {
                all[index + 8] = Self::new(Key::ALL[index], true);
            }
            index += 1;
        }
        all
    };

    /// A key, with or without the sprint.
    #[inline]
    pub const fn new(key: Key, sprint: bool) -> Self {
        Self { key, sprint: sprint && matches!(key, Key::Push(_)) }
    }
}

impl From<Key> for Input {
    #[inline]
    fn from(key: Key) -> Self {
        Self { key, sprint: false }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.key, if self.sprint { "+" } else { "" })
    }
}
