//! The tools for what version 2 levels add: water, zones, ways into the air, and movers.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use dd_level::{Custom, Level, hazards::*, tuning_file::Overrides};
use dd_physics::Direction;

use super::{EditorApp, EditorTool};
use crate::editor::{
    fields::{SECONDS, SPEEDS, choose_constant, choose_direction, number},
    model::{cells_between, in_line, line},
};

pub(super) fn plugin(app: &mut App) {
    use HazardTool as Tool;
    let traffic = |kind, speed| Tool::Traffic { kind, speed, is_loop: false };
    for tool in [
        Tool::Water,
        Tool::Lawn,
        Tool::Ice,
        Tool::Mud,
        Tool::Cobbles,
        Tool::Wind(Direction::N),
        Tool::Zone { constant: "push", value: 0.6 },
        Tool::Kicker(Direction::E),
        Tool::Ledge,
        traffic(Vehicle::Van, 3.5),
        traffic(Vehicle::Tram, 4.0),
        traffic(Vehicle::Person, 1.0),
        Tool::Crane { period: 4.0 },
        Tool::Barrier { open: 2.5, shut: 1.5 },
        Tool::Drawbridge { down: 4.0, up: 2.0 },
        Tool::Ferry { speed: 3.0, wait: 2.0 },
    ] {
        app.register_tool(tool);
    }
}

/// Each variant holds the options of its tool.
#[derive(Clone, Copy)]
enum HazardTool {
    Water,
    Lawn,
    Ice,
    Mud,
    Cobbles,
    Wind(Direction),
    Zone { constant: &'static str, value: f32 },
    Kicker(Direction),
    Ledge,
    Traffic { kind: Vehicle, speed: f32, is_loop: bool },
    Crane { period: f32 },
    Barrier { open: f32, shut: f32 },
    Drawbridge { down: f32, up: f32 },
    Ferry { speed: f32, wait: f32 },
}

impl HazardTool {
    fn words(self) -> (&'static str, &'static str) {
        const PATH: &str = "Drag out its way: to and fro, or round the rectangle as a loop.";
        match self {
            Self::Water => ("Water", "Drag a rectangle to flood it. Water has no parapet."),
            Self::Lawn => {
                ("Lawn", "Drag a rectangle of grass, at height 0. It rides like the street.")
            }
            Self::Ice => ("Ice", "Drag a rectangle with little grip and no brake."),
            Self::Mud => ("Mud", "Drag a rectangle that halves the top speed."),
            Self::Cobbles => ("Cobbles", "Drag a rectangle that rattles the lean."),
            Self::Wind(_) => ("Wind", "Drag a rectangle in which gusts push and tip."),
            Self::Zone { .. } => ("Own zone", "Drag a rectangle in which one constant differs."),
            Self::Kicker(_) => {
                ("Kicker", "Click or drag for a row. A run clears 3 cells, and a sprint 7.")
            }
            Self::Ledge => ("Ledge", "Drag over cells to take their parapets off."),
            Self::Traffic { kind: Vehicle::Tram, .. } => ("Tram", PATH),
            Self::Traffic { kind: Vehicle::Person, .. } => ("Person", PATH),
            Self::Traffic { .. } => ("Van", PATH),
            Self::Crane { .. } => ("Crane", "Drag from one end of the load's swing to the other."),
            Self::Barrier { .. } => ("Barrier", "Drag across a street."),
            Self::Drawbridge { .. } => {
                ("Drawbridge", "Drag a rectangle over water, from bank to bank.")
            }
            Self::Ferry { .. } => ("Ferry", "Drag over water. End two cells from each bank."),
        }
    }

    /// Its icon and its key.
    fn sign(self) -> (&'static str, char) {
        match self {
            Self::Water => ("🌊", 'W'),
            Self::Lawn => ("🌿", 'A'),
            Self::Ice => ("❄", 'I'),
            Self::Mud => ("🐾", 'M'),
            Self::Cobbles => ("🔘", 'C'),
            Self::Wind(_) => ("💨", 'G'),
            Self::Zone { .. } => ("🔧", 'Z'),
            Self::Kicker(_) => ("↗", 'K'),
            Self::Ledge => ("↘", 'L'),
            Self::Traffic { kind: Vehicle::Tram, .. } => ("🚃", 'T'),
            Self::Traffic { kind: Vehicle::Person, .. } => ("🚶", 'P'),
            Self::Traffic { .. } => ("🚚", 'V'),
            Self::Crane { .. } => ("⚓", 'R'),
            Self::Barrier { .. } => ("🚧", 'B'),
            Self::Drawbridge { .. } => ("🌉", 'D'),
            Self::Ferry { .. } => ("⛵", 'F'),
        }
    }

    /// What a drag adds, if that is one obstacle.
    fn obstacle(self, from: IVec2, to: IVec2) -> Option<Custom> {
        let head_start = 0.0;
        Some(match self {
            Self::Ice => Custom::new(Ice { from, to }),
            Self::Mud => Custom::new(Mud { from, to }),
            Self::Cobbles => Custom::new(Cobbles { from, to }),
            Self::Wind(direction) => Custom::new(Wind { from, to, direction }),
            Self::Ledge => Custom::new(Ledge { from, to }),
            Self::Zone { constant, value } => {
                let mut tuning = Overrides::default();
                tuning.set(constant, value).ok()?;
                Custom::new(Zone { from, to, tuning, timetable: None })
            }
            Self::Barrier { open, shut } => {
                Custom::new(Barrier { from, to, open, shut, head_start })
            }
            Self::Drawbridge { down, up } => {
                Custom::new(Drawbridge { from, to, down, up, head_start })
            }
            Self::Water | Self::Lawn | Self::Kicker(_) => return None,
            _ if from == to => return None,
            Self::Crane { period } => Custom::new(Crane { from, to, period, head_start }),
            Self::Ferry { speed, wait } => Custom::new(Ferry { from, to, speed, wait, head_start }),
            Self::Traffic { kind, speed, is_loop } => {
                let has_corners = is_loop && from.cmpne(to).all();
                let path = if has_corners {
                    vec![from, from.with_x(to.x), to, from.with_y(to.y)]
                } else {
                    vec![from, to]
                };
                Custom::new(Traffic { path, speed, kind, wait: 0.0, head_start })
            }
        })
    }
}

impl EditorTool for HazardTool {
    fn name(&self) -> &'static str {
        self.words().0
    }

    fn help(&self) -> &'static str {
        self.words().1
    }

    fn icon(&self) -> &'static str {
        self.sign().0
    }

    fn hotkey(&self) -> Option<char> {
        Some(self.sign().1)
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        match *self {
            Self::Water => {
                cells_between((from.min(to), from.max(to))).for_each(|cell| level.map.flood(cell));
            }
            Self::Lawn => {
                cells_between((from.min(to), from.max(to))).for_each(|cell| level.map.sow(cell));
            }
            Self::Kicker(direction) => {
                for at in line(from, in_line(from, to, level.map.size()).unwrap_or(from)) {
                    level.custom.retain(|old| old.get::<Kicker>().is_none_or(|old| old.at != at));
                    level.custom.push(Custom::new(Kicker { at, direction }));
                }
            }
            _ => level.custom.extend(self.obstacle(from, to)),
        }
    }

    fn spans_area(&self) -> bool {
        !matches!(
            self,
            Self::Kicker(_)
                | Self::Crane { .. }
                | Self::Ferry { .. }
                | Self::Traffic { is_loop: false, .. }
        )
    }

    fn needs_version_2(&self) -> bool {
        true
    }

    fn options(&mut self, ui: &mut Ui) {
        match self {
            Self::Wind(direction) | Self::Kicker(direction) => choose_direction(ui, direction),
            Self::Zone { constant, value } => choose_constant(ui, constant, value),
            Self::Traffic { speed, is_loop, .. } => {
                number(ui, "Cells a second ", speed, SPEEDS);
                ui.checkbox(is_loop, "Loop");
            }
            Self::Crane { period } => number(ui, "Seconds a swing ", period, SECONDS),
            Self::Barrier { open, shut } => {
                number(ui, "Open for ", open, SECONDS);
                number(ui, "Shut for ", shut, SECONDS);
            }
            Self::Drawbridge { down, up } => {
                number(ui, "Down for ", down, SECONDS);
                number(ui, "Up for ", up, SECONDS);
            }
            Self::Ferry { speed, wait } => {
                number(ui, "Cells a second ", speed, SPEEDS);
                number(ui, "Waits ", wait, SECONDS);
            }
            Self::Water | Self::Lawn | Self::Ice | Self::Mud | Self::Cobbles | Self::Ledge => {
                ui.weak("This tool has no options.");
            }
        }
    }
}
