//! Hashing state bit for bit, the same on every platform.

use std::hash::Hasher;

use bevy::math::{IVec2, Vec2};
use dd_level::Dice;
use dd_physics::{Build, Handling, Key, Position, Stance, Turn};

/// State that can be hashed. Unlike `std::hash::Hash` it covers floats and promises stable bytes.
pub trait Digest {
    /// Feeds in everything that can change what happens next.
    fn digest(&self, hasher: &mut StateHasher);
}

/// Takes in [`Digest`] values.
#[derive(Default)]
pub struct StateHasher(fnv::FnvHasher);

impl StateHasher {
    /// Feeds in a value.
    pub fn add<T: Digest + ?Sized>(&mut self, value: &T) -> &mut Self {
        value.digest(self);
        self
    }

    pub(super) fn finish(&self) -> u64 {
        // FNV leaves its last bytes poorly mixed, and these hashes get summed.
        let hash = self.0.finish();
        (hash ^ (hash >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
    }
}

macro_rules! digest {
    ($($type:ty => |$value:ident, $hasher:ident| $body:expr;)*) => {$(
        impl Digest for $type {
            fn digest(&self, $hasher: &mut StateHasher) {
                let $value = *self;
                $body;
            }
        }
    )*};
}

digest! {
    u64 => |value, hasher| hasher.0.write(&value.to_le_bytes());
    u32 => |value, hasher| hasher.0.write(&value.to_le_bytes());
    usize => |value, hasher| hasher.add(&(value as u64));
    i32 => |value, hasher| hasher.add(&value.cast_unsigned());
    u8 => |value, hasher| hasher.add(&u32::from(value));
    bool => |value, hasher| hasher.add(&u32::from(value));
    // Adding zero turns -0 into 0: `min` and `max` may return either, and they act alike.
    f32 => |value, hasher| hasher.add(&(value + 0.0).to_bits());
    Vec2 => |value, hasher| hasher.add(&value.x).add(&value.y);
    IVec2 => |value, hasher| hasher.add(&value.x).add(&value.y);
    Key => |key, hasher| hasher.add(&key.heading()).add(&(key == Key::Brake));
    Position => |position, hasher| hasher.add(&position.at).add(&position.height);
    Dice => |dice, hasher| hasher.add(&dice.state());
    Stance => |stance, hasher| match stance {
        Stance::OnRail(rail) => hasher.add(&1).add(&rail.ends().0),
        Stance::Grinding { rail, sideways, approach } => hasher.add(&2).add(&rail.ends().0).add(&sideways).add(&approach),
        Stance::Fallen { ticks_left } => hasher.add(&3).add(&ticks_left),
        Stance::Airborne { altitude, climb } => hasher.add(&4).add(&altitude).add(&climb),
        _ => hasher.add(&0),
    };
    Turn => |turn, hasher| match turn {
        Turn::Moving { from, ticks_left } => hasher.add(&1).add(&from).add(&ticks_left),
        Turn::Waiting { ticks_left } => hasher.add(&2).add(&ticks_left),
        Turn::GettingUp => hasher.add(&3),
        Turn::Flying => hasher.add(&4),
        _ => hasher.add(&0),
    };
}

impl Digest for Handling {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.key).add(&self.excused).add(&self.assisted);
        // A version 1 level leaves the rest at zero, and its hashes are released.
        if self.sprint || self.load > 0 || self.grace > 0 || self.dry_cell.is_some() {
            hasher.add(&self.sprint).add(&self.load).add(&self.grace).add(&self.dry_cell);
        }
        if self.build != Build::Middle {
            hasher.add(&self.build.mass());
        }
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self, hasher: &mut StateHasher) {
        self.as_slice().digest(hasher);
    }
}

impl<T: Digest> Digest for [T] {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.len());
        self.iter().for_each(|item| item.digest(hasher));
    }
}
