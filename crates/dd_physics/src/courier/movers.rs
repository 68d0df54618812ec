//! What movers do to a body: solid ones bounce it or fell it, and decks carry it.
//!
//! A solid mover is met in its own frame, where it stands still and the body's path is the difference
//! of their motions. Growing its outline by the body's radius leaves a point to sweep against four
//! lines and four circles, so no speed can tunnel. The bounce is `2x - a`, with x the mover's speed.
//!
//! Nobody is crushed. A body that has no room to get away ends up well inside the mover, and a mover
//! passes through any body that is, until they are clear. A shut barrier does not give way like that.

use glam::Vec2;

use super::{
    state::{Events, Fall, Handling, Stance},
    sweep::EASE,
};
use crate::{
    intersect::{self, Segment},
    rules::{Rules, TICK},
    speed::limit,
    vector::unit,
    world::{Mover, MoverKind, MoverPose, Position, RADIUS, SKIN, Terrain, cell_of},
};

/// A body that overlaps a mover by more than this, in cells, is passed through.
const DEEP: f32 = 0.2;

/// The same for a barrier, which holds a body until its centre is all but at the middle of the boom.
const DEEP_IN_A_BARRIER: f32 = 0.44;

/// The seconds in which a body that a barrier has come down on can get out from under it, either way.
const JUST_SHUT: f32 = 0.5;

/// A mover's surface comes at a body if it has more Speed than this towards it.
const COMING: f32 = 0.05;

/// A change of heading in a tick that is smaller than this, in radians, is rounding.
const LEAST_TURN: f32 = 1e-3;

/// A body's first touch of a mover in a tick.
struct Touch {
    /// The share of the tick before it.
    time: f32,
    /// Away from the mover. `None` for a body that is suddenly well inside it.
    normal: Option<Vec2>,
    overlap: f32,
    /// The Speed of the mover's surface there.
    speed: Vec2,
    mover: u32,
}

impl Touch {
    fn is_coming(&self) -> bool {
        self.normal.is_none_or(|normal| self.speed.dot(normal) > COMING)
    }
}

/// The stage in which movers bounce, fell or carry a body. `courier` is `None` for a prop. It adds to
/// `nudge` for [`travel`](crate::stage::travel), and notes a fall for [`topple`](crate::stage::topple).
#[inline(always)]
pub fn meet_movers(
    position: Position,
    speed: &mut Vec2,
    nudge: &mut Vec2,
    courier: Option<(&Stance, &Handling)>,
    events: &mut Events,
    terrain: &Terrain,
    tick: u32,
    rules: &Rules,
) {
    if terrain.movers().is_empty() {
        return;
    }
    if courier.is_none_or(|(stance, _)| stance.is_running())
        && let Some(deck) = terrain.deck_holding(position, tick.wrapping_sub(1))
    {
        *nudge += deck.mover.pose(tick, 0.0).at - deck.mover.pose(tick.wrapping_sub(1), 0.0).at;
    }
    if !terrain.is_clear_of_movers(position.at, *speed * rules.stride() + *nudge, tick) {
        MoverContact { position, courier, terrain, tick, rules }.resolve(speed, nudge, events);
    }
}

/// Whether a body at a point is well inside a shut barrier.
pub(super) fn is_in_a_barrier(at: Vec2, terrain: &Terrain, tick: u32) -> bool {
    terrain.movers_near(at, at, tick).any(|(_, it)| {
        it.kind() == MoverKind::Barrier && RADIUS - it.distance(&it.pose(tick, 0.0), at) > DEEP
    })
}

/// One body among the movers, in one tick.
struct MoverContact<'a> {
    position: Position,
    courier: Option<(&'a Stance, &'a Handling)>,
    terrain: &'a Terrain,
    tick: u32,
    rules: &'a Rules,
}

impl MoverContact<'_> {
    #[inline(never)]
    fn resolve(&self, speed: &mut Vec2, nudge: &mut Vec2, events: &mut Events) {
        if self.has_grace() && self.rules.faults.movers_give_way {
            return;
        }
        let Some(touch) = self.first_touch(*speed, *nudge, |_| true) else { return };
        self.bounce(&touch, speed, nudge, events);
        // No vehicle shoves a body through a barrier.
        if !self.holds_fast(&self.terrain.movers()[touch.mover as usize])
            && let Some(touch) = self.first_touch(*speed, *nudge, |it| self.holds_fast(it))
        {
            self.bounce(&touch, speed, nudge, events);
        }
    }

    fn has_grace(&self) -> bool {
        self.courier.is_some_and(|(_, handling)| handling.grace > 0)
    }

    /// Whether it is a barrier that has been shut for a while.
    fn holds_fast(&self, mover: &Mover) -> bool {
        mover.kind() == MoverKind::Barrier
            && !self.rules.faults.movers_give_way
            && mover.timetable().is_some_and(|it| it.seconds_around(self.tick).0 > JUST_SHUT)
    }

    fn bounce(&self, touch: &Touch, speed: &mut Vec2, nudge: &mut Vec2, events: &mut Events) {
        let Self { rules, .. } = self;
        let can_fall = self.courier.is_some_and(|(_, handling)| {
            let is_spared = handling.respite.is_at_obstacle && !touch.is_coming();
            !handling.cannot_fall() && !self.has_grace() && !is_spared
        });
        let Some(normal) = touch.normal else {
            if can_fall {
                (events.mover, events.fell) = (Some(touch.mover), Some(Fall::Hit));
            }
            return;
        };
        if touch.overlap > DEEP {
            *nudge -= normal * nudge.dot(normal).min(0.0);
        }
        if !self.has_grace() || touch.overlap > DEEP {
            *nudge += normal * touch.overlap.min(EASE);
        }
        let closing = (touch.speed - *speed).dot(normal);
        if closing <= 0.0 {
            return;
        }
        let before = *speed;
        *speed = limit(before + normal * 2.0 * closing, rules.tuning.max_speed);
        // The whole tick will be spent at the new Speed; this makes up for the part before contact.
        *nudge += (before - *speed) * rules.stride() * touch.time;
        events.jolt += *speed - before;
        events.bounce = true;
        events.mover = Some(touch.mover);
        if closing > rules.tuning.hit_speed && can_fall {
            events.fell = Some(Fall::Hit);
        }
    }

    fn first_touch(
        &self,
        speed: Vec2,
        nudge: Vec2,
        counts: impl Fn(&Mover) -> bool,
    ) -> Option<Touch> {
        let (at, motion) = (self.position.at, speed * self.rules.stride() + nudge);
        let is_down = self.courier.is_some_and(|(stance, _)| stance.is_fallen());
        let mut first: Option<Touch> = None;
        // Not `min_by`, which hands its large result on at every step and takes much longer.
        self.terrain.movers_near(at, at + motion, self.tick).for_each(|(index, mover)| {
            if counts(mover)
                && (!is_down || self.holds_fast(mover))
                && let Some(touch) = self.touch(index, mover, motion)
                && !(self.has_grace() && touch.is_coming())
                && first.as_ref().is_none_or(|first| touch.time.total_cmp(&first.time).is_lt())
            {
                first = Some(touch);
            }
        });
        first
    }

    fn touch(&self, index: u32, mover: &Mover, motion: Vec2) -> Option<Touch> {
        if mover.kind().is_deck() {
            return None;
        }
        let (at, pose) = (self.position.at, mover.pose(self.tick.wrapping_sub(1), 0.0));
        let overlap = RADIUS - mover.distance(&pose, at);
        if -overlap > motion.length() + Mover::FASTEST * TICK || !self.is_level_with(mover, &pose) {
            return None;
        }
        if overlap > if self.holds_fast(mover) { DEEP_IN_A_BARRIER } else { DEEP } {
            let touch = Touch { time: 0.0, normal: None, overlap, speed: Vec2::ZERO, mover: index };
            return self.is_overrun_by(mover, &pose, motion).then_some(touch);
        }
        let (next, (half, rounding)) = (mover.pose(self.tick, 0.0), mover.core());
        let mut moved = next.at - pose.at;
        if let Some(turn) = turn_between(&pose, &next).filter(|_| !self.rules.faults.movers_miss) {
            moved += turn.rotate(pose.local(at).clamp(-half, half));
        }
        let path = Segment { start: pose.local(at), along: pose.local_vector(motion - moved) };
        let time = if overlap > 0.0 { 0.0 } else { sweep_box(path, half, rounding + RADIUS)? };
        let normal = Some(pose.heading.rotate(way_out(path.at(time), half)));
        let speed = moved / self.rules.stride();
        Some(Touch { time, normal, overlap: overlap.max(0.0), speed, mover: index })
    }

    /// A vehicle is on the ground under its middle. A barrier follows the ground along its length.
    fn is_level_with(&self, mover: &Mover, pose: &MoverPose) -> bool {
        let mut foot = pose.at;
        if mover.kind() == MoverKind::Barrier && !self.rules.faults.movers_give_way {
            let cells = (mover.half_size() - 0.5).max(Vec2::ZERO);
            foot += pose.local(self.position.at).clamp(-cells, cells);
        }
        let height = self.position.height;
        let above = height - self.terrain.ground(cell_of(foot)).unwrap_or(height);
        (-1..mover.kind().height()).contains(&above)
    }

    /// Whether a body that is well inside a mover has come down on it, or it has climbed or swung into the body.
    fn is_overrun_by(&self, mover: &Mover, pose: &MoverPose, motion: Vec2) -> bool {
        if self.rules.faults.movers_miss {
            return false;
        }
        let earlier = mover.pose(self.tick.wrapping_sub(2), 0.0);
        let was_outside = RADIUS - mover.distance(&earlier, self.position.at - motion) <= DEEP;
        let is_in_flight = self.courier.is_some_and(|(stance, _)| stance.is_airborne());
        is_in_flight && (mover.timetable().is_none() || self.holds_fast(mover))
            || !self.is_level_with(mover, &earlier)
            || was_outside && mover.core().0 != Vec2::ZERO && turn_between(&earlier, pose).is_some()
    }
}

/// The change of heading from one pose to the next. A mover is the same at both ends, so reversing is none.
fn turn_between(from: &MoverPose, to: &MoverPose) -> Option<Vec2> {
    let turn = to.heading * from.heading.dot(to.heading).signum() - from.heading;
    (turn.length_squared() > LEAST_TURN * LEAST_TURN).then_some(turn)
}

/// The unit vector away from a box round the origin, at a point outside it or inside.
fn way_out(point: Vec2, half: Vec2) -> Vec2 {
    let beyond = point.abs() - half;
    if beyond.max_element() > 0.0 {
        unit(point - point.clamp(-half, half))
    } else {
        point.signum() * if beyond.x > beyond.y { Vec2::X } else { Vec2::Y }
    }
}

/// The `t` at which a path that starts outside comes within `radius` of a box round the origin.
fn sweep_box(path: Segment, half: Vec2, radius: f32) -> Option<f32> {
    if (path.start.abs() - path.along.abs()).cmpgt(half + radius + SKIN).any() {
        return None;
    }
    let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
    let on_sides = sides.clone().filter(|out| path.along.dot(*out) < 0.0).filter_map(|out| {
        let (middle, along) = (out * (half + radius), out.perp() * half);
        let crossing = intersect::lines(path, Segment { start: middle, along })?;
        ((0.0..=1.0).contains(&crossing.t) && crossing.s.abs() <= 1.0).then_some(crossing.t)
    });
    let on_corners =
        sides.filter_map(|out| intersect::circle(path, (out + out.perp()) * half, radius));
    on_sides.chain(on_corners).min_by(f32::total_cmp)
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::world::{TerrainBuilder, Timetable};

    #[test]
    fn no_mover_touches_a_body_that_is_said_to_be_clear_of_them() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut point = |side: f32| Vec2::from_array([0; 2].map(|_| rng.random_range(0.0..side)));
        let (rules, mut touches, mut clear) = (Rules::default(), 0, 0);
        for speed in [0.9, 4.0, 11.0, Mover::FASTEST] {
            let mut builder = TerrainBuilder::new(IVec2::splat(30));
            for kind in [MoverKind::Van, MoverKind::Tram, MoverKind::Person] {
                let corners = [0; 4].map(|_| point(29.0));
                builder.mover(Mover::on_path(kind, &corners, speed, 0.0).unwrap());
                builder.mover(Mover::on_path(kind, &corners[2..], speed, 0.5).unwrap());
            }
            let [from, to] = [point(9.0), point(9.0)];
            builder.mover(Mover::swinging(MoverKind::CraneLoad, from, to, 2.0).unwrap());
            builder.mover(Mover::timed(MoverKind::Barrier, from, to, Timetable::new(1.0, 1.0)));
            let terrain = &builder.build();
            for tick in 1..50_000 {
                let (position, motion) =
                    (Position { at: point(29.0), height: 0 }, point(0.4) - 0.2);
                let body = MoverContact { position, courier: None, terrain, tick, rules: &rules };
                let is_touched = body.first_touch(Vec2::ZERO, motion, |_| true).is_some();
                let is_clear = terrain.is_clear_of_movers(position.at, motion, tick);
                assert!(!(is_touched && is_clear), "{position:?} by {motion} in tick {tick}");
                (touches, clear) = (touches + u32::from(is_touched), clear + u32::from(is_clear));
            }
        }
        assert!(touches > 1000 && clear > 100_000, "{touches} touches, {clear} clear");
    }
}
