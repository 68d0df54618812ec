//! Two couriers cannot pass on a rail, so a rival who would meet another head on gets off in time.

use dd_physics::{Courier, Direction, Key, Stance, TICKS_PER_SECOND, vector::perp};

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
        let has_right_of_way = |other: &&RailRider| {
            other.is_seated || other.courier.speed.length() >= courier.speed.length()
        };
        let mut others = riders.iter().filter(has_right_of_way);
        others.find(|other| self.would_meet(*courier, other.courier))?;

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

    /// Whether two couriers who both ride on would meet head on.
    fn would_meet(&self, one: Courier, other: Courier) -> bool {
        let tuning = self.rules.tuning();
        let seconds = FORESIGHT as f32 / TICKS_PER_SECOND as f32;
        let furthest = 3.0 * tuning.max_speed * tuning.pace * seconds;
        if one.speed.dot(other.speed) >= 0.0
            || one.position.at.distance(other.position.at) > furthest
        {
            return false;
        }
        let mut both = [one, other];
        (0..FORESIGHT).any(|_| {
            for courier in &mut both {
                let key = courier.key_along_rail(self.rules).unwrap_or(push(courier.speed));
                courier.advance(key, self.terrain, self.rules);
            }
            let [one, other] = both.map(|courier| courier.position);
            one.at.distance(other.at) < TOO_CLOSE && one.height.abs_diff(other.height) <= 1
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
