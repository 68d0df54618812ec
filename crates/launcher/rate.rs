//! The `rate` command.

use std::{collections::BTreeMap, io, path::PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dd_solver::{Line, ModelRider, OtherWay, RiderRun};
use serde::Serialize;

use crate::{CliResult, flags::TuningFlags, input, report, solve::with_progress, trace::fall_name};

/// Every run is kept until the rating is printed.
const MOST_SEEDS: u64 = 10_000;

#[derive(Debug, clap::Args)]
pub(crate) struct RateArgs {
    level: PathBuf,
    /// The first of the riders' seeds
    #[arg(long, default_value_t = 0, value_name = "N")]
    first_seed: u32,
    /// How many seeds each rider takes
    #[arg(long, default_value_t = ModelRider::SEEDS, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_SEEDS))]
    seeds: u64,
    /// Which riders to send out
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = rider_parser())]
    #[arg(default_values = ModelRider::ALL.map(ModelRider::name))]
    riders: Vec<ModelRider>,
    #[command(flatten)]
    constants: TuningFlags,
}

fn rider_parser() -> impl TypedValueParser<Value = ModelRider> {
    PossibleValuesParser::new(ModelRider::ALL.map(ModelRider::name)).try_map(|name| {
        ModelRider::ALL.into_iter().find(|rider| rider.name() == name).ok_or("no such rider")
    })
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
    fn new(runs: &[RiderRun], first_seed: u64) -> Self {
        let falls = (first_seed..).zip(runs).flat_map(|(seed, run)| {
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
    let first_seed = u64::from(args.first_seed);
    let rating = with_progress(&args.level, |report| {
        dd_solver::rate_with(&setup, &args.riders, first_seed..first_seed + args.seeds, report)
    })?;
    let line = Line::of(&rating.top);
    let riders = rating
        .riders
        .iter()
        .map(|(rider, runs)| (rider.name(), RiderRecord::new(runs, first_seed)));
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
