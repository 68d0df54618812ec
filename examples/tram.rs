//! A tram is long, too tall to jump, and keeps to its rails.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::{Traffic, Vehicle};

pub(crate) const SCENE: LabScene = LabScene::new("Trams", spawn)
    .advice(
        "It rings when you are in its way. Cross ahead of it at a sprint, or let it pass and \
         cross behind.",
    )
    .sliders(&["hit_speed", "sprint_push"])
    .demo(
        ".*70                 # Watch where it is,
         N*160 brake*60 .*60  # and cross where it is not.",
    )
    .flag(10, 12);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (27, 13), 0));
    commands.spawn(Traffic {
        path: vec![ivec2(3, 7), ivec2(24, 7)],
        speed: 5.0,
        kind: Vehicle::Tram,
        wait: 1.0,
        head_start: 0.0,
    });
    commands.spawn((Player, Position::on((10, 1))));
    Ok(())
}
