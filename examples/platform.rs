//! Platforms are the ground. Their heights make ramps, walls and parapets.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;

pub(crate) const SCENE: LabScene = LabScene::new("Platforms", spawn)
    .advice(
        "One level up slows you and one down speeds you up. Climb the ramps, then try the \
         parapet on the north side, and the same drop from below.",
    )
    .sliders(&["climb_factor", "descent_factor", "speed_damp"])
    .demo(
        "E*215           # Each step up multiplies Speed by climb_factor.
         N*95 .*30       # A drop of two has a parapet: you rebound.
         W*250 brake*60  # Each step down multiplies it by descent_factor.",
    )
    .flag(18, 2);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    // Where there is no platform, the map ends.
    commands.spawn(Platform::area((0, 0), (21, 11), 0));
    // Where platforms overlap the higher counts, so a hill is a stack of them.
    commands.spawn(Platform::area((6, 0), (21, 5), 1));
    commands.spawn(Platform::area((9, 0), (21, 5), 2));
    commands.spawn((Player, Position::on((1, 2))));
    Ok(())
}
