//! Ice keeps your Speed, takes little of a push, and ignores the brake.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Ice;

pub(crate) const SCENE: LabScene = LabScene::new("Ice", spawn)
    .advice(
        "Arrive at the speed and on the line that you want: on ice the brake does nothing, and \
         a turn takes an age.",
    )
    .sliders(&["ice_damp", "ice_grip"])
    .demo(
        "E*135             # On to the ice at a run.
         brake*150         # The brake does nothing here.
         NE*110 brake*110  # And a push does little.",
    )
    .goal("Come to rest on the ice", |now| {
        now.speed.length() < 0.1 && (7.0..17.0).contains(&now.courier.position.at.x)
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (27, 10), 0));
    commands.spawn(Ice { from: ivec2(7, 0), to: ivec2(17, 10) });
    commands.spawn((Player, Position::on((1, 3))));
    Ok(())
}
