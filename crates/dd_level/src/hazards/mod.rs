//! The obstacles of version 2 levels. Each is a [`CustomObstacle`](crate::CustomObstacle) that every
//! program knows, and a level keeps them in [`Level::custom`](crate::Level::custom).
//!
//! `from` and `to` are a rectangle's corners unless said otherwise, and times are in seconds.

mod air;
mod movers;
mod zones;

pub use self::{
    air::{Kicker, Ledge},
    movers::{Barrier, Crane, Drawbridge, Ferry, Traffic, Vehicle},
    zones::{Cobbles, Ice, Mud, Wind, Zone},
};
use crate::custom::{Kinds, Reader, reader_of};

pub(crate) const KINDS: [(&str, Reader); 12] = [
    reader_of::<Ice>(),
    reader_of::<Mud>(),
    reader_of::<Cobbles>(),
    reader_of::<Wind>(),
    reader_of::<Zone>(),
    reader_of::<Kicker>(),
    reader_of::<Ledge>(),
    reader_of::<Traffic>(),
    reader_of::<Crane>(),
    reader_of::<Barrier>(),
    reader_of::<Drawbridge>(),
    reader_of::<Ferry>(),
];

impl Default for Kinds {
    fn default() -> Self {
        Self(KINDS.to_vec())
    }
}

/// The methods of a kind that lies between its fields `from` and `to`.
macro_rules! between_from_and_to {
    () => {
        fn corners(&self) -> (IVec2, IVec2) {
            (self.from, self.to)
        }

        fn shift(&mut self, by: IVec2) {
            self.from = self.from.saturating_add(by);
            self.to = self.to.saturating_add(by);
        }
    };
}
use between_from_and_to;
