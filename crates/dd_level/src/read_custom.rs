//! Takes the custom obstacles out of a level's text.
//!
//! Serde needs to know an enum's variants when it is compiled, and these are only known when the
//! program runs. So each one is read by itself and then blanked out, which leaves a text that has
//! only built-in kinds, on the same lines and in the same columns.

use std::{borrow::Cow, ops::Range};

use crate::{
    custom::{Custom, Kinds},
    file::{self, FileError, Glossary, Outline},
    level::Obstacle,
};

/// The custom obstacles of `text`, and the text without them.
pub(crate) fn extract<'a>(
    text: &'a str,
    kinds: &Kinds,
    glossary: Glossary,
) -> Result<(Vec<Custom>, Cow<'a, str>), FileError> {
    let (mut found, mut rest, mut copied) = (Vec::new(), String::new(), 0);
    for &start in Outline::of(text).items("obstacles") {
        let Some(name) = custom_name(text, start) else { continue };
        let Some(read) = kinds.reader(name) else {
            return Err(FileError::across(
                text,
                [(start..start + name.len(), lacking(name, kinds))],
            ));
        };
        let (item, after_comma) = file::item_at(text, start);
        let fields = start + name.len()..item.end;
        let Ok(obstacle) = read(&text[fields.clone()]) else {
            // Read in its place, the fault has the file's own line and column.
            let error = read(&alone(text, fields)).err();
            return Err(error.map_or_else(
                || FileError::at(text, [(start, format!("this `{name}` cannot be read"))]),
                |error| file::explain(text, &error, glossary),
            ));
        };
        found.push(obstacle);
        rest.push_str(&text[copied..start]);
        rest.extend(blanked(&text[start..after_comma]));
        copied = after_comma;
    }
    if found.is_empty() {
        return Ok((found, text.into()));
    }
    rest.push_str(&text[copied..]);
    Ok((found, rest.into()))
}

/// The name that the item at `start` begins with, unless it has none or a built-in one.
pub(crate) fn custom_name(text: &str, start: usize) -> Option<&str> {
    let rest = &text[start..];
    let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    let is_raw = rest[name.len()..].starts_with(['#', '"']);
    let is_custom = name.starts_with(char::is_alphabetic) && !Obstacle::NAMES.contains(&name);
    (is_custom && !is_raw).then_some(name)
}

fn lacking(name: &str, kinds: &Kinds) -> String {
    let known: Vec<_> = kinds.names().collect();
    let cause = format!(
        "this program has no obstacle named `{name:.40}`; its kinds are {}",
        known.join(", ")
    );
    file::with_suggestion(cause, name, &known)
}

fn blanked(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c == '\n' { c } else { ' ' })
}

/// A part of `text` with nothing but space before it.
fn alone(text: &str, part: Range<usize>) -> String {
    blanked(&text[..part.start]).chain(text[part].chars()).collect()
}
