//! The record book, and its file.

use std::collections::{BTreeMap, BTreeSet};

use dd_game::Goal;
use dd_level::{
    Level,
    file::{self, FileError},
};
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::record_key::{Category, CityKind, Record, RecordKey, seed_of_the_day};

/// Version 2 is the same, less the cities with high lines and the outdated records. Version 1 also lacks the best
/// of each day, the shifts in traffic and the goals.
pub(super) const VERSION: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RecordBook {
    records: BTreeMap<RecordKey, Record>,
    /// The goals that have been met, each with its level's fingerprint.
    pub(super) goals: BTreeSet<(u64, Goal)>,
    /// Records from older rules that give another run under the rules of the key beside them.
    pub(super) outdated: BTreeSet<(RecordKey, Record)>,
    /// The last day on which the book can have been written by a game with no high lines.
    low_until: Option<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Records", deny_unknown_fields)]
struct RecordsFile {
    version: u32,
    records: Vec<(RecordKey, Record)>,
    #[serde(default)]
    goals: BTreeSet<(u64, Goal)>,
    #[serde(default)]
    outdated: BTreeSet<(RecordKey, Record)>,
    #[serde(default)]
    low_until: Option<u64>,
}

impl RecordBook {
    pub(crate) fn parse(text: &str) -> Result<Self, FileError> {
        file::check_version(text, VERSION)?;
        let RecordsFile { version, records, goals, outdated, low_until } = file::parse(text)?;
        let low_until = if version < 3 { Some(seed_of_the_day()) } else { low_until };
        let mut book = Self { goals, outdated, low_until, ..Self::default() };
        book.offer_all(records);
        Ok(book)
    }

    pub(crate) fn to_ron(&self) -> String {
        let document = RecordsFile {
            version: VERSION,
            records: self.entries().collect(),
            goals: self.goals.clone(),
            outdated: self.outdated.clone(),
            low_until: self.low_until,
        };
        let text = ron::ser::to_string_pretty(&document, PrettyConfig::new().depth_limit(2));
        text.expect("records hold only numbers and plain structs") + "\n"
    }

    pub(super) fn best(&self, key: &RecordKey) -> Option<Record> {
        self.records.get(key).copied()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (RecordKey, Record)> {
        self.records.iter().map(|(&key, &record)| (key, record))
    }

    /// Whether a day's route was the `low` one when a record was set on it. A record does not say when it was
    /// set, and the low routes come round again, so this holds for no day after the book was brought up to date.
    pub(super) fn keeps_low_route(&self, day: u64, low: &Level) -> bool {
        Some(day) <= self.low_until && self.has_any(Category::Route(low.fingerprint()))
    }

    /// The city of a day: the one that the day has a record in, or else the one with high lines.
    pub(super) fn city_of_day(&self, day: u64) -> CityKind {
        let is_low = self.has_any(Category::LowDay(day)) && !self.has_any(Category::HighDay(day));
        if is_low { CityKind::Low } else { CityKind::High }
    }

    /// Whether there is a record on any clock, with any marks and under any rules.
    fn has_any(&self, category: Category) -> bool {
        self.records.keys().any(|key| key.category == category)
    }

    /// Whether `record` would be the best under `key`.
    pub(super) fn is_beaten_by(&self, key: RecordKey, record: Record) -> bool {
        self.best(&key).is_none_or(|old| key.prefers(record, old))
    }

    /// Keeps `record` if it is the best under its key, and says whether it is.
    pub(super) fn offer(&mut self, key: RecordKey, record: Record) -> bool {
        let is_best = self.is_beaten_by(key, record);
        if is_best {
            self.records.insert(key, record);
        }
        is_best
    }

    /// Takes in another book's better records, and whatever else it knows.
    pub(super) fn merge(&mut self, other: &Self) {
        self.offer_all(other.entries());
        self.goals.extend(&other.goals);
        self.outdated.extend(&other.outdated);
        self.low_until = self.low_until.into_iter().chain(other.low_until).min();
    }

    pub(super) fn offer_all(&mut self, records: impl IntoIterator<Item = (RecordKey, Record)>) {
        for (key, record) in records {
            self.offer(key, record);
        }
    }
}

#[cfg(test)]
mod tests {
    use dd_game::Setup;
    use dd_level::Tile;
    use dd_physics::{Clock, IVec2};

    use super::*;

    fn yard() -> Level {
        Level::new("Yard", IVec2::new(9, 5))
    }

    #[test]
    fn a_route_keeps_its_lowest_time_and_shift_its_most_cash() {
        let route = RecordKey::of(&Setup::new(yard()));
        let shift = RecordKey::of_shifts(CityKind::Quiet, Clock::Real, false);
        let mut book = RecordBook::default();
        for (ticks, cash) in [(500, 20), (400, 10), (600, 90), (400, 90)] {
            book.offer_all([route, shift].map(|key| (key, Record { ticks, cash })));
        }
        assert_eq!(book.best(&route), Some(Record { ticks: 400, cash: 10 }));
        assert_eq!(book.best(&shift), Some(Record { ticks: 600, cash: 90 }));
        assert_eq!(RecordBook::parse(&book.to_ron()), Ok(book));
    }

    #[test]
    fn categories_keep_their_stored_spelling() {
        let mut key = RecordKey::of(&Setup::new(yard()));
        for (category, stored) in [
            (Category::Route(7), "(course:Route(7),"),
            (Category::QuietShift, "(course:Shift,"),
            (Category::QuietDay(7), "(course:Day(7),"),
            (Category::LowShift, "(course:TrafficShift,"),
            (Category::LowDay(7), "(course:TrafficDay(7),"),
            (Category::HighShift, "(course:HighShift,"),
            (Category::HighDay(7), "(course:HighDay(7),"),
        ] {
            key.category = category;
            let text = ron::to_string(&key).unwrap();
            assert!(text.starts_with(stored), "{text}");
        }
    }

    #[test]
    fn a_level_keeps_its_records_when_renamed_but_not_when_rebuilt() {
        let (mut renamed, mut rebuilt) = (yard(), yard());
        renamed.name = "../Court: yard?".to_owned();
        rebuilt.map.set(IVec2::ZERO, Tile::Wall);
        assert_eq!(renamed.fingerprint(), yard().fingerprint());
        assert_ne!(rebuilt.fingerprint(), yard().fingerprint());
    }

    /// If this fails, every player's records have come loose from their levels.
    #[test]
    fn fingerprints_stay_the_same_between_releases() {
        let text = r#"(version: 1, name: "Pin", map: ["0001#", "00000"], start: (0, 0),
            obstacles: [Rail(from: (1, 0), to: (2, 0), height: 0, mode: Grind), Prop(at: (0, 1), mass: 20.0)],
            deliveries: [(from: (1, 1), to: (4, 0))], rivals: [(at: (3, 0))])"#;
        assert_eq!(Level::parse(text).unwrap().fingerprint(), 1_467_506_105_758_646_904);
    }
}
