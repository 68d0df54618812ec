//! What commands print and write. Unlike `println!`, none of it panics when the reader has gone.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

use dd_game::Replay;
use serde::Serialize;

use crate::Outcome;

/// Prints an error on stderr.
pub(crate) fn complain(error: &impl Display) {
    // There is nowhere left to report a failure of this.
    let _ = writeln!(io::stderr(), "{error}");
}

/// Writes one JSON object and a newline.
pub(crate) fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Saves a file atomically.
pub(crate) fn save(path: &Path, text: &str) -> Outcome {
    let written = dd_level::file::write_atomic(path, text);
    Ok(written.map_err(|error| format!("{}: cannot write the file: {error}", path.display()))?)
}

#[derive(Serialize)]
struct Summary<'a> {
    ticks: u32,
    finished: bool,
    hash: String,
    seconds: f32,
    score: u32,
    level: &'a str,
    marks: Vec<&'static str>,
}

/// Prints a run's result, as `verify` and `solve` do.
pub(crate) fn print_summary(replay: &Replay) -> Outcome {
    let summary = Summary {
        ticks: replay.ticks(),
        finished: replay.finished(),
        hash: format!("{:016x}", replay.hash()),
        seconds: replay.seconds(),
        score: replay.score(),
        level: &replay.setup().level.name,
        marks: replay.marks().labels(),
    };
    Ok(json_line(&mut io::stdout(), &summary)?)
}
