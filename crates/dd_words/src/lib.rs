//! What the game says to its players. The words are in [Fluent](https://projectfluent.org) files:
//! `en.ftl` beside this crate, and translations of it.
//!
//! A [`Phrase`] is something to say, and a [`Language`] says it. So whatever makes a phrase need not
//! know the player's language, and a phrase that is kept changes with that language.
//!
//! ```
//! use dd_words::{Language, phrase};
//!
//! let stars = phrase!("title-stars", stars = 3);
//! assert_eq!(stars.to_string(), "3 stars");
//!
//! let german = Language::parse("de", "title-stars = { $stars } Sterne")?;
//! assert_eq!(german.say(stars), "3 Sterne");
//! # Ok::<(), dd_words::LanguageError>(())
//! ```

mod english;
mod language;
mod phrase;

pub use self::{
    english::{ENGLISH, key_of},
    language::{Language, LanguageError, Languages},
    phrase::{Phrase, ToPhrase},
};
