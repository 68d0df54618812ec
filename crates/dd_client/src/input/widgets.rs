//! Decides what egui hears: no keys that are meant for the courier, and a gamepad as arrow keys.

use std::time::Duration;

use bevy_egui::{EguiContext, EguiInput};

use super::{
    Bindings, Button, Rebinding,
    devices::{InputChange, InputChanges, InputSource},
    finish_line::StillRiding,
};
use crate::prelude::*;

/// In menus these two keep their meaning, whatever they are bound to in play.
const CONFIRM: GamepadButton = GamepadButton::South;
pub(super) const BACK: GamepadButton = GamepadButton::East;

/// How long a gamepad's direction is held before it repeats in a menu, and then how often.
const REPEAT_AFTER: Duration = Duration::from_millis(400);
const REPEAT_EVERY: Duration = Duration::from_millis(90);

/// During play, keys reach egui only while a text field has the focus. A key that went down in
/// play stays withheld until it is up, so that a held brake cannot press Retry at the finish.
/// Nor can a fresh one: on the results, Space presses nothing.
pub(super) fn withhold_keys(
    screen: Res<State<Screen>>,
    rebinding: Res<Rebinding>,
    changes: Res<InputChanges>,
    riding: Res<StillRiding>,
    mut withheld: Local<Vec<egui::Key>>,
    mut contexts: Query<(&mut EguiContext, &mut EguiInput)>,
) {
    if changes.list.contains(&InputChange::Interrupted) {
        withheld.clear();
    }
    for (mut context, mut input) in &mut contexts {
        let playing = *screen.get() == Screen::Playing && !context.get_mut().text_edit_focused();
        let deaf = playing || rebinding.0.is_some() || riding.has_ignored;
        input.events.retain(|event| match *event {
            egui::Event::Key { key, physical_key, pressed, .. } => {
                let key = physical_key.unwrap_or(key);
                let is_brake = key == egui::Key::Space && *screen == Screen::Results;
                if !pressed {
                    withheld.retain(|&held| held != key);
                } else if (deaf || is_brake) && !withheld.contains(&key) {
                    withheld.push(key);
                }
                !withheld.contains(&key)
            }
            egui::Event::Text(_) | egui::Event::Paste(_) => !deaf,
            _ => true,
        });
    }
}

/// While a drop-down list is open, going back closes it and does nothing else. No list outlasts its screen.
pub(super) fn close_lists(
    screen: Res<State<Screen>>,
    mut changes: ResMut<InputChanges>,
    mut contexts: Query<&mut EguiContext>,
) {
    let goes_back = |change: &mut InputChange| {
        matches!(*change, InputChange::Pressed(_, Bindings::WAY_OUT | Button::Pad(BACK)))
    };
    for mut context in &mut contexts {
        let context = context.get_mut();
        if egui::Popup::is_any_open(context)
            && (changes.list.extract_if(.., goes_back).count() > 0 || screen.is_changed())
        {
            egui::Popup::close_all(context);
        }
    }
}

/// A direction that a gamepad holds in a menu.
pub(super) struct HeldArrow {
    source: InputSource,
    key: egui::Key,
    repeats_at: Duration,
}

pub(super) fn navigate_by_gamepad(
    screen: Res<State<Screen>>,
    rebinding: Res<Rebinding>,
    changes: Res<InputChanges>,
    time: Res<Time<Real>>,
    mut held: Local<Option<HeldArrow>>,
    mut contexts: Query<(&mut EguiContext, &mut EguiInput)>,
) {
    if *screen.get() == Screen::Playing || rebinding.0.is_some() {
        *held = None;
        return;
    }
    let (now, mut keys) = (time.elapsed(), Vec::new());
    for &change in &changes.list {
        match change {
            InputChange::Pressed(_, Button::Pad(CONFIRM)) => keys.push(egui::Key::Enter),
            InputChange::Pressed(_, Button::Pad(BACK)) => keys.push(egui::Key::Escape),
            _ if let Some((source, key)) = arrow(change) => {
                keys.push(key);
                *held = Some(HeldArrow { source, key, repeats_at: now + REPEAT_AFTER });
            }
            InputChange::Released(source) => {
                held.take_if(|held| held.source == source);
            }
            InputChange::Interrupted => *held = None,
            InputChange::Pressed(..) | InputChange::Tilted(..) | InputChange::Touched(..) => {}
        }
    }
    if let Some(held) = held.as_mut().filter(|held| now >= held.repeats_at) {
        keys.push(held.key);
        held.repeats_at = now + REPEAT_EVERY;
    }

    for (mut context, mut input) in &mut contexts {
        // Arrows only move a focus that exists. Tab makes one.
        let adrift = context.get_mut().memory(|memory| memory.focused().is_none());
        for &key in &keys {
            let moves = !matches!(key, egui::Key::Enter | egui::Key::Escape);
            let key = if moves && adrift { egui::Key::Tab } else { key };
            input.events.extend([true, false].map(|pressed| egui::Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: egui::Modifiers::NONE,
            }));
        }
    }
}

fn arrow(change: InputChange) -> Option<(InputSource, egui::Key)> {
    use Button::Pad;
    use GamepadButton::{DPadDown, DPadLeft, DPadRight, DPadUp};
    Some(match change {
        InputChange::Pressed(source, Pad(DPadUp)) | InputChange::Tilted(source, Direction::N) => {
            (source, egui::Key::ArrowUp)
        }
        InputChange::Pressed(source, Pad(DPadDown)) | InputChange::Tilted(source, Direction::S) => {
            (source, egui::Key::ArrowDown)
        }
        InputChange::Pressed(source, Pad(DPadLeft)) | InputChange::Tilted(source, Direction::W) => {
            (source, egui::Key::ArrowLeft)
        }
        InputChange::Pressed(source, Pad(DPadRight))
        | InputChange::Tilted(source, Direction::E) => (source, egui::Key::ArrowRight),
        _ => return None,
    })
}
