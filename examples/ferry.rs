//! A ferry carries whoever is on its deck.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::{Ferry, Water};

pub(crate) const SCENE: LabScene = LabScene::new("Ferries", spawn)
    .advice(
        "Board while its lamps are lit, and brake: the deck is short. Your Speed counts from \
         the deck, so you can leave at a run.",
    )
    .sliders(&["brake_damp", "water_time"])
    .demo(
        "E*100           # Board while it waits.
         brake*290       # Speed is 0, and the deck carries you.
         E*100 brake*70  # Ride off at the other bank.",
    )
    .flag(21, 4);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (23, 8), 0));
    commands.spawn(Water::area((6, 0), (17, 8)));
    commands.spawn(Ferry {
        from: ivec2(7, 4),
        to: ivec2(16, 4),
        speed: 3.0,
        wait: 3.0,
        head_start: 0.0,
    });
    commands.spawn((Player, Position::on((2, 4))));
    Ok(())
}
