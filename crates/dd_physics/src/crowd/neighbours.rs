//! Which bodies are close enough to be worth a test of contact.
//!
//! Bodies move little in a tick. So they are searched with some slack, and the pairs that are found
//! are kept as a shortlist. Until some body has used up its half of the slack, every close pair is on
//! that list. The answer is always the one that a fresh search would give, so the list is no part of
//! a run's state.

use glam::Vec2;

use super::{
    dense_grid::{DenseGrid, MOST_NEIGHBOURS},
    strips::Strips,
};

/// Among no more bodies than this, trying every pair is quickest.
const FEW: usize = 12;

/// How much further than needed the shortlist reaches, in cells. More makes it longer, and last longer.
const SLACK: f32 = 1.4;

/// More than rounding can add to a distance on the largest map, in cells.
const ROUNDING: f32 = 0.01;

/// The shortlist, and buffers that are kept from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    strips: Strips,
    dense_grid: DenseGrid,
    shortlist: Vec<(u32, u32)>,
    /// Where the bodies were when the shortlist was made, and how far it reached.
    anchors: Vec<Vec2>,
    reach: f32,
    /// How often each body is on the shortlist.
    mentions: Vec<u16>,
    close: Vec<(u32, u32)>,
}

impl Neighbours {
    /// The indices of every two bodies within `range` of each other.
    pub fn search(
        &mut self,
        places: &[Vec2],
        range: f32,
        id_of: impl Fn(u32) -> u32,
    ) -> &[(u32, u32)] {
        if !self.shortlist_holds(places, range) && !self.make_shortlist(places, range + SLACK) {
            return self.dense_grid.search(places, range, id_of);
        }
        let is_close = |&(one, other): &(u32, u32)| {
            places[one as usize].distance_squared(places[other as usize]) <= range * range
        };
        self.close.clear();
        self.close.reserve(self.shortlist.capacity());
        for pairs in self.shortlist.chunks(u64::BITS as usize) {
            // A bit for each, since a processor could not predict a branch for each.
            let mut close =
                pairs.iter().rfold(0, |bits, pair| bits << 1 | u64::from(is_close(pair)));
            while close != 0 {
                self.close.push(pairs[close.trailing_zeros() as usize]);
                close &= close - 1;
            }
        }
        &self.close
    }

    fn shortlist_holds(&self, places: &[Vec2], range: f32) -> bool {
        let leeway = (self.reach - range - ROUNDING) / 2.0;
        let is_near =
            |(at, anchor): (&Vec2, &Vec2)| at.distance_squared(*anchor) <= leeway * leeway;
        // Not `all`, whose early exit would keep the loop from being vectorised.
        leeway > 0.0
            && self.anchors.len() == places.len()
            && places.iter().zip(&self.anchors).map(is_near).fold(true, |all, it| all & it)
    }

    /// Returns false if the bodies are so crowded that the rule for a crush may apply.
    fn make_shortlist(&mut self, places: &[Vec2], reach: f32) -> bool {
        places.clone_into(&mut self.anchors);
        self.mentions.resize(places.len(), 0);
        self.shortlist.clear();
        self.shortlist.reserve(places.len().max(FEW) * 6);
        if places.len() <= FEW {
            let all = 0..places.len() as u32;
            self.shortlist.extend(all.flat_map(|one| (0..one).map(move |other| (other, one))));
            self.reach = f32::INFINITY;
            return true;
        }
        self.reach = 0.0;
        let fullest = self.strips.sort(places, reach);
        if fullest >= MOST_NEIGHBOURS {
            return false;
        }
        self.strips.find_pairs(reach, &mut self.shortlist);
        // A body's neighbours lie in nine squares.
        if 9 * fullest >= MOST_NEIGHBOURS && self.most_mentions() >= MOST_NEIGHBOURS {
            return false;
        }
        self.reach = reach;
        true
    }

    /// The most often that any one body is on the shortlist.
    fn most_mentions(&mut self) -> usize {
        self.mentions.fill(0);
        for &(one, other) in &self.shortlist {
            self.mentions[one as usize] += 1;
            self.mentions[other as usize] += 1;
        }
        self.mentions.iter().copied().max().unwrap_or(0).into()
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn the_shortlist_gives_what_a_fresh_search_does() {
        let sorted = |pairs: &[(u32, u32)]| {
            let mut pairs = Vec::from_iter(pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))));
            pairs.sort_unstable();
            pairs
        };
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut point = |side: f32| Vec2::from_array([0; 2].map(|_| rng.random_range(0.0..side)));
        let mut neighbours = Neighbours::default();
        // From a few, through a street, to a dense_grid.
        for (count, side) in [(10, 3.0), (300, 50.0), (200, 12.0), (300, 1.0)] {
            let mut places = Vec::from_iter((0..count).map(|_| point(side)));
            let speeds = Vec::from_iter((0..count).map(|_| point(0.4) - 0.2));
            for tick in 0..40 {
                let range = 0.6 + point(0.8).x;
                let fresh = sorted(DenseGrid::default().search(&places, range, |it| it));
                assert_eq!(
                    sorted(neighbours.search(&places, range, |it| it)),
                    fresh,
                    "{count} at {tick}"
                );
                places.iter_mut().zip(&speeds).for_each(|(at, speed)| *at += *speed);
                if tick == 30 {
                    places.swap_remove(0);
                }
            }
        }
    }
}
