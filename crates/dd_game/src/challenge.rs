//! Share codes: a level, or a level with a run, as one line of text. `docs/sharing.md` has the format.

use std::sync::Arc;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use dd_level::{Kinds, Level, file::FileError};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use serde::{Deserialize, Serialize};

use crate::{
    history::{Brief, Replay},
    setup::Nickname,
    simulation::Simulation,
};

const VERSION: u32 = 1;

/// The most bytes that a code may unpack to, and the most characters of text that hold one.
const LARGEST: usize = 2 << 20;
const LONGEST: usize = 1 << 20;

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
#[non_exhaustive]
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
    run: Option<Brief>,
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
        let header = Header { sender: self.sender.clone(), run: self.run.as_ref().map(Brief::of) };
        let level = self.level.to_ron();
        let lines = [
            ron::to_string(&header).map_err(FileError::new)?,
            level.lines().map(str::trim_start).collect(),
        ];
        let text = lines.join("\n");
        let mut packed = compress_to_vec_zlib(text.as_bytes(), 10);
        // Whole groups of four characters, so that any words after the code cannot spoil its last.
        packed.resize(packed.len().next_multiple_of(3), 0);
        let code = format!("DD{VERSION}-{}", URL_SAFE_NO_PAD.encode(packed));
        (text.len() <= LARGEST && code.len() <= LONGEST)
            .then_some(code)
            .ok_or_else(|| FileError::new(too_large()))
    }

    /// Whether there seems to be a code in some text.
    pub fn is_in(text: &str) -> bool {
        find(text).is_some()
    }

    /// Reads a level's file, a replay's file, or text that has a code in it. A run is ridden again, and
    /// refused unless it leads to what it claims.
    pub fn read(text: &str, kinds: &Kinds) -> Result<Self, FileError> {
        match Level::parse_with(text, kinds) {
            Ok(level) => Ok(Self::of_level(level)),
            Err(_) if text.contains("hashes:") => {
                let run = Replay::parse_with(text, kinds)?;
                run.verify().map_err(FileError::new)?;
                Ok(Self::of_run(run, None))
            }
            Err(error) if text.contains("map:") || !Self::is_in(text) => Err(error),
            Err(_) => unpack(text, kinds)
                .map_err(|cause| FileError::new(format_args!("the code cannot be used: {cause}"))),
        }
    }
}

fn too_large() -> String {
    format!(
        "it is too large for a code, which holds {} MiB at most; pass on the file instead",
        LARGEST >> 20
    )
}

fn check_work(level: &Level, ticks: u32) -> Result<(), String> {
    let props =
        level.obstacles.iter().filter(|it| matches!(it, dd_level::Obstacle::Prop { .. })).count();
    let most = MOST_WORK / (TICK_WORK + level.rivals.len() + props + level.custom.len()) as u64;
    let seconds = most / u64::from(dd_physics::TICKS_PER_SECOND);
    (u64::from(ticks) <= most).then_some(()).ok_or_else(|| {
        format!("its run is too long: on this level a code holds {seconds} seconds at most")
    })
}

/// The first code's version, and the characters from there on that can be part of it.
fn find(text: &str) -> Option<(u64, Vec<u8>)> {
    let plain: Vec<u8> = text
        .bytes()
        .filter(|it| it.is_ascii_alphanumeric() || b"-_".contains(it))
        .take(LONGEST + 1)
        .collect();
    let starts = (0..plain.len()).filter_map(|start| plain[start..].strip_prefix(b"DD"));
    starts.into_iter().find_map(|rest| {
        let (digits, body) =
            rest.split_at(rest.iter().take(9).position(|it| !it.is_ascii_digit())?);
        Some((str::from_utf8(digits).ok()?.parse().ok()?, body.strip_prefix(b"-")?.to_vec()))
    })
}

fn unpack(text: &str, kinds: &Kinds) -> Result<Challenge, String> {
    const DAMAGED: &str = "it is damaged; copy it again";
    let (version, body) = find(text).ok_or(DAMAGED)?;
    if version > VERSION.into() {
        return Err(format!(
            "its version, {version}, is newer than this game reads; update the game"
        ));
    }
    let packed = URL_SAFE_NO_PAD.decode(&body[..body.len() / 4 * 4]).map_err(|_| DAMAGED)?;
    let bytes = decompress_to_vec_zlib_with_limit(&packed, LARGEST).map_err(|error| match error
        .status
    {
        TINFLStatus::HasMoreOutput => too_large(),
        _ if text.len() > LONGEST => too_large(),
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
            "it is cut off; copy all of it".to_owned()
        }
        _ => DAMAGED.to_owned(),
    })?;
    let (header, level) =
        str::from_utf8(&bytes).ok().and_then(|text| text.split_once('\n')).ok_or(DAMAGED)?;
    let level = Level::parse_with(level, kinds)
        .map_err(|error| format!("in its level, {error}").replace('\n', "; "))?;
    let Header { sender, run } = ron::from_str(header).map_err(|_| DAMAGED)?;
    let Some(brief) = run else { return Ok(Challenge { sender, ..Challenge::of_level(level) }) };
    let (setup, keys) = brief.open(level)?;
    check_work(&setup.level, keys[0].len())?;
    Ok(Challenge::of_run(brief.ride(Simulation::new(setup).world(), &keys)?, sender))
}
