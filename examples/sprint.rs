//! A sprint buys speed with Balance: it leans the courier forwards, and leaves little for a turn.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;

pub(crate) const SCENE: LabScene = LabScene::new("Sprint", spawn)
    .advice(
        "Hold Sprint on the straight and watch the dial: it settles short of a fall. A right \
         angle on top of that is a fall, so let go as you turn.",
    )
    .sliders(&["sprint_push", "sprint_lean", "balance_damp"])
    .demo(
        "E+*190                               # The lean settles at sprint_lean of a fall.
         N*70                                 # Let go for the corner,
         N+*40 brake*50 W+*150 S*60 brake*70  # and sprint again out of it.",
    )
    .goal("Sprint north along the far side", |now| {
        now.speed.y > 3.0 && now.courier.position.at.x > 18.0
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (29, 15), 0));
    commands.spawn((Player, Position::on((2, 2))));
    Ok(())
}
