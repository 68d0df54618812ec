//! Each function feeds bytes to one reader, as a file's would reach it. Nothing may panic, and what
//! a reader accepts must be written and read back unchanged.

#![allow(dead_code, reason = "the client's files hold more than their readers")]

// Included by path, since depending on the client would build the renderer.
#[path = "../../crates/dd_client/src/settings/action.rs"]
mod action;
#[path = "../../crates/dd_client/src/storage/book.rs"]
mod book;
#[path = "../../crates/dd_client/src/storage/friends_runs.rs"]
mod friends_runs;
#[path = "../../crates/dd_view/src/render/graphics.rs"]
mod graphics;
#[path = "../../crates/dd_client/src/settings/keycaps.rs"]
mod keycaps;
#[allow(unfulfilled_lint_expectations, reason = "this crate does not ask for docs")]
#[path = "../../crates/dd_view/src/figures/outfit.rs"]
mod outfit;
#[path = "../../crates/dd_client/src/storage/record_key.rs"]
mod record_key;
#[path = "../../crates/dd_client/src/settings/document.rs"]
mod settings;

mod packets;

pub use packets::packets;

// The settings find what they name here.
extern crate self as dd_view;
// `outfit.rs` takes its names from its crate's prelude.
use self::{
    action::{Action, Bindings},
    graphics::Graphics,
    keycaps::Keycaps,
    outfit::Outfit,
};
use bevy::prelude;

use std::fmt::{Debug, Display};

use dd_game::{Challenge, LoopPlace, Replay, Setup, SharedLoop, Simulation, invitation_code};
use dd_level::{Level, file, script::Script, tuning_file};
use dd_net::{Code, Invitation, Relay};

/// Verifying takes time in proportion to a replay's length, which would starve the fuzzer.
const LONGEST_VERIFIED: u32 = 128;

fn round_trip<T: Debug + PartialEq, E: Display>(
    bytes: &[u8],
    read: impl Fn(&str) -> Result<T, E>,
    write: impl Fn(&T) -> String,
) -> Option<T> {
    let explain = |error: &dyn Display| assert!(!error.to_string().is_empty());
    let text = file::decode(bytes).inspect_err(|error| explain(error)).ok()?;
    let value = read(&text).inspect_err(|error| explain(error)).ok()?;
    let written = write(&value);
    match read(&written) {
        Ok(again) => assert_eq!(again, value),
        Err(error) => panic!("{error} in what was written:\n{written}"),
    }
    Some(value)
}

pub fn level(bytes: &[u8]) {
    if let Ok(text) = file::decode(bytes) {
        let remarks = Level::parse(&text).map_or_else(Some, |level| level.warnings_in(&text));
        let report = remarks.map(|remarks| remarks.report()).unwrap_or_default();
        assert!(!report.contains(|c: char| c.is_control() && c != '\n'));
        // The editor opens what the game refuses.
        _ = Level::parse_draft(&text, &Default::default()).map(|draft| draft.to_ron());
    }
    if let Some(level) = round_trip(bytes, Level::parse, Level::to_ron) {
        assert_eq!(level.terrain().size(), level.map.size());
    }
}

pub fn tuning(bytes: &[u8]) {
    round_trip(bytes, tuning_file::parse, tuning_file::to_ron);
}

pub fn save(bytes: &[u8]) {
    round_trip(bytes, book::RecordBook::parse, book::RecordBook::to_ron);
    round_trip(bytes, friends_runs::FriendsRuns::parse, friends_runs::FriendsRuns::to_ron);
}

pub fn settings(bytes: &[u8]) {
    round_trip(bytes, settings::Settings::parse, settings::Settings::to_ron);
}

pub fn script(bytes: &[u8]) {
    round_trip(bytes, str::parse::<Script>, Script::to_string);
}

pub fn replay(bytes: &[u8]) {
    let replay = round_trip(bytes, Replay::parse, Replay::to_text);
    if let Some(replay) = replay.filter(|replay| replay.ticks() <= LONGEST_VERIFIED) {
        _ = replay.verify();
    }
}

/// The bytes are tried as a code, and as what a code unpacks to, which a checksum would otherwise guard.
pub fn code(bytes: &[u8]) {
    let mut packed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0);
    packed.resize(packed.len().next_multiple_of(8), 0);
    let digits = |group: &[u8; 8]| format!("{:0>11}", base62::encode(u64::from_be_bytes(*group)));
    let code = format!("DD2{}", String::from_iter(packed.as_chunks().0.iter().map(digits)));
    let read_loop = |text: &str| SharedLoop::read(text, &Default::default())?.ok();
    let read_loop = |text: &str| read_loop(text).ok_or("no loop");
    if let Some(shared) = round_trip(code.as_bytes(), read_loop, |it| it.to_code().unwrap())
        && let LoopPlace::Level(level) = &shared.place
    {
        _ = shared.play_in(Simulation::new(Setup::new(level.clone())).world());
    }
    // A longer run would starve the fuzzer.
    let is_long = bytes
        .split(|it| *it == b'*')
        .skip(1)
        .any(|it| it.iter().take_while(|it| it.is_ascii_digit()).count() > 2);
    for text in [bytes, code.as_bytes()].into_iter().filter(|_| !is_long) {
        round_trip(
            text,
            |text| Challenge::read(text, &Default::default()),
            |it| it.to_code().unwrap(),
        );
    }
}

/// The bytes are tried as what an invitation unpacks to, and as whatever else a player types to join.
pub fn invitation(bytes: &[u8]) {
    let read = |text: &str| Invitation::read(text).and_then(Result::ok).ok_or("no invitation");
    round_trip(invitation_code::write(bytes).unwrap().as_bytes(), read, Invitation::to_string);
    round_trip(bytes, str::parse::<Code>, Code::to_string);
    round_trip(bytes, dd_net::parse_address, ToString::to_string);
    _ = String::from_utf8_lossy(bytes).parse::<Relay>().map(|relay| relay.to_string());
}

pub fn map(bytes: &[u8]) {
    let mut area = dd_import::Area::default();
    area.size = 140.0;
    if let Ok(level) = dd_import::Extract::read(bytes).and_then(|extract| extract.level(&area)) {
        assert_eq!((level.problems(), level.warnings()), (vec![], vec![]));
    }
}
