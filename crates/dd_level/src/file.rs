//! Reading and writing the game's text files, whatever their format.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use serde::Deserialize;

use crate::outline::{Outline, line_and_column};

/// The largest file that is read, in bytes.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Why a file cannot be used. Each fault displays on a line as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    file: Option<String>,
    faults: Vec<(Option<(usize, usize)>, String)>,
    newer: bool,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, faults: vec![(None, cause.to_string())], newer: false }
    }

    /// Faults at byte offsets into `text`.
    pub(crate) fn at(text: &str, faults: impl IntoIterator<Item = (usize, String)>) -> Self {
        /// More would scroll the first ones away, and those often cause the rest.
        const MOST_SHOWN: usize = 50;
        let mut faults = faults.into_iter();
        let locate = |(offset, cause)| (Some(line_and_column(text, offset)), cause);
        let mut shown: Vec<_> = faults.by_ref().take(MOST_SHOWN).map(locate).collect();
        shown.extend(faults.next().map(|_| (None, "and further errors".to_owned())));
        Self { file: None, faults: shown, newer: false }
    }

    /// The same error, naming its file.
    #[must_use]
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self { file: Some(path.as_ref().display().to_string()), ..self }
    }

    /// Whether the file comes from a later release, rather than being damaged.
    pub fn is_newer(&self) -> bool {
        self.newer
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (place, cause)) in self.faults.iter().enumerate() {
            let place = place.map(|(line, column)| format!("{line}:{column}"));
            let prefix = [self.file.clone(), place].into_iter().flatten().collect::<Vec<_>>();
            let (newline, gap) =
                (if index > 0 { "\n" } else { "" }, if prefix.is_empty() { "" } else { ": " });
            write!(f, "{newline}{}{gap}{cause}", prefix.join(":"))?;
        }
        Ok(())
    }
}

impl std::error::Error for FileError {}

/// Reads a text file with [`decode`], refusing one beyond [`MAX_FILE_BYTES`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    match read {
        Err(error) => Err(FileError::new(format_args!("cannot read the file: {error}"))),
        Ok(length) if length as u64 > MAX_FILE_BYTES => Err(FileError::new(format_args!(
            "the file is larger than the limit of {} MiB",
            MAX_FILE_BYTES >> 20
        ))),
        Ok(_) => decode(&bytes),
    }
    .map_err(|error| error.in_file(path))
}

/// Reads a file and hands its text to `parse`. Every error names the file.
pub fn load<T>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, FileError>,
) -> Result<T, FileError> {
    parse(&read_text(path)?).map_err(|error| error.in_file(path))
}

/// Turns bytes as editors save them into text: UTF-8, or UTF-16 with a byte order mark. The mark is
/// dropped, and every kind of line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    const ADVICE: &str = "this is not UTF-8 text; save the file as UTF-8";
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = rest.as_chunks();
        let text = String::from_utf16(&pairs.iter().copied().map(unit).collect::<Vec<_>>());
        text.ok().filter(|_| odd.is_empty()).ok_or_else(|| FileError::new(ADVICE))
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let fault = (error.utf8_error().valid_up_to(), ADVICE.to_owned());
            FileError::at(&String::from_utf8_lossy(bytes), [fault])
        })?,
    };
    // UTF-16 without its mark, and UTF-32, look like text that is full of these.
    if let Some(offset) = text.find('\0') {
        return Err(FileError::at(&text, [(offset, ADVICE.to_owned())]));
    }
    Ok(without_mark(&text).replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// Parses RON, with errors by line and column.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, FileError> {
    let text = without_mark(text);
    if text.trim().is_empty() {
        return Err(FileError::at(text, [(0, "the file is empty".to_owned())]));
    }
    ron::from_str(text).map_err(|error| {
        let place = (error.span.start.line, error.span.start.col);
        FileError { file: None, faults: vec![(Some(place), error.code.to_string())], newer: false }
    })
}

/// Refuses a document whose top-level `version` is not from 1 to `newest`. Call it before
/// [`parse`], so that a newer file is reported as such and not for the fields that it adds.
pub fn check_version(text: &str, newest: u32) -> Result<(), FileError> {
    let text = without_mark(text);
    let Some(offset) = Outline::of(text).value("version") else { return Ok(()) };
    let digits = text[offset..].split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    // Anything but a number is for the parser to report.
    let Ok(version) = digits.parse::<u128>() else { return Ok(()) };
    let newer = version > newest.into();
    let cause = if newer {
        format!("version {version} is newer than this game reads (up to {newest}); update the game")
    } else if version == 0 {
        "there is no version 0; versions start at 1".to_owned()
    } else {
        return Ok(());
    };
    Err(FileError { newer, ..FileError::at(text, [(offset, cause)]) })
}

/// Replaces a file all at once: whatever goes wrong, it holds the old bytes or the new.
/// Missing folders are created.
pub fn write_atomic(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    // Renaming over a link, a device or a pipe would replace it instead of writing to it.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return fs::write(path, contents);
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Created like any other file, where `tempfile` alone would make it private.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents.as_ref())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// A file name for a user's text. Whatever a file system would read as more than text is written as
/// `%XX`, so the file stays in its folder and different texts get different names.
///
/// ```
/// assert_eq!(dd_level::file::name_for("Café 1/2", "ron"), "Café 1%2F2.ron");
/// ```
pub fn name_for(text: &str, extension: &str) -> String {
    let stem = text.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_special =
        stem.is_empty() || ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&device);
    let escape = |(index, c): (usize, char)| {
        let escaped = c.is_control() || r#"/\:*?"<>|%"#.contains(c) || (index == 0 && is_special);
        if escaped { format!("%{:02X}", u32::from(c)) } else { c.to_string() }
    };
    format!("{}.{extension}", text.char_indices().map(escape).collect::<String>())
}

/// Whether RON text holds a comment, which writing the document anew would lose.
pub fn has_comments(text: &str) -> bool {
    Outline::of(text).has_comments
}
