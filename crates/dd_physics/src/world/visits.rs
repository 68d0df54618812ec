//! A grid whose squares each list the movers that come by, with the part of their period in which they do.

use std::ops::RangeInclusive;

use glam::IVec2;

/// A mover's stay at one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Visit {
    pub mover: u32,
    /// Ticks into the mover's period, both included.
    pub first: u32,
    pub last: u32,
}

impl Visit {
    #[inline]
    pub fn covers(self, phase: u32) -> bool {
        phase.wrapping_sub(self.first) <= self.last - self.first
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Visits {
    pub size: IVec2,
    /// In the order of their squares.
    visits: Vec<Visit>,
    /// Where each square's visits begin, and last where they all end.
    starts: Vec<u32>,
}

impl Visits {
    /// Joins short stays at squares into visits. They come mover by mover, each one's in the order of time.
    pub fn new(size: IVec2, stays: impl Iterator<Item = (IVec2, Visit)>) -> Self {
        // For each square, its latest visit, which the next stay most often extends.
        let mut latest = vec![u32::MAX; size.element_product() as usize];
        let mut visits = Vec::<(u32, Visit)>::new();
        stays.for_each(|(square, stay)| {
            let square = (square.y * size.x + square.x) as u32;
            match visits.get_mut(latest[square as usize] as usize) {
                Some((_, visit)) if visit.mover == stay.mover && visit.last + 1 >= stay.first => {
                    visit.last = stay.last;
                }
                _ => {
                    latest[square as usize] = visits.len() as u32;
                    visits.push((square, stay));
                }
            }
        });
        visits.sort_unstable();
        let start = |square| visits.partition_point(|(it, _)| *it < square) as u32;
        Self {
            size,
            starts: (0..=latest.len() as u32).map(start).collect(),
            visits: visits.iter().map(|(_, visit)| *visit).collect(),
        }
    }

    /// Those of a run of squares, which are counted row by row from the south.
    #[inline]
    pub fn of(&self, squares: RangeInclusive<usize>) -> &[Visit] {
        &self.visits
            [self.starts[*squares.start()] as usize..self.starts[squares.end() + 1] as usize]
    }
}
