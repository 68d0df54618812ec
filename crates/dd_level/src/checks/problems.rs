//! What keeps a well-formed level from being played.

use bevy::math::{IRect, IVec2};
use dd_physics::{Mover, Parcels, TICKS_PER_SECOND, TerrainBuilder};
use dd_words::phrase;

use crate::{
    level::{Level, Twist},
    obstacles::the_obstacle,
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
        check.standing_room(phrase!("thing-the-start"), self.start);
        check.field = "carry";
        if !(1..=MAX_CARRY).contains(&self.carry) {
            check.report(None, phrase!("problem-bad-carry", most = MAX_CARRY, carry = self.carry));
        }
        check.each("obstacles", &self.obstacles, |check, obstacle| {
            obstacle.check(check);
            if let Err(error) = obstacle.stamp(&mut TerrainBuilder::new(IVec2::ZERO)) {
                let fault = phrase!("problem-cannot-be-laid", error = error.to_string());
                check.report_at(the_obstacle(obstacle.kind().name), obstacle.bounds().min, fault);
            }
        });
        check.each("deliveries", &self.deliveries, |check, delivery| {
            check.standing_room(phrase!("thing-the-pick-up"), delivery.from);
            check.standing_room(phrase!("thing-the-hand-over"), delivery.to);
        });
        check.each("twists", &self.twists, |check, twist| self.check_twist(check, *twist));
        check.each("rivals", &self.rivals, |check, rival| {
            check.standing_room(phrase!("thing-the-rival"), rival.at);
            check.mass(rival.at, rival.mass);
        });
        check.each("stops", &self.stops, |check, stop| {
            check.standing_room(phrase!("thing-the-stop"), *stop);
        });
        check.each("medals", &self.medals, |check, medals| {
            let times = [0.0, medals.top, medals.gold, medals.silver, medals.bronze];
            if let Some(time) = times.iter().find(|time| !time.is_finite()) {
                check.report(None, phrase!("problem-medals-time-must", time));
            } else if !times.is_sorted() {
                check.report(None, phrase!("problem-medal-times-must"));
            }
        });
        check.problems
    }

    fn check_twist(&self, check: &mut Checker, mut twist: Twist) {
        let Some(&mut number) = twist.delivery_mut() else { return };
        match self.deliveries.get(number.wrapping_sub(1)) {
            None => check.report(
                None,
                phrase!(
                    "problem-names-no-delivery",
                    twist = format!("{twist:?}"),
                    last = self.deliveries.len()
                ),
            ),
            Some(job)
                if twist == Twist::OnTram(number) && check.terrain.tram_past(job.to).is_none() =>
            {
                check.report_at(
                    phrase!("thing-the-hand-over"),
                    job.to,
                    phrase!("problem-more-2-cells"),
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
        let checkpoints = self.all::<Checkpoint>().count() as u64;
        let amounts = [
            ("name", self.name.chars().count() as u64, text, "problem-too-many-characters"),
            ("hint", self.hint.chars().count() as u64, text, "problem-too-many-characters"),
            ("twists", self.twists.len() as u64, MAX_TWISTS, "problem-too-many-twists"),
            ("obstacles", self.obstacles.len() as u64, items, "problem-too-many-items"),
            ("obstacles", area_cells.sum(), MAX_AREA_CELLS, "problem-too-much-area"),
            ("obstacles", rail_cells.sum(), MAX_RAIL_CELLS, "problem-too-much-rail"),
            ("obstacles", checkpoints, MAX_CHECKPOINTS, "problem-too-many-checkpoints"),
            ("obstacles", movers, MAX_MOVERS, "problem-too-many-movers"),
            ("obstacles", mover_seconds, MAX_MOVER_SECONDS, "problem-too-long-rounds"),
            ("obstacles", mover_cells, MAX_MOVER_CELLS, "problem-too-long-ways"),
            ("author", self.author.chars().count() as u64, text, "problem-too-many-characters"),
            ("credit", self.credit.chars().count() as u64, text, "problem-too-many-characters"),
            (
                "deliveries",
                self.deliveries.len() as u64,
                most_deliveries as u64,
                "problem-too-many-items",
            ),
            ("rivals", self.rivals.len() as u64, items, "problem-too-many-items"),
            ("stops", self.stops.len() as u64, items, "problem-too-many-items"),
            ("districts", self.districts.len() as u64, 1000, "problem-too-many-items"),
            ("medals", self.medals.len() as u64, 2, "problem-too-many-items"),
        ];
        let beyond = amounts.into_iter().filter(|(_, amount, limit, _)| amount > limit);
        beyond
            .map(|(field, amount, limit, key)| {
                Problem::new(None, phrase!(key, field, amount, limit), field, None)
            })
            .collect()
    }
}
