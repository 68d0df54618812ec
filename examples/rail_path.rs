//! A rail along a path: it climbs, bends, spans a street and a canal, and throws its rider on to another.

use std::process::ExitCode;

use bevy::prelude::*;
use dd_client::lab::LabScene;
use dd_game::{Platform, Player, Position, RailPath};
use dd_level::obstacles::{Traffic, Vehicle, Water};
use dd_physics::RailMode;

pub(crate) const SCENE: LabScene = LabScene::new("Rail paths", spawn)
    .advice(
        "A bend throws your lean outwards: just before it, press the way that the rail goes next. \
         Keep pushing up the last climb, and its end throws you on to the second rail.",
    )
    .sliders(&["rail_bend_lean", "rail_bend_answer", "rail_slope_pull"])
    .demo(
        "E*170                           # Keep pushing up the climb.
         NE*30 N*10 NE*10 N*50 NE*40     # Press into each bend, just before it.
         E*100                           # The last climb throws you on to the second rail.
         SE*10 E*20 SE*20 S*20           # Press into its bends too,
         SW*10 S*40 SW*30 W*80 brake*70  # all the way down.",
    )
    .goal("Land on the second rail", |now| now.events.landed.is_some() && now.events.mounted);

fn main() -> ExitCode {
    dangerous_deliveries::run_scene(SCENE)
}

fn spawn(commands: &mut Commands) -> Result {
    commands.spawn(Platform::area((0, 0), (38, 21), 0));
    commands.spawn(Water::area((6, 11), (38, 13)));
    let path = vec![ivec2(3, 8), ivec2(37, 8)];
    commands.spawn(Traffic { path, speed: 3.5, kind: Vehicle::Van, wait: 0.5, head_start: 0.0 });

    // Each point is a cell and a height. From three levels up there is open air underneath.
    let out = [((4, 3), 0), ((9, 3), 0), ((15, 3), 4), ((15, 14), 4), ((19, 18), 3), ((24, 18), 5)];
    let back = [((28, 18), 3), ((35, 18), 3), ((35, 6), 3), ((32, 3), 2), ((26, 3), 0)];
    // `RailPath::new` refuses a path that is crooked, too sharp or too steep.
    commands.spawn(RailPath::new(out, RailMode::Grind)?);
    commands.spawn(RailPath::new(back, RailMode::Grind)?);
    commands.spawn((Player, Position::on((1, 3))));
    Ok(())
}
