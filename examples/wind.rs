//! Wind comes in gusts, which push a courier sideways and tip the lean.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Wind;

pub(crate) const SCENE: LabScene = LabScene::new("Wind", spawn)
    .advice("Streaks come just before a gust. Steer a little into it, or wait for the lull.")
    .sliders(&["wind_push", "wind_lean"])
    .demo("E*330 brake*70  # A gust adds to both Speed and Balance.")
    .flag(24, 4);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (27, 12), 0));
    commands.spawn(Wind { from: ivec2(6, 0), to: ivec2(19, 12), direction: Direction::N });
    commands.spawn((Player, Position::on((1, 4))));
    Ok(())
}
