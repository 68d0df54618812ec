//! A level maker's own zone: any constant can differ on it, always or on a timetable.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::prelude::*;
use dd_level::{obstacles::Zone, tuning_file::Overrides};

pub(crate) const SCENE: LabScene = LabScene::new("Own zones", spawn)
    .advice(
        "On the violet strip, push is three times as strong. A level can give any patch \
         of ground a tuning of its own.",
    )
    .sliders(&["push", "max_speed", "speed_damp"])
    .demo(
        "E*90            # The usual push.
         E*125 brake*70  # Three times the push, up to max_speed.",
    )
    .goal("Leave the strip at the speed limit", |now| {
        (15.0..16.0).contains(&now.courier.position.at.x) && now.speed.x >= 3.5
    });

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (27, 8), 0));
    let mut tuning = Overrides::default();
    tuning.set("push", 1.1)?;
    commands.spawn(Zone { from: ivec2(6, 3), to: ivec2(15, 5), tuning, timetable: None });
    commands.spawn((Player, Position::on((1, 4))));
    Ok(())
}
