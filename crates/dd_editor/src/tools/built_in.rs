//! The tools for the game's own obstacles.

use dd_level::obstacles::*;
use dd_physics::RailMode;

use super::{EditorApp, PlaceTool, rail_path::RailPathTool};
use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.register_tool(RailPathTool::new());
    for tool in place_tools() {
        app.register_tool(tool);
    }
}

fn tool(sample: impl Into<AnyObstacle>, icon: &'static str, key: char) -> PlaceTool {
    PlaceTool::new(sample).icon(icon).key(key).without_choices()
}

fn place_tools() -> Vec<PlaceTool> {
    let [at, from, to] = [IVec2::ZERO; 3];
    let head_start = 0.0;
    let rail = |mode| Rail { from, to, height: 0, mode };
    let traffic =
        |kind, speed| Traffic { path: vec![from, to], speed, kind, wait: 0.0, head_start };
    let tuning = Overrides::between(&Tuning::default(), &Tuning { push: 0.6, ..default() });
    vec![
        tool(rail(RailMode::Grind), "⚡", '1')
            .name("Grind rail")
            .help("Drag it out. It keeps the height of its first cell."),
        tool(rail(RailMode::Boost), "⏩", '2')
            .name("Boost rail")
            .help("Drag it out the way that it should push."),
        tool(OneWay { at, direction: Direction::E }, "🚪", '3')
            .name("Gate")
            .help("Click for one gate, or drag across a street for a row."),
        tool(Bumper { at }, "⏺", '4'),
        tool(PropStart { at, mass: 20.0 }, "⚽", '5')
            .help("Click for a loose prop, or drag for a row."),
        tool(Ice { from, to }, "❄", 'I').help("Drag a rectangle with little grip and no brake."),
        tool(Mud { from, to }, "🐾", 'M').help("Drag a rectangle that halves the top speed."),
        tool(Cobbles { from, to }, "🔘", 'C').help("Drag a rectangle that rattles the lean."),
        tool(Wind { from, to, direction: Direction::N }, "💨", 'G')
            .help("Drag a rectangle in which gusts push and tip."),
        tool(Zone { from, to, tuning, timetable: None }, "🔧", 'Z')
            .name("Own zone")
            .help("Drag a rectangle in which one constant differs."),
        tool(Kicker { at, direction: Direction::E }, "↗", 'K')
            .help("Click or drag for a row. A run clears 3 cells, and a sprint 7."),
        tool(Ledge { from, to }, "↘", 'L').help("Drag over cells to take their parapets off."),
        tool(traffic(Vehicle::Van, 3.5), "🚚", 'V').name("Van"),
        tool(traffic(Vehicle::Tram, 4.0), "🚃", 'T').name("Tram"),
        tool(traffic(Vehicle::Person, 1.0), "🚶", 'P').name("Person"),
        tool(Crane { from, to, period: 4.0, head_start }, "⚓", 'R')
            .help("Drag from one end of the load's swing to the other."),
        tool(Barrier { from, to, open: 2.5, shut: 1.5, head_start }, "🚧", 'B')
            .help("Drag across a street."),
        tool(Drawbridge { from, to, down: 4.0, up: 2.0, head_start }, "🌉", 'D')
            .help("Drag a rectangle over water, from bank to bank."),
        tool(Ferry { from, to, speed: 3.0, wait: 2.0, head_start }, "⛵", 'F')
            .help("Drag over water. End two cells from each bank."),
        tool(Checkpoint { from, to }, "🏁", 'X').help(
            "Drag across every way through, in the order of the ride. It counts at any height.",
        ),
    ]
}
