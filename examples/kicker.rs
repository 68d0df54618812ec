//! A kicker throws a courier into the air, the further the faster it is ridden.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::{Kicker, Water};

pub(crate) const SCENE: LabScene = LabScene::new("Kickers", spawn)
    .advice(
        "A run clears the narrow canal, and a sprint the wide one. No key counts in the air, and the \
         landing shoves your lean forwards.",
    )
    .sliders(&["kicker_lift", "gravity", "landing_lean"])
    .demo(
        "E*215            # A run clears two cells.
         E+*215 brake*70  # A sprint climbs faster, and clears five.",
    )
    .flag(39, 4);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (43, 8), 0));
    for (x, gap) in [(11, 2), (26, 5)] {
        commands.spawn(Water::area((x + 1, 0), (x + gap, 8)));
        for y in 3..=5 {
            commands.spawn(Kicker { at: ivec2(x, y), direction: Direction::E });
        }
        // The way back.
        for y in 0..=1 {
            commands.spawn(Kicker { at: ivec2(x + gap + 1, y), direction: Direction::W });
        }
    }
    commands.spawn((Player, Position::on((1, 4))));
    Ok(())
}
