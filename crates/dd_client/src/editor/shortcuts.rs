//! The editor's keys.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::{
    Editor,
    request::{Departure, Request},
};
use crate::Screen;

const CONTROL: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

/// How fast the arrow keys pan, in heights of the window a second.
const PAN_SPEED: f32 = 1.0;

/// Follows the keys in their order, because a whole Ctrl+S can fall within one slow frame, and egui
/// sees only the modifiers that are held at its end. It runs on every screen, so that no key which
/// was meant for another is read late.
pub(super) fn read(
    mut events: MessageReader<KeyboardInput>,
    mut held: Local<ButtonInput<KeyCode>>,
    (screen, time): (Res<State<Screen>>, Res<Time<Real>>),
    editor: Option<ResMut<Editor>>,
) {
    let is_open = *screen.get() == Screen::Editor && !screen.is_changed();
    let mut editor = editor.filter(|editor| is_open && editor.dialog.is_none());
    for event in events.read() {
        if !event.state.is_pressed() {
            held.reset(event.key_code);
            continue;
        }
        held.press(event.key_code);
        let Some(editor) = &mut editor else { continue };
        let (control, shift) = (held.any_pressed(CONTROL), held.any_pressed(SHIFT));
        let request = match (control, letter(event), event.key_code) {
            (true, Some('s'), _) if shift => Request::SaveAs(None),
            (true, Some('s'), _) => Request::Save(None),
            (_, _, KeyCode::F5) if !event.repeat => Request::TestRide,
            _ if editor.is_typing => continue,
            (true, Some('z'), _) if !shift => Request::Undo,
            (true, Some('y' | 'z'), _) => Request::Redo,
            (_, _, KeyCode::Escape) if !event.repeat => Request::Depart(Departure::Leave),
            (_, _, KeyCode::Home) => Request::ShowAll,
            _ => continue,
        };
        editor.requests.push_back(request);
    }

    if let Some(editor) = editor.as_mut().filter(|editor| !editor.is_typing) {
        let axis = |less, more| f32::from(held.pressed(more)) - f32::from(held.pressed(less));
        let way = Vec2::new(
            axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
            axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
        );
        let speed = PAN_SPEED * editor.camera.cells_in_view();
        editor.camera.at += way * speed * time.delta_secs();
    }
}

/// The letter on a key. On a layout with no Latin letters, the one that a QWERTY keyboard has there.
fn letter(event: &KeyboardInput) -> Option<char> {
    match (&event.logical_key, event.key_code) {
        (Key::Character(text), _) if text.is_ascii() => text.to_ascii_lowercase().chars().next(),
        (_, KeyCode::KeyS) => Some('s'),
        (_, KeyCode::KeyY) => Some('y'),
        (_, KeyCode::KeyZ) => Some('z'),
        _ => None,
    }
}
