//! People stroll, and flinch. They are never hurt, but running into one is a fall.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::{Traffic, Vehicle};

pub(crate) const SCENE: LabScene = LabScene::new("People", spawn)
    .advice("They are slow and small, so weave between them. Brush one gently and you only bounce.")
    .sliders(&["hit_speed", "impact_lean"])
    .demo(
        "E*130           # They stroll to a timetable.
         E*160 brake*70  # Go through the gaps.",
    )
    .flag(21, 4);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (23, 8), 0));
    for (x, head_start) in [(7, 0.0), (10, 2.0), (13, 5.0), (16, 7.0)] {
        let path = vec![ivec2(x, 1), ivec2(x, 7)];
        commands.spawn(Traffic { path, speed: 1.0, kind: Vehicle::Person, wait: 0.5, head_start });
    }
    commands.spawn((Player, Position::on((1, 4))));
    Ok(())
}
