//! The `simulate` command.

use std::{
    io::{BufWriter, Write},
    path::PathBuf,
};

use dd_game::{Simulation, What};
use dd_physics::Fall;
use serde::Serialize;

use crate::{
    Outcome,
    cli::{RuleFlags, shift_mode},
    input,
    output::{Output, json_stream},
    report,
};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    level: PathBuf,
    /// Keys, such as "E*128 NE*32 .*64 brake": a word is a tick in real time, or else a turn.
    /// `@FILE` reads them from a file, and `-` from standard input
    #[arg(long, value_name = "SCRIPT")]
    inputs: String,
    #[command(flatten)]
    rules: RuleFlags,
    /// Play a Shift with this seed, in place of the level's own deliveries
    #[arg(long, value_name = "SEED")]
    shift: Option<u64>,
    /// Print the last line only
    #[arg(long)]
    last: bool,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

/// The player after a tick or a turn.
#[derive(Serialize)]
struct Line {
    tick: u32,
    position: [f32; 2],
    height: i32,
    speed: [f32; 2],
    balance: [f32; 2],
    state: &'static str,
    events: Vec<&'static str>,
}

pub(crate) fn run(args: &Args) -> Outcome {
    let script = input::script(&args.inputs)?;
    let inputs = [Some(&*args.level), args.rules.tuning_file(), input::script_file(&args.inputs)];
    let inputs: Vec<_> = inputs.into_iter().flatten().collect();
    let record =
        args.record.as_deref().map(|path| Output::for_replay(path, &inputs)).transpose()?;
    let mode = args.shift.map(shift_mode).transpose()?.unwrap_or_default();
    let mut simulation =
        Simulation::new(args.rules.setup(input::level(&args.level)?)?.with_mode(mode));
    let mut out = BufWriter::new(json_stream(record.as_ref()));

    let mut printed = Ok(());
    for (word, key) in (1..).zip(script.keys()) {
        let events = simulation.play(key).iter().filter_map(event_name).collect();
        let finished = simulation.run().finished.is_some();
        if !args.last || finished || word == script.len() {
            printed =
                printed.and_then(|()| report::json_line(&mut out, &line(&mut simulation, events)));
        }
        // A replay is still owed when the trace's reader has gone.
        if finished || (printed.is_err() && record.is_none()) {
            break;
        }
    }
    let printed = printed.and_then(|()| out.flush());
    if let Some(record) = record {
        record.write(&simulation.replay().to_text())?;
    }
    Ok(printed?)
}

fn line(simulation: &mut Simulation, events: Vec<&'static str>) -> Line {
    let player = simulation.player();
    // A turn lasts until the player is up again, but it is still the turn of the fall.
    let fell = events.iter().any(|event| event.starts_with("fell:"));
    let state = match player.stance {
        stance if fell || stance.is_fallen() => "fallen",
        stance if stance.is_grinding() => "grinding",
        _ => "running",
    };
    Line {
        tick: simulation.run().tick,
        position: player.position.at.into(),
        height: player.position.height,
        speed: player.speed.into(),
        balance: player.balance.into(),
        state,
        events,
    }
}

fn event_name(what: &What) -> Option<&'static str> {
    Some(match what {
        What::Fell(Fall::Balance) => "fell:balance",
        What::Fell(Fall::Wall) => "fell:wall",
        What::Fell(_) => "fell:rail",
        What::Rebound { .. } => "rebound",
        What::Bounce { .. } => "bounce",
        What::Mounted => "mounted",
        What::Dismounted => "dismounted",
        What::PickedUp => "picked_up",
        What::Delivered { .. } => "delivered",
        What::Finished => "finished",
        _ => return None,
    })
}
