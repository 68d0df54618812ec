//! The command line.

use std::{env, path::PathBuf};

use clap::{Parser, Subcommand};
use dd_level::file::printable;

use crate::{CliResult, commands, import, network, rate, simulate, solve};

/// A courier game in which you steer velocity and spend Balance.
///
/// LEVEL is a file's path or a built-in level's name. In place of a file, `-` is standard input or
/// output. A share code can stand for a level or a replay. With no command, the game opens.
#[derive(Debug, Parser)]
#[command(name = "dangerous-deliveries", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Open the game, on a level if one is given
    Play(commands::PlayArgs),
    /// Print the built-in levels' names
    Levels,
    /// Validate level files, and warn of what would play wrongly
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Run a level with no window, and print a JSON trace
    Simulate(simulate::SimulateArgs),
    /// Write a generated city
    City(commands::CityArgs),
    /// Check that a replay's inputs lead to its result
    Verify { file: PathBuf },
    /// Show a replay
    Watch {
        file: PathBuf,
        /// Start paused, so many seconds in
        #[arg(long, value_name = "SECONDS")]
        at: Option<f32>,
    },
    /// Search for a fast run that finishes a level
    Solve(solve::SolveArgs),
    /// Measure how dangerous a level is, with the solver and three riders that play like people
    Rate(rate::RateArgs),
    /// Print a level, or a replay with its level, as a one-line code
    Share {
        file: PathBuf,
        /// Who rode the run
        #[arg(long)]
        name: Option<String>,
    },
    /// Make a level of an OpenStreetMap extract
    Import(import::ImportArgs),
    /// Host a game across a network
    Host(network::HostArgs),
    /// Join a game across a network
    Join(network::JoinArgs),
    /// Run a relay of your own, for games across the internet
    #[cfg(not(target_family = "wasm"))]
    Relay(network::relay::RelayArgs),
    /// Open the editor: on a file, which need not exist yet, or on a copy of a built-in level
    Edit { level: Option<PathBuf> },
}

impl Cli {
    /// Reads the program's arguments, or exits with help or with the usage.
    pub(crate) fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // The error repeats an argument, so it is made again from ones that are safe to show.
            let shown = env::args_os().map(|it| printable(&it.to_string_lossy()).into_owned());
            Self::try_parse_from(shown).err().unwrap_or(error).exit()
        })
    }

    pub(crate) fn run(self) -> CliResult {
        match self.command.unwrap_or(Command::Play(Default::default())) {
            Command::Play(args) => commands::play(args),
            Command::Levels => commands::levels(),
            Command::Check { files } => commands::check(&files),
            Command::Simulate(args) => simulate::run(&args),
            Command::City(args) => commands::city(&args),
            Command::Verify { file } => commands::verify(&file),
            Command::Watch { file, at } => commands::watch(&file, at),
            Command::Solve(args) => solve::run(&args),
            Command::Rate(args) => rate::run(&args),
            Command::Share { file, name } => commands::share(&file, name),
            Command::Import(args) => import::run(&args),
            Command::Host(args) => network::host(&args),
            Command::Join(args) => network::join(&args),
            #[cfg(not(target_family = "wasm"))]
            Command::Relay(args) => network::relay::run(args),
            Command::Edit { level } => commands::edit(level),
        }
    }
}
