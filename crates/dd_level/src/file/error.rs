//! What is wrong with a file: as one line for each fault, or as a report that shows the place.

use std::{borrow::Cow, fmt, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dd_words::{Phrase, ToPhrase};

use super::outline::value_length;

/// More would scroll the first ones away, and those often cause the rest.
const MOST_FAULTS: usize = 50;

/// How much of a line is kept on each side of a fault, in bytes. A file can be one huge line.
const CONTEXT: usize = 200;

/// Why a file cannot be used. Each fault displays on a line as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    file: Option<String>,
    faults: Vec<Fault>,
    pub(super) newer: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    place: Option<Location>,
    cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Location {
    /// Counted from 1, like `column`, which is in characters.
    line: usize,
    column: usize,
    /// The line, or the part of it around the fault.
    excerpt: String,
    /// The bytes of the excerpt to mark.
    marked: Range<usize>,
}

impl Location {
    fn new(text: &str, span: Range<usize>) -> Self {
        let (before, rest) = text.split_at(text.floor_char_boundary(span.start));
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = rest.lines().next().unwrap_or_default();
        let tail = &tail[..tail.floor_char_boundary(CONTEXT)];
        let (marked, after) = tail.split_at(tail.floor_char_boundary(span.len()));
        let shown = &head[head.ceil_char_boundary(head.len().saturating_sub(CONTEXT))..];
        let [shown, marked, after] =
            [shown, marked, after].map(|part| printable(&part.replace('\t', " ")).into_owned());
        Self {
            line: before.matches('\n').count() + 1,
            column: head.chars().count() + 1,
            marked: shown.len()..shown.len() + marked.len(),
            excerpt: shown + &marked + &after,
        }
    }

    fn picture(&self) -> String {
        let snippet = Snippet::source(&self.excerpt)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        let group = Group::with_level(Level::ERROR).element(snippet);
        Renderer::plain().term_width(100).render(&[group])
    }
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(cause: impl fmt::Display) -> Self {
        let fault = Fault { place: None, cause: cause.to_string() };
        Self { file: None, faults: vec![fault], newer: false }
    }

    /// Faults in the values that start at byte offsets into `text`.
    pub(crate) fn at(text: &str, faults: impl IntoIterator<Item = (usize, String)>) -> Self {
        let whole_value = |(offset, cause)| {
            let rest = &text[text.floor_char_boundary(offset)..];
            (offset..offset + value_length(rest), cause)
        };
        Self::across(text, faults.into_iter().map(whole_value))
    }

    /// Faults in ranges of the bytes of `text`.
    pub(crate) fn across(
        text: &str,
        faults: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let mut faults = faults.into_iter();
        let locate = |(span, cause)| Fault { place: Some(Location::new(text, span)), cause };
        let mut shown: Vec<_> = faults.by_ref().take(MOST_FAULTS).map(locate).collect();
        shown.extend(faults.next().map(|_| Fault { place: None, cause: "and more".to_owned() }));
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

    /// For a terminal: under each `file:line:column: cause`, the file's line with the place marked.
    pub fn report(&self) -> String {
        let paragraph = |fault: &Fault| match &fault.place {
            Some(place) => format!("{}\n{}", self.headline(fault), place.picture()),
            None => self.headline(fault),
        };
        self.faults.iter().map(paragraph).collect::<Vec<_>>().join("\n")
    }

    fn headline(&self, Fault { place, cause }: &Fault) -> String {
        let place = place.iter().map(|place| format!("{}:{}", place.line, place.column));
        let origin = Vec::from_iter(self.file.iter().cloned().chain(place)).join(":");
        let headline = if origin.is_empty() { cause } else { &format!("{origin}: {cause}") };
        printable(headline).into_owned()
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.faults.iter().map(|fault| self.headline(fault)).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for FileError {}

/// A user's text with every character that a terminal would obey written as a JSON escape.
///
/// ```
/// assert_eq!(dd_level::file::printable("Café\x1b[2J"), r"Café\u001b[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    let reverses_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_command = |c: char| c.is_control() || reverses_text(c);
    if !text.contains(is_command) {
        return text.into();
    }
    let escape = |c| if is_command(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    text.chars().map(escape).collect()
}

/// A parser speaks only English.
impl ToPhrase for FileError {
    fn to_phrase(&self) -> Phrase {
        self.to_string().to_phrase()
    }
}
