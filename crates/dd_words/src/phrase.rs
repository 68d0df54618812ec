//! Something to say, in no language yet.

use std::{borrow::Cow, fmt, io, path};

use serde::{Deserialize, Serialize};

/// A [`Phrase`] from a message's key and its arguments, each of which is [`ToPhrase`]. As in
/// `format!`, a variable can stand for `name = name`.
#[macro_export]
macro_rules! phrase {
    ($key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Phrase::new($key)$(.with(stringify!($name), &$crate::phrase!(@ $name $($value)?)))*
    };
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}

/// A [`phrase!`] as a `String`, in the language of the first argument: a
/// [`Language`](crate::Language), or whatever else can `say` things, such as the game's `Ui`.
#[macro_export]
macro_rules! tr {
    ($speaker:expr, $($phrase:tt)+) => {
        $speaker.say($crate::phrase!($($phrase)+))
    };
}

/// Something to say. It is displayed in English, which is what commands, logs and files want.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase(pub(crate) Content);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Content {
    Message {
        key: Cow<'static, str>,
        arguments: Vec<(Cow<'static, str>, Phrase)>,
    },
    Known {
        family: Cow<'static, str>,
        english: String,
    },
    /// It can choose a plural form.
    Count(i64),
    Verbatim(String),
}

impl Phrase {
    /// The message with this key. See [`phrase!`].
    pub const fn new(key: &'static str) -> Self {
        Self(Content::Message { key: Cow::Borrowed(key), arguments: Vec::new() })
    }

    /// Gives a message an argument.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl ToPhrase) -> Self {
        if let Content::Message { arguments, .. } = &mut self.0 {
            arguments.push((name.into(), value.to_phrase()));
        }
        self
    }

    /// English that came as data, such as the title of an example's scene. It is translated if it is
    /// [that of a message](crate::key_of) in `family`, and otherwise stays as it is. Never give this
    /// what a player wrote.
    pub fn known(family: &'static str, english: impl Into<String>) -> Self {
        Self(Content::Known { family: family.into(), english: english.into() })
    }

    /// Phrases in a row, with the language's commas between them.
    pub fn list(items: impl IntoIterator<Item: ToPhrase>) -> Self {
        Self::joined("joined-by-comma", items)
    }

    /// Whole sentences in a row.
    pub fn sentences(items: impl IntoIterator<Item: ToPhrase>) -> Self {
        Self::joined("joined-sentences", items)
    }

    /// Phrases in a row, of which `key` joins a `$first` to a `$second`. Empty ones are left out.
    pub fn joined(key: &'static str, items: impl IntoIterator<Item: ToPhrase>) -> Self {
        let items = items.into_iter().map(|item| item.to_phrase()).filter(|it| !it.is_empty());
        items.reduce(|first, second| phrase!(key, first, second)).unwrap_or_default()
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        matches!(&self.0, Content::Verbatim(text) | Content::Known { english: text, .. } if text.is_empty())
    }
}

impl Default for Phrase {
    fn default() -> Self {
        "".to_phrase()
    }
}

/// What can be said to a player. Text is said as it stands, in every language.
pub trait ToPhrase {
    /// What to say for it.
    fn to_phrase(&self) -> Phrase;
}

impl ToPhrase for Phrase {
    fn to_phrase(&self) -> Phrase {
        self.clone()
    }
}

impl<T: ToPhrase + ?Sized> ToPhrase for &T {
    fn to_phrase(&self) -> Phrase {
        T::to_phrase(self)
    }
}

macro_rules! verbatim {
    ($($text:ty),*) => {$(
        impl ToPhrase for $text {
            fn to_phrase(&self) -> Phrase {
                Phrase(Content::Verbatim(self.to_string()))
            }
        }
    )*};
}

verbatim!(str, String, Cow<'_, str>, fmt::Arguments<'_>, char, f32, path::Display<'_>, io::Error);

macro_rules! counts {
    ($($number:ty),*) => {$(
        impl ToPhrase for $number {
            fn to_phrase(&self) -> Phrase {
                // Fluent's numbers are `f64`s, which would round a larger one.
                match i32::try_from(*self) {
                    Ok(count) => Phrase(Content::Count(count.into())),
                    Err(_) => self.to_string().to_phrase(),
                }
            }
        }
    )*};
}

counts!(u8, u16, u32, u64, usize, i32);
