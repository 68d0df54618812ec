//! The `solve` command.

use std::{
    io::{self, IsTerminal, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use dd_client::campaign::{Campaign, run_file_name};
use dd_level::{Level, file};
use dd_physics::Clock;

use crate::{
    CliResult,
    flags::RuleFlags,
    input::{self, about},
    output::{ForceFlag, Output, Replaces, json_stream},
    report,
};

#[derive(Debug, clap::Args)]
pub(crate) struct SolveArgs {
    level: PathBuf,
    /// Write the run as a replay
    #[arg(short, long, value_name = "REPLAY")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Solve on both clocks, rewrite the level's file with its medals, and put their runs in FOLDER
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["output", "clock", "tuning", "set"])]
    prove: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

pub(crate) fn run(args: &SolveArgs) -> CliResult {
    if let Some(folder) = &args.prove {
        return prove(&args.level, folder, args.force.or(Replaces::AnyReplay));
    }
    let setup = args.rules.setup(input::level(&args.level)?)?;
    let inputs: Vec<_> =
        args.rules.constants.tuning_file().into_iter().chain([&*args.level]).collect();
    let replaces = args.force.or(Replaces::ComputedReplay);
    let output = |path| Output::for_replay(path, &inputs, replaces);
    let output = args.output.as_deref().map(output).transpose()?;
    let run = with_progress(&args.level, |report| dd_solver::solve(&setup, report))?;
    if let Some(output) = &output {
        output.write_computed(&run)?;
    }
    report::print_summary(json_stream(output.as_ref()), &run)
}

fn prove(path: &Path, folder: &Path, replaces: Replaces) -> CliResult {
    let (text, level) = file::load(path, |text| Ok((text.to_owned(), Level::parse(text)?)))?;
    if file::has_comments(&text) {
        return Err(about(path, "rewriting the file would lose its comments").into());
    }
    let level_file = Output::for_level(path, &[], Replaces::Anything)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let in_folder = |name: String| Output::for_replay(&folder.join(name), &[path], replaces);
    let run_file = |clock| in_folder(run_file_name(&name, clock));
    let run_files = [run_file(Clock::Real)?, run_file(Clock::Turn)?];
    let medals: &[&str] =
        if level.ruleset.can_sprint { &["gold", "silver", "bronze"] } else { &[] };
    let medal_files = medals.iter().map(|medal| in_folder(format!("{name}-{medal}.ron")));
    let medal_files = medal_files.collect::<CliResult<Vec<_>>>()?;
    let untaught = Campaign::load(&crate::bundled())?.untaught(&name);
    let proof = with_progress(path, |report| match &untaught {
        Some(untaught) => dd_solver::prove_lesson(untaught, &level, report),
        None => dd_solver::prove(&level, report),
    })?;
    if file::read_text(path)? != text {
        return Err(about(path, "the file changed while it was being solved").into());
    }
    let medal_runs = medal_files.iter().zip(proof.medal_runs.iter().flatten());
    for (file, run) in run_files.iter().zip(&proof.runs).chain(medal_runs) {
        file.write(&run.to_text())?;
    }
    level_file.write(&proof.level.to_ron())?;
    if proof.cautious.contains(&None) {
        let _ = writeln!(io::stderr(), "the cautious rider did not finish, so bronze may be hard");
    }
    proof.runs.iter().try_for_each(|run| report::print_summary(io::stdout(), run))
}

/// Runs a search and shows on stderr how far it has got: in place on a terminal, and otherwise as a
/// line for each quarter.
pub(crate) fn with_progress<T>(
    level: &Path,
    search: impl FnOnce(&mut dyn FnMut(f32) -> ControlFlow<()>) -> Result<T, dd_solver::SolveError>,
) -> CliResult<T> {
    let mut stderr = io::stderr();
    let (step, line_end) = if stderr.is_terminal() { (1, '\r') } else { (25, '\n') };
    let mut shown = 0;
    let result = search(&mut |share| {
        let percent = (share * 100.0) as u32 / step * step;
        if percent > shown {
            shown = percent;
            // Progress that nobody reads is no reason to stop.
            let _ = write!(stderr, "solving: {percent}%{line_end}");
        }
        ControlFlow::Continue(())
    });
    Ok(result.map_err(|error| about(level, error))?)
}
