//! The files that commands write. `-` is standard output, as in any shell.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use dd_level::file::Destination;

use crate::{Outcome, input::is_dash};

/// Somewhere that has been found fit to write to, before the work whose result goes there.
pub(crate) struct Output {
    path: PathBuf,
    /// `None` for standard output.
    file: Option<Destination>,
}

impl Output {
    /// For a level, which may replace another.
    pub(crate) fn for_level(path: &Path) -> Outcome<Self> {
        Self::checked(path, Destination::new(path))
    }

    /// For a level that is made from another file, which it does not replace.
    pub(crate) fn for_level_from(path: &Path, source: &Path) -> Outcome<Self> {
        Self::checked(path, Destination::new(path).sparing([source.to_owned()]))
    }

    /// For a replay, which replaces neither a level nor any of the command's `inputs`.
    pub(crate) fn for_replay(path: &Path, inputs: &[&Path]) -> Outcome<Self> {
        let file = |input: &&Path| {
            PathBuf::from(if is_dash(input) { Path::new("/dev/stdin") } else { input })
        };
        Self::checked(
            path,
            Destination::new(path).sparing(inputs.iter().map(file)).sparing_levels(),
        )
    }

    fn checked(path: &Path, file: Destination) -> Outcome<Self> {
        let output = Self { path: path.to_owned(), file: (!is_dash(path)).then_some(file) };
        output.explain(output.file.as_ref().map_or(Ok(()), Destination::check))?;
        Ok(output)
    }

    pub(crate) fn write(&self, text: &str) -> Outcome {
        match &self.file {
            Some(file) => self.explain(file.write(text)),
            None => Ok(io::stdout().write_all(text.as_bytes())?),
        }
    }

    fn explain(&self, outcome: io::Result<()>) -> Outcome {
        let path = self.path.display();
        Ok(outcome.map_err(|error| format!("{path}: cannot write the file: {error}"))?)
    }
}

/// Where a command's JSON goes: standard output, unless the file that it writes has taken that.
pub(crate) fn json_stream(output: Option<&Output>) -> Box<dyn Write> {
    if output.is_some_and(|output| output.file.is_none()) {
        Box::new(io::stderr())
    } else {
        Box::new(io::stdout())
    }
}
