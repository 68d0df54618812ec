//! Saying phrases.

use std::{
    borrow::Cow,
    fmt,
    sync::{Arc, LazyLock},
};

use bevy::prelude::{Deref, Resource};
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use thiserror::Error;
use unic_langid::LanguageIdentifier;

use crate::{
    english::{self, key_of},
    phrase::{Content, Phrase, ToPhrase},
};

static ENGLISH: LazyLock<Language> =
    LazyLock::new(|| Language::parse("en", english::ENGLISH).expect("the English file is valid"));

/// The messages of one language. It is cheap to clone, and English by default. As a resource it is
/// the player's.
#[derive(Resource, Clone)]
pub struct Language(Arc<FluentBundle<FluentResource>>);

/// Why a Fluent file cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum LanguageError {
    /// The file's name is at fault.
    #[error("`{0}` is not a language's tag, such as `de` or `pt-BR`")]
    Tag(String),
    /// It is not Fluent.
    #[error("line {line}: {cause}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// What the parser says.
        cause: String,
    },
    /// Two messages have one key.
    #[error("{0}")]
    Repeat(String),
}

impl Language {
    /// Reads the Fluent file of the language that has this tag.
    pub fn parse(tag: &str, text: &str) -> Result<Self, LanguageError> {
        Ok(Self(Arc::new(bundle(tag, text)?)))
    }

    /// English with every vowel doubled, as in "Baáck", which is over a third longer. It shows what a
    /// wordy language would overflow, and what is not translated at all.
    pub fn lengthened() -> Self {
        let mut bundle = bundle("en-XA", english::ENGLISH).expect("the English file is valid");
        bundle.set_transform(Some(|text| {
            let echo = |letter: char| "áéíóúý".chars().nth("aeiouy".find(letter)?);
            let letters = text.chars().flat_map(|it| [Some(it), echo(it.to_ascii_lowercase())]);
            Cow::Owned(letters.flatten().collect())
        }));
        Self(Arc::new(bundle))
    }

    /// Its tag, such as `pt-BR`.
    pub fn tag(&self) -> String {
        self.0.locales[0].to_string()
    }

    /// What it calls itself.
    pub fn name(&self) -> String {
        self.message("language-name", None).unwrap_or_else(|| self.tag())
    }

    /// Whether it is the language that the game was written in.
    pub fn is_english(&self) -> bool {
        *self == *ENGLISH
    }

    /// Puts a phrase into words. A message that the language lacks, or cannot fill in, is in English.
    pub fn say(&self, phrase: impl ToPhrase) -> String {
        self.words(&phrase.to_phrase())
    }

    fn words(&self, phrase: &Phrase) -> String {
        match &phrase.0 {
            Content::Verbatim(text) => text.clone(),
            Content::Count(count) => count.to_string(),
            Content::Known { english, .. } if self.is_english() => english.clone(),
            Content::Known { family, english } => key_of(family, english)
                .and_then(|key| self.message(key, None))
                .unwrap_or_else(|| english.clone()),
            Content::Message { key, arguments } => {
                let arguments = arguments.iter().map(|(name, value)| match value.0 {
                    Content::Count(count) => (&**name, FluentValue::from(count)),
                    _ => (&**name, self.words(value).into()),
                });
                let arguments = FluentArgs::from_iter(arguments);
                let [own, english] =
                    [self, &ENGLISH].map(|it| || it.message(key, Some(&arguments)));
                let words = own().or_else(english);
                debug_assert!(words.is_some(), "en.ftl lacks `{key}`, or wants more arguments");
                words.unwrap_or_else(|| key.to_string())
            }
        }
    }

    fn message(&self, key: &str, arguments: Option<&FluentArgs>) -> Option<String> {
        let mut errors = Vec::new();
        let text = self.0.format_pattern(self.0.get_message(key)?.value()?, arguments, &mut errors);
        errors.is_empty().then(|| text.into_owned())
    }
}

fn bundle(tag: &str, text: &str) -> Result<FluentBundle<FluentResource>, LanguageError> {
    let locale = tag.parse().map_err(|_| LanguageError::Tag(tag.to_owned()))?;
    let messages = FluentResource::try_new(text.to_owned()).map_err(|(_, errors)| {
        let before = text.bytes().take(errors[0].pos.start);
        let line = 1 + before.filter(|byte| *byte == b'\n').count();
        LanguageError::Syntax { line, cause: errors[0].to_string() }
    })?;
    let mut bundle = FluentBundle::new_concurrent(vec![locale]);
    // egui does not know the marks that set an argument's direction apart.
    bundle.set_use_isolating(false);
    bundle.add_resource(messages).map_err(|errors| LanguageError::Repeat(errors[0].to_string()))?;
    Ok(bundle)
}

impl Default for Language {
    fn default() -> Self {
        ENGLISH.clone()
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.0.locales == other.0.locales
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.tag()).finish()
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&ENGLISH.words(self))
    }
}

/// A phrase can be all that there is to an error.
impl std::error::Error for Phrase {}

/// A phrase equals its English.
impl PartialEq<&str> for Phrase {
    fn eq(&self, english: &&str) -> bool {
        ENGLISH.words(self) == *english
    }
}

/// The languages that a player can choose from.
#[derive(Resource, Clone, Debug, Deref)]
pub struct Languages(Vec<Language>);

impl Languages {
    /// English, and then these.
    pub fn new(translations: impl IntoIterator<Item = Language>) -> Self {
        Self([Language::default()].into_iter().chain(translations).collect())
    }

    /// The one that best suits someone who wants these tags, in this order. Failing all, English.
    pub fn best_for(&self, wanted: impl IntoIterator<Item: AsRef<str>>) -> Language {
        let wanted = wanted.into_iter().filter_map(|tag| tag.as_ref().parse().ok());
        let wanted: Vec<LanguageIdentifier> = wanted.collect();
        let offered = Vec::from_iter(self.iter().map(|it| &it.0.locales[0]));
        let found = negotiate_languages(&wanted, &offered, None, NegotiationStrategy::Lookup);
        let is_found = |it: &&Language| found.first().is_some_and(|tag| **tag == &it.0.locales[0]);
        self.iter().find(is_found).cloned().unwrap_or_default()
    }
}
