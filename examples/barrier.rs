//! A barrier is open and shut by turns.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Barrier;

pub(crate) const SCENE: LabScene = LabScene::new("Barriers", spawn)
    .advice(
        "Its lamps flash before it drops. Sprint to beat it, or slow down and arrive as it \
         lifts.",
    )
    .sliders(&["sprint_push", "hit_speed"])
    .demo(
        "E+*130           # Sprint under the first while it is up.
         brake*60 .*50    # The second is shut: wait for it.
         E+*130 brake*70  # It lifts. Go!",
    )
    .flag(23, 5);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (27, 10), 0));
    for (x, head_start) in [(8, 0.0), (19, 3.7)] {
        commands.spawn(Wall::area((x, 0), (x, 2)));
        commands.spawn(Wall::area((x, 8), (x, 10)));
        let (from, to) = (ivec2(x, 3), ivec2(x, 7));
        commands.spawn(Barrier { from, to, open: 2.2, shut: 2.0, head_start });
    }
    commands.spawn((Player, Position::on((1, 5))));
    Ok(())
}
