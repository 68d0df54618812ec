//! What a player can ask for, and the buttons that ask for it.

use std::collections::BTreeMap;

use bevy::input::{gamepad::GamepadButton, keyboard::KeyCode};
use dd_physics::{Direction, Key};
use dd_words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

/// A key, by its physical position, or a button of any gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Button {
    Key(KeyCode),
    Pad(GamepadButton),
}

impl Button {
    pub(crate) fn key(self) -> Option<KeyCode> {
        match self {
            Self::Key(key) => Some(key),
            Self::Pad(_) => None,
        }
    }
}

macro_rules! actions {
    ($($name:ident, $title:literal, [$($key:ident)*], [$($pad:ident)*];)*) => {
        /// Something that a button can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) enum Action {
            $($name,)*
        }

        impl Action {
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];

            /// Its name on the screen.
pub(crate) fn title(self) -> Phrase {
                match self {
$(Self::$name => phrase!($title),)*
                }
            }

            fn standard_buttons(self) -> &'static [Button] {
                match self {
                    $(Self::$name => &[
                        $(Button::Key(KeyCode::$key),)*
                        $(Button::Pad(GamepadButton::$pad),)*
                    ],)*
                }
            }
        }
    };
}

actions! {
    North, "action-north", [KeyW ArrowUp Numpad8 KeyK], [DPadUp];
    West, "action-west", [KeyA ArrowLeft Numpad4 KeyH], [DPadLeft];
    South, "action-south", [KeyS ArrowDown Numpad2 KeyJ], [DPadDown];
    East, "action-east", [KeyD ArrowRight Numpad6 KeyL], [DPadRight];
    NorthWest, "action-north-west", [KeyQ Numpad7 KeyY], [];
    NorthEast, "action-north-east", [KeyE Numpad9 KeyU], [];
    SouthWest, "action-south-west", [KeyZ Numpad1 KeyB], [];
    SouthEast, "action-south-east", [KeyC Numpad3 KeyN], [];
    Sprint, "action-sprint", [ShiftLeft KeyF ShiftRight], [RightTrigger2];
    Brake, "action-brake", [Space], [South LeftTrigger2];
    Wait, "action-wait", [Period Numpad5], [East];
    Restart, "action-restart", [Backspace], [North];
    Checkpoint, "action-last-checkpoint", [Enter NumpadEnter], [LeftThumb];
    Rewind, "action-rewind", [KeyR], [West];
    Pause, "common-pause", [Escape], [Start];
    Map, "action-map", [KeyM], [Select];
    ZoomIn, "action-zoom-in", [Equal NumpadAdd], [RightTrigger];
    ZoomOut, "action-zoom-out", [Minus NumpadSubtract], [LeftTrigger];
    SwitchClock, "action-switch-clock", [Tab], [];
    Tuning, "action-tuning-panel", [KeyT], [];
    SlowMotion, "action-slow-motion", [F1], [];
    Freeze, "action-freeze", [F2], [];
    SingleStep, "action-single-step", [F3], [];
    StandardTuning, "action-standard-last-tuning", [F4], [RightThumb];
}

impl Action {
    /// The courier's key, for the actions that steer.
    pub(crate) fn key(self) -> Option<Key> {
        Some(match self {
            Self::North => Key::Push(Direction::N),
            Self::West => Key::Push(Direction::W),
            Self::South => Key::Push(Direction::S),
            Self::East => Key::Push(Direction::E),
            Self::NorthWest => Key::Push(Direction::NW),
            Self::NorthEast => Key::Push(Direction::NE),
            Self::SouthWest => Key::Push(Direction::SW),
            Self::SouthEast => Key::Push(Direction::SE),
            Self::Brake => Key::Brake,
            Self::Wait => Key::Wait,
            _ => return None,
        })
    }
}

/// The actions that a player has rebound. The others keep their standard buttons, so that an
/// action added in a later version is not left without any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bindings(BTreeMap<Action, Vec<Button>>);

impl Bindings {
    /// The most buttons that one action can have.
    pub(crate) const MOST: usize = 8;

    /// Always pauses, so that no choice of bindings can lock a player out of the menus.
    pub(crate) const WAY_OUT: Button = Button::Key(KeyCode::Escape);

    pub(crate) fn buttons(&self, action: Action) -> &[Button] {
        self.0.get(&action).map_or(action.standard_buttons(), Vec::as_slice)
    }

    /// What a button does. More than one action is a conflict.
    pub(crate) fn actions(&self, button: Button) -> impl Iterator<Item = Action> {
        Action::ALL.iter().copied().filter(move |&action| self.buttons(action).contains(&button))
    }

    pub(crate) fn bind(&mut self, action: Action, button: Button) {
        self.set(action, [self.buttons(action), &[button]].concat());
    }

    pub(crate) fn unbind(&mut self, action: Action, button: Button) {
        self.set(action, self.buttons(action).iter().copied().filter(|&b| b != button).collect());
    }

    /// Takes from actions that are `new` to these bindings any standard button that the player has
    /// put to another use.
    pub(crate) fn introduce(&mut self, new: &[Action]) {
        for &action in new {
            for &button in action.standard_buttons() {
                if self.actions(button).any(|other| other != action) {
                    self.unbind(action, button);
                }
            }
        }
    }

    /// Restores what `bind` and `unbind` keep true, after a file has been edited by hand.
    pub(crate) fn sanitised(self) -> Self {
        let mut sane = Self::default();
        for (action, buttons) in self.0 {
            sane.set(action, buttons);
        }
        sane
    }

    fn set(&mut self, action: Action, wanted: Vec<Button>) {
        let mut buttons = Vec::from_iter((action == Action::Pause).then_some(Self::WAY_OUT));
        for button in wanted {
            if button != Self::WAY_OUT && !buttons.contains(&button) && buttons.len() < Self::MOST {
                buttons.push(button);
            }
        }
        if buttons == action.standard_buttons() {
            self.0.remove(&action);
        } else {
            self.0.insert(action, buttons);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standard_bindings_reach_every_key_without_conflict() {
        let bindings = Bindings::default();
        for &action in Action::ALL {
            for &button in bindings.buttons(action) {
                assert_eq!(Vec::from_iter(bindings.actions(button)), [action]);
            }
        }
        for key in Key::ALL {
            assert!(Action::ALL.iter().any(|action| action.key() == Some(key)));
        }
    }

    #[test]
    fn a_button_bound_twice_reports_both_actions_until_one_lets_go() {
        let (mut bindings, w) = (Bindings::default(), Button::Key(KeyCode::KeyW));
        bindings.bind(Action::Brake, w);
        assert_eq!(Vec::from_iter(bindings.actions(w)), [Action::North, Action::Brake]);
        bindings.unbind(Action::Brake, w);
        assert_eq!(bindings, Bindings::default());
    }

    #[test]
    fn escape_cannot_be_taken_from_pause() {
        let edited: Bindings = ron::from_str("{Pause: [], Brake: [Key(Escape)]}").unwrap();
        let mut bindings = edited.sanitised();
        bindings.unbind(Action::Pause, Bindings::WAY_OUT);
        assert_eq!(Vec::from_iter(bindings.actions(Bindings::WAY_OUT)), [Action::Pause]);
    }
}
