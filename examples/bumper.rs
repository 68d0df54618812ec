//! A bumper is a fixed disc of infinite mass: all of your Speed comes back.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;

pub(crate) const SCENE: LabScene = LabScene::new("Bumpers", spawn)
    .advice(
        "A bumper turns you faster than you could turn yourself, and never knocks you down on its own. \
         Clip one off-centre to take a corner at full speed.",
    )
    .sliders(&["impact_lean", "balance_damp", "max_speed"])
    .demo(
        "E*125          # Straight at a bumper.
         W*75 brake*45  # All the Speed comes back, along the normal.
         NE*100 .*110   # Off-centre, only the part along the normal turns round.",
    )
    .goal("Bounce off a bumper, and away north", |now| now.events.bounce && now.speed.y > 1.2);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (16, 12), 0));
    for cell in [(9, 4), (12, 7), (9, 10), (6, 7), (13, 2)] {
        commands.spawn(Bumper::at(cell));
    }
    commands.spawn((Player, Position::on((2, 4))));
    Ok(())
}
