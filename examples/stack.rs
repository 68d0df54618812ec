//! Each parcel on the stack makes a lean last longer. A fall spills them all.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::Delivery;

pub(crate) const SCENE: LabScene = LabScene::new("The stack", spawn)
    .advice(
        "Take all three, and sprint. The lean fades slowly now, so let go well before a corner. \
         What a fall spills has to be gathered.",
    )
    .sliders(&["stack_recovery", "stack_lean", "reach"])
    .demo(
        "E*130        # Take all three.
         E+*110       # The sprint leans further with each.
         N+*60 .*170  # A corner on top of that spills them.",
    )
    .goal("Pass Speed 3 with all three", |now| {
        now.courier.handling.load == 3 && now.speed.length() > 3.0
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    // Parcels belong to a level, so this scene is a run of one.
    let mut level = Level::new("The stack", ivec2(30, 13));
    level.start = ivec2(1, 3);
    level.carry = 3;
    level.deliveries =
        [4, 7, 10].map(|x| Delivery { from: ivec2(x, 3), to: ivec2(x, 10) }).to_vec();
    commands.queue(|world: &mut World| start_run(world, Setup::new(level)));
    Ok(())
}
