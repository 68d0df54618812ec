//! A drawbridge is a deck over water that is down and up by turns.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::{Drawbridge, Water};

pub(crate) const SCENE: LabScene = LabScene::new("Drawbridges", spawn)
    .advice(
        "Its lamps flash before it lifts, and whoever is on it then goes in. Sprint across, or \
         wait.",
    )
    .sliders(&["sprint_push", "water_time"])
    .demo(
        "E+*165          # Sprint while it is down.
         brake*70 .*170  # Its lamps flash, and then it lifts.",
    )
    .flag(18, 5);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (21, 10), 0));
    commands.spawn(Water::area((8, 0), (12, 10)));
    commands.spawn(Drawbridge {
        from: ivec2(8, 4),
        to: ivec2(12, 6),
        down: 3.0,
        up: 2.5,
        head_start: 0.0,
    });
    commands.spawn((Player, Position::on((1, 5))));
    Ok(())
}
