//! Swept motion: however fast a body goes, it meets every cell on its path, the nearest first.
//!
//! Most ticks are spent on bare, level ground, where the motion is simply added. Otherwise the
//! tick's path is followed in short legs. For each leg:
//!
//! 1. Find the first [`Boundary`] of a neighbouring cell that the disc would touch, and the point
//!    at which its centre would leave its cell.
//! 2. Move to whichever comes first, or else to the end of the leg.
//! 3. At a boundary, rebound or fall. At a cell's edge, cross it: climb or descend, get on or off a
//!    rail, or leave the ground from a kicker or a ledge.
//! 4. Go on with the time that is left, at the Speed that the body now has.

mod crossing;
mod touching;

use glam::{IVec2, Vec2, Vec4};

use super::state::{Events, Handling, Stance};
use crate::{
    intersect::Segment,
    rules::Rules,
    world::{Cell, Feature, Patch, Position, Rail, SKIN, Terrain, cell_of, exit},
};

/// The longest piece of a path that is swept at once, in cells: too short to jump a diagonal rail.
pub(crate) const LONGEST_LEG: f32 = 0.45;

/// A body wedged between boundaries gives up the rest of its tick after this many touches.
const MOST_TOUCHES: u32 = 32;

/// Enough legs for the fastest valid tuning, and a bound on the work for any other.
const MOST_LEGS: u32 = 2048;

/// The most that a body is eased out of something it overlaps, in cells a tick.
pub(crate) const EASE: f32 = 0.02;

/// The stage that moves a courier through one tick: over slopes, on and off rails, and against
/// whatever is in the way. `nudge` is motion, in cells, that is not Speed.
///
/// A bump or a drop is noted in `events` for [`topple`](crate::stage::topple) to carry out.
#[inline(always)]
pub fn travel(
    position: &mut Position,
    speed: &mut Vec2,
    stance: &mut Stance,
    handling: &Handling,
    events: &mut Events,
    nudge: Vec2,
    terrain: &Terrain,
    tick: u32,
    rules: &Rules,
) {
    // A fallen courier lies still, but the ground under it can change.
    let courier = (!stance.is_fallen()).then_some((stance, handling));
    let cell = cell_of(position.at);
    let is_prop = false;
    Sweep { position, speed, courier, is_prop, events, nudge, cell, terrain, tick, rules }.run();
}

/// The stage that moves a prop through one tick. It rebounds from walls and open water, and ignores rails.
#[inline]
pub fn slide(
    position: &mut Position,
    speed: &mut Vec2,
    events: &mut Events,
    nudge: Vec2,
    terrain: &Terrain,
    tick: u32,
    rules: &Rules,
) {
    let (cell, courier, is_prop) = (cell_of(position.at), None, true);
    Sweep { position, speed, courier, is_prop, events, nudge, cell, terrain, tick, rules }.run();
}

/// One body's way through one tick.
struct Sweep<'a> {
    position: &'a mut Position,
    speed: &'a mut Vec2,
    /// `None` for a body that cannot fall or ride rails.
    courier: Option<(&'a mut Stance, &'a Handling)>,
    is_prop: bool,
    events: &'a mut Events,
    nudge: Vec2,
    /// Tracked, not derived, because a point on an edge could round into either cell.
    cell: IVec2,
    terrain: &'a Terrain,
    tick: u32,
    rules: &'a Rules,
}

impl Sweep<'_> {
    #[inline(always)]
    fn run(self) {
        let (here, motion) = (self.terrain.cell(self.cell), self.motion());
        if self.touches_nothing(here, motion) && self.is_running() && self.events.fell.is_none() {
            self.position.at += motion;
            self.position.height = here.ground().unwrap_or(0);
            self.events.moved = motion;
        } else {
            self.run_with_care();
        }
    }

    /// Whether the disc stays over bare, level ground, as it does in most ticks even beside a wall.
    #[inline(always)]
    fn touches_nothing(&self, here: Cell, motion: Vec2) -> bool {
        let (from, to) = (self.local(), self.local() + motion);
        const LIMITS: Vec4 =
            Vec4::new(LONGEST_LEG.next_up(), LONGEST_LEG.next_up(), 0.5 - SKIN, 0.5 - SKIN);
        let within = Vec4::from((motion, to)).abs().cmplt(LIMITS).bitmask();
        let (is_short, stays_in_cell) = (within & 0b11 == 0b11, within >> 2 == 0b11);
        // Not `&&`: one branch that nearly always goes one way is quicker than three that do not.
        is_short & (here.is_open() | stays_in_cell & here.bare().covers(Patch::swept(from, to)))
    }

    #[inline(never)]
    fn run_with_care(mut self) {
        let here = self.terrain.cell(self.cell);
        let is_on_bare_ground = here.bare().covers(Patch::MIDDLE)
            && here.ground() == Some(self.position.height)
            && self.is_running();
        if !is_on_bare_ground {
            self.regain_ground();
        }
        let start = self.position.at;
        self.sweep();
        if cell_of(self.position.at) != self.cell {
            let (centre, inside) = (self.cell.as_vec2(), 0.5 - SKIN);
            self.position.at = self.position.at.clamp(centre - inside, centre + inside);
        }
        self.events.moved = self.position.at - start;
    }

    /// The motion of a whole tick at the present Speed, in cells.
    #[inline]
    fn motion(&self) -> Vec2 {
        *self.speed * self.rules.stride() + self.nudge
    }

    #[inline]
    fn rail(&self) -> Option<Rail> {
        self.courier.as_ref().and_then(|(stance, _)| stance.rail())
    }

    /// Whether it is neither on a rail nor in the air.
    #[inline]
    fn is_running(&self) -> bool {
        self.courier.as_ref().is_none_or(|(stance, _)| stance.is_running())
    }

    fn is_airborne(&self) -> bool {
        self.courier.as_ref().is_some_and(|(stance, _)| stance.is_airborne())
    }

    /// The body's place, measured from the middle of its cell.
    #[inline]
    fn local(&self) -> Vec2 {
        self.position.at - self.cell.as_vec2()
    }

    /// Copes with a world that changed under the body since the last tick.
    fn regain_ground(&mut self) {
        let is_afloat = self.courier.is_some() && self.terrain.is_water(self.cell);
        let is_on_a_span = self.rail().is_some_and(|rail| self.terrain.is_span(&rail, self.cell));
        if (self.is_airborne() || is_on_a_span)
            && self.terrain.feature(self.cell) != Some(Feature::Wall)
        {
            return;
        }
        if is_afloat {
            self.find_footing();
            self.events.over_water |= self.is_running();
            return;
        }
        if self.is_prop && self.terrain.deck_holding(*self.position, self.tick).is_some() {
            return;
        }
        if self.terrain.surface(self.cell).is_none() {
            *self.position = self.terrain.landing(*self.position);
            self.cell = cell_of(self.position.at);
        }
        self.find_footing();
        if self.rail().is_none() && self.events.fell.is_none() {
            self.position.height = self.terrain.ground(self.cell).unwrap_or(0);
        }
    }

    fn sweep(&mut self) {
        let (mut time_left, mut touches) = (1.0, 0);
        for leg in 0..MOST_LEGS {
            if time_left <= 0.0 || touches >= MOST_TOUCHES || self.events.fell.is_some() {
                return;
            }
            if leg == 0 {
                self.ease_out();
            }
            let motion = self.motion();
            let time = (LONGEST_LEG / motion.abs().max_element()).min(time_left);
            let path = Segment { start: self.local(), along: motion * time };
            let hit = self
                .boundaries_near(path)
                .filter_map(|boundary| Some((boundary.hit(path)?, boundary)))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let exit = exit(path).filter(|(t, _)| hit.is_none_or(|(hit_t, _)| *t < hit_t));

            let t = exit.map(|exit| exit.0).or(hit.map(|hit| hit.0)).unwrap_or(1.0);
            self.position.at += path.along * t;
            time_left -= time * t;
            if let Some((_, offset)) = exit {
                touches += u32::from(!self.cross(offset));
            } else if let Some((_, boundary)) = hit {
                touches += 1;
                self.touch(boundary);
            } else {
                self.find_footing();
            }
        }
    }
}
