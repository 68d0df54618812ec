//! The `simulate` command.

use std::{
    collections::BTreeMap,
    io::{BufWriter, Write},
    path::PathBuf,
};

use dd_game::Seat;
use dd_level::script::Script;

use crate::{
    CliResult,
    flags::{RuleFlags, shift_mode},
    input,
    output::{ForceFlag, Output, Replaces, json_stream},
    report,
    trace::ScriptedRun,
};

#[derive(Debug, clap::Args)]
pub(crate) struct SimulateArgs {
    level: PathBuf,
    /// Keys, such as "E*128 NE*32 .*64 brake": a word is a tick in real time, or else a turn.
    /// `@FILE` reads them from a file, and `-` from standard input. Give it again for each further
    /// player, up to four
    #[arg(long, value_name = "SCRIPT", required = true)]
    inputs: Vec<String>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Play a Shift with this seed, in place of the level's own deliveries
    #[arg(long, value_name = "SEED")]
    shift: Option<u64>,
    /// Print each player's last line only
    #[arg(long)]
    last: bool,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

pub(crate) fn run(args: &SimulateArgs) -> CliResult {
    let scripts = read_scripts(&args.inputs)?;
    let script_files = args.inputs.iter().filter_map(|argument| input::script_file(argument));
    let inputs: Vec<_> =
        script_files.chain(args.rules.constants.tuning_file()).chain([&*args.level]).collect();
    let replaces = args.force.or(Replaces::ComputedReplay);
    let output = |path| Output::for_replay(path, &inputs, replaces);
    let record = args.record.as_deref().map(output).transpose()?;
    let mode = args.shift.map(shift_mode).transpose()?.unwrap_or_default();
    let setup = args.rules.setup(input::level(&args.level)?)?;
    let mut run = ScriptedRun::new(setup.with_mode(mode), &scripts);
    let mut out = BufWriter::new(json_stream(record.as_ref()));

    let mut printed = Ok(());
    let mut last_lines = BTreeMap::new();
    // A replay is still owed when the trace's reader has gone.
    while (printed.is_ok() || record.is_some())
        && let Some(lines) = run.tick()
    {
        for (seat, line) in lines {
            if args.last {
                last_lines.insert(seat, line);
            } else {
                printed = printed.and_then(|()| report::json_line(&mut out, &line));
            }
        }
    }
    let printed = printed
        .and_then(|()| last_lines.values().try_for_each(|line| report::json_line(&mut out, line)))
        .and_then(|()| out.flush());
    if let Some(record) = record {
        record.write_computed(&run.replay())?;
    }
    Ok(printed?)
}

fn read_scripts(arguments: &[String]) -> CliResult<Vec<Script>> {
    let (given, most) = (arguments.len(), Seat::ALL.len());
    if given > most {
        let cause = format!("--inputs is given {given} times; a run has at most {most} seats");
        return Err(cause.into());
    }
    let files = arguments.iter().filter_map(|argument| input::script_file(argument));
    if files.filter(|file| input::is_dash(file)).count() > 1 {
        return Err("--inputs: only one seat's script can come from standard input".into());
    }
    arguments.iter().map(|argument| input::script(argument)).collect()
}
