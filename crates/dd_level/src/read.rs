//! From RON text to a checked [`Level`].

use std::path::Path;

use dd_physics::MAX_SIDE;
use glam::IVec2;
use serde::Deserialize;

use crate::{
    file::{self, FileError},
    level::{Delivery, District, Level, Medals, Obstacle, RivalStart},
    map::{Map, Tile},
    outline::Outline,
};

/// The newest level format, which is the one written.
pub const LEVEL_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Document {
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    #[serde(default)]
    hint: String,
    map: Vec<String>,
    start: IVec2,
    #[serde(default)]
    obstacles: Vec<Obstacle>,
    #[serde(default)]
    deliveries: Vec<Delivery>,
    #[serde(default)]
    rivals: Vec<RivalStart>,
    #[serde(default)]
    stops: Vec<IVec2>,
    #[serde(default)]
    districts: Vec<District>,
    #[serde(default)]
    medals: Vec<Medals>,
}

impl Level {
    /// Reads and checks a level file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        file::load(path, Self::parse)
    }

    /// Reads and checks a level.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        let text = file::without_mark(text);
        let level = Self::parse_draft(text)?;
        let problems = level.problems();
        if problems.is_empty() {
            return Ok(level);
        }
        let outline = Outline::of(text);
        let located = problems.into_iter().map(|p| (outline.item(p.field, p.item), p.message));
        Err(FileError::at(text, located))
    }

    /// Reads a level that may still have [problems](Self::problems), as an editor must.
    pub fn parse_draft(text: &str) -> Result<Self, FileError> {
        let text = file::without_mark(text);
        file::check_version(text, LEVEL_VERSION)?;
        let document: Document = file::parse(text)?;
        Ok(Self {
            name: document.name,
            hint: document.hint,
            map: read_map(&document.map, text)?,
            start: document.start,
            obstacles: document.obstacles,
            deliveries: document.deliveries,
            rivals: document.rivals,
            stops: document.stops,
            districts: document.districts,
            medals: document.medals,
        })
    }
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
            faults.push((offset, cause));
        }
        for (x, (byte, symbol)) in row.char_indices().enumerate() {
            let Some(tile) = Tile::from_char(symbol) else {
                let quote = text[offset..].find('"').unwrap_or(0);
                let cause = format!(
                    "unknown map character {symbol:?}; use 0-9 or a-z for a height, or # for a wall"
                );
                faults.push((offset + quote + 1 + byte, cause));
                break;
            };
            map.set(IVec2::new(x as i32, (depth - 1 - index) as i32), tile);
        }
    }
    if faults.is_empty() { Ok(map) } else { Err(FileError::at(text, faults)) }
}
