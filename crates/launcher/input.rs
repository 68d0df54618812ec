//! The files that commands read. `-` is standard input, as in any shell.

use std::{io, path::Path};

use dd_game::Replay;
use dd_level::{
    Level,
    file::{self, FileError},
    script::Script,
};

use crate::{Outcome, bundled};

pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn load<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, FileError>) -> Result<T, FileError> {
    let text = if is_dash(path) { file::read_from(io::stdin()) } else { file::read_text(path) };
    text.and_then(|text| parse(&text)).map_err(|error| error.in_file(path))
}

/// Reads a `LEVEL` argument.
pub(crate) fn level(argument: &Path) -> Outcome<Level> {
    level_with(argument, Level::parse)
}

/// Hands the text of a `LEVEL` argument to `parse`. A file wins over a built-in level of its name.
pub(crate) fn level_with<T>(
    argument: &Path,
    parse: impl FnOnce(&str) -> Result<T, FileError>,
) -> Outcome<T> {
    let bundled = bundled();
    let name = argument.to_str().filter(|_| !argument.is_file());
    if let Some(path) = name.and_then(|name| bundled.level_path(name)) {
        Ok(bundled.load(path, parse)?)
    } else if argument.exists() || is_dash(argument) {
        Ok(load(argument, parse)?)
    } else {
        let argument = argument.display();
        Err(format!("{argument}: no such file or built-in level (`levels` lists those)").into())
    }
}

pub(crate) fn replay(path: &Path) -> Outcome<Replay> {
    Ok(load(path, Replay::parse)?)
}

/// The file that an `--inputs` argument names, if it is not the script itself.
pub(crate) fn script_file(argument: &str) -> Option<&Path> {
    argument.strip_prefix('@').map(Path::new).or(Some(Path::new(argument)).filter(|it| is_dash(it)))
}

/// Reads an `--inputs` argument.
pub(crate) fn script(argument: &str) -> Outcome<Script> {
    match script_file(argument) {
        Some(path) => Ok(load(path, |text| text.parse().map_err(FileError::new))?),
        None => Ok(argument.parse().map_err(|error| format!("--inputs: {error}"))?),
    }
}
