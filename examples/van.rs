//! A van is a body of infinite mass on a path. A hard hit is a fall, and a soft one a shove.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::{Traffic, Vehicle};

pub(crate) const SCENE: LabScene = LabScene::new("Vans", spawn)
    .advice(
        "The ring knows where they will be: cross when your key shows safe. A van that catches \
         you up gently gives you a shove.",
    )
    .sliders(&["hit_speed", "impact_lean"])
    .demo(
        ".*35            # Wait for a gap.
         E*300 brake*70  # Cross both lanes without a touch.",
    )
    .flag(21, 6);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (23, 12), 0));
    let path = vec![ivec2(8, 2), ivec2(8, 10), ivec2(16, 10), ivec2(16, 2)];
    for head_start in [0.0, 4.0] {
        commands.spawn(Traffic {
            path: path.clone(),
            speed: 4.0,
            kind: Vehicle::Van,
            wait: 0.0,
            head_start,
        });
    }
    commands.spawn((Player, Position::on((1, 6))));
    Ok(())
}
