//! The best next step from every cell towards a goal.

use std::{collections::BTreeMap, iter, sync::Arc};

use bevy::math::IVec2;
use dd_physics::{Direction, MAX_SIDE};

use super::{Streets, rides::ShortCut, streets::CHEAPEST_STEP};

/// Marks a goal. Lower marks are indices into [`Direction::ALL`].
const GOAL: u8 = 8;

/// Marks a cell from which no goal can be reached.
const NO_WAY: u8 = 9;

/// Marks a cell from which the way is a [`ShortCut`].
const BY_RAIL: u8 = 10;

/// A step costs a `u8`, so the search never holds costs that lie further apart than this.
const BUCKETS: usize = 1 << u8::BITS;

/// The cells beyond both ends of a way that its field covers, for a courier who strays.
const MARGIN: i32 = 64;

const BLOCK: i32 = 8;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Block([u8; (BLOCK * BLOCK) as usize]);

/// Signposts on a rectangle of the map, one byte a cell, that all lead to a goal. Any number of
/// couriers can follow them, from wherever a bounce has thrown them.
#[derive(Clone, Debug, Default)]
pub struct FlowField {
    corner: IVec2,
    size: IVec2,
    /// In square blocks of one cache line each, so that a way in any direction crosses few lines.
    blocks: Vec<Block>,
    /// By their first cells.
    rides: BTreeMap<[i32; 2], Arc<ShortCut>>,
}

impl FlowField {
    /// Leads from the whole map to the nearest of `goals`.
    pub fn new(streets: &Streets, goals: &[IVec2]) -> Self {
        Self::search(streets, goals, IVec2::ZERO, streets.size()).0
    }

    /// Leads to `goal` from a window of this `size` around it, shifted to lie on the map.
    pub fn around(streets: &Streets, goal: IVec2, size: IVec2) -> Self {
        Self::search_around(streets, goal, size).0
    }

    /// Leads to `goal` from `from` and its neighbourhood, by the best way on the whole map. The
    /// work follows the length of that way, not the size of the map.
    pub fn between(streets: &Streets, from: IVec2, goal: IVec2) -> Self {
        Self::search_between(streets, from, goal).0
    }

    /// Doubles a window around the goal until no way that leaves it could be better.
    fn search_between(streets: &Streets, from: IVec2, goal: IVec2) -> (Self, Vec<u32>) {
        let distance = from.chebyshev_distance(goal).min(MAX_SIDE as u32) as i32;
        let mut radius = distance + MARGIN;
        loop {
            let (field, costs) = Self::search_around(streets, goal, IVec2::splat(2 * radius + 1));
            let way_out_and_back = (2 * radius - distance) as u32 * u32::from(CHEAPEST_STEP);
            let cost = field.index(from).map_or(u32::MAX, |index| costs[index]);
            if cost <= way_out_and_back || field.size == streets.size() {
                return (field, costs);
            }
            radius *= 2;
        }
    }

    fn search_around(streets: &Streets, goal: IVec2, size: IVec2) -> (Self, Vec<u32>) {
        let size = size.clamp(IVec2::ZERO, streets.size());
        let corner = goal.saturating_sub(size / 2).clamp(IVec2::ZERO, streets.size() - size);
        Self::search(streets, &[goal], corner, size)
    }

    /// Dijkstra's search, backwards from the goals, with a ring of buckets for its queue.
    fn search(streets: &Streets, goals: &[IVec2], corner: IVec2, size: IVec2) -> (Self, Vec<u32>) {
        let area = size.element_product() as usize;
        let blocks =
            vec![Block([NO_WAY; _]); ((size + BLOCK - 1) / BLOCK).element_product() as usize];
        let mut field = Self { corner, size, blocks, rides: BTreeMap::new() };
        let mut costs = vec![u32::MAX; area];
        let mut buckets = vec![Vec::new(); BUCKETS];
        for &goal in goals {
            if let Some(index) = field.index(goal) {
                field.set_mark(goal, GOAL);
                costs[index] = 0;
                buckets[0].push((goal, index));
            }
        }

        let (mut cost, mut highest) = (0, 0);
        // A ride can cost more than the ring holds.
        let mut far_off = BTreeMap::<u32, Vec<_>>::new();
        while cost <= highest {
            buckets[cost as usize % BUCKETS].extend(far_off.remove(&cost).into_iter().flatten());
            while let Some((cell, index)) = buckets[cost as usize % BUCKETS].pop() {
                if costs[index] < cost {
                    continue;
                }
                for ride in streets.rides.ending_at(cell) {
                    let total = cost + ride.cost;
                    if let Some(index) = field.index(ride.from).filter(|&it| total < costs[it]) {
                        field.set_mark(ride.from, BY_RAIL);
                        field.rides.insert(ride.from.into(), ride.clone());
                        costs[index] = total;
                        far_off.entry(total).or_default().push((ride.from, index));
                        highest = highest.max(total);
                    }
                }
                for (way, step) in streets.arrivals(cell) {
                    let (from, total) = (cell - way.offset(), cost + u32::from(step));
                    if let Some(index) = field.index(from).filter(|&index| total < costs[index]) {
                        field.set_mark(from, way as u8);
                        costs[index] = total;
                        buckets[total as usize % BUCKETS].push((from, index));
                        highest = highest.max(total);
                    }
                }
            }
            cost += 1;
        }
        (field, costs)
    }

    /// The south-west and north-east cells of its window.
    pub fn bounds(&self) -> (IVec2, IVec2) {
        (self.corner, self.corner + self.size - 1)
    }

    /// Whether a goal can be reached from `cell` without leaving the window.
    #[inline]
    pub fn leads_from(&self, cell: IVec2) -> bool {
        self.mark(cell) != NO_WAY
    }

    /// The step to take from `cell`. `None` on a goal, and where there is no way.
    #[inline]
    pub fn way(&self, cell: IVec2) -> Option<Direction> {
        self.steps_of(cell).first().copied()
    }

    /// Whether the way from `cell` is a ride over a span or through a flight.
    #[inline]
    pub fn is_by_rail(&self, cell: IVec2) -> bool {
        self.mark(cell) == BY_RAIL
    }

    /// Whether any part of the way from `cell` is such a ride.
    pub fn takes_a_rail(&self, from: IVec2) -> bool {
        !self.rides.is_empty() && self.steps(from).any(|(cell, _)| self.is_by_rail(cell))
    }

    /// One step, or all those of a ride.
    #[inline]
    fn steps_of(&self, cell: IVec2) -> &[Direction] {
        static WAYS: [Direction; 8] = Direction::ALL;
        match usize::from(self.mark(cell)) {
            way @ ..8 => &WAYS[way..=way],
            _ if self.is_by_rail(cell) => &self.rides[&cell.to_array()].steps,
            _ => &[],
        }
    }

    /// Each cell from `from` up to the goal, with the step to take from it. Under a span that is the ride's
    /// step, which may not be the cell's own [way](Self::way).
    pub fn steps(&self, from: IVec2) -> impl Iterator<Item = (IVec2, Direction)> {
        let (mut cell, mut left) = (from, [].as_slice());
        iter::from_fn(move || {
            let (way, rest) =
                if left.is_empty() { self.steps_of(cell) } else { left }.split_first()?;
            left = rest;
            cell += way.offset();
            Some((cell - way.offset(), *way))
        })
    }

    /// The cells from `from` to the goal, both included. Empty if there is no way.
    pub fn path(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        let first = self.leads_from(from).then_some(from);
        first.into_iter().chain(self.steps(from).map(|(cell, way)| cell + way.offset()))
    }

    /// The length of [`Self::path`], in cells.
    pub fn length(&self, from: IVec2) -> Option<f32> {
        let lengths = self.steps(from).map(|(_, way)| way.length());
        self.leads_from(from).then(|| lengths.sum())
    }

    #[inline]
    fn mark(&self, cell: IVec2) -> u8 {
        self.place(cell).map_or(NO_WAY, |(block, within)| self.blocks[block].0[within])
    }

    fn set_mark(&mut self, cell: IVec2, mark: u8) {
        if let Some((block, within)) = self.place(cell) {
            self.blocks[block].0[within] = mark;
        }
    }

    /// The block that holds a cell, and its place in it.
    #[inline]
    fn place(&self, cell: IVec2) -> Option<(usize, usize)> {
        self.index(cell)?;
        let (at, side) = (cell.wrapping_sub(self.corner).as_uvec2(), BLOCK as u32);
        let block = at.y / side * (self.size.x as u32).div_ceil(side) + at.x / side;
        Some((block as usize, (at.y % side * side + at.x % side) as usize))
    }

    #[inline]
    fn index(&self, cell: IVec2) -> Option<usize> {
        index_in(self.size, cell.wrapping_sub(self.corner))
    }
}

/// The cost from every cell to the nearest of `goals`, row by row from the south. It is `u32::MAX`
/// where there is no way.
pub fn costs_to(streets: &Streets, goals: &[IVec2]) -> Vec<u32> {
    FlowField::search(streets, goals, IVec2::ZERO, streets.size()).1
}

/// The costs to a goal from the cells that [`FlowField::between`] covers.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    corner: IVec2,
    size: IVec2,
    costs: Vec<u32>,
}

impl Costs {
    /// Surveys the way from `from` to `goal`, and its neighbourhood.
    pub fn between(streets: &Streets, from: IVec2, goal: IVec2) -> Self {
        let (FlowField { corner, size, .. }, costs) =
            FlowField::search_between(streets, from, goal);
        Self { corner, size, costs }
    }

    /// The cost from a cell, if there is a way.
    #[inline]
    pub fn get(&self, cell: IVec2) -> Option<u32> {
        let index = index_in(self.size, cell.wrapping_sub(self.corner))?;
        Some(self.costs[index]).filter(|cost| *cost != u32::MAX)
    }
}

/// A cell's place in a grid of this size that is stored row by row.
#[inline]
pub(super) fn index_in(size: IVec2, cell: IVec2) -> Option<usize> {
    let inside = cell.as_uvec2().cmplt(size.as_uvec2()).all();
    inside.then(|| (cell.y * size.x + cell.x) as usize)
}
