//! Water has no parapet. A fall into it costs two seconds, back on the last dry cell.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Water;

pub(crate) const SCENE: LabScene = LabScene::new("Water", spawn)
    .advice("Nothing stops you at the quay. Follow the causeway, and brake before its corner.")
    .sliders(&["water_time", "brake_damp"])
    .demo(
        "E*170 .*150                   # No parapet: in you go, and back to the bank.
         N*75 brake*40 E*170 brake*60  # The causeway is the way over.",
    )
    .flag(19, 3);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (21, 10), 0));
    commands.spawn(Water::area((9, 0), (15, 4)));
    commands.spawn(Water::area((9, 9), (15, 10)));
    commands.spawn((Player, Position::on((1, 3))));
    Ok(())
}
