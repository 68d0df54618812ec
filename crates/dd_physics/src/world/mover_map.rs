//! Which movers are near a place at a time.
//!
//! The map is cut into squares. Each lists the movers that ever come near it, with the part of their
//! period in which they do. So a tick looks at the few that are near now, however busy the lane. A
//! finer grid says in the same way whether any can touch a body, which spares most ticks even that look.

use glam::{IVec2, Vec2};

use super::{
    boundary::SKIN,
    mover::{Lap, Mover, MoverPose},
    position::RADIUS,
    terrain::{Terrain, cell_of},
    visits::{Visit, Visits},
};
use crate::rules::TICK;

/// The cells along a square's side.
const SQUARE: i32 = 2;

/// A mover is listed for every point within this many cells of its outline.
pub(crate) const NOTICE: f32 = 1.0;

/// The most that a mover goes between two samples of its way, in cells.
const SAMPLE_SPACING: f32 = 0.5;

/// The finer grid holds for a body that moves less than this in the tick, in cells.
const SHORT_MOTION: f32 = 0.2;

/// A mover turns in a tick if the sine of its change of heading is above this.
const LEAST_SINE: f32 = 1e-4;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoverMap {
    pub movers: Vec<Mover>,
    /// The level of each that is a deck.
    pub levels: Vec<u8>,
    /// Theirs, packed, since that is all that a look at most visits needs.
    laps: Vec<Lap>,
    /// Of each square, by the movers that are near it.
    near: Visits,
    /// Of each cell, by the solid movers that could touch a body in it.
    touching: Visits,
}

/// Poses of a mover that are close together, each with the ticks of its period that it stands for.
pub(crate) fn samples(mover: &Mover) -> impl Iterator<Item = (u32, u32, MoverPose)> {
    let period = mover.period();
    let mut next = 0;
    std::iter::from_fn(move || {
        let (first, pose) = (next, mover.pose_at(next as f32));
        // A mover's ends swing further than its centre goes.
        let is_close = |other: MoverPose| {
            let turned = (1.0 - pose.heading.dot(other.heading).abs()).max(0.0).sqrt();
            pose.at.distance(other.at) + turned * mover.half_size().x < SAMPLE_SPACING
        };
        let stride = (SAMPLE_SPACING / (Mover::FASTEST * TICK)) as u32;
        next += 1;
        while next < period && is_close(mover.pose_at(next as f32)) {
            next += stride;
        }
        (first < period).then(|| (first, next.min(period) - 1, pose))
    })
}

/// The cells of a map of this `size` whose middles are within `margin` of a mover in a pose.
pub(crate) fn cells_near(
    mover: &Mover,
    pose: MoverPose,
    margin: f32,
    size: IVec2,
) -> impl Iterator<Item = IVec2> {
    let extent = extent(mover, pose) + margin;
    cells_between([cell_of(pose.at - extent), cell_of(pose.at + extent)], size)
        .filter(move |cell| mover.distance(&pose, cell.as_vec2()) <= margin)
}

/// Half the sides of the upright box round a mover in a pose.
fn extent(mover: &Mover, pose: MoverPose) -> Vec2 {
    let (half, along) = (mover.half_size(), pose.heading.abs());
    Vec2::new(along.dot(half), along.dot(Vec2::new(half.y, half.x)))
}

/// The cells of a map of this `size` in the rectangle between a south-west and a north-east corner.
fn cells_between([low, high]: [IVec2; 2], size: IVec2) -> impl Iterator<Item = IVec2> {
    let (low, high) = (low.max(IVec2::ZERO), high.min(size - 1));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

/// The corners of a rectangle of cells, outside which a mover that goes from one pose to the next
/// touches no body whose motion is short.
fn cells_in_touch(mover: &Mover, from: MoverPose, to: MoverPose) -> [IVec2; 2] {
    // A swinging end counts as fast as any mover.
    let is_turning = from.heading.perp_dot(to.heading).abs() > LEAST_SINE;
    let swing = if is_turning { Mover::FASTEST * TICK } else { 0.0 };
    let reach = extent(mover, from) + RADIUS + SHORT_MOTION + swing + 10.0 * SKIN;
    [cell_of(from.at.min(to.at) - reach), cell_of(from.at.max(to.at) + reach)]
}

/// A solid mover's stays at the cells in which it could touch a body.
fn stays_in_touch(mover: u32, shape: &Mover, size: IVec2) -> impl Iterator<Item = (IVec2, Visit)> {
    let mut pose = shape.pose_at((shape.period() - 1) as f32);
    let mut stretches = Vec::<([IVec2; 2], Visit)>::new();
    for phase in 0..shape.period() {
        let before = std::mem::replace(&mut pose, shape.pose_at(phase as f32));
        let corners = cells_in_touch(shape, before, pose);
        match stretches.last_mut() {
            Some((same, stay)) if *same == corners => stay.last = phase,
            _ => stretches.push((corners, Visit { mover, first: phase, last: phase })),
        }
    }
    let stays = move |(corners, stay)| cells_between(corners, size).map(move |cell| (cell, stay));
    stretches.into_iter().flat_map(stays)
}

/// A mover's stays at the squares that it comes near.
fn stays_near(mover: u32, shape: &Mover, size: IVec2) -> impl Iterator<Item = (IVec2, Visit)> {
    // Half a cell's diagonal covers every point of a cell whose middle is within the margin.
    let margin = NOTICE + SAMPLE_SPACING + std::f32::consts::FRAC_1_SQRT_2;
    samples(shape).flat_map(move |(first, last, pose)| {
        let stay = Visit { mover, first, last };
        cells_near(shape, pose, margin, size).map(move |cell| (cell / SQUARE, stay))
    })
}

impl MoverMap {
    pub fn index(&mut self, size: IVec2) {
        if self.movers.is_empty() {
            return;
        }
        self.movers.sort_by_cached_key(Mover::sort_key);
        self.laps = self.movers.iter().map(Mover::lap).collect();
        let all = (0..).zip(&self.movers);
        let near = all.clone().flat_map(|(index, mover)| stays_near(index, mover, size));
        self.near = Visits::new((size + SQUARE - 1) / SQUARE, near);
        let solid = all.filter(|(_, mover)| !mover.kind().is_deck());
        let touching = solid.flat_map(|(index, mover)| stays_in_touch(index, mover, size));
        self.touching = Visits::new(size, touching);
    }

    #[inline]
    fn is_under_way(&self, visit: &Visit, tick: u32) -> bool {
        visit.covers(self.laps[visit.mover as usize].phase(tick))
    }

    /// The visits of the squares under the box between two points.
    #[inline]
    fn visits(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = &Visit> {
        let low = (cell_of(from.min(to)) / SQUARE).max(IVec2::ZERO);
        let high = (cell_of(from.max(to)) / SQUARE).min(self.near.size - 1);
        (low.y..=high.y).filter(move |_| low.x <= high.x).flat_map(move |y| {
            let square = |x: i32| (y * self.near.size.x + x) as usize;
            self.near.of(square(low.x)..=square(high.x))
        })
    }
}

impl Terrain {
    /// All its movers.
    #[inline]
    pub fn movers(&self) -> &[Mover] {
        &self.mover_map().movers
    }

    /// The movers that are there after a tick, and may be within a cell of the box between two
    /// points, each with its place in [`Self::movers`]. One may come more than once.
    #[inline]
    pub fn movers_near(
        &self,
        from: Vec2,
        to: Vec2,
        tick: u32,
    ) -> impl Iterator<Item = (u32, &Mover)> {
        let map = self.mover_map();
        let now = map.visits(from, to).filter(move |visit| map.is_under_way(visit, tick));
        now.map(|visit| (visit.mover, &map.movers[visit.mover as usize]))
            .filter(move |(_, mover)| mover.is_present(tick))
    }

    /// A quick test that most ticks pass: that no solid mover can touch a body which sets off from a point.
    /// There must be movers.
    #[inline(always)]
    pub(crate) fn is_clear_of_movers(&self, at: Vec2, motion: Vec2, tick: u32) -> bool {
        let map = self.mover_map();
        let Some(cell) = self.index(cell_of(at)) else { return false };
        motion.length_squared() < SHORT_MOTION * SHORT_MOTION
            && !map.touching.of(cell..=cell).iter().any(|visit| map.is_under_way(visit, tick))
    }

    /// Whether any mover ever comes near a point, so that it matters when one is there.
    #[inline]
    pub fn is_near_a_lane(&self, point: Vec2) -> bool {
        self.mover_map().visits(point, point).next().is_some()
    }

    /// Whether a solid mover would ever touch a body that stayed at a point.
    pub fn is_in_a_movers_way(&self, point: Vec2) -> bool {
        self.mover_map().visits(point, point).any(|visit| {
            let mover = &self.movers()[visit.mover as usize];
            let touches = |phase| mover.distance(&mover.pose_at(phase as f32), point) < RADIUS;
            !mover.kind().is_deck() && (visit.first..=visit.last).any(touches)
        })
    }

    /// The gap between a point and the nearest solid mover after a tick, if that is under a cell.
    pub fn gap_to_movers(&self, point: Vec2, tick: u32) -> Option<(u32, f32)> {
        let solid = self.movers_near(point, point, tick).filter(|(_, it)| !it.kind().is_deck());
        let gaps = solid.map(|(index, it)| (index, it.distance(&it.pose(tick, 0.0), point)));
        gaps.filter(|(_, gap)| *gap < NOTICE).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
