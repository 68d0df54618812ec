//! The `rate` command.

use std::{collections::BTreeMap, io, path::PathBuf};

use dd_solver::{Line, OtherWay, RiderRun};
use serde::Serialize;

use crate::{CliResult, flags::TuningFlags, input, report, solve::with_progress, trace::fall_name};

#[derive(Debug, clap::Args)]
pub(crate) struct RateArgs {
    level: PathBuf,
    /// The first of the riders' twenty seeds
    #[arg(long, default_value_t = 0, value_name = "N")]
    first_seed: u32,
    #[command(flatten)]
    constants: TuningFlags,
}

#[derive(Serialize)]
struct Measures<'a> {
    level: &'a str,
    top: f32,
    balance_matters: bool,
    balance_cost: f32,
    time_on_edge: f32,
    decisions_per_second: f32,
    dead_time: f32,
    heights: usize,
    rails: usize,
    without_rails: Option<OtherWayRecord>,
    without_gates: Option<OtherWayRecord>,
    riders: BTreeMap<&'static str, RiderRecord>,
}

#[derive(Serialize)]
struct OtherWayRecord {
    top: f32,
    slower: f32,
    apart: f32,
}

impl From<OtherWay> for OtherWayRecord {
    fn from(way: OtherWay) -> Self {
        Self { top: way.seconds, slower: way.slower, apart: way.apart }
    }
}

#[derive(Serialize)]
struct RiderRecord {
    /// Of the runs without a fall.
    median: Option<f32>,
    runs_with_a_fall: usize,
    /// For each seed. A run that was lost has no time.
    times: Vec<Option<f32>>,
    falls: Vec<RiderFall>,
}

#[derive(Serialize)]
struct RiderFall {
    seed: u64,
    cause: &'static str,
    cell: [i32; 2],
}

impl RiderRecord {
    fn new(runs: &[RiderRun], first_seed: u32) -> Self {
        let falls = (u64::from(first_seed)..).zip(runs).flat_map(|(seed, run)| {
            run.falls.iter().map(move |&(fall, at)| RiderFall {
                seed,
                cause: fall_name(fall),
                cell: dd_physics::cell_of(at).into(),
            })
        });
        Self {
            median: RiderRun::median_clean(runs).map(|it| it.run.seconds()),
            runs_with_a_fall: runs.iter().filter(|it| !it.falls.is_empty()).count(),
            times: runs.iter().map(|it| it.run.finished().then(|| it.run.seconds())).collect(),
            falls: falls.collect(),
        }
    }
}

pub(crate) fn run(args: &RateArgs) -> CliResult {
    let setup = args.constants.setup(input::level(&args.level)?)?;
    let rating = with_progress(&args.level, |report| {
        dd_solver::rate_from_seed(&setup, args.first_seed, report)
    })?;
    let line = Line::of(&rating.top);
    let riders = rating
        .riders
        .iter()
        .map(|(rider, runs)| (rider.name(), RiderRecord::new(runs, args.first_seed)));
    let measures = Measures {
        level: &setup.level.name,
        top: rating.top.seconds(),
        balance_matters: rating.balance_matters,
        balance_cost: rating.balance_cost,
        time_on_edge: rating.time_on_edge,
        decisions_per_second: rating.decisions_per_second,
        dead_time: rating.dead_time,
        heights: line.heights.len(),
        rails: line.rails,
        without_rails: OtherWay::without_rails(&rating.top).map(Into::into),
        without_gates: OtherWay::without_gates(&rating.top).map(Into::into),
        riders: riders.collect(),
    };
    Ok(report::json_line(&mut io::stdout(), &measures)?)
}
