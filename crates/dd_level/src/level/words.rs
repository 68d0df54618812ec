//! A level's name and hint in the player's language.

use dd_words::{Phrase, ToPhrase, key_of, phrase};

use super::Level;

impl Level {
    /// The name of a level that its maker has not named yet.
    pub const NEW_NAME: &str = "New route";

    /// That of an imported map. A street's or a district's would tell whoever gets a share code
    /// where the player lives.
    pub const IMPORTED_NAME: &str = "My neighbourhood";

    /// The hint of a map whose north is so many degrees to the left of up.
    pub fn north_hint(degrees: i32) -> String {
        north(degrees).to_string()
    }

    /// Its name, to show to a player. Only one that the game gave it is translated.
    pub fn title(&self) -> Phrase {
        let seed = self.name.strip_prefix("City ").filter(|seed| seed.parse::<u64>().is_ok());
        match seed.filter(|_| self.hint.is_empty() && self.deliveries.is_empty()) {
            Some(seed) => phrase!("shift-city", seed),
            None if self.name == Self::NEW_NAME => phrase!("name-new-route"),
            None if self.name == Self::IMPORTED_NAME => phrase!("name-imported"),
            None => self.words("level", &self.name),
        }
    }

    /// Its hint, likewise.
    pub fn advice(&self) -> Phrase {
        let degrees = String::from_iter(self.hint.matches(|it: char| it.is_ascii_digit())).parse();
        let norths = degrees.into_iter().flat_map(|it: i32| [north(it), north(-it)]);
        let mut norths = norths.filter(|it| *it == self.hint.as_str());
        norths.next().unwrap_or_else(|| self.words("hint", &self.hint))
    }

    /// A level is the game's own if it has both the name and the hint of one.
    fn words(&self, family: &'static str, text: &str) -> Phrase {
        let [name, hint] = [("level", &self.name), ("hint", &self.hint)]
            .map(|(family, text)| key_of(family, text)?.strip_prefix(family));
        let is_own = name.is_some() && name == hint;
        if is_own { Phrase::known(family, text) } else { text.to_phrase() }
    }
}

fn north(degrees: i32) -> Phrase {
    match degrees {
        0.. => phrase!("import-north-left", degrees),
        _ => phrase!("import-north-right", degrees = degrees.unsigned_abs()),
    }
}
