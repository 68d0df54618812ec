//! A ledge has no parapet, so a courier can ride off it: to the street, or on to a rail.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Ledge;

pub(crate) const SCENE: LabScene = LabScene::new("Ledges", spawn)
    .advice(
        "Ride off where the stripes are. The higher the drop, the harder the landing shoves \
         your lean. Line up with the rail, and you land in a grind.",
    )
    .sliders(&["landing_lean", "gravity"])
    .demo(
        "E*120           # No parapet where the stripes are.
         E*155 brake*70  # The landing shoves the lean forwards.",
    )
    .goal("Land on the rail", |now| now.events.landed.is_some() && now.events.mounted);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (29, 9), 0));
    commands.spawn(Platform::area((0, 0), (9, 9), 4));
    // A ramp leads back up.
    for (x, height) in [(10, 3), (11, 2), (12, 1)] {
        commands.spawn(Platform::area((x, 8), (x, 9), height));
    }
    commands.spawn(Ledge { from: ivec2(9, 1), to: ivec2(9, 6) });
    commands.spawn(Rail::new((11, 4), (19, 4), 0, RailMode::Grind).ok_or("a crooked rail")?);
    commands.spawn((Player, Position::on((1, 4))));
    Ok(())
}
