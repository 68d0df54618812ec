//! The flags that choose a clock, constants and a mode, which several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use dd_game::{Mode, Setup, shift::Scoring};
use dd_level::{
    Level, file,
    tuning_file::{self, Overrides},
};
use dd_physics::Clock;

use crate::{CliResult, bundled};

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ClockName {
    /// Real time
    Real,
    /// Turn by turn
    Turn,
}

/// The flags that choose a clock and constants.
#[derive(Debug, Default, Args)]
pub(crate) struct RuleFlags {
    /// The clock [default: real]
    #[arg(long)]
    clock: Option<ClockName>,
    #[command(flatten)]
    pub(crate) constants: TuningFlags,
}

/// The flags that choose constants. A command that runs in real time only takes these alone.
#[derive(Debug, Default, Args)]
pub(crate) struct TuningFlags {
    /// Read the constants from a tuning file, or a preset: forgiving, ice or classic
    #[arg(long, value_name = "FILE")]
    tuning: Option<PathBuf>,
    /// Change one constant, after any tuning file
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl RuleFlags {
    /// The clock, if one was asked for.
    pub(crate) fn clock(&self) -> Option<Clock> {
        self.clock.map(|clock| match clock {
            ClockName::Real => Clock::Real,
            ClockName::Turn => Clock::Turn,
        })
    }

    /// A run of `level` under these flags.
    pub(crate) fn setup(&self, level: Level) -> CliResult<Setup> {
        Ok(self.constants.setup(level)?.with_clock(self.clock().unwrap_or_default()))
    }
}

impl TuningFlags {
    /// The tuning file, unless `--tuning` names a preset.
    pub(crate) fn tuning_file(&self) -> Option<&Path> {
        self.tuning
            .as_deref()
            .filter(|path| path.is_file() || bundled().bytes(&preset_path(path)).is_none())
    }

    /// The `--set` flags, as names and values.
    pub(crate) fn overrides(&self) -> CliResult<Vec<(String, f32)>> {
        let parse = |flag: &String| {
            let (name, value) =
                flag.split_once('=').ok_or(format!("--set {flag}: expected NAME=VALUE"))?;
            let wrong = |_| format!("--set {flag}: `{value}` is not a number, such as 0.9");
            Ok((name.trim().to_owned(), value.trim().parse().map_err(wrong)?))
        };
        self.set.iter().map(parse).collect()
    }

    /// Every constant that these flags name, with its value.
    pub(crate) fn changes(&self) -> CliResult<Overrides> {
        let mut changes = match (self.tuning_file(), &self.tuning) {
            (Some(file), _) if !file.exists() => {
                let presets = bundled().tuning_names().collect::<Vec<_>>().join(", ");
                let cause = format!("no such file or preset; the presets are {presets}");
                return Err(format!("--tuning {}: {cause}", file.display()).into());
            }
            (Some(path), _) => file::load(path, tuning_file::parse_named)?,
            (None, Some(preset)) => {
                bundled().load(&preset_path(preset), tuning_file::parse_named)?
            }
            (None, None) => Overrides::default(),
        };
        for (name, value) in self.overrides()? {
            changes.set(&name, value)?;
        }
        Ok(changes)
    }

    /// A run of `level` in real time under these flags.
    pub(crate) fn setup(&self, level: Level) -> CliResult<Setup> {
        let tuning = self.changes()?.on(level.standard());
        Ok(Setup::new(level).with_tuning(tuning))
    }
}

fn preset_path(name: &Path) -> String {
    format!("tunings/{}.ron", name.display())
}

/// Shift mode under the built-in scoring rules.
pub(crate) fn shift_mode(seed: u64) -> CliResult<Mode> {
    Ok(Mode::Shift { seed, scoring: bundled().load("scoring.ron", Scoring::parse)? })
}
