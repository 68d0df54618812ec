//! What keeps a well-formed level from being played.

use bevy::math::{IRect, IVec2};
use dd_physics::{Mover, Parcels, TICKS_PER_SECOND, TerrainBuilder};

use crate::{
    level::{Level, Twist},
    obstacles::{AnyObstacle, Checker, Checkpoint, Problem, Rail, RailPath, Traffic},
};

/// The most obstacles, and the most items of each other list, in a level.
pub const MAX_ITEMS: usize = 200_000;

/// The most cells that a level's rails may cover in all.
const MAX_RAIL_CELLS: u64 = 1_000_000;

/// The most cells that a level's other obstacles may cover in all: the largest map, four times.
const MAX_AREA_CELLS: u64 = 1 << 24;

/// The most parcels that a level can let a courier carry.
pub const MAX_CARRY: u8 = 6;

/// The most movers in a level, and the most seconds that their rounds may take in all.
const MAX_MOVERS: u64 = 5000;
const MAX_MOVER_SECONDS: u64 = 200_000;

/// The most cells that a level's movers may sweep in their rounds.
const MAX_MOVER_CELLS: u64 = 1_000_000;

const MAX_TWISTS: u64 = 100;
const MAX_CHECKPOINTS: u64 = 24;

/// The longest name or hint, in characters.
const MAX_TEXT: usize = 500;

impl Level {
    /// Everything that keeps the level from being played, in the order of its file.
    pub fn problems(&self) -> Vec<Problem> {
        let beyond_limits = self.beyond_limits();
        if !beyond_limits.is_empty() {
            return beyond_limits;
        }
        let mut check = Checker::new(self.terrain());
        check.standing_room("the start", self.start);
        check.field = "carry";
        if !(1..=MAX_CARRY).contains(&self.carry) {
            check
                .report(None, format!("`carry` must be from 1 to {MAX_CARRY}, not {}", self.carry));
        }
        check.each("obstacles", &self.obstacles, |check, obstacle| {
            obstacle.check(check);
            if let Err(error) = obstacle.stamp(&mut TerrainBuilder::new(IVec2::ZERO)) {
                let what = format!("the {}", obstacle.kind().name);
                check.report_at(&what, obstacle.bounds().min, &format!("cannot be laid: {error}"));
            }
        });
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
        for obstacle in &self.obstacles {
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
        // A rail that leaves the map is reported for that, not for its length.
        let rails = self
            .all::<Rail>()
            .filter(|it| self.map.get(it.from).and(self.map.get(it.to)).is_some());
        let rail_cells = rails.map(|rail| u64::from(rail.from.chebyshev_distance(rail.to)) + 1);
        let paths = self.all::<RailPath>().filter(|it| it.lies_within(self.map.size()));
        let rail_cells = rail_cells.chain(paths.map(RailPath::cell_count));
        let is_a_line = |it: &AnyObstacle| {
            it.is::<Rail>() || it.is::<RailPath>() || it.is::<Traffic>() || it.is::<Checkpoint>()
        };
        let areas = self.obstacles.iter().filter(|it| !is_a_line(it));
        let area_cells = areas.map(|obstacle| {
            let IRect { min, max } = obstacle.bounds();
            let [min, max] = [min, max].map(|cell| cell.clamp(IVec2::ZERO, self.map.size() - 1));
            (max - min + 1).element_product() as u64
        });
        let [movers, mover_seconds, mover_cells] = self.mover_amounts();
        let most_deliveries = if self.carry > 1 { Parcels::MOST_DELIVERIES } else { MAX_ITEMS };
        let (items, text) = (MAX_ITEMS as u64, MAX_TEXT as u64);
        let amounts = [
            ("name", self.name.chars().count() as u64, text, "characters"),
            ("hint", self.hint.chars().count() as u64, text, "characters"),
            ("twists", self.twists.len() as u64, MAX_TWISTS, "twists"),
            ("obstacles", self.obstacles.len() as u64, items, "items"),
            ("obstacles", area_cells.sum(), MAX_AREA_CELLS, "cells under zones and other areas"),
            ("obstacles", rail_cells.sum(), MAX_RAIL_CELLS, "cells of rail"),
            ("obstacles", self.all::<Checkpoint>().count() as u64, MAX_CHECKPOINTS, "checkpoints"),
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
                Problem { cell: None, message, field, item: None, is_tolerated: false }
            })
            .collect()
    }
}
