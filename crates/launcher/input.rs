//! The files that commands read. `-` is standard input, as in any shell.

use std::{fmt::Display, io, path::Path};

use dd_game::{Challenge, Nickname, Replay, SharedLoop};
use dd_level::{
    Level,
    file::{self, FileError},
    script::Script,
};

use crate::{CliResult, bundled};

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, FileError>) -> Result<T, FileError> {
    let text = if is_dash(path) {
        file::read_from(io::stdin())
    } else if is_code(path) {
        Ok(path.to_string_lossy().into_owned())
    } else {
        file::read_text(path)
    };
    text.and_then(|text| parse(&text)).map_err(|error| error.in_file(label(path)))
}

/// Whether an argument is a share code, and no file of that name.
pub(crate) fn is_code(argument: &Path) -> bool {
    !argument.exists() && argument.to_str().is_some_and(Challenge::is_in)
}

/// What messages call an argument.
pub(crate) fn label(argument: &Path) -> &Path {
    if is_code(argument) { Path::new("<code>") } else { argument }
}

/// A message about an argument.
pub(crate) fn about(argument: &Path, message: impl Display) -> String {
    format!("{}: {message}", label(argument).display())
}

/// Reads a level, a replay or a code.
pub(crate) fn challenge(argument: &Path) -> CliResult<Challenge> {
    text_of(argument, |text| Challenge::read(text, &Default::default()))
}

/// Reads an argument that is the code of a tuning loop.
pub(crate) fn shared_loop(argument: &Path) -> Option<Result<SharedLoop, FileError>> {
    SharedLoop::read(argument.to_str().filter(|_| is_code(argument))?, &Default::default())
}

/// The challenge in a text that is a code rather than a file's.
fn decoded(text: &str) -> Result<Option<Challenge>, FileError> {
    Challenge::is_in(text).then(|| Challenge::read(text, &Default::default())).transpose()
}

/// Reads a `LEVEL` argument.
pub(crate) fn level(argument: &Path) -> CliResult<Level> {
    level_text(argument, Level::parse)
}

/// Hands the text of a `LEVEL` argument's level to `parse`.
pub(crate) fn level_text<T>(
    argument: &Path,
    parse: impl FnOnce(&str) -> Result<T, FileError>,
) -> CliResult<T> {
    text_of(argument, |text| match decoded(text)? {
        Some(challenge) => parse(&challenge.level.to_ron()),
        None => parse(text),
    })
}

/// A file wins over a built-in level of its name.
fn text_of<T>(argument: &Path, parse: impl FnOnce(&str) -> Result<T, FileError>) -> CliResult<T> {
    let bundled = bundled();
    let name = argument.to_str().filter(|_| !argument.is_file());
    if let Some(path) = name.and_then(|name| bundled.level_path(name)) {
        Ok(bundled.load(path, parse)?)
    } else if argument.exists() || is_dash(argument) || is_code(argument) {
        Ok(load(argument, parse)?)
    } else {
        let argument = argument.display();
        Err(format!("{argument}: no such file or built-in level (`levels` lists those)").into())
    }
}

/// Reads a replay, and from a code also who rode it.
pub(crate) fn replay(path: &Path) -> CliResult<(Replay, Option<Nickname>)> {
    Ok(load(path, |text| match decoded(text)? {
        Some(Challenge { run: Some(run), sender, .. }) => Ok((run, sender)),
        Some(_) => Err(FileError::new("the code holds a level, but no run")),
        None => Ok((Replay::parse(text)?, None)),
    })?)
}

/// The file that an `--inputs` argument names, if it is not the script itself.
pub(crate) fn script_file(argument: &str) -> Option<&Path> {
    argument.strip_prefix('@').map(Path::new).or(Some(Path::new(argument)).filter(|it| is_dash(it)))
}

/// Reads an `--inputs` argument.
pub(crate) fn script(argument: &str) -> CliResult<Script> {
    match script_file(argument) {
        Some(path) => Ok(load(path, |text| text.parse().map_err(FileError::new))?),
        None => Ok(argument.parse().map_err(|error| format!("--inputs: {error}"))?),
    }
}
