//! What stored records and replays know a level by. This is a format: it must give the same numbers in
//! every release, whatever becomes of the types that it reads.
//!
//! A fingerprint is the 64-bit FNV-1a hash of, in order:
//!
//! 1. `(SIZE,START,[OBSTACLES],[DELIVERIES],[RIVALS],[STOPS])` with no spaces, where the obstacles are those of
//!    the kinds that version 1 has, as the file spells them;
//! 2. a byte for each cell, row by row from the south: its height, 254 for water, or 255 for a wall;
//! 3. from version 2 on, the number 2 as four bytes, least first, and `(CARRY,(NAME:VALUE,...))`;
//! 4. `[TWISTS]`, if there are any;
//! 5. each other obstacle but the checkpoints, as the file spells it.
//!
//! A number has the fewest digits that read back exactly, and a point or an exponent.

use std::hash::Hasher;

use bevy::math::IVec2;
use fnv::FnvHasher;

use super::versions::is_of_a_first_kind;
use crate::{
    level::{Level, Tile, Twist},
    obstacles::{AnyObstacle, Checkpoint, PropStart},
};

impl Level {
    /// Hashes what decides how the level rides. Another name, look, medal time or checkpoint leaves it alone,
    /// and moving a wall does not. Records are kept under it, so it is the same in every release.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FnvHasher::default();
        let things = [
            cell(self.map.size()),
            cell(self.start),
            list(self.first_kinds().map(|obstacle| obstacle.spelling().replace(' ', ""))),
            list(
                self.deliveries
                    .iter()
                    .map(|it| format!("(from:{},to:{})", cell(it.from), cell(it.to))),
            ),
            list(self.rivals.iter().map(|it| format!("(at:{},mass:{:?})", cell(it.at), it.mass))),
            list(self.stops.iter().copied().map(cell)),
        ];
        hasher.write(format!("({})", things.join(",")).as_bytes());
        for (_, tile) in self.map.tiles() {
            hasher.write_u8(match tile {
                Tile::Ground(height) => height,
                Tile::Lawn => 0,
                Tile::Water => 254,
                Tile::Wall => 255,
            });
        }
        if self.version() > 1 {
            let constant = |(name, value): &(&str, f32)| format!("{name}:{value:?}");
            let constants: Vec<_> = self.tuning.as_slice().iter().map(constant).collect();
            hasher.write(&2_u32.to_le_bytes());
            hasher.write(format!("({},({}))", self.carry, constants.join(",")).as_bytes());
        }
        if !self.twists.is_empty() {
            hasher.write(list(self.twists.iter().copied().map(twist)).as_bytes());
        }
        for obstacle in self.later_kinds() {
            hasher.write(obstacle.spelling().as_bytes());
        }
        hasher.finish()
    }

    /// Whether the same keys give the same run on both levels: what [`Self::fingerprint`] hashes
    /// is equal.
    pub fn rides_like(&self, other: &Self) -> bool {
        self.ruleset == other.ruleset
            && self.carry == other.carry
            && self.tuning == other.tuning
            && self.start == other.start
            && self.map == other.map
            && self.first_kinds().eq(other.first_kinds())
            && self.later_kinds().eq(other.later_kinds())
            && self.deliveries == other.deliveries
            && self.twists == other.twists
            && self.rivals == other.rivals
            && self.stops == other.stops
    }

    /// Each prop with its number, which every state hash of a run includes. The player is 0 and the rivals
    /// count from 1. After them, each obstacle of the kinds that version 1 has takes a number, prop or not.
    pub fn numbered_props(&self) -> impl Iterator<Item = (u32, &PropStart)> {
        let numbers = 1 + self.rivals.len() as u32..;
        numbers
            .zip(self.first_kinds())
            .filter_map(|(number, obstacle)| Some((number, obstacle.get()?)))
    }

    fn first_kinds(&self) -> impl Iterator<Item = &AnyObstacle> {
        self.obstacles.iter().filter(|obstacle| is_of_a_first_kind(obstacle))
    }

    fn later_kinds(&self) -> impl Iterator<Item = &AnyObstacle> {
        self.obstacles.iter().filter(|it| !is_of_a_first_kind(it) && !it.is::<Checkpoint>())
    }
}

fn cell(IVec2 { x, y }: IVec2) -> String {
    format!("({x},{y})")
}

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

fn twist(twist: Twist) -> String {
    match twist {
        Twist::Fragile(number) => format!("Fragile({number})"),
        Twist::OnTram(number) => format!("OnTram({number})"),
        Twist::Race => "Race".to_owned(),
    }
}
