//! This frame's input, as the rest of the game sees it.

use bevy::prelude::*;
use dd_words::{Phrase, phrase};

use super::{Action, Bindings, Button, Keycaps, devices::InputSource};

const TOUCH_HELP: [(&str, &str); 3] = [
    ("keys-drag-anywhere", "keys-steer"),
    ("keys-other-thumb", "keys-hold-sprint-brake"),
    ("keys-tap-a-mark", "keys-one-step-turn"),
];

/// What the player is asking for. Read it in `Update`: the egui pass can run twice in a frame.
#[derive(Resource, Debug, Default)]
pub(crate) struct Actions {
    pub(super) pressed: Vec<Action>,
    pub(super) buttons: Vec<Button>,
    pub(super) held: Vec<(InputSource, Action)>,
    pub(super) has_tilted: bool,
    /// The gamepad that was used last, unless a keyboard has been used since.
    pub(super) gamepad: Option<Entity>,
    pub(super) is_by_touch: bool,
    pub(super) bindings: Bindings,
    pub(super) keycaps: Keycaps,
}

impl Actions {
    pub(crate) fn just_pressed(&self, action: Action) -> bool {
        self.pressed.contains(&action)
    }

    /// Whether a key or a gamepad's button went down, whatever they are bound to in play.
    pub(crate) fn just_pressed_one_of(&self, key: KeyCode, button: GamepadButton) -> bool {
        [Button::Key(key), Button::Pad(button)].iter().any(|it| self.buttons.contains(it))
    }

    /// Whether a gamepad was used last.
    pub(crate) fn is_on_gamepad(&self) -> bool {
        self.gamepad.is_some()
    }

    /// Whether a touch screen was used last. Hints must then name no key.
    pub(crate) fn is_by_touch(&self) -> bool {
        self.is_by_touch
    }

    /// Also true for a tap that began and ended within this frame.
    pub(crate) fn held(&self, action: Action) -> bool {
        self.just_pressed(action) || self.held.iter().any(|&(_, held)| held == action)
    }

    /// Whether a button that steers or brakes went down, or a stick was tilted, in this frame.
    pub(crate) fn just_steered(&self) -> bool {
        self.has_tilted || self.pressed.iter().any(|action| action.key().is_some())
    }

    /// The name of a button for `action`, on the device in use if it has one. Empty on a touch screen.
    pub(crate) fn label(&self, action: Action) -> Phrase {
        if self.is_by_touch {
            return Phrase::default();
        }
        let buttons = self.bindings.buttons(action);
        let in_use = |button: &&Button| matches!(button, Button::Pad(_)) == self.gamepad.is_some();
        let button = buttons.iter().find(in_use).or(buttons.first());
        let name = button.map_or(phrase!("keys-none"), |&it| self.keycaps.name(it));
        match self.instead_of_shift().filter(|_| action == Action::Sprint) {
            Some(other) => phrase!("keys-one-or-other", name, other),
            None => name,
        }
    }

    /// A widget's words, and after them in brackets the button that does the same.
    pub(crate) fn with_label(&self, words: Phrase, action: Action) -> Phrase {
        match self.label(action) {
            key if key.is_empty() => words,
            key => phrase!("keys-after-label", words, key),
        }
    }

    /// A key that sprints as Shift does, if that is in use. Windows lets go of Shift for the numeric
    /// pad, and takes five taps of it to ask for Sticky Keys.
    pub(crate) fn instead_of_shift(&self) -> Option<Phrase> {
        let is_shift = |key: &KeyCode| matches!(key, KeyCode::ShiftLeft | KeyCode::ShiftRight);
        let mut keys = self.bindings.buttons(Action::Sprint).iter().filter_map(|it| it.key());
        let is_on_keyboard = self.gamepad.is_none() && !self.is_by_touch;
        keys.next().filter(|first| is_shift(first) && is_on_keyboard)?;
        keys.find(|key| !is_shift(key)).map(|key| self.keycaps.name(Button::Key(key)))
    }

    /// Rows of a help table: the buttons, and what they do.
    pub(crate) fn steering_help(&self) -> Vec<(Phrase, Phrase)> {
        use Action::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        if self.is_by_touch {
            return TOUCH_HELP.map(|(how, what)| (phrase!(how), phrase!(what))).into();
        }
        let steer = self.key_sets(&[North, West, South, East]);
        let diagonals = self.key_sets(&[NorthWest, NorthEast, SouthWest, SouthEast]);
        let rows = if self.gamepad.is_some() {
            vec![(phrase!("keys-left-stick"), phrase!("keys-steer"))]
        } else {
            vec![(steer, phrase!("keys-steer-two-once")), (diagonals, phrase!("keys-diagonals"))]
        };
        let stopping = [
            (self.label(Action::Sprint), phrase!("action-sprint")),
            (self.label(Action::Brake), phrase!("action-brake")),
            (self.label(Action::Wait), phrase!("action-wait")),
        ];
        rows.into_iter().chain(stopping).filter(|(buttons, _)| !buttons.is_empty()).collect()
    }

    /// The first keys of `actions`, and then their second keys, such as "W A S D or arrows".
    fn key_sets(&self, actions: &[Action]) -> Phrase {
        let nth_key = |action, nth| {
            let buttons = self.bindings.buttons(action).iter();
            buttons.filter_map(|button| button.key()).nth(nth)
        };
        let sets = (0..2).filter_map(|nth| {
            let keys: Vec<_> = actions.iter().map(|&a| nth_key(a, nth)).collect::<Option<_>>()?;
            let names = Vec::from_iter(keys.iter().map(|&key| self.keycaps.name(Button::Key(key))));
            let english = Vec::from_iter(names.iter().map(Phrase::to_string)).join(" ");
            let names = Phrase::joined("joined-by-space", names);
            Some(match english {
                english if english == "Up Left Down Right" => phrase!("keys-arrows"),
                english if english.starts_with("Num") => {
                    phrase!("key-on-numpad", key = english.replace("Num ", ""))
                }
                _ if self.keycaps.is_sure_of(keys) => names,
                _ => phrase!("keys-as-on-us-layout", names),
            })
        });
        Phrase::joined("joined-by-or", sets)
    }
}
