//! A grind rail holds its rider and has little friction. It can also bridge a drop.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::{Platform, Player, Position, Rail};
use dd_physics::RailMode;

pub(crate) const SCENE: LabScene = LabScene::new("Grind rails", spawn)
    .advice(
        "Ride on within 60° of the rail and keep pushing. The lean grows: tap sideways against \
         it. Hold sideways to hop off, but not over the gap, and never stop.",
    )
    .sliders(&["rail_wobble", "rail_correction", "rail_damp"])
    .demo(
        "E*45 NE*50      # Ride on at a slant, and it catches you.
         E*70            # The lean grows across the rail.
         SE*14           # A tap against it sets you upright.
         E*115 brake*90  # The rail keeps nearly all your Speed.",
    )
    .goal("Grind across the gap", |now| now.events.dismounted && now.courier.position.at.x > 20.0);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (31, 8), 0));
    // Two quays, with a drop between them that only the rail crosses.
    commands.spawn(Platform::area((0, 0), (13, 8), 2));
    commands.spawn(Platform::area((20, 0), (31, 8), 2));
    // From below the rail is a wall, so each side of it needs its own ramp out of the gap.
    commands.spawn(Platform::area((14, 0), (19, 1), 1));
    commands.spawn(Platform::area((14, 7), (19, 8), 1));
    // `Rail::new` refuses ends that do not lie along one of the eight directions.
    commands.spawn(Rail::new((4, 4), (23, 4), 2, RailMode::Grind).ok_or("a crooked rail")?);
    commands.spawn((Player, Position::on((1, 2))));
    Ok(())
}
