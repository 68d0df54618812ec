//! Collects what is wrong with the things on a map.

use std::ops::RangeInclusive;

use bevy::math::{IRect, IVec2};
use dd_physics::{Feature, MAX_HEIGHT, Terrain};
use dd_words::{Phrase, ToPhrase, phrase};

/// The masses that a prop or a rival may have.
pub const MASS_RANGE: RangeInclusive<f32> = 0.001..=1e6;

/// One thing that is wrong with a level, or that looks so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The cell that it concerns, if any. It may be off the map.
    pub cell: Option<IVec2>,
    /// The cause.
    pub message: String,
    /// The same, for a player's language.
    pub phrase: Phrase,
    pub(crate) field: &'static str,
    pub(crate) item: Option<usize>,
    /// Whether a file that has it still opens, because a release let it be written and it does no harm.
    pub(crate) is_tolerated: bool,
}

impl Problem {
    pub(crate) fn new(
        cell: Option<IVec2>,
        phrase: Phrase,
        field: &'static str,
        item: Option<usize>,
    ) -> Self {
        Self { cell, message: phrase.to_string(), phrase, field, item, is_tolerated: false }
    }
}

/// What a problem calls an obstacle of the kind that has this name.
pub(crate) fn the_obstacle(kind: &str) -> Phrase {
    phrase!("thing-of-kind", kind = Phrase::known("kind", kind))
}

/// Collects problems, each marked with the part of the file being checked.
pub struct Checker {
    /// The terrain of the level.
    pub terrain: Terrain,
    pub(crate) field: &'static str,
    item: Option<usize>,
    pub(crate) problems: Vec<Problem>,
}

impl Checker {
    /// It begins at the level's `start`.
    pub(crate) fn new(terrain: Terrain) -> Self {
        Self { terrain, field: "start", item: None, problems: Vec::new() }
    }

    pub(crate) fn each<T>(
        &mut self,
        field: &'static str,
        items: &[T],
        mut check: impl FnMut(&mut Self, &T),
    ) {
        for (index, item) in items.iter().enumerate() {
            self.field = field;
            self.item = Some(index);
            check(self, item);
        }
        self.item = None;
    }

    /// Notes a problem.
    pub fn report(&mut self, cell: Option<IVec2>, message: impl ToPhrase) {
        self.problems.push(Problem::new(cell, message.to_phrase(), self.field, self.item));
    }

    /// Lets a file open in spite of the problem that was noted last.
    pub(crate) fn tolerate_last(&mut self) {
        if let Some(problem) = self.problems.last_mut() {
            problem.is_tolerated = true;
        }
    }

    /// Notes that "`what` at (x, y) `fault`".
    pub fn report_at(&mut self, what: impl ToPhrase, cell: IVec2, fault: impl ToPhrase) {
        self.report(Some(cell), phrase!("problem-at", what, x = cell.x, y = cell.y, fault));
    }

    /// The whole of an area has to be on the map.
    pub fn area_on_map(&mut self, what: impl ToPhrase, IRect { min, max }: IRect) {
        self.on_map(what, if self.terrain.index(min).is_some() { max } else { min });
    }

    /// A cell has to be on the map.
    pub fn on_map(&mut self, what: impl ToPhrase, cell: IVec2) {
        if self.terrain.index(cell).is_none() {
            let size = self.terrain.size();
            self.report_at(
                what,
                cell,
                phrase!("problem-outside-x-map", width = size.x, height = size.y),
            );
        }
    }

    /// Two cells have to lie along one of the eight directions.
    pub fn straight_line(&mut self, what: impl ToPhrase, from: IVec2, to: IVec2) {
        let (east, north) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        if from == to {
            self.report_at(what, from, phrase!("problem-no-length-must"));
        } else if east != north && east.min(north) > 0 {
            let fault = phrase!("problem-crooked-must-run");
            self.report_at(what, from, fault);
        }
    }

    /// A body has to be able to stand on a cell.
    pub fn standing_room(&mut self, what: impl ToPhrase, cell: IVec2) {
        match self.terrain.feature(cell) {
            Some(Feature::Wall) => self.report_at(what, cell, phrase!("problem-inside-wall")),
            Some(Feature::FixedDisc) => {
                self.report_at(what, cell, phrase!("problem-inside-bumper"));
            }
            _ if self.terrain.is_water(cell) => {
                self.report_at(what, cell, phrase!("problem-water"));
            }
            _ => self.on_map(what, cell),
        }
    }

    /// A cell holds one feature, so a second would silently do nothing.
    pub fn alone(&mut self, what: impl ToPhrase, cell: IVec2, feature: Feature) {
        match self.terrain.feature(cell) {
            Some(found) if found == feature => {}
            Some(Feature::OneWay(_)) => {
                self.report_at(what, cell, phrase!("problem-shares-cell-another"));
            }
            _ => self.standing_room(what, cell),
        }
    }

    /// A height has to be one that a map can have.
    pub fn height(&mut self, cell: IVec2, height: u8) {
        if height > MAX_HEIGHT {
            self.report(
                Some(cell),
                phrase!("problem-height-above-limit", height, max_height = MAX_HEIGHT),
            );
        }
    }

    /// A mass has to be in [`MASS_RANGE`].
    pub fn mass(&mut self, cell: IVec2, mass: f32) {
        if !MASS_RANGE.contains(&mass) {
            let (low, high) = MASS_RANGE.into_inner();
            let message = phrase!("problem-bad-mass", low, high, mass);
            self.report(Some(cell), message);
        }
    }
}
