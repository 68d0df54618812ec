//! The built-in obstacles. Each file has one kind's component, its place in a level and its systems,
//! and registers it as any other crate would.

mod area;
mod bumper;
mod hazard;
mod one_way;
mod platform;
mod rail;
mod wall;
mod water;

use bevy::prelude::*;

pub use self::{
    bumper::Bumper, hazard::Hazard, one_way::OneWay, platform::Platform, rail::Rail, wall::Wall,
    water::Water,
};

/// Why registering a built-in kind cannot fail.
const RESERVED: &str = "the level format reserves the names of the built-in kinds";

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        platform::plugin,
        wall::plugin,
        rail::plugin,
        one_way::plugin,
        bumper::plugin,
        water::plugin,
        hazard::plugin,
    ));
}
