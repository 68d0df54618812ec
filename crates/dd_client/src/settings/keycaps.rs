//! What is printed on a key.
//!
//! Keys are bound by position, and the window system reveals what a position types only when it
//! is pressed. So the game remembers what it has seen, and names the other keys from the common
//! layout that agrees with all of it.

use std::collections::BTreeMap;

use bevy::input::{gamepad::GamepadButton, keyboard::KeyCode};
use dd_words::{Phrase, ToPhrase, phrase};
use serde::{Deserialize, Serialize};

use super::action::Button;

/// The keys that differ between layouts, in the order of the strings in [`LAYOUTS`].
#[rustfmt::skip]
const POSITIONS: [KeyCode; 35] = {
    use KeyCode::*;
    [
        Minus, Equal,
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ]
};

/// US first, then German, French, Russian, Dvorak and Colemak.
const LAYOUTS: [&str; 6] = [
    "-=qwertyuiop[]asdfghjkl;'zxcvbnm,./",
    "ß´qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    ")=azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "-=йцукенгшщзхъфывапролджэячсмитьбю.",
    "[]',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "-=qwfpgjluy;[]arstdhneio'zxcvbkm,./",
];

/// The characters that keys have been seen to type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Keycaps(BTreeMap<KeyCode, char>);

impl Keycaps {
    /// Whether `key` typing `character` would tell us anything.
    pub(crate) fn is_news(&self, key: KeyCode, character: char) -> bool {
        POSITIONS.contains(&key) && self.0.get(&key) != Some(&character)
    }

    pub(crate) fn learn(&mut self, key: KeyCode, character: char) {
        if self.0.get(&key).is_some_and(|&before| before != character) {
            // The layout has been switched.
            self.0.clear();
        }
        self.0.insert(key, character);
    }

    /// Whether the names of `keys` rest on more than a guess.
    pub(crate) fn is_sure_of(&self, keys: impl IntoIterator<Item = KeyCode>) -> bool {
        keys.into_iter().all(|key| {
            let mut guesses = self.fitting().map(|layout| typed(layout, key));
            let first = guesses.next();
            self.0.contains_key(&key) || guesses.all(|guess| Some(guess) == first)
        })
    }

    pub(crate) fn name(&self, button: Button) -> Phrase {
        match button {
            Button::Key(key) => self.key_name(key),
            Button::Pad(button) => pad_name(button),
        }
    }

    fn key_name(&self, key: KeyCode) -> Phrase {
        let Some(on_us_layout) = typed(LAYOUTS[0], key) else { return fixed_name(key) };
        match self.0.get(&key).copied().or_else(|| typed(self.fitting().next()?, key)) {
            Some(character) => capital(character).to_phrase(),
            None => phrase!("key-on-us-layout", key = capital(on_us_layout)),
        }
    }

    fn fitting(&self) -> impl Iterator<Item = &'static str> {
        let fits = |layout: &&str| self.0.iter().all(|(&key, &c)| typed(layout, key) == Some(c));
        LAYOUTS.into_iter().filter(fits)
    }
}

fn typed(layout: &str, key: KeyCode) -> Option<char> {
    layout.chars().nth(POSITIONS.iter().position(|&position| position == key)?)
}

/// As keycaps are printed: `ß` stays one letter.
fn capital(character: char) -> char {
    let mut upper = character.to_uppercase();
    if upper.len() == 1 { upper.next().unwrap_or(character) } else { character }
}

fn fixed_name(key: KeyCode) -> Phrase {
    let name = match key {
        KeyCode::ShiftLeft => "Shift",
        KeyCode::ShiftRight => "Right Shift",
        KeyCode::Escape => "Esc",
        KeyCode::NumpadAdd => "Numpad+",
        KeyCode::NumpadSubtract => "Numpad-",
        _ => &format!("{key:?}"),
    };
    match name.strip_prefix("Numpad") {
        Some(name) => phrase!("key-on-numpad", key = Phrase::known("key", name)),
        None => Phrase::known("key", name.replace("Arrow", "").replace("Digit", "")),
    }
}

/// As on an Xbox pad.
fn pad_name(button: GamepadButton) -> Phrase {
    let name = match button {
        GamepadButton::South => "A",
        GamepadButton::East => "B",
        GamepadButton::West => "X",
        GamepadButton::North => "Y",
        GamepadButton::LeftTrigger => "LB",
        GamepadButton::RightTrigger => "RB",
        GamepadButton::LeftTrigger2 => "LT",
        GamepadButton::RightTrigger2 => "RT",
        _ => &format!("{button:?}").replace("DPad", ""),
    };
    phrase!("key-on-gamepad", key = Phrase::known("key", name))
}

#[cfg(test)]
mod tests {
    use KeyCode::{KeyA, KeyD, KeyS, KeyW};

    use super::*;

    const WASD: [KeyCode; 4] = [KeyW, KeyA, KeyS, KeyD];

    fn names(keycaps: &Keycaps) -> String {
        WASD.map(|key| keycaps.name(Button::Key(key)).to_string()).join(" ")
    }

    #[test]
    fn every_layout_covers_every_position() {
        assert!(LAYOUTS.iter().all(|layout| layout.chars().count() == POSITIONS.len()));
    }

    #[test]
    fn one_press_names_the_rest_of_a_known_layout_and_a_switch_is_noticed() {
        let mut keycaps = Keycaps::default();
        assert!(!keycaps.is_sure_of(WASD));
        keycaps.learn(KeyW, 'z');
        assert_eq!(names(&keycaps), "Z Q S D");
        assert!(keycaps.is_sure_of(WASD));
        keycaps.learn(KeyW, 'ц');
        assert_eq!(names(&keycaps), "Ц Ф Ы В");
    }

    #[test]
    fn on_an_unknown_layout_unseen_keys_are_named_by_position() {
        let mut keycaps = Keycaps::default();
        keycaps.learn(KeyA, 'α');
        assert_eq!(names(&keycaps), "US W Α US S US D");
    }
}
