//! A level's name and hint in the player's language.

use dd_words::{Phrase, ToPhrase, key_of, phrase};

use super::Level;

impl Level {
    /// Its name, to show to a player. Only that of one of the game's own levels is translated.
    pub fn title(&self) -> Phrase {
        let seed = self.name.strip_prefix("City ").filter(|seed| seed.parse::<u64>().is_ok());
        match seed.filter(|_| self.hint.is_empty() && self.deliveries.is_empty()) {
            Some(seed) => phrase!("shift-city", seed),
            None => self.words("level", &self.name),
        }
    }

    /// Its hint, likewise.
    pub fn advice(&self) -> Phrase {
        self.words("hint", &self.hint)
    }

    /// A level is the game's own if it has both the name and the hint of one.
    fn words(&self, family: &'static str, text: &str) -> Phrase {
        let [name, hint] = [("level", &self.name), ("hint", &self.hint)]
            .map(|(family, text)| key_of(family, text)?.strip_prefix(family));
        let is_own = name.is_some() && name == hint;
        if is_own { Phrase::known(family, text) } else { text.to_phrase() }
    }
}
