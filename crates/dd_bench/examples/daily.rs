//! Prints `assets/daily.ron`: the first seeds whose generated routes are dangerous and fair.

use std::ops::ControlFlow;

use dd_game::Setup;
use dd_level::generate;
use dd_solver::{Line, Rating, RiderRun};

const WANTED: usize = 60;

fn main() {
    println!(
        "// Written by scripts/daily. Each is a seed, with its top, gold, silver and bronze times."
    );
    println!("(\n    version: 1,\n    routes: [");
    let routes = (1..).filter_map(|seed| {
        let level = Some(generate::route(seed))
            .filter(|it| it.problems().is_empty() && it.warnings().is_empty())?;
        let rating = dd_solver::rate(&Setup::new(level), |_| ControlFlow::Continue(())).ok()?;
        Some((seed, times(&rating)?))
    });
    for (seed, [top, gold, silver, bronze]) in routes.take(WANTED) {
        println!("        ({seed}, ({top:?}, {gold:?}, {silver:?}, {bronze:?})),");
    }
    println!("    ],\n)");
}

/// The medals' times, unless the route is dull or unfair, or its top run keeps to the street.
fn times(rating: &Rating) -> Option<[f32; 4]> {
    let runs = |rider: usize| &rating.riders[rider].1[..];
    let fell = |runs: &[RiderRun]| runs.iter().filter(|it| !it.falls.is_empty()).count();
    let medians =
        [2, 1, 0].map(|rider| RiderRun::median_clean(runs(rider)).map(|it| it.run.seconds()));
    let mut medals = [medians[0]?, medians[1]?, medians[2]?];
    let is_home = runs(0).iter().all(|it| it.run.finished() && it.run.seconds() <= 2.0 * medals[2]);
    let is_fair = is_home && fell(runs(0)) < 10 && fell(runs(2)) <= 10;
    let is_lively = rating.balance_matters && rating.time_on_edge >= 0.3 && rating.dead_time <= 3.0;
    let goes_high = Line::of(&rating.top).heights.len() >= 3;
    let top = rating.top.seconds();
    medals.sort_by(f32::total_cmp);
    let [gold, silver, bronze] = medals.map(|time| (time.max(top) * 10.0).ceil() / 10.0);
    (is_fair && is_lively && goes_high && rating.top.verify().is_ok())
        .then_some([top, gold, silver, bronze])
}
