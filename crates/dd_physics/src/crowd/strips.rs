//! Finds every two bodies within some reach of each other, four at a time.
//!
//! The bodies are sorted into squares as wide as the reach, row after row. Those that a body can
//! reach, and that come after it, then lie in two unbroken strips: the rest of its own square with
//! the next, and three squares of the next row. The rows wrap round a small table, so the work
//! follows the number of bodies and not the size of the map.

use std::ops::Range;

use glam::{Vec2, Vec4};

use crate::world::cell_of;

const LANES: usize = 4;

/// One body's look at four others.
#[derive(Clone, Copy, Debug)]
struct Look {
    rank: u32,
    /// The rank of the first of the four.
    start: u32,
    /// A bit for each that is in reach.
    near: u32,
}

/// The sorted bodies, and buffers that are kept from one search to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strips {
    /// The squares in a row of the table.
    row: usize,
    /// Each body's square, by its index.
    squares: Vec<u32>,
    /// The rank at which each square begins. This and the next three repeat the first row at their
    /// end, so that no strip has to wrap.
    starts: Vec<u32>,
    /// By rank: each body's index, and its place.
    bodies: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    looks: Vec<Look>,
}

impl Strips {
    /// Sorts the bodies, of which there must be several. Returns the most that share a square.
    pub fn sort(&mut self, places: &[Vec2], reach: f32) -> usize {
        let table = (places.len() * 2).next_power_of_two();
        self.row = table.isqrt() | 1;
        let (row, per_cell) = (self.row as i32, reach.recip());
        let square_of = |at: &Vec2| {
            let square = cell_of(*at * per_cell);
            square.y.wrapping_mul(row).wrapping_add(square.x) as u32 & (table as u32 - 1)
        };
        self.squares.clear();
        self.squares.extend(places.iter().map(square_of));

        self.starts.clear();
        self.starts.resize(table + self.row + 3, 0);
        let (starts, repeated) = self.starts.split_at_mut(table);
        self.squares.iter().for_each(|&square| starts[square as usize] += 1);
        let fullest = starts.iter().fold(0, |most, &count| most.max(count as i32));
        let mut end = 0;
        for count in starts.iter_mut() {
            end += *count;
            *count = end;
        }

        let room = places.len() * 2 + LANES;
        self.bodies.resize(room, 0);
        self.xs.resize(room, 0.0);
        self.ys.resize(room, 0.0);
        let (bodies, xs, ys) =
            (&mut self.bodies[..room], &mut self.xs[..room], &mut self.ys[..room]);
        for (body, (at, &square)) in (0..).zip(places.iter().zip(&self.squares)) {
            starts[square as usize] -= 1;
            let rank = starts[square as usize] as usize;
            (bodies[rank], xs[rank], ys[rank]) = (body, at.x, at.y);
        }

        repeated.iter_mut().zip(&*starts).for_each(|(again, start)| *again = start + end);
        let first_row = ..starts[self.row + 2] as usize;
        bodies.copy_within(first_row, places.len());
        xs.copy_within(first_row, places.len());
        ys.copy_within(first_row, places.len());
        fullest as usize
    }

    /// Adds the indices of every two of the sorted bodies that are within `reach`, give or take rounding.
    pub fn find_pairs(&mut self, reach: f32, pairs: &mut Vec<(u32, u32)>) {
        let Self { row, squares, starts, bodies, xs, ys, looks } = self;
        let (row, starts, xs, ys) = (*row, &starts[..], &xs[..], &ys[..xs.len()]);
        looks.clear();
        looks.reserve(squares.len() * 4);
        for (rank, &body) in bodies[..squares.len()].iter().enumerate() {
            let starts = &starts[squares[body as usize] as usize..][..row + 3];
            let probe = Probe { xs, ys, rank, reach };
            probe.search(rank + 1..starts[2] as usize, looks);
            probe.search(starts[row - 1] as usize..starts[row + 2] as usize, looks);
        }
        // Whether a body is in reach is a toss of a coin, which a processor cannot predict. So
        // the results are joined into words, and only the bits that are set are gone through.
        for looks in looks.chunks(u64::BITS as usize / LANES) {
            let mut near = looks.iter().rfold(0, |bits, look| bits << LANES | u64::from(look.near));
            while near != 0 {
                let bit = near.trailing_zeros() as usize;
                let Look { rank, start, .. } = looks[bit / LANES];
                pairs.push((bodies[rank as usize], bodies[start as usize + bit % LANES]));
                near &= near - 1;
            }
        }
    }
}

/// One body's search along a strip.
struct Probe<'a> {
    xs: &'a [f32],
    ys: &'a [f32],
    rank: usize,
    reach: f32,
}

impl Probe<'_> {
    #[inline(always)]
    fn search(&self, Range { mut start, end }: Range<usize>, looks: &mut Vec<Look>) {
        let Self { xs, ys, rank, reach } = *self;
        let (x, y) = (xs[rank], ys[rank]);
        loop {
            let across = Vec4::from_slice(&xs[start..start + LANES]) - x;
            let along = Vec4::from_slice(&ys[start..start + LANES]) - y;
            let is_near = (across * across + along * along).cmple(Vec4::splat(reach * reach));
            let near = is_near.bitmask() & ((1 << (end - start).min(LANES)) - 1);
            looks.push(Look { rank: rank as u32, start: start as u32, near });
            start += LANES;
            if start >= end {
                return;
            }
        }
    }
}
