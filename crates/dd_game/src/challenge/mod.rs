//! Share codes: a level, a level with a run, a tuning loop or an invitation, as one line of text. `docs/commands.md` has the format.

mod code;
pub mod invitation_code;
mod shared_loop;

use std::sync::Arc;

use dd_level::{
    Level, ObstacleKinds,
    file::{self, FileError},
    obstacles::PropStart,
};
use serde::{Deserialize, Serialize};

use self::code::CodeError;
pub use self::shared_loop::{LoopPlace, SharedLoop};
use crate::{
    replay::{CompactRun, Replay},
    setup::{Nickname, start_run_with},
    simulation::Simulation,
};

/// The most ticks of a run, times the couriers, props and movers in it. More would take long to verify.
const MOST_WORK: u64 = 20_000_000;
/// A tick with nobody in it counts as so many bodies.
const TICK_WORK: usize = 60;

/// A level to pass on, with or without a run to beat.
///
/// ```
/// # use dd_game::Challenge;
/// let level = dd_level::Level::new("Yard", (9, 9).into());
/// let code = Challenge::of_level(level.clone()).to_code()?;
/// assert_eq!(*Challenge::read(&format!("Try \"{code}\"!"), &Default::default())?.level, level);
/// # Ok::<(), dd_level::file::FileError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// Where.
    pub level: Arc<Level>,
    /// A run on it. One that has been [read](Self::read) is verified.
    pub run: Option<Replay>,
    /// Who rode that.
    pub sender: Option<Nickname>,
}

/// The first line of what is packed. The rest is the level's file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    sender: Option<Nickname>,
    run: Option<CompactRun>,
}

impl Challenge {
    /// A level alone.
    pub fn of_level(level: impl Into<Arc<Level>>) -> Self {
        Self { level: level.into(), run: None, sender: None }
    }

    /// A run, with its level.
    pub fn of_run(run: Replay, sender: Option<Nickname>) -> Self {
        Self { level: run.setup().level.clone(), run: Some(run), sender }
    }

    /// Its code, unless that would be beyond what is read.
    pub fn to_code(&self) -> Result<String, FileError> {
        self.run
            .iter()
            .try_for_each(|run| check_work(&self.level, run.ticks()))
            .map_err(FileError::new)?;
        let header =
            Header { sender: self.sender.clone(), run: self.run.as_ref().map(CompactRun::of) };
        let lines = [ron::to_string(&header).map_err(FileError::new)?, level_line(&self.level)];
        code::write(lines.join("\n").as_bytes()).map_err(FileError::new)
    }

    /// Whether some text is a code, alone or among other words. The file of a level or a replay is
    /// not, even if it quotes one.
    pub fn is_in(text: &str) -> bool {
        let has = |field| file::has_field(text, field);
        code::is_in(text) && !(has("version") && (has("map") || has("hashes")))
    }

    /// Reads a level's file, a replay's file, or text that has a code in it. A run is ridden again, and
    /// refused unless it leads to what it claims.
    pub fn read(text: &str, kinds: &ObstacleKinds) -> Result<Self, FileError> {
        if Self::is_in(text) {
            return unpack(text, kinds).map_err(unusable);
        }
        if !file::has_field(text, "hashes") {
            return Level::parse_with(text, kinds).map(Self::of_level);
        }
        let run = Replay::parse_with(text, kinds)?.verified().map_err(FileError::new)?;
        Ok(Self::of_run(run, None))
    }
}

fn unusable(cause: impl std::fmt::Display) -> FileError {
    FileError::new(format_args!("the code cannot be used: {cause}"))
}

fn level_line(level: &Level) -> String {
    level.to_ron().lines().map(str::trim_start).collect()
}

fn level_from(line: &str, kinds: &ObstacleKinds) -> Result<Level, String> {
    Level::parse_with(line, kinds)
        .map_err(|error| format!("in its level, {error}").replace('\n', "; "))
}

fn check_work(level: &Level, ticks: u32) -> Result<(), String> {
    let moving = level.all::<PropStart>().count() + level.terrain().movers().len();
    let most = MOST_WORK / (TICK_WORK + level.rivals.len() + moving) as u64;
    let seconds = most / u64::from(dd_physics::TICKS_PER_SECOND);
    (u64::from(ticks) <= most).then_some(()).ok_or_else(|| {
        format!("its run is too long: on this level a code holds {seconds} seconds at most")
    })
}

fn unpack(text: &str, kinds: &ObstacleKinds) -> Result<Challenge, String> {
    let damaged = || CodeError::Damaged.to_string();
    let bytes = code::read(text).map_err(|error| error.to_string())?;
    if bytes.starts_with(invitation_code::MARK) {
        return Err("it is an invitation; paste it into the game, or give it to `join`".into());
    }
    let (header, level) =
        str::from_utf8(&bytes).ok().and_then(|text| text.split_once('\n')).ok_or_else(damaged)?;
    if header.starts_with(shared_loop::MARK) {
        return Err("it holds a tuning loop; paste it into the game, or give it to `play`".into());
    }
    let level = level_from(level, kinds)?;
    let Header { sender, run } = ron::from_str(header).map_err(|_| damaged())?;
    let Some(compact) = run else { return Ok(Challenge { sender, ..Challenge::of_level(level) }) };
    let (setup, keys) = compact.open(level)?;
    check_work(&setup.level, keys[0].len())?;
    let mut run = Err(damaged());
    for faults in compact.faults_to_try() {
        let start = |world: &mut _| start_run_with(world, setup.clone(), faults);
        run = run.or_else(|_| compact.ride(Simulation::started_by(start, ()).world(), &keys));
    }
    Ok(Challenge::of_run(run?, sender))
}
