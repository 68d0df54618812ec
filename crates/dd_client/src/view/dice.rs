//! Repeatable variety: the same cell always gets the same house.

use bevy::prelude::*;

/// A small random generator, for looks only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Dice(u32);

impl Dice {
    /// The dice of a cell. Each `purpose` gives unrelated throws.
    pub fn at(cell: IVec2, purpose: u32) -> Self {
        let (x, y) = (cell.x as u32, cell.y as u32);
        let mut dice = Self(x.wrapping_mul(0x8DA6_B343) ^ y.wrapping_mul(0xD816_3841) ^ purpose);
        Self(dice.throw())
    }

    fn throw(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let bits = (self.0 ^ (self.0 >> 16)).wrapping_mul(0x85EB_CA6B);
        let bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
        bits ^ (bits >> 16)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low.lerp(high, self.throw() as f32 / u32::MAX as f32)
    }

    /// A point of the square that spans `reach` to each side of the origin.
    pub fn scatter(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.throw() as usize % N]
    }
}
