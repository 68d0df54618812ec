//! Finds every two bodies within some range of each other.
//!
//! Whether a square holds a body is a toss of a coin, which a processor cannot predict. So the
//! search goes in rounds over lists that are filtered without branching.

use glam::{IVec2, Vec2};

use crate::terrain::cell_of;

/// In a crush, a body answers only so many neighbours in each square. This bounds the work when a
/// level piles thousands on one spot.
pub(crate) const CRUSH: usize = 64;

/// Far enough apart in the table that a row's buckets do not run into the next row's.
const ROW_STRIDE: i32 = 1031;

const NOBODY: u32 = u32::MAX;

/// A body as the grid holds it.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    at: Vec2,
    /// The body that entered the same bucket before it.
    earlier: u32,
}

/// One body's walk down one bucket.
#[derive(Clone, Copy, Debug, Default)]
struct Walk {
    body: u32,
    other: u32,
}

/// The grid, and buffers that are kept from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct HashedGrid {
    /// The latest body in each bucket.
    latest: Vec<u32>,
    entries: Vec<Entry>,
    walks: Vec<Walk>,
    /// The neighbours that each walk has found.
    found: Vec<u8>,
    close: Vec<(u32, u32)>,
}

impl HashedGrid {
    /// The indices of every two places within `range` of each other.
    pub fn search(
        &mut self,
        places: &[Vec2],
        range: f32,
        id_of: impl Fn(u32) -> u32,
    ) -> &[(u32, u32)] {
        if self.search_unless_crowded(places, range).is_none() {
            // Whom a crush leaves out must not depend on the order of the bodies.
            let mut by_id: Vec<_> = (0..places.len() as u32).collect();
            by_id.sort_by_cached_key(|&index| id_of(index));
            let started = self.fill(by_id, places, range);
            self.walk(started, range, usize::MAX);
        }
        &self.close
    }

    /// The same, but it gives up where some bucket holds nearly a crush.
    pub fn search_unless_crowded(&mut self, places: &[Vec2], range: f32) -> Option<&[(u32, u32)]> {
        let started = self.fill(0..places.len() as u32, places, range);
        self.walk(started, range, CRUSH - 2).then_some(&self.close)
    }

    /// Takes every walk one body further in each round. Returns whether all have ended.
    fn walk(&mut self, mut walking: usize, range: f32, rounds: usize) -> bool {
        let (entries, walks) = (&self.entries[..], &mut self.walks[..walking]);
        let found = &mut self.found[..walking];
        found.fill(0);
        for _ in 0..rounds {
            if walking == 0 {
                break;
            }
            let (mut still_walking, mut in_range) = (0, self.close.len());
            self.close.resize(in_range + walking, (0, 0));
            let close = &mut self.close[..];
            for index in 0..walking {
                let Walk { body, other } = walks[index];
                let Entry { at, earlier } = entries[other as usize];
                let is_close = at.distance_squared(entries[body as usize].at) <= range * range;
                close[in_range] = (other, body);
                in_range += usize::from(is_close);
                let so_far = found[index] + u8::from(is_close);
                (walks[still_walking], found[still_walking]) =
                    (Walk { body, other: earlier }, so_far);
                still_walking += usize::from((earlier != NOBODY) & (usize::from(so_far) < CRUSH));
            }
            self.close.truncate(in_range);
            walking = still_walking;
        }
        walking == 0
    }

    /// Enters the bodies in this order. Each first starts a walk in the buckets around it that hold
    /// someone. Returns the number of walks.
    fn fill(&mut self, order: impl IntoIterator<Item = u32>, places: &[Vec2], range: f32) -> usize {
        // Wiping the whole table in one sweep also brings it into the cache.
        self.latest.clear();
        self.latest.resize((places.len() * 8).next_power_of_two().max(4096), NOBODY);
        self.entries.resize(places.len(), Entry::default());
        self.walks.resize(places.len() * 4, Walk::default());
        self.found.resize(places.len() * 4, 0);
        self.close.clear();
        self.close.reserve(places.len() * 16);

        let (walks, entries) = (&mut self.walks[..], &mut self.entries[..places.len()]);
        // With squares twice the range wide, a body's neighbours lie in a block of two by two.
        let per_cell = 0.5 / range;
        let mask = self.latest.len() - 1;
        let latest = &mut self.latest[..=mask];
        let hash = |square: IVec2| square.y.wrapping_mul(ROW_STRIDE).wrapping_add(square.x);
        let mut started = 0;
        for body in order {
            let at = places[body as usize];
            let square = cell_of(at * per_cell);
            let leans_back = (at * per_cell).cmplt(square.as_vec2());
            let corner = hash(square).wrapping_sub(hash(leans_back.into()));
            for offset in [0, 1, ROW_STRIDE, ROW_STRIDE + 1] {
                let other = latest[corner.wrapping_add(offset) as usize & mask];
                walks[started] = Walk { body, other };
                started += usize::from(other != NOBODY);
            }
            let bucket = hash(square) as usize & mask;
            let earlier = std::mem::replace(&mut latest[bucket], body);
            entries[body as usize] = Entry { at, earlier };
        }
        started
    }
}
