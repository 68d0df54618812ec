//! A boost rail adds Speed in its own direction, whichever way its rider is going.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;

pub(crate) const SCENE: LabScene = LabScene::new("Boost rails", spawn)
    .advice(
        "Ride with the chevrons and you fly; ride against them and you crawl. Nothing holds you \
         on, and crossing one shoves you sideways.",
    )
    .sliders(&["rail_boost", "max_speed", "speed_damp"])
    .demo(
        "E*160 brake*50  # It adds rail_boost to every step.
         N*62 brake*30   # Over to the other one,
         W*165 brake*70  # which runs the other way.",
    )
    .goal("Reach the speed limit with no sprint", |now| {
        now.speed.length() >= 3.5
            && now.courier.stance.rail().is_some()
            && !now.courier.handling.sprint
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (23, 9), 0));
    // A boost runs from its first cell towards its second.
    commands.spawn(Rail::new((5, 3), (15, 3), 0, RailMode::Boost).ok_or("a crooked rail")?);
    commands.spawn(Rail::new((16, 6), (6, 6), 0, RailMode::Boost).ok_or("a crooked rail")?);
    commands.spawn((Player, Position::on((1, 3))));
    Ok(())
}
