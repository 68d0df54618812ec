//! The shape of a rail: one straight leg, with half of the bend at each end if it is part of a path.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::rail_bend::Bend;
use crate::{
    rules::Direction,
    vector::{perp, perp_dot, unit},
};

/// Half a cell, and a little more so that a point on a cell's edge is on the rail.
const HALF_WIDTH: f32 = 0.501;

/// `cos(60°)`, less rounding: a steeper approach only crosses a grind rail.
const CATCH_COSINE: f32 = 0.4999;

/// What a rail does to its rider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RailMode {
    /// Holds the rider and carries it either way, with little friction.
    Grind,
    /// Adds Speed from its first cell towards its last, and holds nobody on a straight.
    Boost,
}

/// A straight run of cells along one of the eight directions: a whole rail, or a leg of a [path](Self::along).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rail {
    pub(super) from: IVec2,
    pub(super) direction: Direction,
    pub(super) steps: u16,
    pub(super) first_height: u8,
    pub(super) last_height: u8,
    /// The directions of the legs that it joins.
    pub(super) before: Option<Direction>,
    pub(super) after: Option<Direction>,
    pub(super) is_open: bool,
    pub(crate) mode: RailMode,
}

/// The place on a rail's line that is nearest to some point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RailSpot {
    /// Where it is.
    pub at: Vec2,
    /// The way that the rail runs there, from its first cell towards its last.
    pub axis: Vec2,
    /// How far the point lies to the left of it.
    pub offset: f32,
    /// In levels.
    pub altitude: f32,
    /// The levels that the rail rises in a cell along `axis`.
    pub slope: f32,
}

impl Rail {
    /// The level rail between two cells, which is solid down to the ground. `None` if they are the same or
    /// not in line.
    pub fn new(from: IVec2, to: IVec2, height: u8, mode: RailMode) -> Option<Self> {
        let run = to.saturating_sub(from);
        let steps = u16::try_from(run.x.unsigned_abs().max(run.y.unsigned_abs())).ok()?;
        let direction = Direction::nearest(run.as_vec2())?;
        (direction.offset() * i32::from(steps) == run).then_some(Self {
            from,
            direction,
            steps,
            first_height: height,
            last_height: height,
            before: None,
            after: None,
            is_open: false,
            mode,
        })
    }

    /// Its first and last cell.
    pub fn ends(&self) -> (IVec2, IVec2) {
        (self.from, self.cell(self.steps.into()))
    }

    /// The direction from its first cell to its last.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The highest level of a courier who is on it.
    pub fn height(&self) -> i32 {
        self.first_height.max(self.last_height).into()
    }

    /// The level of a courier who is on it in the middle of a cell.
    #[inline]
    pub fn level_at(&self, cell: IVec2) -> i32 {
        self.level_near(cell.as_vec2())
    }

    /// What it does to its rider.
    pub fn mode(&self) -> RailMode {
        self.mode
    }

    /// Whether it is a leg of a path, which stands on posts: it can [span](crate::Terrain::is_span), and a
    /// rider who leaves it over a drop flies.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether the two are neighbouring legs of a path.
    pub fn joins(&self, other: &Self) -> bool {
        let leads_to = |a: &Self, b: &Self| {
            (a.ends().1, a.last_height, a.mode) == (b.from, b.first_height, b.mode)
                && (a.after, b.before) == (Some(b.direction), Some(a.direction))
        };
        leads_to(self, other) || leads_to(other, self)
    }

    /// Its cells, from first to last.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let rail = *self;
        (0..=rail.steps).map(move |step| rail.cell(step.into()))
    }

    /// Whether `cell` is one of its cells.
    pub fn covers(&self, cell: IVec2) -> bool {
        let step = cell.chebyshev_distance(self.from);
        step <= self.steps.into() && self.cell(step as i32) == cell
    }

    /// The one of its cells that is nearest to `point`.
    pub fn nearest_cell(&self, point: Vec2) -> IVec2 {
        self.cell((self.steps_to(point).round() as i32).clamp(0, self.steps.into()))
    }

    /// The place on its line, or on the line's continuation, that is nearest to `point`.
    #[inline]
    pub fn spot(&self, point: Vec2) -> RailSpot {
        let (from, straight) = (self.from.as_vec2(), self.direction.unit());
        let (axis, offset) = self.axis_and_offset(point);
        let at = point - perp(axis) * offset;
        let (first, rise) = (f32::from(self.first_height), self.rise());
        if rise == 0.0 {
            return RailSpot { at, axis, offset, altitude: first, slope: 0.0 };
        }
        let (start, end) = self.extent();
        let share = (((at - from).dot(straight) - start) / (end - start)).clamp(0.0, 1.0);
        let slope = rise / (end - start) * axis.dot(straight);
        RailSpot { at, axis, offset, altitude: first + rise * share, slope }
    }

    /// The part of [`Self::spot`] that needs no heights.
    #[inline]
    fn axis_and_offset(&self, point: Vec2) -> (Vec2, f32) {
        let straight = self.direction.unit();
        match self.bend_at(point) {
            Some(bend) => bend.axis_and_offset(point),
            None => (straight, perp_dot(straight, point - self.from.as_vec2())),
        }
    }

    /// Evenly spaced points of the part of its line that belongs to one of its cells, both ends included.
    pub fn spots_in<const N: usize>(&self, cell: IVec2) -> [RailSpot; N] {
        let (straight, (start, end)) = (self.direction.unit(), self.extent());
        let step = self.direction.length();
        let middle = self.steps_to(cell.as_vec2()) * step;
        let [start, end] = [-0.5, 0.5].map(|half| (middle + half * step).clamp(start, end));
        std::array::from_fn(|index| {
            let along = start + (end - start) * index as f32 / (N - 1) as f32;
            let point = self.from.as_vec2() + straight * along;
            self.spot(self.bend_at(point).map_or(point, |bend| bend.beside(point, straight)))
        })
    }

    /// Whether it ends at a cell, rather than going on as another leg.
    pub fn has_tip_at(&self, cell: IVec2) -> bool {
        let (first, last) = self.ends();
        cell == first && self.before.is_none() || cell == last && self.after.is_none()
    }

    #[inline]
    pub(crate) fn level_near(&self, point: Vec2) -> i32 {
        if self.first_height == self.last_height {
            return self.first_height.into();
        }
        (self.spot(point).altitude + 0.5) as i32
    }

    pub(super) fn rise(&self) -> f32 {
        f32::from(self.last_height) - f32::from(self.first_height)
    }

    /// Where it begins and ends, along its direction from the middle of its first cell.
    pub(super) fn extent(&self) -> (f32, f32) {
        let step = self.direction.length();
        let inset = |bend: Option<Bend>| bend.map_or(-step / 2.0, Bend::inset);
        (inset(self.first_bend()), step * f32::from(self.steps) - inset(self.last_bend()))
    }

    #[inline]
    fn first_bend(&self) -> Option<Bend> {
        Some(Bend { corner: self.from.as_vec2(), way_in: self.before?, way_out: self.direction })
    }

    #[inline]
    fn last_bend(&self) -> Option<Bend> {
        let way_out = self.after?;
        Some(Bend { corner: self.ends().1.as_vec2(), way_in: self.direction, way_out })
    }

    /// The bend that `point` is in.
    #[inline]
    fn bend_at(&self, point: Vec2) -> Option<Bend> {
        let last = self.last_bend().filter(|bend| bend.is_within(0.0, point));
        last.or_else(|| self.first_bend().filter(|bend| bend.reversed().is_within(0.0, point)))
    }

    /// The bends that a rider has yet to finish, as it meets them: the one that it is leaving, and the next
    /// if that begins within `lead` cells.
    pub(crate) fn bends_for(&self, at: Vec2, speed: Vec2, lead: f32) -> [Option<Bend>; 2] {
        let (first, last) = (self.first_bend(), self.last_bend());
        let (behind, ahead) = if speed.dot(self.direction.unit()) < 0.0 {
            (last.map(Bend::reversed), first.map(Bend::reversed))
        } else {
            (first, last)
        };
        [
            behind.filter(|bend| bend.reversed().is_within(0.0, at)),
            ahead.filter(|bend| bend.is_within(lead, at)),
        ]
    }

    fn cell(&self, step: i32) -> IVec2 {
        self.from.saturating_add(self.direction.offset() * step)
    }

    fn steps_to(&self, point: Vec2) -> f32 {
        let offset = self.direction.offset().as_vec2();
        (point - self.from.as_vec2()).dot(offset) / offset.length_squared()
    }

    /// The cells from which a courier can be on the rail or about to run on to one of its ends, each once.
    pub(crate) fn nearby_cells(&self) -> Vec<IVec2> {
        let offset = self.direction.offset();
        let (last, flanks) = (i32::from(self.steps) + 1, self.direction.is_diagonal());
        let straight = (-1..=last).flat_map(|step| {
            // A diagonal also crosses the corners of the two cells between each cell and the next.
            [IVec2::ZERO, offset.with_x(0), offset.with_y(0)]
                .into_iter()
                .take(if flanks && step < last { 3 } else { 1 })
                .map(move |flank| self.cell(step).saturating_add(flank))
        });
        let bends = [self.first_bend(), self.last_bend()].into_iter().flatten();
        let mut cells: Vec<_> = straight.chain(bends.flat_map(Bend::cells_around)).collect();
        cells.sort_unstable_by_key(IVec2::to_array);
        cells.dedup();
        cells
    }

    /// An order that does not depend on which rail was made first.
    pub(crate) fn sort_key(&self) -> impl Ord + use<> {
        let path = (self.is_open, self.last_height, self.before, self.after);
        (self.from.to_array(), self.direction, self.steps, self.first_height, self.mode, path)
    }

    /// Whether `point` is within half a cell of the rail's line, beyond its ends or not.
    pub(crate) fn lines_up_with(&self, point: Vec2) -> bool {
        self.axis_and_offset(point).1.abs() <= HALF_WIDTH
    }

    /// Whether `point` is on the rail, which runs through the whole of its first and last cell, or to the
    /// middle of the bend there.
    pub(crate) fn holds(&self, point: Vec2) -> bool {
        let (step, last) = (self.steps_to(point), f32::from(self.steps));
        self.first_bend().map_or(step >= -HALF_WIDTH, |it| !it.reversed().is_half_done(point))
            && self.last_bend().map_or(step <= last + HALF_WIDTH, |it| !it.is_half_done(point))
            && self.lines_up_with(point)
    }

    /// The cosine of the angle between `speed` and the rail's line near `at`, either way along it.
    pub(crate) fn alignment(&self, at: Vec2, speed: Vec2) -> f32 {
        unit(speed).dot(self.axis_and_offset(at).0).abs()
    }

    /// Whether a courier at this Speed goes along the rail rather than across it.
    pub fn is_followed(&self, at: Vec2, speed: Vec2) -> bool {
        self.alignment(at, speed) >= CATCH_COSINE
    }

    /// Whether moving on to it at this Speed begins a grind.
    pub(crate) fn catches(&self, at: Vec2, speed: Vec2) -> bool {
        self.mode == RailMode::Grind && self.is_followed(at, speed)
    }
}
