//! Drawbridges and ferries: how high they are, and whom they hold.

use std::cmp::Reverse;

use glam::{IVec2, Vec2};

use super::{
    mover::{Mover, MoverPose},
    mover_map::{cells_near, samples},
    position::{Position, within_a_level},
    terrain::{Feature, Terrain, cell_of},
};

/// A deck holds a body whose centre is this far beyond its edge, so that small gaps are forgiven.
pub(crate) const DECK_MARGIN: f32 = 0.3;

/// Ground within this many cells of a deck is beside it.
const BANK: f32 = 1.0;

/// A deck that is under a point.
#[derive(Clone, Copy)]
pub(crate) struct Deck<'a> {
    pub mover: &'a Mover,
    pub level: i32,
}

impl Terrain {
    /// The ferry or the lowered drawbridge that is between a point and the water after a tick.
    #[inline]
    pub fn deck_under(&self, point: Vec2, tick: u32) -> Option<&Mover> {
        self.deck_where(point, tick, |_| true).map(|deck| deck.mover)
    }

    /// The deck that a body at this position can stand on.
    #[inline(always)]
    pub(crate) fn deck_holding(&self, position: Position, tick: u32) -> Option<Deck<'_>> {
        self.deck_where(position.at, tick, |level| within_a_level(level, position.height))
    }

    /// The level of the deck that a flight at this position would come down on.
    pub(crate) fn deck_below(&self, position: Position, tick: u32) -> Option<i32> {
        let deck = self.deck_where(position.at, tick, |level| level <= position.height + 1)?;
        self.deck_level(cell_of(position.at)).map(|_| deck.level)
    }

    /// Whether a deck two or more levels up makes a wall of this position.
    pub(crate) fn deck_is_overhead(&self, position: Position, tick: u32) -> bool {
        !self.faults().decks_lift
            && self.deck_level(cell_of(position.at)).is_some_and(|it| it > position.height + 1)
            && self.deck_under(position.at, tick).is_some()
            && self.deck_holding(position, tick).is_none()
    }

    /// The first deck at a point whose level `fits`.
    #[inline(always)]
    fn deck_where(&self, point: Vec2, tick: u32, fits: impl Fn(i32) -> bool) -> Option<Deck<'_>> {
        let cell = Some(cell_of(point)).filter(|cell| self.is_water(*cell))?;
        self.deck_over(cell, point, tick, &fits)
    }

    /// The same for a point in this cell of water.
    #[inline(never)]
    fn deck_over(
        &self,
        cell: IVec2,
        point: Vec2,
        tick: u32,
        fits: &dyn Fn(i32) -> bool,
    ) -> Option<Deck<'_>> {
        self.movers_near(point, point, tick).find_map(|(index, mover)| {
            let is_here = mover.kind().is_deck()
                && mover.distance(&mover.pose(tick, 0.0), point) <= DECK_MARGIN;
            let level = is_here.then(|| i32::from(self.mover_map().levels[index as usize]))?;
            if self.faults().decks_lift {
                return Some(Deck { mover, level: self.deck_level(cell).unwrap_or(level) });
            }
            fits(level).then_some(Deck { mover, level })
        })
    }

    /// A deck is as high as its ends: the higher, if they are within a level, and otherwise the lower.
    pub(crate) fn level_of_deck(&self, deck: &Mover) -> i32 {
        let beside = samples(deck).flat_map(|(.., pose)| cells_near(deck, pose, BANK, self.size()));
        let banks = beside.filter_map(|cell| self.ground(cell));
        if self.faults().decks_lift {
            return banks.max().unwrap_or(0);
        }
        let [first, last] = [0, deck.period() / 2].map(|phase| deck.pose_at(phase as f32));
        let crossings = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| {
            let (behind, ahead) = (self.bank(deck, first, -way), self.bank(deck, last, way));
            let (a, b) = (behind.or(ahead)?, ahead.or(behind)?);
            let is_dead_end = behind.is_none() || ahead.is_none();
            let is_sideways = way.as_vec2().dot(last.at - first.at) <= 0.0;
            let level = if within_a_level(a, b) { a.max(b) } else { a.min(b) };
            Some((is_sideways, is_dead_end, a.abs_diff(b), level))
        });
        let best = crossings.into_iter().flatten().min();
        best.map(|(.., level)| level).or_else(|| banks.min()).unwrap_or(0)
    }

    /// The level of most of the ground that a deck in a pose meets on one side.
    fn bank(&self, deck: &Mover, pose: MoverPose, side: IVec2) -> Option<i32> {
        let afloat =
            cells_near(deck, pose, DECK_MARGIN, self.size()).filter(|it| self.is_water(*it));
        let levels: Vec<i32> = afloat
            .filter(|cell| self.feature(*cell + side) != Some(Feature::Wall))
            .filter_map(|cell| self.ground(cell + side))
            .collect();
        let count = |level| levels.iter().filter(|it| **it == level).count();
        (*levels.iter().min()?..=*levels.iter().max()?).max_by_key(|it| (count(*it), Reverse(*it)))
    }
}
