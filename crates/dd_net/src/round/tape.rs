//! A seat's keys, one byte for each tick. A tape only ever grows, and the host's is the true one.

use dd_physics::{Input, Key};
use serde::{Deserialize, Serialize};

/// The most keys of one seat in one datagram, so that four seats' fit the smallest that QUIC allows.
const MOST_SENT: usize = 200;

/// What a seat does in one tick. Every byte means something, so none can be invalid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TapeKey(u8);

impl TapeKey {
    const KEY: u8 = 0x0F;
    const SPRINT: u8 = 0x10;
    const BY_RIVAL: u8 = 0x20;
    const DONE: u8 = 0x40;

    /// `None` is a script that has run out.
    pub fn of(input: Option<Input>) -> Self {
        input.map_or(Self(Self::DONE), |Input { key, sprint, .. }| {
            let number =
                Key::ALL.iter().position(|other| *other == key).map_or(0, |place| place as u8 + 1);
            Self(number | if sprint { Self::SPRINT } else { 0 })
        })
    }

    pub fn by_rival(self, is_rival: bool) -> Self {
        Self(self.0 & !Self::BY_RIVAL | if is_rival { Self::BY_RIVAL } else { 0 })
    }

    pub fn input(self) -> Input {
        let key =
            usize::from(self.0 & Self::KEY).checked_sub(1).and_then(|place| Key::ALL.get(place));
        Input::new(key.copied().unwrap_or(Key::Wait), self.0 & Self::SPRINT != 0)
    }

    pub fn is_by_rival(self) -> bool {
        self.0 & Self::BY_RIVAL != 0
    }

    /// Whether nobody is left to wait for in this seat.
    pub fn is_done(self) -> bool {
        self.0 & (Self::DONE | Self::BY_RIVAL) != 0
    }
}

#[derive(Debug, Default)]
pub(crate) struct Tape(Vec<TapeKey>);

impl Tape {
    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn get(&self, tick: u32) -> Option<TapeKey> {
        self.0.get(tick as usize).copied()
    }

    /// Its latest key, which is the best guess at the next.
    pub fn last(&self) -> TapeKey {
        self.0.last().copied().unwrap_or_default()
    }

    /// Makes it reach a tick, with this key wherever it has none.
    pub fn fill_through(&mut self, tick: u32, press: impl FnOnce() -> TapeKey) {
        if self.len() <= tick {
            self.0.resize(tick as usize + 1, press());
        }
    }

    /// What someone who has heard so much needs next.
    pub fn after(&self, heard: u32) -> (u32, Vec<TapeKey>) {
        (heard, self.0.iter().skip(heard as usize).take(MOST_SENT).copied().collect())
    }

    /// Adds what is new of the keys from a tick on, up to a length.
    pub fn continue_with(&mut self, from: u32, keys: impl Iterator<Item = TapeKey>, longest: u32) {
        if let Some(known) = self.len().checked_sub(from) {
            let room = longest.saturating_sub(self.len());
            self.0.extend(keys.skip(known as usize).take(room as usize));
        }
    }
}
