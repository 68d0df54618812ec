//! What keeps a well-formed level from being played.

use std::ops::RangeInclusive;

use dd_physics::{
    Edition, Feature, MAX_HEIGHT, Mover, Rail, Round, TICKS_PER_SECOND, Terrain, TerrainBuilder,
};
use glam::IVec2;

use crate::{
    custom::Custom,
    hazards,
    level::{Level, Obstacle},
    twist::Twist,
};

/// The most obstacles, and the most items of each other list, in a level.
pub const MAX_ITEMS: usize = 200_000;

/// The masses that a prop or a rival may have.
pub const MASS_RANGE: RangeInclusive<f32> = 0.001..=1e6;

/// The most cells that a level's rails may cover in all.
const MAX_RAIL_CELLS: u64 = 1_000_000;

/// The most cells that a level's custom obstacles may cover in all: the largest map, four times.
const MAX_CUSTOM_CELLS: u64 = 1 << 24;

/// What a [`Problem`] has for its field if it is with a custom obstacle.
pub(crate) const CUSTOM: &str = "custom";

/// The most parcels that a level can let a courier carry.
pub const MAX_CARRY: u8 = 6;

/// The most movers in a level, and the most seconds that their rounds may take in all.
const MAX_MOVERS: u64 = 5000;
const MAX_MOVER_SECONDS: u64 = 200_000;

/// The most cells that a level's movers may sweep in their rounds.
const MAX_MOVER_CELLS: u64 = 1_000_000;

const MAX_TWISTS: u64 = 100;
/// The longest name or hint, in characters.
const MAX_TEXT: usize = 500;

/// One thing that is wrong with a level, or that looks so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The cell that it concerns, if any. It may be off the map.
    pub cell: Option<IVec2>,
    /// The cause.
    pub message: String,
    pub(crate) field: &'static str,
    pub(crate) item: Option<usize>,
}

impl Level {
    /// Everything that keeps the level from being played, in the order of its file.
    pub fn problems(&self) -> Vec<Problem> {
        let beyond_limits = self.beyond_limits();
        if !beyond_limits.is_empty() {
            return beyond_limits;
        }
        let mut check = Checker::new(self.terrain());
        check.standing_room("the start", self.start);
        self.check_version(&mut check);
        check.field = "start";
        check.each("obstacles", &self.obstacles, Checker::obstacle);
        check.each(CUSTOM, &self.custom, Checker::custom);
        check.each("deliveries", &self.deliveries, |check, delivery| {
            check.standing_room("the pick-up", delivery.from);
            check.standing_room("the hand-over", delivery.to);
        });
        check.each("twists", &self.twists, |check, twist| self.check_twist(check, *twist));
        check.each("rivals", &self.rivals, |check, rival| {
            check.standing_room("the rival", rival.at);
            check.mass(rival.at, rival.mass);
        });
        check.each("stops", &self.stops, |check, stop| check.standing_room("the stop", *stop));
        check.each("medals", &self.medals, |check, medals| {
            let times = [0.0, medals.top, medals.gold, medals.silver, medals.bronze];
            if let Some(time) = times.iter().find(|time| !time.is_finite()) {
                check.report(None, format!("a medal's time must be a finite number, not {time}"));
            } else if !times.is_sorted() {
                check
                    .report(None, "medal times must rise from top to bronze, from 0 up".to_owned());
            }
        });
        check.problems
    }

    fn check_version(&self, check: &mut Checker) {
        const NEEDS: &str = "needs `version: 2`";
        check.field = "carry";
        if !(1..=MAX_CARRY).contains(&self.carry) {
            check
                .report(None, format!("`carry` must be from 1 to {MAX_CARRY}, not {}", self.carry));
        }
        if self.edition != Edition::First {
            return;
        }
        let has_tuning = !self.tuning.as_slice().is_empty();
        for (field, is_used) in [
            ("author", !self.author.is_empty()),
            ("credit", !self.credit.is_empty()),
            ("sky", self.sky != crate::Sky::default()),
            ("carry", self.carry > 1),
            ("tuning", has_tuning),
            ("twists", !self.twists.is_empty()),
        ] {
            check.field = field;
            if is_used {
                check.report(None, format!("`{field}` {NEEDS}"));
            }
        }
        check.field = "map";
        if let Some(cell) = self.map.cells().find(|cell| self.map.is_water(*cell)) {
            check.report_at("the water", cell, NEEDS);
        }
        if let Some(cell) = self.map.cells().find(|cell| self.map.is_lawn(*cell)) {
            check.report_at("the lawn", cell, NEEDS);
        }
        check.each(CUSTOM, &self.custom, |check, obstacle| {
            if hazards::KINDS.iter().any(|(name, _)| *name == obstacle.name()) {
                check.report_at(&format!("the {}", obstacle.name()), obstacle.corners().0, NEEDS);
            }
        });
    }

    fn check_twist(&self, check: &mut Checker, mut twist: Twist) {
        let Some(&mut number) = twist.delivery_mut() else { return };
        match self.deliveries.get(number.wrapping_sub(1)) {
            None => check.report(
                None,
                format!(
                    "{twist:?} names no delivery; they count from 1 to {}",
                    self.deliveries.len()
                ),
            ),
            Some(job)
                if twist == Twist::OnTram(number) && check.terrain.tram_past(job.to).is_none() =>
            {
                check.report_at(
                    "the hand-over",
                    job.to,
                    "is more than 2 cells from any tram's path",
                );
            }
            Some(_) => {}
        }
    }

    /// How many movers it has, how many seconds their rounds take, and how many cells they sweep.
    fn mover_amounts(&self) -> [u64; 3] {
        let mut nowhere = TerrainBuilder::new(IVec2::ZERO);
        for obstacle in &self.custom {
            obstacle.stamp(&mut nowhere).ok();
        }
        let movers = nowhere.movers();
        let cells = |mover: &Mover| {
            let way: f32 = mover.path().zip(mover.path().skip(1)).map(|(a, b)| a.distance(b)).sum();
            let size = mover.half_size() * 2.0;
            ((way + size.x) * size.y.max(1.0)).min(1e9) as u64
        };
        let ticks: u64 = movers.iter().map(|mover| u64::from(mover.period())).sum();
        [movers.len() as u64, ticks / u64::from(TICKS_PER_SECOND), movers.iter().map(cells).sum()]
    }

    fn beyond_limits(&self) -> Vec<Problem> {
        let rail_cells = self.obstacles.iter().map(|obstacle| match *obstacle {
            // A rail that leaves the map is reported for that, not for its length.
            Obstacle::Rail { from, to, .. }
                if self.map.get(from).and(self.map.get(to)).is_some() =>
            {
                u64::from(from.chebyshev_distance(to)) + 1
            }
            _ => 0,
        });
        let custom_cells =
            self.custom.iter().filter(|it| it.get::<hazards::Traffic>().is_none()).map(
                |obstacle| {
                    let (low, high) = obstacle.corners();
                    let [low, high] =
                        [low, high].map(|cell| cell.clamp(IVec2::ZERO, self.map.size() - 1));
                    (high - low + 1).element_product() as u64
                },
            );
        let [movers, mover_seconds, mover_cells] = self.mover_amounts();
        let most_deliveries = if self.carry > 1 { Round::MOST_DELIVERIES } else { MAX_ITEMS };
        let (items, text) = (MAX_ITEMS as u64, MAX_TEXT as u64);
        let amounts = [
            ("name", self.name.chars().count() as u64, text, "characters"),
            ("hint", self.hint.chars().count() as u64, text, "characters"),
            ("twists", self.twists.len() as u64, MAX_TWISTS, "twists"),
            ("obstacles", (self.obstacles.len() + self.custom.len()) as u64, items, "items"),
            ("obstacles", custom_cells.sum(), MAX_CUSTOM_CELLS, "cells under custom kinds"),
            ("obstacles", rail_cells.sum(), MAX_RAIL_CELLS, "cells of rail"),
            ("obstacles", movers, MAX_MOVERS, "movers"),
            ("obstacles", mover_seconds, MAX_MOVER_SECONDS, "seconds in its movers' rounds"),
            ("obstacles", mover_cells, MAX_MOVER_CELLS, "cells in its movers' ways"),
            ("author", self.author.chars().count() as u64, text, "characters"),
            ("credit", self.credit.chars().count() as u64, text, "characters"),
            ("deliveries", self.deliveries.len() as u64, most_deliveries as u64, "items"),
            ("rivals", self.rivals.len() as u64, items, "items"),
            ("stops", self.stops.len() as u64, items, "items"),
            ("districts", self.districts.len() as u64, 1000, "items"),
            ("medals", self.medals.len() as u64, 2, "items"),
        ];
        let beyond = amounts.into_iter().filter(|(_, amount, limit, _)| amount > limit);
        beyond
            .map(|(field, amount, limit, unit)| {
                let message = format!("`{field}` has {amount} {unit}; the limit is {limit}");
                Problem { cell: None, message, field, item: None }
            })
            .collect()
    }
}

/// Collects problems, each marked with the part of the file being checked.
pub(crate) struct Checker {
    pub terrain: Terrain,
    field: &'static str,
    item: Option<usize>,
    pub problems: Vec<Problem>,
}

impl Checker {
    /// It begins at the level's `start`.
    pub fn new(terrain: Terrain) -> Self {
        Self { terrain, field: "start", item: None, problems: Vec::new() }
    }

    pub fn each<T>(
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

    pub fn report(&mut self, cell: Option<IVec2>, message: String) {
        self.problems.push(Problem { cell, message, field: self.field, item: self.item });
    }

    pub fn report_at(&mut self, what: &str, cell: IVec2, fault: &str) {
        self.report(Some(cell), format!("{what} at ({}, {}) {fault}", cell.x, cell.y));
    }

    fn obstacle(&mut self, obstacle: &Obstacle) {
        match *obstacle {
            Obstacle::Rail { from, to, height, mode } => {
                self.on_map("the rail's start", from);
                self.on_map("the rail's end", to);
                self.height(from, height);
                if from == to {
                    self.report_at("the rail", from, "has no length; `from` and `to` must differ");
                } else if Rail::new(from, to, height, mode).is_none() {
                    let fault =
                        "is crooked; it must run straight along one of the eight directions";
                    self.report_at("the rail", from, fault);
                }
            }
            Obstacle::Platform { at, height } => {
                self.on_map("the platform", at);
                self.height(at, height);
            }
            Obstacle::Wall { at } => self.on_map("the wall", at),
            Obstacle::OneWay { at, direction } => {
                self.alone("the one-way gate", at, Feature::OneWay(direction));
            }
            Obstacle::Bumper { at } => self.alone("the bumper", at, Feature::Bumper),
            Obstacle::Prop { at, mass } => {
                self.standing_room("the prop", at);
                self.mass(at, mass);
            }
        }
    }

    fn custom(&mut self, obstacle: &Custom) {
        let (what, (low, high)) = (format!("the {}", obstacle.name()), obstacle.corners());
        self.on_map(&what, if self.terrain.index(low).is_some() { high } else { low });
        if let Err(error) = obstacle.stamp(&mut TerrainBuilder::new(IVec2::ZERO)) {
            self.report_at(&what, low, &format!("cannot be laid: {error}"));
        }
    }

    fn on_map(&mut self, what: &str, cell: IVec2) {
        if self.terrain.index(cell).is_none() {
            let size = self.terrain.size();
            self.report_at(what, cell, &format!("is outside the {} x {} map", size.x, size.y));
        }
    }

    fn standing_room(&mut self, what: &str, cell: IVec2) {
        match self.terrain.feature(cell) {
            Some(Feature::Wall) => self.report_at(what, cell, "is inside a wall"),
            Some(Feature::Bumper) => self.report_at(what, cell, "is inside a bumper"),
            _ if self.terrain.is_water(cell) => self.report_at(what, cell, "is in the water"),
            _ => self.on_map(what, cell),
        }
    }

    /// A cell holds one feature, so a second would silently do nothing.
    fn alone(&mut self, what: &str, cell: IVec2, feature: Feature) {
        match self.terrain.feature(cell) {
            Some(found) if found == feature => {}
            Some(Feature::OneWay(_)) => {
                self.report_at(what, cell, "shares its cell with another gate");
            }
            _ => self.standing_room(what, cell),
        }
    }

    fn height(&mut self, cell: IVec2, height: u8) {
        if height > MAX_HEIGHT {
            self.report(Some(cell), format!("height {height} is above the limit of {MAX_HEIGHT}"));
        }
    }

    fn mass(&mut self, cell: IVec2, mass: f32) {
        if !MASS_RANGE.contains(&mass) {
            let (low, high) = MASS_RANGE.into_inner();
            let message =
                format!("`mass` must be a finite number from {low} to {high}, not {mass}");
            self.report(Some(cell), message);
        }
    }
}
