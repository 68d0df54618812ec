//! A courier's Balance, split by what caused it.

use std::ops::{Index, IndexMut};

use glam::Vec2;

/// What has tipped a courier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A key that differs from the heading.
    Turn,
    /// A sprint.
    Sprint,
    /// A grind's wobble and the keys against it, and a rail's bends.
    Rail,
    /// Gusts.
    Wind,
    /// Cobbles.
    Cobbles,
    /// A level maker's own zone.
    Zone,
    /// A bounce or a rebound.
    Bounce,
    /// The end of a flight.
    Landing,
    /// Whatever happened before anyone kept count.
    Earlier,
}

impl Cause {
    /// Every cause.
    pub const ALL: [Self; 9] = {
        use Cause::*;
        [Turn, Sprint, Rail, Wind, Cobbles, Zone, Bounce, Landing, Earlier]
    };
}

/// A part of the Balance for each [`Cause`]. The Balance equation is linear, so each fades by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BalanceParts([Vec2; Cause::ALL.len()]);

impl BalanceParts {
    /// The Balance.
    pub fn sum(&self) -> Vec2 {
        self.0.iter().sum()
    }

    /// How much of the Balance's length is owed to a cause. It is negative for one that leans against the rest.
    pub fn share(&self, cause: Cause) -> f32 {
        self[cause].dot(self.sum().normalize_or_zero())
    }

    pub(crate) fn scale(&mut self, factor: f32) {
        self.0 = self.0.map(|part| crate::vector::flush_to_zero(part * factor));
    }

    /// Puts down to `cause` whatever the parts lack of `balance`.
    pub(crate) fn make_up(&mut self, balance: Vec2, cause: Cause) {
        let lack = balance - self.sum();
        self[cause] += lack;
    }
}

impl Index<Cause> for BalanceParts {
    type Output = Vec2;

    fn index(&self, cause: Cause) -> &Vec2 {
        &self.0[cause as usize]
    }
}

impl IndexMut<Cause> for BalanceParts {
    fn index_mut(&mut self, cause: Cause) -> &mut Vec2 {
        &mut self.0[cause as usize]
    }
}
