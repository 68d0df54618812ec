//! From RON text to a checked [`Level`].

use std::path::Path;

use bevy::math::IVec2;
use dd_physics::MAX_SIDE;
use ron::value::RawValue;
use serde::Deserialize;

use super::versions::{LEVEL_VERSION, ruleset_of};
use crate::{
    file::{self, FileError, Glossary, Outline},
    level::{Delivery, District, Level, Map, Medals, RivalStart, Sky, Tile, Twist},
    obstacles::{AnyObstacle, ObstacleKinds, Problem},
    tuning_file::Overrides,
};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct LevelDocument<'a> {
    version: u32,
    name: String,
    #[serde(default)]
    hint: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    sky: Sky,
    #[serde(default = "one")]
    carry: u8,
    #[serde(default)]
    tuning: Overrides,
    map: Vec<String>,
    start: IVec2,
    /// Their kinds are not known until the program runs, so each is then read by its own.
    #[serde(default, borrow)]
    obstacles: Vec<&'a RawValue>,
    #[serde(default)]
    deliveries: Vec<Delivery>,
    #[serde(default)]
    twists: Vec<Twist>,
    #[serde(default)]
    rivals: Vec<RivalStart>,
    #[serde(default)]
    stops: Vec<IVec2>,
    #[serde(default)]
    districts: Vec<District>,
    #[serde(default)]
    medals: Vec<Medals>,
}

fn one() -> u8 {
    1
}

const GLOSSARY: Glossary = &[
    (&["version"], "a whole number, such as 2"),
    (
        &["name", "hint", "author", "credit"],
        r#"text between double quotes, in which a backslash is written `\\`"#,
    ),
    (&["map"], r#"a list of rows between double quotes, such as ["000", "0#0"]"#),
    (&["start", "at", "from", "to"], "a cell: two whole numbers in round brackets, such as (3, 2)"),
    (&["height"], "a whole number from 0 to 35"),
    (&["sky"], "Morning, Noon, Dusk, Night or Rain, with no quotes"),
    (&["carry"], "a whole number of parcels, such as 2"),
    (&["tuning"], "constants in round brackets, such as (speed_damp: 0.88)"),
    (&["path"], "a list of cells, such as [(1, 2), (9, 2)]"),
    (&["points"], "a list such as [(at: (1, 2), height: 0), (at: (9, 2), height: 3)]"),
    (&["speed"], "a number of cells a second, such as 3.0"),
    (&["kind"], "Van, Tram or Person, with no quotes"),
    (
        &["open", "shut", "down", "up", "wait", "period", "head_start"],
        "a time in seconds, such as 1.5",
    ),
    (&["timetable"], "the seconds on and the seconds off, such as Some((2.0, 1.0))"),
    (&["mass"], "a number, such as 20.0"),
    (&["mode"], "Grind or Boost, with no quotes"),
    (&["direction"], "one of N NE E SE S SW W NW, with no quotes"),
    (&["style"], "Harbour, OldTown or Depot, with no quotes"),
    (&["clock"], "Real or Turn, with no quotes"),
    (&["top", "gold", "silver", "bronze"], "a time in seconds, such as 12.5"),
    (&["obstacles"], "a list such as [Wall(at: (4, 2)), Ice(from: (1, 1), to: (3, 2))]"),
    (&["deliveries"], "a list such as [(from: (1, 2), to: (9, 2))]"),
    (&["twists"], "a list such as [Fragile(1), OnTram(2), Race]"),
    (&["rivals"], "a list such as [(at: (3, 2), mass: 70.0)]"),
    (&["stops"], "a list of cells, such as [(1, 2), (9, 2)]"),
    (&["districts"], "a list such as [(style: Harbour, from: (0, 0), to: (9, 9))]"),
    (
        &["medals"],
        "a list such as [(clock: Real, top: 9.0, gold: 10.0, silver: 12.0, bronze: 15.0)]",
    ),
];

impl Level {
    /// Reads and checks a level file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        file::load(path, Self::parse)
    }

    /// Reads and checks a level.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        Self::parse_with(text, &ObstacleKinds::default())
    }

    /// Reads and checks a level that may have obstacles of these kinds too.
    pub fn parse_with(text: &str, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        let (level, version) = Self::read(text, kinds)?;
        let mut problems = [level.beyond_version(version), level.problems()].concat();
        problems.retain(|problem| !problem.is_tolerated);
        locate(text, problems, "").map_or(Ok(level), Err)
    }

    /// [`Self::parse`] for a level that is being made. It also refuses what a released level may
    /// have but does nothing, such as a constant that cannot act in a zone.
    pub fn parse_strictly(text: &str) -> Result<Self, FileError> {
        let level = Self::parse(text)?;
        locate(text, level.problems(), "").map_or(Ok(level), Err)
    }

    /// The level's [warnings](Self::warnings), if it has any, at their places in the `text` that
    /// it was read from.
    pub fn warnings_in(&self, text: &str) -> Option<FileError> {
        locate(text, self.warnings(), "warning: ")
    }

    /// Reads a level that may still have [problems](Self::problems), as an editor must.
    pub fn parse_draft(text: &str, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        Self::read(text, kinds).map(|(level, _)| level)
    }

    /// The unchecked level, and the version that its file names.
    fn read(text: &str, kinds: &ObstacleKinds) -> Result<(Self, u32), FileError> {
        let text = file::without_mark(text);
        file::check_version(text, LEVEL_VERSION)?;
        let document: LevelDocument = file::parse_with(text, GLOSSARY)?;
        let obstacles = document.obstacles.iter().map(|item| read_obstacle(item, text, kinds));
        let level = Self {
            ruleset: ruleset_of(document.version),
            name: document.name,
            hint: document.hint,
            author: document.author,
            credit: document.credit,
            sky: document.sky,
            carry: document.carry,
            tuning: document.tuning,
            map: read_map(&document.map, text)?,
            start: document.start,
            obstacles: obstacles.collect::<Result<_, _>>()?,
            deliveries: document.deliveries,
            twists: document.twists,
            rivals: document.rivals,
            stops: document.stops,
            districts: document.districts,
            medals: document.medals,
        };
        Ok((level, document.version))
    }
}

fn locate(text: &str, problems: Vec<Problem>, label: &str) -> Option<FileError> {
    if problems.is_empty() {
        return None;
    }
    let text = file::without_mark(text);
    let outline = Outline::of(text);
    let place = |Problem { field, item, message, .. }| {
        (outline.item(field, item), format!("{label}{message}"))
    };
    Some(FileError::at(text, problems.into_iter().map(place)))
}

/// Reads an item of the `obstacles` in `text`.
fn read_obstacle(
    item: &RawValue,
    text: &str,
    kinds: &ObstacleKinds,
) -> Result<AnyObstacle, FileError> {
    let item = item.trim().get_ron();
    let start = item.as_ptr().addr() - text.as_ptr().addr();
    let name = item.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let Some(kind) = kinds.named(name) else {
        let known: Vec<_> = kinds.iter().map(|kind| kind.name).collect();
        let cause = match name {
            "" => "an obstacle begins with its kind, as in `Wall(at: (4, 2))`".to_owned(),
            _ => format!("this program has no obstacle named `{name:.40}`"),
        };
        let cause = file::with_suggestion(
            format!("{cause}; its kinds are {}", known.join(", ")),
            name,
            &known,
        );
        return Err(FileError::across(text, [(start..start + name.len(), cause)]));
    };
    (kind.read)(&item[name.len()..])
        .map_err(|error| file::explain(text, start + name.len(), &error, GLOSSARY))
}

fn read_map(rows: &[String], text: &str) -> Result<Map, FileError> {
    let outline = Outline::of(text);
    let rows: Vec<_> = rows.iter().map(|row| row.trim_end()).collect();
    let (width, depth) = (rows.first().map_or(0, |row| row.chars().count()), rows.len());
    let limit = MAX_SIDE as usize;
    let whole_map = |cause: String| Err(FileError::at(text, [(outline.item("map", None), cause)]));
    if width == 0 {
        return whole_map("the map is empty; it needs at least one row of cells".to_owned());
    }
    if width > limit || depth > limit {
        return whole_map(format!(
            "the map is {width} x {depth} cells; the limit is {limit} x {limit}"
        ));
    }

    let mut map = Map::new(IVec2::new(width as i32, depth as i32));
    let mut faults = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let offset = outline.item("map", Some(index));
        let length = row.chars().count();
        if length != width {
            let number = index + 1;
            let cause = format!(
                "ragged map: row {number} has {length} cells, but the first row has {width}"
            );
            faults.push((offset..offset + row.len() + 2, cause));
        }
        for (x, (byte, symbol)) in row.char_indices().enumerate() {
            if let Some(tile) = Tile::from_char(symbol) {
                map.set(IVec2::new(x as i32, (depth - 1 - index) as i32), tile);
            } else {
                let quote = text[offset..].find('"').unwrap_or(0);
                let cause = format!(
                    "unknown map character {symbol:?}; use 0-9 or a-z for a height, # for a wall, ~ for water, or a comma for lawn"
                );
                let start = offset + quote + 1 + byte;
                faults.push((start..start + symbol.len_utf8(), cause));
                break;
            }
        }
    }
    if faults.is_empty() { Ok(map) } else { Err(FileError::across(text, faults)) }
}
