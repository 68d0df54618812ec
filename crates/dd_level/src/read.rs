//! From RON text to a checked [`Level`].

use std::path::Path;

use dd_physics::{Edition, MAX_SIDE};
use glam::IVec2;
use serde::Deserialize;

use crate::{
    custom::Kinds,
    file::{self, FileError, Glossary, Outline},
    level::{Delivery, District, Level, Medals, Obstacle, RivalStart},
    map::Map,
    read_custom::{self, custom_name},
    sky::Sky,
    tuning_file::Overrides,
    twist::Twist,
    validate::{CUSTOM, Problem},
};

/// The newest level format. A level is written in its [own](Level::version).
pub const LEVEL_VERSION: u32 = 2;

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Document {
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
    #[serde(default)]
    obstacles: Vec<Obstacle>,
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
    (&["version"], "a whole number, such as 1"),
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
    (&["obstacles"], "a list such as [Bumper(at: (3, 2)), Wall(at: (4, 2))]"),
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
        Self::parse_with(text, &Kinds::default())
    }

    /// Reads and checks a level that may have obstacles of these kinds too.
    pub fn parse_with(text: &str, kinds: &Kinds) -> Result<Self, FileError> {
        let level = Self::parse_draft_with(text, kinds)?;
        match locate(text, level.problems(), "") {
            Some(error) => Err(error),
            None => Ok(level),
        }
    }

    /// The level's [warnings](Self::warnings), if it has any, at their places in the `text` that
    /// it was read from.
    pub fn warnings_in(&self, text: &str) -> Option<FileError> {
        locate(text, self.warnings(), "warning: ")
    }

    /// Reads a level that may still have [problems](Self::problems), as an editor must.
    pub fn parse_draft(text: &str) -> Result<Self, FileError> {
        Self::parse_draft_with(text, &Kinds::default())
    }

    /// [`Self::parse_draft`] for a level that may have obstacles of these kinds too.
    pub fn parse_draft_with(text: &str, kinds: &Kinds) -> Result<Self, FileError> {
        let text = file::without_mark(text);
        file::check_version(text, LEVEL_VERSION)?;
        let (custom, built_in) = read_custom::extract(text, kinds, GLOSSARY)?;
        let document: Document = if custom.is_empty() {
            file::parse_with(text, GLOSSARY)?
        } else {
            ron::from_str(&built_in).map_err(|error| file::explain(text, &error, GLOSSARY))?
        };
        Ok(Self {
            edition: if document.version == 1 { Edition::First } else { Edition::Second },
            name: document.name,
            hint: document.hint,
            author: document.author,
            credit: document.credit,
            sky: document.sky,
            carry: document.carry,
            tuning: document.tuning,
            map: read_map(&document.map, text)?,
            start: document.start,
            obstacles: document.obstacles,
            custom,
            deliveries: document.deliveries,
            twists: document.twists,
            rivals: document.rivals,
            stops: document.stops,
            districts: document.districts,
            medals: document.medals,
        })
    }
}

fn locate(text: &str, problems: Vec<Problem>, label: &str) -> Option<FileError> {
    if problems.is_empty() {
        return None;
    }
    let text = file::without_mark(text);
    let outline = Outline::of(text);
    // The file has in one list what the level keeps in two.
    let obstacles = outline.items("obstacles").iter().copied();
    let (custom, built_in): (Vec<_>, _) =
        obstacles.partition(|start| custom_name(text, *start).is_some());
    let place = |Problem { field, item, message, .. }| {
        let (field, items) = match field {
            CUSTOM => ("obstacles", custom.as_slice()),
            "obstacles" => (field, built_in.as_slice()),
            _ => (field, outline.items(field)),
        };
        let start = item.and_then(|index| items.get(index).copied());
        (start.unwrap_or_else(|| outline.item(field, None)), format!("{label}{message}"))
    };
    Some(FileError::at(text, problems.into_iter().map(place)))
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
            if !map.set_symbol(IVec2::new(x as i32, (depth - 1 - index) as i32), symbol) {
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
