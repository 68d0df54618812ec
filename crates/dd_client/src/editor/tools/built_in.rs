//! The tools for rails, gates, bumpers and props.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use dd_level::{Level, Obstacle, Tile};
use dd_physics::{Direction, MAX_HEIGHT, RailMode};

use super::{EditorApp, EditorTool};
use crate::editor::{
    fields::{choose_direction, mass_field},
    model::{ground, in_line, line},
};

pub(in crate::editor) fn plugin(app: &mut App) {
    app.register_tool(RailTool { mode: RailMode::Grind, lift: 0 })
        .register_tool(RailTool { mode: RailMode::Boost, lift: 0 })
        .register_tool(GateTool { direction: Direction::E })
        .register_tool(BumperTool)
        .register_tool(PropTool { mass: 20.0 });
}

#[derive(Clone)]
struct RailTool {
    mode: RailMode,
    /// How far above the ground of its first cell a rail is laid.
    lift: u8,
}

impl EditorTool for RailTool {
    fn name(&self) -> &'static str {
        if self.mode == RailMode::Grind { "Grind rail" } else { "Boost rail" }
    }

    fn icon(&self) -> &'static str {
        if self.mode == RailMode::Grind { "⚡" } else { "⏩" }
    }

    fn hotkey(&self) -> Option<char> {
        Some(if self.mode == RailMode::Grind { '1' } else { '2' })
    }

    fn help(&self) -> &'static str {
        match self.mode {
            RailMode::Grind => "Drag it out. It keeps the height of its first cell.",
            _ => "Drag it out the way that it should push.",
        }
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        let height = ground(level, from).unwrap_or(0).saturating_add(self.lift).min(MAX_HEIGHT);
        if let Some(to) = in_line(from, to, level.map.size()) {
            level.obstacles.push(Obstacle::Rail { from, to, height, mode: self.mode });
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        ui.label("Levels above ground");
        ui.add(egui::DragValue::new(&mut self.lift).range(0..=MAX_HEIGHT).speed(0.1));
    }
}

#[derive(Clone)]
struct GateTool {
    direction: Direction,
}

impl EditorTool for GateTool {
    fn name(&self) -> &'static str {
        "Gate"
    }

    fn icon(&self) -> &'static str {
        "🚪"
    }

    fn hotkey(&self) -> Option<char> {
        Some('3')
    }

    fn help(&self) -> &'static str {
        "Click for one gate, or drag across a street for a row."
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        place_row(from, to, level, |at| Obstacle::OneWay { at, direction: self.direction });
    }

    fn options(&mut self, ui: &mut Ui) {
        choose_direction(ui, &mut self.direction);
    }
}

#[derive(Clone)]
struct BumperTool;

impl EditorTool for BumperTool {
    fn name(&self) -> &'static str {
        "Bumper"
    }

    fn icon(&self) -> &'static str {
        "⏺"
    }

    fn hotkey(&self) -> Option<char> {
        Some('4')
    }

    fn help(&self) -> &'static str {
        "Click for one bumper, or drag for a row."
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        place_row(from, to, level, |at| Obstacle::Bumper { at });
    }
}

#[derive(Clone)]
struct PropTool {
    mass: f32,
}

impl EditorTool for PropTool {
    fn name(&self) -> &'static str {
        "Prop"
    }

    fn icon(&self) -> &'static str {
        "⚽"
    }

    fn hotkey(&self) -> Option<char> {
        Some('5')
    }

    fn help(&self) -> &'static str {
        "Click for a loose prop, or drag for a row."
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        place_row(from, to, level, |at| Obstacle::Prop { at, mass: self.mass });
    }

    fn options(&mut self, ui: &mut Ui) {
        ui.add(mass_field(&mut self.mass));
    }
}

/// Stands an obstacle on each cell of a straight drag, in place of any gate, bumper or prop there.
fn place_row(from: IVec2, to: IVec2, level: &mut Level, obstacle: impl Fn(IVec2) -> Obstacle) {
    let end = in_line(from, to, level.map.size()).unwrap_or(from);
    for cell in line(from, end).filter(|cell| level.map.get(*cell) != Some(Tile::Wall)) {
        level.obstacles.retain(|old| {
            old.cell() != cell || matches!(old, Obstacle::Rail { .. } | Obstacle::Platform { .. })
        });
        level.obstacles.push(obstacle(cell));
    }
}
