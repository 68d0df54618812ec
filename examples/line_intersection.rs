//! Every rebound starts as two lines crossing: a path `A + v*t` and a boundary `B + u*s`.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::{egui, lab::LabScene};
use dd_game::{
    overlay::{Diagram, Say, board},
    prelude::*,
};
use dd_physics::{
    Explained, RADIUS, Tuning,
    intersect::{Meeting, Segment, segments},
    vector::{perp, perp_dot, reflect},
};
use dd_ui::palette::{BOOST, BUMPER, CREAM, GATE, PLAYER};
use dd_words::{Phrase, phrase};

pub(crate) const SCENE: LabScene = LabScene::new("Line intersection", spawn)
    .advice("Drag A, B, v and u. They meet when t and s both lie from 0 to 1.")
    .sliders(&["pace", "step_time", "bump_speed"])
    .demo(
        "E*50           # v is your next step. Along the wall, the lines are parallel.
         NE*53          # Now they cross, t steps ahead.
         E*100 brake*70 # Once t is below 1, the rest of the step is reflected.",
    )
    .goal("Glance off the wall above Speed 1.5", |now| {
        now.events.struck.is_some_and(|cell| cell.y == 7) && now.speed.length() > 1.5
    })
    .widget(drawing_board)
    .marks(next_step);

/// The wall's south side, moved out by the courier's radius so that only its centre need be swept.
const WALL: Segment = Segment { start: vec2(4.5, 6.5 - RADIUS), along: vec2(11.0, 0.0) };

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (21, 9), 0));
    commands.spawn(Wall::area((5, 7), (15, 7)));
    commands.spawn((Player, Position::on((3, 4))));
    Ok(())
}

fn drawing_board(ui: &mut egui::Ui, _: bool) {
    let on = Diagram::board(ui, vec2(12.0, 8.0));
    let (a, b) = (on.point(ui, "A", vec2(2.0, 6.5)), on.point(ui, "B", vec2(1.0, 1.5)));
    let (v, u) = (on.vector(ui, "v", a, vec2(7.0, -5.5)), on.vector(ui, "u", b, vec2(9.0, 2.0)));
    let outcome = figure(&on, Segment { start: a, along: v }, Segment { start: b, along: u });
    let dot = |name: &str, v, u| [name.into(), format!("{:.2}", perp_dot(v, u))];
    let rows = [
        dot("d = dot(perp(u), v)", u, v),
        dot("t × d = dot(perp(u), B - A)", u, b - a),
        dot("s × d = dot(perp(v), B - A)", v, b - a),
    ];
    board::figures(ui, rows);
    ui.colored_label(GATE, ui.say(outcome));
}

fn next_step(world: &Diagram, now: &Explained, tuning: &Tuning) {
    let along = now.courier.speed * tuning.pace * tuning.step_time;
    let outcome = figure(world, Segment { start: now.courier.position.at, along }, WALL);
    world.label(now.courier.position.at - Vec2::Y * 1.8, outcome, GATE);
}

/// Draws both segments and where they cross, and says how they meet.
fn figure(on: &Diagram, path: Segment, boundary: Segment) -> Phrase {
    on.arrow(boundary.start, boundary.along, BOOST, "u");
    on.arrow(boundary.at(0.2), perp(boundary.along) / 5.0, BUMPER, "perp(u) / 5");
    on.arrow(path.start, path.along, PLAYER, "v");
    on.dot(path.start, PLAYER, "A");
    on.dot(boundary.start, BOOST, "B");
    let (crossing, outcome) = match segments(path, boundary) {
        Meeting::Cross(crossing) => {
            // The rest of the path is spent along its reflection about the boundary.
            let rest = reflect(path.along * (1.0 - crossing.t), boundary.along);
            on.arrow(path.at(crossing.t), rest, CREAM, "");
            (crossing, "board-crossing-rebound")
        }
        Meeting::Miss(crossing) => (crossing, "board-crossing-miss"),
        Meeting::Parallel => return phrase!("board-crossing-parallel"),
        Meeting::Overlap => return phrase!("board-crossing-overlap"),
    };
    on.dashes(path.start, path.at(crossing.t), PLAYER);
    on.dashes(boundary.start, boundary.at(crossing.s), BOOST);
    on.dot(path.at(crossing.t), GATE, "");
    phrase!(outcome, t = format!("{:.2}", crossing.t), s = format!("{:.2}", crossing.s))
}
