//! Mud about halves the top speed.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Mud;

pub(crate) const SCENE: LabScene = LabScene::new("Mud", spawn)
    .advice(
        "Through the mud is shorter, and round it is quicker. A sprint helps, and so does \
         arriving fast.",
    )
    .sliders(&["mud_damp", "sprint_push"])
    .demo(
        "E*330                         # Mud keeps less Speed each step.
         N*50 brake*40 W*250 brake*60  # Round it is longer, and quicker.",
    )
    .goal("Be at the far end within 4 seconds", |now| {
        now.courier.position.at.x > 20.0 && now.courier.tick < 4 * 64
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (23, 11), 0));
    commands.spawn(Mud { from: ivec2(8, 0), to: ivec2(14, 4) });
    commands.spawn((Player, Position::on((1, 2))));
    Ok(())
}
