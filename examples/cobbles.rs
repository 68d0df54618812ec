//! Cobbles rattle the lean, the more the faster they are ridden.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::obstacles::Cobbles;

pub(crate) const SCENE: LabScene = LabScene::new("Cobbles", spawn)
    .advice(
        "Straight across is safe even at a sprint, but the rattle leaves no Balance for a turn. \
         Take corners on cobbles at a run.",
    )
    .sliders(&["cobble_rattle", "balance_damp"])
    .demo(
        "E+*230 brake*60  # The stones throw the lean to each side in turn.
         W*200            # At a run they rattle less,
         NW*60 brake*60   # which leaves Balance for a turn.",
    )
    .goal("Ride north on the cobbles above Speed 3", |now| {
        now.speed.y > 3.0 && (7.0..20.0).contains(&now.courier.position.at.x)
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (27, 10), 0));
    commands.spawn(Cobbles { from: ivec2(7, 0), to: ivec2(20, 10) });
    commands.spawn((Player, Position::on((1, 3))));
    Ok(())
}
