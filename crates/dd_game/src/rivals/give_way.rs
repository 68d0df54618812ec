//! Two couriers cannot pass on a rail, so a rival who would meet another head on gets off in time.

use std::cell::LazyCell;

use dd_physics::{Courier, Direction, Key, Position, Stance, TICKS_PER_SECOND, vector::perp};

use super::pilot::{Pilot, push};

/// The ticks for which a rival foresees a meeting: time to slow down and then to hop off.
const FORESIGHT: u32 = 3 * TICKS_PER_SECOND / 2;

/// Two couriers meet if they come within this many cells.
const TOO_CLOSE: f32 = 0.9;

/// A hop that has not left the rail after so many ticks is too late, and one that has is followed for so many.
const LONGEST_HOP: u32 = TICKS_PER_SECOND;
const LONGEST_LANDING: u32 = 3 * TICKS_PER_SECOND;

/// With nowhere to hop to, a rival brakes down to this share of its top speed, which is clear of a stall.
const SLOWEST: f32 = 0.5;

/// A courier who is on a rail path.
#[derive(Clone, Copy)]
pub(super) struct RailRider {
    pub courier: Courier,
    /// A player always has the right of way. Of two rivals, the faster has.
    pub is_seated: bool,
}

pub(super) fn is_on_a_path(stance: &Stance) -> bool {
    stance.rail().is_some_and(|rail| rail.is_open())
}

impl Pilot<'_> {
    /// The key that gets a courier out of the way of one of the `riders`, if it has to.
    pub(super) fn key_to_give_way(&self, courier: &Courier, riders: &[RailRider]) -> Option<Key> {
        let rail = courier.stance.rail().filter(|rail| rail.is_open())?;
        let mut others = riders.iter().filter(|other| self.may_have_to_give_way(courier, other));
        let own_way = LazyCell::new(|| self.way_ahead(*courier));
        let meets = |other: &&RailRider| {
            let mut both = own_way.iter().zip(self.way_ahead(other.courier));
            both.any(|(one, other)| {
                one.at.distance(other.at) < TOO_CLOSE && one.height.abs_diff(other.height) <= 1
            })
        };
        others.find(meets)?;

        let spot = rail.spot(courier.position.at);
        // A hop that has been begun is kept to.
        let begun = match courier.stance {
            Stance::Grinding { sideways, .. } => sideways,
            _ => spot.offset,
        };
        let side = Direction::nearest(perp(spot.axis) * begun.signum())?;
        let mut hops = [side, side.turned(4)].map(Key::Push).into_iter();
        hops.find(|key| self.hops_off_safely(*courier, *key)).or_else(|| {
            let is_fast = courier.speed.length() > SLOWEST * self.rules.tuning().top_speed();
            (is_fast && self.trial(*courier, Key::Brake.into()).is_none()).then_some(Key::Brake)
        })
    }

    /// Whether another has the right of way, comes the other way, and is near enough to be met.
    fn may_have_to_give_way(&self, own: &Courier, rider: &RailRider) -> bool {
        let (tuning, other) = (self.rules.tuning(), &rider.courier);
        let seconds = FORESIGHT as f32 / TICKS_PER_SECOND as f32;
        let furthest = 3.0 * tuning.max_speed * tuning.pace * seconds;
        own.position.at.distance(other.position.at) <= furthest
            && own.speed.dot(other.speed) < 0.0
            && (rider.is_seated || other.speed.length() >= own.speed.length())
    }

    /// Where a courier who rides on is after each tick that is foreseen.
    fn way_ahead(&self, mut courier: Courier) -> [Position; FORESIGHT as usize] {
        std::array::from_fn(|_| {
            let key = courier.key_along_rail(self.rules).unwrap_or(push(courier.speed));
            courier.advance(key, self.terrain, self.rules);
            courier.position
        })
    }

    /// Whether holding a key leaves the rail, and the courier can then stop without a fall.
    fn hops_off_safely(&self, mut courier: Courier, key: Key) -> bool {
        for tick in 0..LONGEST_LANDING {
            let is_on = courier.stance.rail().is_some();
            let is_slow = courier.speed.length() <= self.rules.tuning().bump_speed;
            if is_slow && courier.stance == Stance::Running {
                return true;
            }
            let key = if is_on { key } else { Key::Brake };
            if is_on && tick > LONGEST_HOP
                || courier.advance(key, self.terrain, self.rules).fell.is_some()
            {
                return false;
            }
        }
        false
    }
}
