//! A stretch of a ride, which can be ridden again with the same keys under any constants.

use bevy::prelude::*;
use dd_physics::{
    Contacts, Courier, Explained, Input, Key, NearbyProps, Respite, Rules, Stance,
    TICKS_PER_SECOND, Terrain, Tuning, Turn,
};

use super::{Trace, TracePoint, history::IDLE_SPEED};

/// The most ticks for which a stretch rolls on after its last key.
const LONGEST_ROLL: usize = 6 * TICKS_PER_SECOND as usize;

/// A key as it was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Choice {
    /// The ticks that had run.
    pub tick: u32,
    pub input: Input,
    /// The parcels that weighed on the courier.
    pub load: u8,
}

/// A start and the keys that followed. It is ridden among the nearest props, but with no other
/// courier, so nothing but the constants can change it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stretch {
    pub(crate) rules: Rules,
    pub(crate) start: Courier,
    pub(crate) props: NearbyProps,
    pub(crate) choices: Vec<Choice>,
}

/// One tick of riding a [`Stretch`].
pub(super) struct RiddenTick<'a> {
    pub before: Courier,
    pub input: Input,
    /// Whether it comes after the last key, in the roll to a stop.
    pub is_added: bool,
    pub after: &'a Explained,
    /// After it.
    pub props: &'a NearbyProps,
}

impl Stretch {
    /// The most props that it has.
    pub const MOST_PROPS: usize = 16;

    /// The most ticks that it is ridden for, whatever the constants.
    pub const MOST_TICKS: usize = 64 * TICKS_PER_SECOND as usize;

    /// Whether a few plain numbers say all about a courier, as they must in a share code.
    pub(crate) fn can_start_from(courier: &Courier) -> bool {
        let Courier { stance, turn, handling, .. } = courier;
        (*stance, *turn) == (Stance::Running, Turn::Ready)
            && (handling.respite, handling.grace, handling.put_back)
                == (Respite::default(), 0, None)
    }

    /// Whether it ends by letting go or by braking, and so rolls on to a stop.
    pub fn stops(&self) -> bool {
        self.ending().next().is_some()
    }

    /// Whether the brake has a part in that.
    pub fn brakes(&self) -> bool {
        self.ending().any(|key| key == Key::Brake)
    }

    /// The keys since its last direction.
    fn ending(&self) -> impl Iterator<Item = Key> {
        let keys = self.choices.iter().rev().map(|choice| choice.input.key);
        keys.take_while(|key| !matches!(key, Key::Push(_)))
    }

    /// The ride that it gives under `tuning`.
    pub fn trace(&self, tuning: Tuning, terrain: &Terrain) -> Trace {
        let mut points = Vec::with_capacity(self.choices.len());
        self.ride(tuning, terrain, |tick| points.push(TracePoint::from(tick.after)));
        Trace(points)
    }

    pub(super) fn ride(
        &self,
        tuning: Tuning,
        terrain: &Terrain,
        mut watch: impl FnMut(RiddenTick),
    ) {
        let rules = self.rules.with_tuning(tuning);
        let (mut now, mut props) = (Explained::new(self.start), self.props.clone());
        let (mut contacts, mut ticks_left) = (Contacts::default(), Self::MOST_TICKS);
        let roll = self.choices.last().filter(|_| self.stops());
        let roll = std::iter::repeat_n(roll, LONGEST_ROLL).flatten();
        for (index, choice) in self.choices.iter().chain(roll).enumerate() {
            let is_added = index >= self.choices.len();
            if is_added && now.courier.speed.length() < IDLE_SPEED {
                return;
            }
            // Timetables ran on while the player stood about, and parcels changed hands.
            now.courier.tick = now.courier.tick.max(choice.tick);
            now.courier.handling.load = choice.load;
            loop {
                let before = now.courier;
                now.advance(choice.input, &mut props, &mut contacts, terrain, &rules);
                watch(RiddenTick {
                    before,
                    input: choice.input,
                    is_added,
                    after: &now,
                    props: &props,
                });
                ticks_left -= 1;
                if ticks_left == 0 {
                    return;
                } else if now.courier.turn == Turn::Ready {
                    break;
                }
            }
        }
    }
}
