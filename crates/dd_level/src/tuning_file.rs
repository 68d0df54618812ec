//! Tunings as files: `(version: 1, speed_damp: 0.9)`. Constants left out keep their defaults.

use std::{fmt, path::Path, sync::LazyLock};

use dd_physics::{Constant, Tuning};
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};

use crate::file::{self, FileError, Outline};

/// The newest tuning format, which is the one written.
pub const TUNING_VERSION: u32 = 1;

/// Reads a tuning file.
pub fn load(path: &Path) -> Result<Tuning, FileError> {
    file::load(path, parse)
}

/// Reads a tuning, checking every value.
pub fn parse(text: &str) -> Result<Tuning, FileError> {
    let text = file::without_mark(text);
    file::check_version(text, TUNING_VERSION)?;
    let Values(values) = file::parse(text)?;
    let (mut tuning, outline) = (Tuning::default(), Outline::of(text));
    let faults: Vec<_> = values
        .into_iter()
        .filter(|(name, _)| *name != "version")
        .filter_map(|(name, value)| {
            tuning.set(name, value).err().map(|error| (outline.item(name, None), error.to_string()))
        })
        .collect();
    if faults.is_empty() { Ok(tuning) } else { Err(FileError::at(text, faults)) }
}

/// A tuning as a file's text. Every constant is written, so later defaults cannot change it.
pub fn to_ron(tuning: &Tuning) -> String {
    let line =
        |constant: &Constant| format!("    {}: {:?},\n", constant.name, constant.get(tuning));
    let lines: String = Constant::ALL.iter().map(line).collect();
    format!("(\n    version: {TUNING_VERSION},\n{lines})\n")
}

static FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| [&["version"], Constant::NAMES].concat());

/// The fields of a file, in its order. Written by hand so that [`Constant::ALL`] stays the only list.
struct Values(Vec<(&'static str, f32)>);

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Tuning", &FIELDS, Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Values {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("constants such as `(version: 1, speed_damp: 0.84)`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(Name(name)) = map.next_key()? {
            let known = FIELDS.iter().find(|field| **field == name);
            let name = *known.ok_or_else(|| A::Error::unknown_field(&name, &FIELDS))?;
            if self.0.iter().any(|(seen, _)| *seen == name) {
                return Err(A::Error::duplicate_field(name));
            }
            self.0.push((name, map.next_value()?));
        }
        Ok(self)
    }
}

/// A field's name, which RON writes without quotes.
struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(Self(String::new()))
    }
}

impl Visitor<'_> for Name {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a constant")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self, E> {
        Ok(Self(name.to_owned()))
    }
}
