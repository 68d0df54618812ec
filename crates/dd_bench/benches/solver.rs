//! The solver's time on short jobs in awkward maps, as the map grows.

use std::{ops::ControlFlow, time::Instant};

use bevy::math::IVec2;
use dd_game::{Setup, solver};
use dd_level::{Delivery, Level, Obstacle, Tile};
use dd_physics::RailMode;

/// A delivery of a few cells in the south-west corner.
fn short_job(name: &str, side: i32) -> Level {
    let mut level = Level::new(name, IVec2::splat(side));
    level.start = IVec2::ZERO;
    level.deliveries.push(Delivery { from: IVec2::X, to: IVec2::new(0, 3) });
    level
}

/// Boost rails side by side, so that a fall from one lands far away.
fn belts(side: i32) -> Level {
    let mut level = short_job("belts", side + 2);
    for y in 1..=side {
        let (from, to) = (IVec2::new(1, y), IVec2::new(side, y));
        level.obstacles.push(Obstacle::Rail { from, to, height: 0, mode: RailMode::Boost });
    }
    level
}

/// A rail that is lower than all the ground.
fn low_rail(side: i32) -> Level {
    let mut level = short_job("low rail", side);
    for cell in level.map.cells() {
        level.map.set(cell, Tile::Ground(1));
    }
    let (from, to) = (IVec2::new(2, 0), IVec2::new(side - 1, 0));
    level.obstacles.push(Obstacle::Rail { from, to, height: 0, mode: RailMode::Grind });
    level
}

fn ten_deliveries(side: i32) -> Level {
    let mut level = Level::new("ten deliveries", IVec2::splat(side));
    let along = |cells| level.start + IVec2::X * cells;
    let job = |index| Delivery { from: along(6 * index + 3), to: along(6 * index + 6) };
    level.deliveries = (0..10).map(job).collect();
    level
}

fn main() {
    let sides = [64, 128, 256];
    let levels = [sides.map(belts), sides.map(low_rail), [512, 1024, 2048].map(ten_deliveries)];
    for level in levels.into_iter().flatten() {
        let (setup, began) = (Setup::new(level), Instant::now());
        let run = solver::solve(&setup, |_| ControlFlow::Continue(())).expect("a short job");
        let (name, side) = (&setup.level.name, setup.level.map.size().x);
        println!("{name}, {side} a side: {} ticks, found in {:.2?}", run.ticks(), began.elapsed());
    }
}
