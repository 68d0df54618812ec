//! A one-way gate is open only to a body that moves along its direction.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;

pub(crate) const SCENE: LabScene = LabScene::new("One-way gates", spawn)
    .advice(
        "Go through with the arrows, then try to come back the same way. The rebound shoves your \
         Balance by impact_lean. The northern gate leads home.",
    )
    .sliders(&["impact_lean", "balance_damp", "fall_threshold"])
    .demo(
        "E*165 brake*50                 # With the arrows, it is open.
         W*130 .*30                     # Against them it is a boundary, and you rebound.
         N*110 brake*30 W*160 brake*60  # The northern gate leads home.",
    )
    .goal("Come home through the northern gate", |now| {
        let cell = dd_physics::cell_of(now.courier.position.at);
        cell.x == 9 && cell.y >= 8
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (18, 12), 0));
    commands.spawn(Wall::area((9, 5), (9, 7)));
    // A gate is one cell, so a wide one is a row of them.
    for y in 0..5 {
        commands.spawn(OneWay::at((9, y), Direction::E));
        commands.spawn(OneWay::at((9, y + 8), Direction::W));
    }
    commands.spawn((Player, Position::on((2, 2))));
    Ok(())
}
