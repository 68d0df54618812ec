//! Reads keyboards and gamepads into one list of presses and releases.
//!
//! It reads messages, because `ButtonInput` loses the order and the number of a frame's presses.

use bevy::{
    input::{
        gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent},
        keyboard::{Key as Typed, KeyboardInput},
    },
    platform::collections::HashMap,
    window::WindowFocused,
};

use super::{Action, Actions, Button, Device, Seating};
use crate::{prelude::*, settings::Settings};

/// A stick starts to steer beyond this share of its travel, and stops within the second.
const STICK_ENGAGES: f32 = 0.5;
const STICK_LETS_GO: f32 = 0.35;

/// A stick keeps its direction until it is this far from it: half an eighth, and a little more.
const STICK_KEEPS: f32 = (22.5_f32 + 7.0).to_radians();

/// While one of these is down, keys are shortcuts of the desktop: Alt+Tab must not switch the clock.
const SHORTCUT_KEYS: [KeyCode; 3] = [KeyCode::AltLeft, KeyCode::SuperLeft, KeyCode::SuperRight];

/// While one of these is down, a key may type something other than what is printed on it.
const SHIFTING_KEYS: [KeyCode; 5] = [
    KeyCode::ShiftLeft,
    KeyCode::ShiftRight,
    KeyCode::AltRight,
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
];

/// Something that can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InputSource {
    Key(KeyCode),
    Pad(Entity, GamepadButton),
    Stick(Entity),
    Finger(u64),
}

impl InputSource {
    pub(super) fn gamepad(self) -> Option<Entity> {
        match self {
            Self::Key(_) | Self::Finger(_) => None,
            Self::Pad(gamepad, _) | Self::Stick(gamepad) => Some(gamepad),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum InputChange {
    Pressed(InputSource, Button),
    Tilted(InputSource, Direction),
    /// A button on the screen, which no binding changes.
    Touched(InputSource, Action),
    Released(InputSource),
    /// No release will come for what is held.
    Interrupted,
}

/// This frame's input, in order.
#[derive(Resource, Debug, Default)]
pub(super) struct InputChanges {
    pub(super) list: Vec<InputChange>,
    /// A gamepad reports to every program, whichever has the focus.
    pub(super) in_background: bool,
    /// Whether the window lost the focus in this frame, even if it has it again.
    pub(super) has_lost_focus: bool,
}

/// Begins the frame's list, and pauses if the player has lost the window or the gamepad.
pub(super) fn read_focus(
    mut focus: MessageReader<WindowFocused>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    mut had_focus: Local<bool>,
    mut changes: ResMut<InputChanges>,
    mut actions: ResMut<Actions>,
    mut notices: ResMut<Notices>,
    seating: Option<Res<Seating>>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    changes.list.clear();
    let mut interrupted = false;
    for &WindowFocused { focused, .. } in focus.read() {
        // Some systems report a new window as unfocused before they first focus it.
        interrupted |= *had_focus && !focused;
        changes.in_background = !focused;
        *had_focus = focused;
    }
    changes.has_lost_focus = interrupted;
    for connection in connections.read() {
        let pad = Device::Pad(connection.gamepad);
        let seat = seating.as_ref().and_then(|it| it.devices.iter().position(|it| *it == pad));
        if connection.connected() {
            notices.push(phrase!("gamepad-gamepad-connected"));
        } else if let Some(seat) = seat {
            notices.push(phrase!("gamepad-gamepad-seat-unplugged", number = seat + 1));
            interrupted = true;
        } else if actions.gamepad.take_if(|used| *used == connection.gamepad).is_some() {
            notices.push(phrase!("gamepad-gamepad-disconnected"));
            interrupted = true;
        }
    }
    if interrupted {
        changes.list.push(InputChange::Interrupted);
        if *screen.get() == Screen::Playing {
            next.set(Screen::Paused);
        }
    }
}

pub(super) fn read_keyboard(
    mut messages: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut settings: ResMut<Settings>,
    mut changes: ResMut<InputChanges>,
) {
    let in_frame = |key: KeyCode| keys.pressed(key) || keys.just_released(key);
    let unbound = |key: &KeyCode| settings.bindings.actions(Button::Key(*key)).next().is_none();
    let shortcut = SHORTCUT_KEYS.into_iter().filter(unbound).any(in_frame);
    let shifted = SHIFTING_KEYS.into_iter().any(in_frame);
    for message in messages.read().filter(|message| !message.repeat) {
        let key = message.key_code;
        if !message.state.is_pressed() {
            changes.list.push(InputChange::Released(InputSource::Key(key)));
        } else if !shortcut && !changes.in_background {
            changes.list.push(InputChange::Pressed(InputSource::Key(key), Button::Key(key)));
            if let Typed::Character(text) = &message.logical_key
                && let Some(character) = text.to_lowercase().chars().next()
                && !shifted
                && settings.keycaps.is_news(key, character)
            {
                settings.keycaps.learn(key, character);
            }
        }
    }
}

pub(super) fn read_gamepads(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    gamepads: Query<(Entity, &Gamepad)>,
    mut held: Local<Vec<(Entity, GamepadButton)>>,
    mut sticks: Local<HashMap<Entity, Direction>>,
    mut changes: ResMut<InputChanges>,
) {
    for &GamepadButtonStateChangedEvent { entity, button, state } in buttons.read() {
        let source = InputSource::Pad(entity, button);
        if !state.is_pressed() {
            held.retain(|it| *it != (entity, button));
            changes.list.push(InputChange::Released(source));
        } else if !changes.in_background {
            held.push((entity, button));
            changes.list.push(InputChange::Pressed(source, Button::Pad(button)));
        }
    }
    // A gamepad that is unplugged reports no releases.
    let is_up = |&mut (entity, button): &mut (Entity, GamepadButton)| {
        !gamepads.get(entity).is_ok_and(|(_, gamepad)| gamepad.pressed(button))
    };
    for (entity, button) in held.extract_if(.., is_up) {
        changes.list.push(InputChange::Released(InputSource::Pad(entity, button)));
    }
    for (entity, _) in sticks.extract_if(|&entity, _| !gamepads.contains(entity)) {
        changes.list.push(InputChange::Released(InputSource::Stick(entity)));
    }
    for (entity, gamepad) in &gamepads {
        let before = sticks.remove(&entity);
        let now = snap(gamepad.left_stick(), before).filter(|_| !changes.in_background);
        sticks.extend(now.map(|direction| (entity, direction)));
        if now != before {
            let stick = InputSource::Stick(entity);
            let tilt = now.map(|direction| InputChange::Tilted(stick, direction));
            changes.list.push(tilt.unwrap_or(InputChange::Released(stick)));
        }
    }
}

/// The direction in which a stick points. It clings to the one `before`, so that a thumb resting
/// on a boundary does not make the courier zigzag.
pub(super) fn snap(stick: Vec2, before: Option<Direction>) -> Option<Direction> {
    let needed = if before.is_some() { STICK_LETS_GO } else { STICK_ENGAGES };
    let kept = before.filter(|before| before.unit().angle_to(stick).abs() < STICK_KEEPS);
    kept.or(Direction::nearest(stick)).filter(|_| stick.length() >= needed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(path: &[(f32, f32)]) -> Vec<Option<Direction>> {
        let step = |held: &mut _, &(degrees, tilt): &(f32, f32)| {
            *held = snap(Vec2::from_angle(degrees.to_radians()) * tilt, *held);
            Some(*held)
        };
        path.iter().scan(None, step).collect()
    }

    #[test]
    fn a_stick_trembling_on_a_boundary_keeps_its_direction() {
        let (e, ne) = (Some(Direction::E), Some(Direction::NE));
        let round = [(20.0, 1.0), (26.0, 1.0), (35.0, 1.0), (19.0, 1.0), (10.0, 1.0)];
        assert_eq!(follow(&round), [e, e, ne, ne, e]);
        let outwards = [(0.0, 0.0), (0.0, 0.45), (0.0, 0.55), (0.0, 0.45), (0.0, 0.3)];
        assert_eq!(follow(&outwards), [None, None, e, e, None]);
    }
}
