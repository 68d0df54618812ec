//! What commands print. Unlike `println!`, none of it panics when the reader has gone, and none of
//! it hands a terminal the control characters of a user's text.

use std::{
    error::Error,
    io::{self, Write},
};

use dd_game::{Replay, SeatResult};
use dd_level::file::{FileError, printable};
use serde::Serialize;

use crate::CliResult;

/// A failure whose causes have been printed one by one.
#[derive(Debug, thiserror::Error)]
#[error("see above")]
pub(crate) struct AlreadyTold;

/// Prints an error on stderr. One in a file shows the line, with the place marked.
pub(crate) fn complain(error: &(dyn Error + 'static)) {
    if error.is::<AlreadyTold>() {
        return;
    }
    let text = match error.downcast_ref::<FileError>() {
        Some(error) => error.report(),
        None => printable(&error.to_string()).into_owned(),
    };
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes one JSON object and a newline.
pub(crate) fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", printable(&serde_json::to_string(value)?))
}

#[derive(Serialize)]
struct RunSummary<'a> {
    ticks: u32,
    finished: bool,
    hash: String,
    seconds: f32,
    score: u32,
    level: &'a str,
    marks: Vec<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    seats: &'a [SeatResult],
}

/// Prints a run's result, as `verify` and `solve` do.
pub(crate) fn print_summary(mut out: impl Write, replay: &Replay) -> CliResult {
    let summary = RunSummary {
        ticks: replay.ticks(),
        finished: replay.finished(),
        hash: format!("{:016x}", replay.hash()),
        seconds: replay.seconds(),
        score: replay.score(),
        level: &replay.setup().level.name,
        marks: replay.marks().labels(),
        seats: replay.seat_results(),
    };
    Ok(json_line(&mut out, &summary)?)
}

/// Prints news to standard error.
pub(crate) fn tell(line: &str) {
    // News that nobody reads is no reason to stop.
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
