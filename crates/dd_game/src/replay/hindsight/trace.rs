//! A ride as a line and two curves.

use bevy::prelude::*;
use dd_physics::{Explained, Position};

/// A courier after one tick of a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TracePoint {
    /// Where it is.
    pub position: Position,
    /// The length of its Speed.
    pub speed: f32,
    /// The length of its Balance.
    pub lean: f32,
    /// Whether it fell in this tick.
    pub fell: bool,
}

impl From<&Explained> for TracePoint {
    fn from(now: &Explained) -> Self {
        Self {
            position: now.courier.position,
            speed: now.speed.length(),
            lean: now.balance.length(),
            fell: now.events.fell.is_some(),
        }
    }
}

/// A stretch of riding, one point a tick.
#[derive(Clone, Debug, Default, PartialEq, Deref)]
pub struct Trace(pub(super) Vec<TracePoint>);

impl<'a> FromIterator<&'a Explained> for Trace {
    fn from_iter<I: IntoIterator<Item = &'a Explained>>(ticks: I) -> Self {
        Self(ticks.into_iter().map(TracePoint::from).collect())
    }
}

impl Trace {
    /// Whether it has a fall.
    pub fn falls(&self) -> bool {
        self.iter().any(|point| point.fell)
    }

    /// Its greatest Speed.
    pub fn top_speed(&self) -> f32 {
        self.iter().map(|point| point.speed).fold(0.0, f32::max)
    }

    /// Its deepest lean.
    pub fn peak_lean(&self) -> f32 {
        self.iter().map(|point| point.lean).fold(0.0, f32::max)
    }

    /// Where it ends.
    pub fn end(&self) -> Position {
        self.last().map(|point| point.position).unwrap_or_default()
    }
}
