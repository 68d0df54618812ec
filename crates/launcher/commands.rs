//! `play`, and the commands that take only a few lines.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use dd_client::{
    Screen,
    editor::Edit,
    flow::{Ride, Watch, WatchedTuning, choose_changes, city_shift, keep_challenge, quiet_shift},
    lab::Scenes,
    windowed_app,
};
use dd_game::{Nickname, Setup};
use dd_level::{
    Level,
    file::{self, printable},
    generate,
};

use crate::{
    CliResult, SCENES, bundled,
    flags::{RuleFlags, shift_mode},
    input::{self, about},
    output::{ForceFlag, Output, Replaces},
    report,
};

/// Runs the game until its window closes, beginning with `first`.
pub(crate) fn open_window(first: impl Command<Out = ()> + Sync) -> CliResult {
    let exit = dd_client::report_failure(|| {
        let mut app = windowed_app(bundled())?;
        app.insert_resource(Scenes(SCENES.to_vec()));
        let mut first = Some(first);
        app.add_systems(PostStartup, move |mut commands: Commands| {
            first.take().into_iter().for_each(|first| commands.queue(first));
        });
        Ok(app.run())
    });
    if exit.is_success() { Ok(()) } else { Err(report::AlreadyTold.into()) }
}

#[derive(Debug, Default, clap::Args)]
pub(crate) struct PlayArgs {
    level: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Play a Shift with this seed: on LEVEL, or else in the seed's own city
    #[arg(long, value_name = "SEED")]
    shift: Option<u64>,
    /// With --shift and no LEVEL: in its quiet streets, with no traffic and no sprint
    #[arg(long, requires = "shift", conflicts_with = "level")]
    classic: bool,
    /// Race this replay: on LEVEL, or else on its own level
    #[arg(long, value_name = "REPLAY")]
    ghost: Option<PathBuf>,
    /// The relay that "Invite over the internet" calls [default: a public one]
    #[arg(long, value_name = "URL")]
    relay: Option<dd_net::Relay>,
}

pub(crate) fn play(args: PlayArgs) -> CliResult {
    let PlayArgs { mut level, rules, shift, classic, mut ghost, relay } = args;
    if let Some(shared) = level.as_deref().and_then(input::shared_loop) {
        return open_window(dd_client::lab::OpenLoop(shared?));
    }
    // A code that holds a run is raced.
    if let (Some(code), None, None) = (&level, shift, &ghost)
        && input::is_code(code)
        && input::challenge(code)?.run.is_some()
    {
        ghost = level.take();
    }
    let ghost_file = ghost.as_deref();
    // Unlike a file, a code is nowhere to be found afterwards.
    let codes =
        [level.as_deref(), ghost_file].into_iter().flatten().filter(|it| input::is_code(it));
    let challenges = codes.map(input::challenge).collect::<CliResult<Vec<_>>>()?;
    let (ghost, sender) = ghost_file.map(watchable).transpose()?.unzip();
    let ghost = ghost.map(Watch::into_replay);
    let setup = match (&level, shift, &ghost) {
        (Some(level), None, _) => Some(Setup::new(input::level(level)?)),
        (Some(level), Some(seed), _) => {
            Some(Setup::new(input::level(level)?).with_mode(shift_mode(seed)?))
        }
        (None, Some(seed), _) => {
            let shift = if classic { quiet_shift } else { city_shift };
            Some(shift(seed, &bundled()).map_err(|error| error.to_string())?)
        }
        (None, None, ghost) => ghost.as_ref().map(|ghost| ghost.setup().clone()),
    };
    if let (Some(file), Some(ghost), Some(setup)) = (ghost_file, &ghost, &setup) {
        ghost.fits(setup).map_err(|reason| format!("--ghost {}", about(file, reason)))?;
    }
    let ride = setup.map(|setup| {
        let clock = rules.clock().unwrap_or(setup.clock);
        let mut ride = Ride::new(setup.with_clock(clock), Screen::Title);
        match level {
            Some(file) if file.is_file() => ride.file = Some(file),
            Some(name) if shift.is_none() && !input::is_code(&name) => {
                ride.built_in = name.to_str().map(str::to_owned);
            }
            _ => {}
        }
        ride.ghost = ghost;
        ride.ghost_name = sender.flatten();
        ride
    });
    let (changes, overrides, clock) =
        (rules.constants.changes()?, rules.constants.overrides()?, rules.clock());
    let watched =
        rules.constants.tuning_file().map(|file| WatchedTuning::new(file.to_owned(), overrides));

    open_window(move |world: &mut World| {
        choose_changes(world, changes);
        world.insert_resource(dd_client::together::ChosenRelay(relay.unwrap_or_default()));
        challenges.iter().for_each(|challenge| keep_challenge(challenge, world));
        if let Some(watched) = watched {
            world.insert_resource(watched);
        }
        match (ride, clock) {
            (Some(ride), _) => ride.apply(world),
            (None, Some(clock)) => dd_client::flow::choose_clock(world, clock),
            (None, None) => {}
        }
    })
}

pub(crate) fn levels() -> CliResult {
    Ok(bundled().level_names().try_for_each(|name| writeln!(io::stdout(), "{name}"))?)
}

pub(crate) fn check(files: &[PathBuf]) -> CliResult {
    let mut failures = 0;
    for file in files {
        match input::level_text(file, |text| Ok(Level::parse_strictly(text)?.warnings_in(text))) {
            Ok(warnings) => {
                if let Some(warnings) = warnings {
                    report::complain(&warnings.in_file(input::label(file)));
                }
                // The exit status must still cover the other files when nobody reads this.
                let _ = writeln!(io::stdout(), "{}", printable(&about(file, "ok")));
            }
            Err(fault) => {
                report::complain(&*fault);
                failures += 1;
            }
        }
    }
    if failures == 0 { Ok(()) } else { Err(report::AlreadyTold.into()) }
}

#[derive(Debug, clap::Args)]
pub(crate) struct CityArgs {
    /// The same seed always gives the same city
    #[arg(long)]
    seed: u64,
    /// Width and depth in cells
    #[arg(long, value_name = "WxH", default_value = "96x64", value_parser = parse_size)]
    size: IVec2,
    /// How many other couriers
    #[arg(long, value_name = "N", default_value_t = generate::USUAL_RIVALS)]
    rivals: usize,
    /// Its quiet streets, with no traffic and no sprint
    #[arg(long)]
    classic: bool,
    /// Where to write it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: ForceFlag,
}

/// A size too large for a number is still a size, which the generator refuses with its limits.
fn parse_size(text: &str) -> Result<IVec2, &'static str> {
    let side = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(i32::MAX))
    };
    let size = text.split_once(['x', 'X']).and_then(|(x, y)| Some(IVec2::new(side(x)?, side(y)?)));
    size.ok_or("expected WIDTHxDEPTH, such as 96x64")
}

pub(crate) fn city(args: &CityArgs) -> CliResult {
    let output = Output::for_level(&args.output, &[], args.force.or(Replaces::Nothing))?;
    let city = if args.classic { generate::quiet_city } else { generate::city };
    output.write(&city(args.seed, args.size, args.rivals)?.to_ron())
}

pub(crate) fn verify(file: &Path) -> CliResult {
    let (replay, _) = input::replay(file)?;
    let replay = replay.verified().map_err(|error| about(file, error))?;
    report::print_summary(io::stdout(), &replay)
}

pub(crate) fn watch(file: &Path, at: Option<f32>) -> CliResult {
    let (watch, _) = watchable(file)?;
    open_window(if let Some(seconds) = at { watch.paused_at(seconds) } else { watch })
}

pub(crate) fn edit(level: Option<PathBuf>) -> CliResult {
    if let Some(code) = level.as_deref().filter(|it| input::is_code(it)) {
        return open_window(Edit::copy_of(input::level(code)?));
    }
    // A level with problems is what an editor is for, but it has to be readable.
    if let Some(path) = level.as_deref().filter(|path| path.exists()) {
        file::load(path, |text| Level::parse_draft(text, &default()))?;
    }
    open_window(Edit(level))
}

pub(crate) fn share(file: &Path, name: Option<String>) -> CliResult {
    let mut challenge = input::challenge(file)?;
    challenge.sender = name.map(Nickname::from).or(challenge.sender);
    let code = challenge.to_code().map_err(|error| error.in_file(input::label(file)))?;
    Ok(writeln!(io::stdout(), "{code}")?)
}

fn watchable(file: &Path) -> CliResult<(Watch, Option<Nickname>)> {
    let (replay, sender) = input::replay(file)?;
    let watch = Watch::checked(replay, Screen::Title).map_err(|error| about(file, error))?;
    Ok((watch, sender))
}
