//! A wall is an entity: spawn one and couriers hit it, despawn it and they pass.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;

pub(crate) const SCENE: LabScene = LabScene::new("Walls", spawn)
    .advice(
        "Brake in time and a wall only turns you back. Hit it faster than bump_speed and you \
         fall. Set bump_speed to 0, and every touch counts.",
    )
    .sliders(&["bump_speed", "brake_damp", "fall_time"])
    .demo(
        "E*128 brake*45 E*8 .*50  # Below bump_speed, a wall only turns you back.
         W*90 brake*50            # Back for a run-up.
         E*150 .*130              # Above it, you fall.",
    )
    .goal("Touch the big wall, and stay up", |now| {
        now.events
            .struck
            .is_some_and(|cell| (11..=13).contains(&cell.x) && (3..=7).contains(&cell.y))
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (17, 10), 0));
    // One entity can cover a rectangle, or a single cell.
    commands.spawn(Wall::area((11, 3), (13, 7)));
    commands.spawn(Wall::at((6, 8)));
    commands.spawn((Player, Position::on((2, 5))));
    Ok(())
}
