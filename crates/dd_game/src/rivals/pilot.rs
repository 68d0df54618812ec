//! Which key to press: a pure function of a courier, its target and the rules.
//!
//! A cheap reflex aims a few cells down the route. The real physics then tries that key on a copy
//! of the courier, and only if it would end badly are others tried.

use bevy::math::{IVec2, Vec2};
use dd_level::route::{FlowField, Streets};
use dd_physics::{
    Clock, Courier, Damping, Direction, Input, Key, Rules, TICK, Terrain, cell_of,
    speed::next_speed,
    vector::{perp, split, unit},
};

use super::trial::Mishap;

/// The farthest that a recipient may walk from the address and still be found, in cells.
pub(crate) const LONGEST_STROLL: f32 = 3.0;

/// How far down the route to aim, in cells: at rest, and further for each cell a second of speed.
const NEAREST_AIM: f32 = 1.0;
const AIM_SECONDS: f32 = 0.9;

/// What a cell counts for in that distance, by the room around it. A gap must be aimed at exactly.
const AIM_WEIGHT: [f32; 3] = [2.0, 1.2, 1.0];

/// A courier is lined up with a step when the cosine between it and the way there is above this.
const LINED_UP: f32 = 0.6;

/// Or when it is within this many cells of the step's line.
const ON_THE_LINE: f32 = 0.4;

/// Turn by turn, an aim within this many cells is braked for unless a push would head for it, with a
/// cosine above [`ON_TARGET`].
const CLOSE_AIM: f32 = 2.0;
const ON_TARGET: f32 = 0.85;

/// How far to the right of the route to ride where there is room, so that rivals seldom meet head on.
const KEEP_RIGHT: f32 = 0.6;

/// How hard to steer against drift, beside a pull of one top speed towards the aim.
const COUNTER_STEER: f32 = 1.2;

/// Brake rather than push when the cosine between Speed and the aim is below this.
const SHARPEST_TURN: f32 = -0.1;

/// A push that leaves less than this share of itself as Speed is a crawl.
const CRAWL: f32 = 0.8;

/// Turn by turn, a courier has stopped when its Speed is below this share of a push.
const AT_REST: f32 = 0.2;

/// The cells of route ahead that must be straight for a sprint to be worth its lean.
const STRAIGHT_AHEAD: usize = 6;
/// Straight means that the cosine between Speed and the way there is above this.
const STRAIGHT: f32 = 0.9;

/// How much a pilot risks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nerve {
    /// The share of the fall threshold up to which it leans.
    pub lean: f32,
    /// The steps for which it looks ahead. With fewer than it takes to stop, it will fall now and then.
    pub foresight: u32,
}

impl Nerve {
    /// It leaves something in hand for a bounce, and on its own cannot fall.
    pub const STEADY: Self = Self { lean: 0.9, foresight: 7 };
    /// Those of rivals who compete.
    pub const RIVALS: [Self; 3] =
        [Self::STEADY, Self { lean: 0.96, foresight: 4 }, Self { lean: 1.0, foresight: 2 }];
}

/// What a pilot knows of the world.
#[derive(Clone, Copy)]
pub(crate) struct Pilot<'a> {
    pub terrain: &'a Terrain,
    pub streets: &'a Streets,
    pub rules: &'a Rules,
    pub nerve: Nerve,
}

/// Where a pilot is going.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub field: &'a FlowField,
    /// Someone to ride to who is a short walk from the field's goal.
    pub walker: Option<Vec2>,
}

/// The ticks for which a pilot holds each key in real time: about a step.
pub(crate) fn ticks_a_key(rules: &Rules) -> u32 {
    ((rules.tuning().step_time / TICK).round() as u32).clamp(4, 16)
}

impl Pilot<'_> {
    /// The key to hold for the next [`ticks_a_key`] ticks, or for the next turn.
    pub fn input(&self, courier: &Courier, target: Target) -> Input {
        let want = self.aim(courier, target) - courier.position.at;
        let reflex =
            self.key_by_rail(courier, target.field).unwrap_or_else(|| self.steer(courier, want));
        let sprint = Input::new(reflex, true);
        if sprint.sprint
            && self.is_on_a_straight(courier, target.field)
            && self.trial(*courier, sprint).is_none()
        {
            return sprint;
        }
        self.safest(courier, reflex, want)
    }

    fn is_on_a_straight(&self, courier: &Courier, field: &FlowField) -> bool {
        let ahead = || field.path(route_cell(courier)).nth(STRAIGHT_AHEAD);
        let is_dead_ahead = |cell: IVec2| {
            unit(cell.as_vec2() - courier.position.at).dot(unit(courier.speed)) > STRAIGHT
        };
        self.rules.ruleset().can_sprint && ahead().is_some_and(is_dead_ahead)
    }

    /// The key that goes one way, whatever the route says.
    pub fn input_towards(&self, courier: &Courier, way: Direction) -> Input {
        let want = way.unit() * CLOSE_AIM;
        self.safest(courier, self.steer(courier, want), want)
    }

    /// `reflex` if it is safe, or else the safe key that is most like `want`, or the least bad.
    fn safest(&self, courier: &Courier, reflex: Key, want: Vec2) -> Input {
        // At rest the brake is always safe, and of no use but to wait for a mover.
        let is_in_traffic = self.terrain.is_near_a_lane(courier.position.at);
        let brake = (self.is_moving(courier) || self.is_rolling(courier) || is_in_traffic)
            .then_some(Key::Brake);
        let veer = |eighths| Direction::nearest(want).map(|way| Key::Push(way.turned(eighths)));
        let ride_on = courier.stance.rail().map(|_| self.ride_on(courier));
        let others = [
            veer(0),
            ride_on,
            brake,
            veer(1),
            veer(-1),
            veer(2),
            veer(-2),
            veer(4).filter(|_| is_in_traffic),
        ];
        let others = others
            .into_iter()
            .flatten()
            .filter(|key| *key != reflex && !self.would_crawl(courier, *key));

        let mut least_bad = (Mishap::Fall { tick: 0 }, reflex);
        for key in [reflex].into_iter().chain(others) {
            match self.trial(*courier, key.into()) {
                None => return key.into(),
                Some(mishap) if mishap > least_bad.0 => least_bad = (mishap, key),
                Some(_) => {}
            }
        }
        least_bad.1.into()
    }

    /// A point down the route: the faster the courier and the wider the street, the further.
    fn aim(&self, courier: &Courier, Target { field, walker }: Target) -> Vec2 {
        let at = courier.position.at;
        let start = route_cell(courier);
        let mut cell = start;
        let mut reach =
            NEAREST_AIM + courier.speed.length() * self.rules.tuning().pace * AIM_SECONDS;
        let is_with = |walker: &Vec2| walker.distance(at) <= LONGEST_STROLL + 1.0;
        if let Some(walker) = walker.filter(is_with) {
            return walker;
        }
        if let Some(onward) = self.ride_ahead(courier, field) {
            return start.as_vec2() + onward.way.unit() * reach;
        }
        let mut steps = field.steps(start).peekable();
        while let Some((_, way)) = steps.next() {
            let room = self.streets.room(cell + way.offset());
            // Line up with a gap or a bridge before aiming through it.
            let to_mouth = cell.as_vec2() - at;
            let is_askew = unit(to_mouth).dot(way.unit()) < LINED_UP
                && to_mouth.perp_dot(way.unit()).abs() > ON_THE_LINE;
            if room == 0 && is_askew && cell != start {
                return cell.as_vec2();
            }
            // The same goes for the run-up to a rail, and there is no cutting its corners.
            if field.is_by_rail(cell) && (cell != start || is_askew) {
                let is_near = cell.as_vec2().distance(at) < CLOSE_AIM;
                return cell.as_vec2() + way.offset().as_vec2() * f32::from(is_near);
            }
            cell += way.offset();
            reach -= AIM_WEIGHT[usize::from(room)] * way.length();
            if reach <= 0.0 && steps.peek().is_some() {
                let is_wide = room >= 2 && self.terrain.rails_at(cell).next().is_none();
                return cell.as_vec2() - perp(way.unit()) * if is_wide { KEEP_RIGHT } else { 0.0 };
            }
        }
        walker.unwrap_or(cell.as_vec2())
    }

    /// The key that turns Speed towards a point at the offset `want`.
    fn steer(&self, courier: &Courier, want: Vec2) -> Key {
        let (speed, tuning, way) = (courier.speed, self.rules.tuning(), unit(want));
        if self.is_moving(courier) && unit(speed).dot(way) < SHARPEST_TURN {
            return Key::Brake;
        }
        if self.rules.clock() == Clock::Real {
            return push(way * tuning.top_speed() - split(speed, way).across * COUNTER_STEER);
        }
        // A turn is a straight line of one cell, so each key can be judged by where it leads.
        let after = |key| self.speed_after(courier, key);
        let merit =
            |key: &Key| after(*key).dot(way) - after(*key).perp_dot(way).abs() * COUNTER_STEER;
        let keys = Direction::ALL.map(Key::Push).into_iter();
        let best = keys.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default();
        let would_miss = want.length() < CLOSE_AIM && unit(after(best)).dot(way) < ON_TARGET;
        let brake = self.would_crawl(courier, best) || would_miss && self.is_rolling(courier);
        if brake { Key::Brake } else { best }
    }

    /// Speed after a whole step on open ground.
    fn speed_after(&self, courier: &Courier, key: Key) -> Vec2 {
        let tuning = self.rules.tuning();
        let whole_step = Damping { keep: tuning.speed_damp, gain: 1.0 };
        next_speed(courier.speed, key.inst(tuning), whole_step, tuning.max_speed)
    }

    /// Whether, turn by turn, the brake would still make a difference.
    fn is_rolling(&self, courier: &Courier) -> bool {
        self.rules.clock() == Clock::Turn
            && courier.speed.length() > AT_REST * self.rules.tuning().push
    }

    /// Turn by turn a push lasts for a whole cell, so one that cancels Speed means a long crawl.
    fn would_crawl(&self, courier: &Courier, key: Key) -> bool {
        key != Key::Brake
            && self.is_rolling(courier)
            && self.speed_after(courier, key).length() < CRAWL * self.rules.tuning().push
    }

    /// Whether it is fast enough for a turn to cost Balance.
    fn is_moving(&self, courier: &Courier) -> bool {
        courier.speed.length() > self.rules.tuning().rest_speed
    }
}

pub(super) fn push(towards: Vec2) -> Key {
    Direction::nearest(towards).map_or(Key::Wait, Key::Push)
}

/// The cell whose signpost applies. A diagonal rail passes over corners of cells far below it.
pub(crate) fn route_cell(courier: &Courier) -> IVec2 {
    let at = courier.position.at;
    courier.stance.rail().map_or(cell_of(at), |rail| rail.nearest_cell(at))
}
