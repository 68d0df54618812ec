//! Which device steers which seat, when several play on one screen.

use super::{
    Action, Bindings, Button,
    devices::{InputChange, InputChanges, InputSource},
};
use crate::{prelude::*, settings::Settings};

/// What one player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    LeftKeys,
    RightKeys,
    Pad(Entity),
    /// All of those on a touch screen.
    Fingers,
}

impl Device {
    fn of(source: InputSource) -> Self {
        use KeyCode::*;
        match source {
            InputSource::Pad(pad, _) | InputSource::Stick(pad) => Self::Pad(pad),
            InputSource::Finger(_) => Self::Fingers,
            InputSource::Key(
                KeyQ | KeyW | KeyE | KeyR | KeyT | KeyA | KeyS | KeyD | KeyF | KeyG | KeyZ | KeyX
                | KeyC | KeyV | Digit1 | Digit2 | Digit3 | Digit4 | Digit5 | Backquote | Tab
                | CapsLock | ShiftLeft | ControlLeft | AltLeft | IntlBackslash | Space,
            ) => Self::LeftKeys,
            InputSource::Key(_) => Self::RightKeys,
        }
    }

    fn is_keyboard(self) -> bool {
        matches!(self, Self::LeftKeys | Self::RightKeys)
    }
}

/// Without this resource, every device steers the first seat.
#[derive(Resource, Debug, Default)]
pub(crate) struct Seating {
    /// By seat.
    pub devices: Vec<Device>,
    /// Whether more may join.
    pub is_open: bool,
}

impl Seating {
    /// Someone who is alone at the keyboard has all of it.
    pub(super) fn seat_of(&self, source: InputSource) -> Option<Seat> {
        let device = Device::of(source);
        let own = self.devices.iter().position(|it| *it == device);
        let shared = || self.devices.iter().position(|it| it.is_keyboard() && device.is_keyboard());
        own.or_else(shared).map(|index| Seat::ALL[index])
    }

    pub(super) fn pad_of(&self, seat: Seat) -> Option<Entity> {
        match self.devices.get(seat.index())? {
            Device::Pad(pad) => Some(*pad),
            _ => None,
        }
    }
}

/// What a button that is not bound does while players are seated: the right half of a keyboard has
/// neither Space nor F. Ctrl will not do, since with the other player's W it closes a browser's tab.
pub(super) fn extra_action(bindings: &Bindings, button: Button) -> Option<Action> {
    let action = match button.key()? {
        KeyCode::Enter | KeyCode::Numpad0 => Action::Brake,
        KeyCode::Slash => Action::Sprint,
        _ => return None,
    };
    // Nobody goes back to a checkpoint in a contest.
    bindings.actions(button).all(|it| it == Action::Checkpoint).then_some(action)
}

/// A gamepad's first press takes a seat whose own pad is unplugged, or else a new one, and does nothing
/// else. Each half of the keyboard joins with its sprint key, since the others work the menus.
pub(super) fn take_seats(
    mut seating: If<ResMut<Seating>>,
    mut changes: ResMut<InputChanges>,
    mut notices: ResMut<Notices>,
    settings: Res<Settings>,
    pads: Query<(), With<Gamepad>>,
) {
    changes.list.retain(|change| {
        let InputChange::Pressed(source, button) = *change else { return true };
        let device = Device::of(source);
        let asks = !device.is_keyboard()
            || settings.bindings.actions(button).any(|it| it == Action::Sprint);
        if !asks || seating.devices.contains(&device) {
            return true;
        }
        let is_unplugged = |it: &Device| matches!(it, Device::Pad(pad) if !pads.contains(*pad));
        let vacant = seating.devices.iter().position(is_unplugged);
        if let Some(index) = vacant.filter(|_| !device.is_keyboard()) {
            seating.devices[index] = device;
            notices.push(phrase!("gamepad-gamepad-now-rides", number = index + 1));
        } else if seating.is_open && seating.devices.len() < Seat::ALL.len() {
            seating.devices.push(device);
        } else {
            return true;
        }
        false
    });
}
