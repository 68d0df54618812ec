//! A crane's load swings like a pendulum: fast in the middle, and slow at the ends.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Crane;

pub(crate) const SCENE: LabScene = LabScene::new("Cranes", spawn)
    .advice("The load is fastest in the middle of its swing. Pass behind it, just as it goes by.")
    .sliders(&["hit_speed", "sprint_push"])
    .demo(
        "E*130           # The load swings by: pass behind it.
         E*160 brake*70  # And behind the next.",
    )
    .flag(21, 5);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (23, 10), 0));
    for (x, head_start) in [(8, 0.3), (15, 1.0)] {
        commands.spawn(Crane { from: ivec2(x, 1), to: ivec2(x, 9), period: 4.0, head_start });
    }
    commands.spawn((Player, Position::on((1, 5))));
    Ok(())
}
