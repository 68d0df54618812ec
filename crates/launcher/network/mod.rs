//! The `host`, `join` and `relay` commands.

#[cfg(not(target_family = "wasm"))]
pub(crate) mod relay;
mod scripted;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use bevy::prelude::*;
use dd_client::{
    flow::choose_tuning,
    together::{ChosenRelay, Enter, Programme},
};
use dd_game::{Entrant, Format, shift::Scoring};
use dd_net::{Code, Invitation, Listener, Relay, RelayState, Room, parse_address};

use self::scripted::Scripted;
use crate::{
    CliResult, bundled,
    commands::open_window,
    flags::TuningFlags,
    input,
    output::{ForceFlag, Output, Replaces},
    report::tell,
};

#[derive(Debug, clap::Args)]
pub(crate) struct HostArgs {
    level: PathBuf,
    /// The UDP address to play on
    #[arg(long, value_name = "ADDRESS", default_value = "0.0.0.0:47470", value_parser = parse_address)]
    listen: SocketAddr,
    /// Invite over the internet too, through a public relay of number 0, the makers of iroh
    #[arg(long)]
    internet: bool,
    /// The same through this relay
    #[arg(long, value_name = "URL")]
    relay: Option<Relay>,
    /// How many play, the host among them
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// Rivals make the players up to so many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    seats: Option<u8>,
    /// What the others must know to join [default: a random one]
    #[arg(long, value_name = "WORD")]
    code: Option<Code>,
    /// What to play
    #[arg(long, default_value = "race")]
    mode: ModeName,
    /// The time on the clock of a rush or a crew
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=3600))]
    seconds: Option<u16>,
    /// Decides the lanes and the jobs [default: 0 with --inputs, and else a random one]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    constants: TuningFlags,
    #[command(flatten)]
    player: PlayerFlags,
}

#[derive(Debug, clap::Args)]
pub(crate) struct JoinArgs {
    /// The host's invitation, or its address
    #[arg(value_name = "INVITATION|ADDRESS", value_parser = Destination::parse)]
    destination: Destination,
    /// The host's room code, with an address
    #[arg(long, value_name = "WORD")]
    code: Option<Code>,
    #[command(flatten)]
    player: PlayerFlags,
}

#[derive(Clone, Debug)]
enum Destination {
    Invitation(Box<Invitation>),
    Address(SocketAddr),
}

impl Destination {
    fn parse(text: &str) -> Result<Self, String> {
        match Invitation::read(text) {
            Some(invitation) => {
                Ok(Self::Invitation(invitation.map_err(|it| it.to_string())?.into()))
            }
            None => parse_address(text)
                .map(Self::Address)
                .map_err(|cause| format!("that is no invitation, and {cause}")),
        }
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum ModeName {
    Race,
    Rush,
    Crew,
}

#[derive(Debug, clap::Args)]
struct PlayerFlags {
    /// What the others see you as
    #[arg(long, default_value = "Courier")]
    name: String,
    /// Play these keys with no window, as `simulate` reads them, until every player's have run out
    #[arg(long, value_name = "SCRIPT")]
    inputs: Option<String>,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE", requires = "inputs")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: ForceFlag,
}

impl PlayerFlags {
    /// `read` are the other files that the command reads.
    fn scripted<'a>(&'a self, read: impl Iterator<Item = &'a Path>) -> CliResult<Option<Scripted>> {
        let Some(inputs) = &self.inputs else { return Ok(None) };
        let read = Vec::from_iter(read.chain(input::script_file(inputs)));
        // Unlike a solver's run, a round cannot be made again.
        let replaces = self.force.or(Replaces::Nothing);
        let output = |path| Output::for_replay(path, &read, replaces);
        let record = self.record.as_deref().map(output).transpose()?;
        Ok(Some(Scripted { script: input::script(inputs)?, record }))
    }
}

pub(crate) fn host(args: &HostArgs) -> CliResult {
    let solo = args.constants.setup(input::level(&args.level)?)?;
    let scripted =
        args.player.scripted(args.constants.tuning_file().into_iter().chain([&*args.level]))?;
    let mut programme = Programme::on(solo.level.clone());
    programme.format = Some(match args.mode {
        ModeName::Race => Format::Race,
        ModeName::Rush => Format::Rush,
        ModeName::Crew => Format::Crew,
    });
    programme.seats = args.seats.unwrap_or(0).max(args.players).into();
    programme.seconds = args.seconds;
    programme.seed = args.seed.unwrap_or(if scripted.is_some() { 0 } else { programme.seed });

    let scoring = bundled().load("scoring.ron", Scoring::parse)?;
    let round_of = |players: &[Entrant]| {
        programme.round(1, solo.level.clone(), players, scoring.clone()).with_tuning(solo.tuning)
    };
    Room::check(&round_of(&[])).map_err(|fault| input::about(&args.level, fault))?;

    let me = Entrant::new(&args.player.name, 0);
    let room = Room::host(listen(args)?, me, args.players.into());
    let Some(scripted) = scripted else {
        let relay = ChosenRelay(args.relay.clone().unwrap_or_default());
        return open_window(move |world: &mut World| {
            choose_tuning(world, solo.tuning, solo.level.standard());
            world.insert_resource(relay);
            Enter::as_host(room, programme).apply(world);
        });
    };
    scripted.play(room, |players| {
        (players.len() == usize::from(args.players)).then(|| round_of(players))
    })
}

/// Opens the host's address, calls any relay, and prints how to join.
fn listen(args: &HostArgs) -> CliResult<Listener> {
    let mut listener = Listener::open(args.listen, args.code.clone().unwrap_or_else(Code::random))
        .map_err(|error| format!("--listen {}: {error}", args.listen))?;
    let nearby = listener.invitation().clone();
    let addresses = Vec::from_iter(nearby.addresses().iter().map(ToString::to_string));
    tell(&format!("hosting at {} with the code {}", addresses.join(" and "), nearby.code()));
    let Some(relay) = args.relay.clone().or_else(|| args.internet.then(Relay::default)) else {
        tell(&format!("invitation for the local network: {nearby}"));
        return Ok(listener);
    };
    listener.invite_through(relay.clone())?;
    while listener.relay_state() == Some(RelayState::Calling) {
        thread::sleep(Duration::from_millis(20));
    }
    let Some(RelayState::Ready(invitation)) = listener.relay_state() else {
        return Err(format!("there is no answer from {relay}").into());
    };
    tell(&format!("invitation through {relay}: {invitation}"));
    Ok(listener)
}

pub(crate) fn join(args: &JoinArgs) -> CliResult {
    let scripted = args.player.scripted(std::iter::empty())?;
    let invitation = match (&args.destination, &args.code) {
        (Destination::Invitation(invitation), None) => (**invitation).clone(),
        (Destination::Address(address), Some(code)) => Invitation::at(*address, code.clone()),
        (Destination::Invitation(_), Some(_)) => {
            return Err("--code: an invitation has its own".into());
        }
        (Destination::Address(_), None) => return Err("an address needs the host's --code".into()),
    };
    invitation.relay().inspect(|relay| tell(&format!("joining through {relay}")));
    let room = Room::join(invitation, Entrant::new(&args.player.name, 0));
    match scripted {
        Some(scripted) => scripted.play(room, |_| None),
        None => open_window(Enter::as_guest(room)),
    }
}
