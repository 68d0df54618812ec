//! The examples' scenes, which the Lab lists too.
#![expect(dead_code, reason = "each example's `main` is for running it alone")]

use dd_client::lab::LabScene;

#[path = "../../examples/bounce.rs"]
mod bounce;
#[path = "../../examples/bumper.rs"]
mod bumper;
#[path = "../../examples/line_intersection.rs"]
mod line_intersection;
#[path = "../../examples/one_way.rs"]
mod one_way;
#[path = "../../examples/platform.rs"]
mod platform;
#[path = "../../examples/rail_boost.rs"]
mod rail_boost;
#[path = "../../examples/rail_grind.rs"]
mod rail_grind;
#[path = "../../examples/wall.rs"]
mod wall;

/// One scene for each example.
pub const SCENES: &[LabScene] = &[
    platform::SCENE,
    wall::SCENE,
    rail_grind::SCENE,
    rail_boost::SCENE,
    one_way::SCENE,
    bumper::SCENE,
    bounce::SCENE,
    line_intersection::SCENE,
];
