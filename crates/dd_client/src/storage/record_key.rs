//! Records, and which runs compete for each.

use dd_game::Setup;
use dd_level::{
    Level,
    generate::{self, CityError, USUAL_RIVALS, USUAL_SIZE},
};
use dd_physics::{Clock, RULES_VERSION, TICK};
use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

/// Runs compete with each other only if their keys are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordKey {
    #[serde(rename = "course")]
    pub(super) category: Category,
    clock: Clock,
    assisted: bool,
    slowed: bool,
    /// A time set under other rules may be out of reach under these.
    rules: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Category {
    /// The level with this fingerprint, for the lowest time.
    Route(u64),
    /// The usual quiet city of any seed, under the standard scoring, for the most cash.
    #[serde(rename = "Shift")]
    QuietShift,
    /// The same, in the city of the day with this seed.
    #[serde(rename = "Day")]
    QuietDay(u64),
    /// The same two in cities with traffic and no high lines.
    #[serde(rename = "TrafficShift")]
    LowShift,
    #[serde(rename = "TrafficDay")]
    LowDay(u64),
    /// And in cities with both.
    HighShift,
    HighDay(u64),
    /// Any other shift. Its cash cannot be compared, so it keeps no record.
    Unranked,
}

/// The cities that Shift keeps records in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CityKind {
    /// With traffic and high lines.
    High,
    /// With traffic alone.
    Low,
    Quiet,
}

impl CityKind {
    /// A seed's city of the usual size.
    pub(crate) fn generate(self, seed: u64) -> Result<Level, CityError> {
        let city = match self {
            Self::High => generate::city,
            Self::Low => generate::low_city,
            Self::Quiet => generate::quiet_city,
        };
        city(seed, USUAL_SIZE, USUAL_RIVALS)
    }

    /// The kind that a level is, if it is a usual city of this seed.
    fn of(level: &Level, seed: u64) -> Option<Self> {
        let is_it = |kind: &Self| {
            level.map.size() == USUAL_SIZE
                && kind.generate(seed).is_ok_and(|city| city.rides_like(level))
        };
        [Self::High, Self::Low, Self::Quiet].into_iter().find(is_it)
    }

    fn category(self) -> Category {
        match self {
            Self::High => Category::HighShift,
            Self::Low => Category::LowShift,
            Self::Quiet => Category::QuietShift,
        }
    }
}

impl RecordKey {
    /// The key of a run from `setup` at full speed.
    pub fn of(setup: &Setup) -> Self {
        let category = match setup.mode.scoring().zip(setup.mode.job_seed()) {
            Some((scoring, seed)) => {
                let city = CityKind::of(&setup.level, seed).filter(|_| scoring.is_standard());
                city.map_or(Category::Unranked, CityKind::category)
            }
            None => Category::Route(setup.level.fingerprint()),
        };
        Self::new(category, setup.clock, setup.assisted)
    }

    fn new(category: Category, clock: Clock, assisted: bool) -> Self {
        Self { category, clock, assisted, slowed: false, rules: RULES_VERSION }
    }

    /// The key that the usual shifts of all seeds share.
    pub(crate) fn of_shifts(city: CityKind, clock: Clock, assisted: bool) -> Self {
        Self::new(city.category(), clock, assisted)
    }

    /// The same for the city of one day alone, if this is such a key.
    pub(crate) fn on_day(self, seed: u64) -> Option<Self> {
        let category = match self.category {
            Category::QuietShift => Category::QuietDay(seed),
            Category::LowShift => Category::LowDay(seed),
            Category::HighShift => Category::HighDay(seed),
            _ => return None,
        };
        Some(Self { category, ..self })
    }

    /// [`Self::on_day`], if this is the key of `setup` and that is today's usual shift.
    pub(crate) fn of_today(self, setup: &Setup) -> Option<Self> {
        self.on_day(setup.mode.job_seed().filter(|seed| *seed == seed_of_the_day())?)
    }

    /// The same category, with the clock and the assist of `setup`.
    pub(crate) fn ridden_as(self, setup: &Setup) -> Self {
        Self { clock: setup.clock, assisted: setup.assisted, ..self }
    }

    /// Whether a record can be set under it.
    pub(crate) fn is_ranked(self) -> bool {
        self.category != Category::Unranked
    }

    /// The same for a run below full speed. Turn by turn, speed makes no difference.
    #[must_use]
    pub fn slowed(self, slowed: bool) -> Self {
        Self { slowed: slowed && self.clock == Clock::Real, ..self }
    }

    /// The same under the version of the rules before today's.
    pub(super) fn under_older_rules(self) -> Self {
        Self { rules: RULES_VERSION - 1, ..self }
    }

    /// The same under today's rules.
    pub(super) fn under_todays_rules(self) -> Self {
        Self { rules: RULES_VERSION, ..self }
    }

    /// The name of the file that holds the replay of `record`. Since a better record has another
    /// name, the book never points at a replay of some other run, whenever saving is cut short.
    pub(super) fn replay_name(self, record: Record) -> String {
        let (category, result) = match self.category {
            Category::Route(fingerprint) => (format!("route-{fingerprint:016x}"), record.ticks),
            Category::QuietShift | Category::Unranked => ("shift".to_owned(), record.cash),
            Category::QuietDay(seed) => (format!("day-{seed}"), record.cash),
            Category::LowShift => ("traffic-shift".to_owned(), record.cash),
            Category::LowDay(seed) => (format!("traffic-day-{seed}"), record.cash),
            Category::HighShift => ("high-shift".to_owned(), record.cash),
            Category::HighDay(seed) => (format!("high-day-{seed}"), record.cash),
        };
        let clock = format!("{:?}", self.clock).to_lowercase();
        let assisted = if self.assisted { "-assisted" } else { "" };
        let slowed = if self.slowed { "-slowed" } else { "" };
        format!("{category}-{clock}{assisted}{slowed}-v{}-{result}.replay", self.rules)
    }

    pub(super) fn prefers(self, new: Record, old: Record) -> bool {
        match self.category {
            Category::Route(_) => new.ticks < old.ticks,
            _ => new.cash > old.cash,
        }
    }
}

/// The days since 1970 in UTC, so that everybody has the same city.
pub(crate) fn seed_of_the_day() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() / (24 * 60 * 60))
}

/// The result of a best run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// How long it took.
    pub ticks: u32,
    /// What it earned, in Shift.
    pub cash: u32,
}

impl Record {
    /// How long it took, on the stopwatch.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }
}
