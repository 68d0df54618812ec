//! From a [`Level`] to RON that is pleasant to edit: one row or item a line, empty fields left out.

use glam::IVec2;
use ron::ser::PrettyConfig;
use serde::Serialize;

use crate::{custom::Custom, level::Level};

impl Level {
    /// The level as a file's text.
    pub fn to_ron(&self) -> String {
        let size = self.map.size();
        let row = |y| -> String {
            (0..size.x).filter_map(|x| self.map.symbol(IVec2::new(x, y))).collect()
        };
        let rows: Vec<_> = (0..size.y).rev().map(row).collect();
        let obstacles = self.obstacles.iter().map(one_line);
        let fields = [
            field("version", &self.version()),
            field("name", &self.name),
            field_unless("hint", &self.hint, &String::new()),
            field_unless("author", &self.author, &String::new()),
            field_unless("credit", &self.credit, &String::new()),
            field_unless("sky", &self.sky, &Default::default()),
            field_unless("carry", &self.carry, &1),
            field_unless("tuning", &self.tuning, &Default::default()),
            list("map", &rows),
            field("start", &self.start),
            lines("obstacles", obstacles.chain(self.custom.iter().map(Custom::to_ron))),
            list("deliveries", &self.deliveries),
            list("twists", &self.twists),
            list("rivals", &self.rivals),
            list("stops", &self.stops),
            list("districts", &self.districts),
            list("medals", &self.medals),
        ];
        format!("(\n{})\n", fields.concat())
    }
}

pub(crate) fn one_line(value: &impl Serialize) -> String {
    ron::ser::to_string_pretty(
        value,
        PrettyConfig::new().compact_structs(true).compact_arrays(true),
    )
    .expect("a level holds only strings, numbers and plain structs")
}

fn field(name: &str, value: &impl Serialize) -> String {
    format!("    {name}: {},\n", one_line(value))
}

fn field_unless<T: Serialize + PartialEq>(name: &str, value: &T, default: &T) -> String {
    if value == default { String::new() } else { field(name, value) }
}

fn list(name: &str, items: &[impl Serialize]) -> String {
    lines(name, items.iter().map(one_line))
}

fn lines(name: &str, items: impl Iterator<Item = String>) -> String {
    let lines: String = items.map(|item| format!("        {item},\n")).collect();
    if lines.is_empty() { lines } else { format!("    {name}: [\n{lines}    ],\n") }
}
