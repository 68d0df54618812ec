//! The editor's keys.

use bevy::input::keyboard::{Key, KeyboardInput};

use crate::{
    host::EditorState,
    model::{Reorientation, Tool},
    prelude::*,
    session::{
        Editor,
        request::{Departure, Request},
        selection::Verb,
    },
};

const CONTROL: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
const ARROWS: [KeyCode; 4] =
    [KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowDown, KeyCode::ArrowUp];

/// How fast the arrow keys pan, in heights of the window a second.
const PAN_SPEED: f32 = 1.0;

/// Follows the keys in their order, because a whole Ctrl+S can fall within one slow frame. It runs while
/// the editor is hidden too, so that no key which was meant for a ride is read late, or acts by being still held.
pub(crate) fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    mut held: Local<ButtonInput<KeyCode>>,
    state: Res<State<EditorState>>,
    time: Res<Time<Real>>,
    editor: Option<ResMut<Editor>>,
) {
    let is_open = *state == EditorState::Shown && !state.is_changed();
    let mut editor = editor.filter(|editor| is_open && editor.dialog.is_none());
    for event in events.read() {
        if !event.state.is_pressed() {
            held.reset(event.key_code);
            continue;
        }
        if !event.repeat {
            held.press(event.key_code);
        }
        let Some(editor) = &mut editor else { continue };
        let (control, shift) = (held.any_pressed(CONTROL), held.any_pressed(SHIFT));
        let request = match (control, letter(event), event.key_code) {
            (true, Some('z'), _) if !editor.is_typing && !shift => Request::Undo,
            (true, Some('y' | 'z'), _) if !editor.is_typing => Request::Redo,
            _ if event.repeat => continue,
            (true, Some('s'), _) if shift => Request::SaveAs(None),
            (true, Some('s'), _) => Request::Save(None),
            (_, _, KeyCode::F5) => Request::TestRide(None),
            (_, _, KeyCode::F6) if editor.hovered.is_some() => Request::TestRide(editor.hovered),
            (true, Some('o'), _) => Request::Open,
            _ if editor.is_typing => continue,
            (true, Some('a'), _) => Request::OnSelection(Verb::SelectAll),
            (true, Some('c'), _) => Request::OnSelection(Verb::Copy),
            (true, Some('x'), _) => Request::OnSelection(Verb::Cut),
            (true, Some('v'), _) => Request::OnSelection(Verb::Paste),
            (_, _, KeyCode::Delete | KeyCode::Backspace) => Request::OnSelection(Verb::Delete),
            (false, Some('m'), _) if !shift => {
                Request::OnSelection(Verb::Reorient(Reorientation::Mirror))
            }
            (false, Some('r'), _) if !shift => {
                Request::OnSelection(Verb::Reorient(Reorientation::Rotate))
            }
            (false, Some('t'), _) if !shift => {
                editor.viewpoint.from_above ^= true;
                continue;
            }
            (false, Some('h'), _) if !shift => {
                editor.viewpoint.hides_grid ^= true;
                continue;
            }
            (false, Some(letter), _) if editor.gesture.is_none() => {
                let key = Some(if shift { letter.to_ascii_uppercase() } else { letter });
                let chosen =
                    editor.toolbox.all().into_iter().find(|it| it.key == key).map(|it| it.tool);
                editor.toolbox.tool = chosen.unwrap_or(editor.toolbox.tool);
                continue;
            }
            // It closes the list.
            (_, _, KeyCode::Escape) if editor.has_popup => continue,
            (_, _, KeyCode::Escape) if editor.toolbox.tool == Tool::Paste => {
                editor.toolbox.tool = Tool::Select;
                continue;
            }
            (_, _, KeyCode::Escape) if editor.selection.take().is_some() => continue,
            (_, _, KeyCode::Escape) => Request::Depart(Departure::Leave),
            (_, _, KeyCode::Home) => Request::ShowAll,
            _ => continue,
        };
        editor.requests.push_back(request);
    }

    if editor.is_none() {
        ARROWS.into_iter().for_each(|key| held.reset(key));
    }
    if let Some(editor) = editor.as_mut().filter(|editor| !editor.is_typing) {
        let [left, right, down, up] = ARROWS.map(|key| f32::from(held.pressed(key)));
        let speed = PAN_SPEED * editor.viewpoint.cells_in_view();
        editor.viewpoint.at += Vec2::new(right - left, up - down) * speed * time.delta_secs();
    }
}

/// The letter or digit on a key. On a layout with no Latin letters, the one that a QWERTY keyboard has there.
fn letter(event: &KeyboardInput) -> Option<char> {
    let name = format!("{:?}", event.key_code).to_lowercase();
    let text = match &event.logical_key {
        Key::Character(text) if text.bytes().all(|it| it.is_ascii_alphanumeric()) => text.as_str(),
        _ => name.strip_prefix("key").or(name.strip_prefix("digit"))?,
    };
    text.to_ascii_lowercase().chars().next()
}
