//! The English messages, and finding one by its text.

use std::{collections::HashMap, sync::LazyLock};

use fluent_syntax::{
    ast::{Entry, PatternElement},
    parser::parse_runtime,
};

/// The English Fluent file, which has every message.
pub const ENGLISH: &str = include_str!("../en.ftl");

/// The key of each message that is plain text, by its family and its [`letters`].
static KEYS: LazyLock<HashMap<(&str, String), &str>> = LazyLock::new(|| {
    let file = parse_runtime(ENGLISH).unwrap_or_else(|(readable_part, _)| readable_part);
    let plain = file.body.into_iter().filter_map(|entry| {
        let Entry::Message(message) = entry else { return None };
        let [PatternElement::TextElement { value }] = message.value?.elements[..] else {
            return None;
        };
        let (family, _) = message.id.name.split_once('-')?;
        Some(((family, letters(value)), message.id.name))
    });
    plain.collect()
});

/// The key that begins with `family` and a hyphen, and whose English is `text`, if there is one.
/// Case, spaces and punctuation do not count.
pub fn key_of(family: &str, text: &str) -> Option<&'static str> {
    let keys: &HashMap<(&str, String), &'static str> = &KEYS;
    keys.get(&(family, letters(text))).copied()
}

fn letters(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
