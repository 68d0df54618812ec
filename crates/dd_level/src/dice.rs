//! Randomness that is the same everywhere, and small enough to be part of a state that is rewound.

/// The SplitMix64 generator: eight bytes, which matters when thousands of rivals each keep one in
/// every snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice(u64);

impl Dice {
    /// The same seed always gives the same rolls.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The seed from which its further rolls would follow.
    pub fn state(&self) -> u64 {
        self.0
    }

    /// The next 64 random bits.
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number below `count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        (self.roll() % count.max(1) as u64) as usize
    }

    /// One of `items`.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// True for this share of rolls.
    pub fn chance(&mut self, share: f32) -> bool {
        const STEPS: usize = 1 << 16;
        (self.below(STEPS) as f32) < share * STEPS as f32
    }
}
