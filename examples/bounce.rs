//! Bounces between discs are perfectly elastic, so mass decides who gives way.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::{egui, lab::LabScene};
use dd_game::{
    Mass, Prop,
    overlay::{Diagram, board, style::pair},
    prelude::*,
};
use dd_physics::bounce::{Disc, bounce_2d, common_speed, line_of_centres};
use dd_ui::palette::{BOOST, CREAM, MUTED, PLAYER};

pub(crate) const SCENE: LabScene = LabScene::new("Bounces", spawn)
    .advice("Drag a and b. Along the dashes, each is mirrored about their common speed x.")
    .sliders(&["prop_damp", "impact_lean", "speed_damp"])
    .demo(
        "E*120 brake*60                               # You weigh 70, and this 10: it flies.
         W*110 brake*60 N*64 brake*60 E*120 brake*40  # This weighs 70: it takes your Speed.
         W*100 brake*60 N*60 brake*60 E*120 .*90      # This weighs 400: it sends you back.",
    )
    .goal("Be sent back west by a prop", |now| now.events.bounce && now.speed.x < -0.5)
    .widget(two_discs);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (17, 10), 0));
    // A prop is a body like a courier, with a mass and nobody steering.
    for (y, mass) in [(2, 10.0), (5, 70.0), (8, 400.0)] {
        commands.spawn((Prop, Mass(mass), Position::on((8, y))));
    }
    commands.spawn((Player, Position::on((2, 2))));
    Ok(())
}

fn two_discs(ui: &mut egui::Ui, _: bool) {
    let is_flat = board::choice(ui, ["One dimension", "Two"]) == 0;
    let masses = [board::mass(ui, "a", 70.0), board::mass(ui, "b", 130.0)];
    let on = Diagram::board(ui, vec2(12.0, 6.0)).flattened(is_flat);
    let (touch, n) = (vec2(6.0, 3.0), if is_flat { Vec2::X } else { vec2(0.8, 0.6) });
    on.dashes(touch - n * 9.0, touch + n * 9.0, MUTED);
    let disc = |name, side: f32, mass: f32, first: Vec2, colour| {
        let radius = mass.cbrt() / 4.0;
        let centre = touch + n * side * radius;
        // The velocity leads into the disc, and is dragged by its tail.
        let speed = -on.vector(ui, name, centre, -first);
        on.ring(centre, radius, colour);
        on.arrow(centre - speed, speed, colour, "");
        on.dot(centre - speed, colour, name);
        Disc { centre, speed, mass }
    };
    let a = disc("a", -1.0, masses[0], vec2(3.0, 0.0), PLAYER);
    let b = disc("b", 1.0, masses[1], vec2(-2.0, 0.0), BOOST);

    let Some((new_a, new_b)) = bounce_2d(a, b) else {
        ui.label(board::say(ui, "They are not closing, so they do not bounce."));
        return;
    };
    on.arrow(a.centre + Vec2::Y * 1.5, new_a, CREAM, "a'");
    on.arrow(b.centre - Vec2::Y * 1.5, new_b, CREAM, "b'");

    let n = line_of_centres(a.centre, b.centre);
    let along = |name, speed: Vec2| format!("{name} = {:.2}", speed.dot(n));
    let x = common_speed(a.speed.dot(n), a.mass, b.speed.dot(n), b.mass);
    let momentum = |[a, b]: [Disc; 2]| pair(a.momentum() + b.momentum(), 0);
    let energy = |[a, b]: [Disc; 2]| format!("{:.1}", a.energy() + b.energy());
    let after = [Disc { speed: new_a, ..a }, Disc { speed: new_b, ..b }];
    let rows = [
        [format!("x = {x:.2}"), "Before".into(), "After".into()],
        ["".into(), along("a", a.speed), along("2x - a", new_a)],
        ["".into(), along("b", b.speed), along("2x - b", new_b)],
        ["Momentum".into(), momentum([a, b]), momentum(after)],
        ["Energy".into(), energy([a, b]), energy(after)],
    ];
    board::figures(ui, rows);
}
