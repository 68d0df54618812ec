//! A [`Client`]'s keyboard, mouse, touch screen and window. They send what `bevy_winit` does, and tell egui nothing.

use std::path::PathBuf;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardFocusLost, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    prelude::*,
    window::{WindowCloseRequested, WindowEvent, WindowFocused, WindowResized},
};
use dd_ui::platform::StandInClipboard;
use serde::de::DeserializeOwned;

use crate::client::Client;

/// The modifier of shortcuts.
pub const COMMAND: KeyCode =
    if cfg!(target_os = "macos") { KeyCode::SuperLeft } else { KeyCode::ControlLeft };

/// The frames after which a held key repeats, and then between repeats.
const REPEAT_AFTER: u32 = 32;
const REPEAT_EVERY: u32 = 2;

/// A US keyboard.
#[derive(Default)]
pub struct Keyboard {
    held: Vec<KeyCode>,
    /// The key that repeats, and the frames for which it has been down.
    repeating: Option<(KeyCode, u32)>,
}

impl Keyboard {
    fn meaning(&self, key: KeyCode) -> Key {
        let name = format!("{key:?}");
        let is_shifted =
            self.held.iter().any(|it| matches!(it, KeyCode::ShiftLeft | KeyCode::ShiftRight));
        match (key, name.strip_prefix("Key").or(name.strip_prefix("Digit"))) {
            (_, Some(letter)) if is_shifted => Key::Character(letter.into()),
            (_, Some(letter)) => Key::Character(letter.to_lowercase().into()),
            (KeyCode::Slash, _) => Key::Character("/".into()),
            (KeyCode::Period, _) => Key::Character(".".into()),
            // The other keys are named as their positions are, but for the side of a modifier.
            _ if name.starts_with("Arrow") => named(&name),
            _ => named(name.trim_end_matches("Left").trim_end_matches("Right")),
        }
    }
}

/// The variant of an enum that has this name.
fn named<T: DeserializeOwned>(name: &str) -> T {
    serde_json::from_value(name.into()).unwrap()
}

/// The key that types a character.
fn key_for(character: char) -> KeyCode {
    match character {
        ' ' => KeyCode::Space,
        '/' => KeyCode::Slash,
        '.' => KeyCode::Period,
        '0'..='9' => named(&format!("Digit{character}")),
        _ => named(&format!("Key{}", character.to_ascii_uppercase())),
    }
}

impl Client {
    /// Each event goes out twice: by itself, and in the window's ordered list.
    fn send(&mut self, event: impl Message + Clone + Into<WindowEvent>) -> &mut Self {
        self.app.world_mut().write_message(event.clone());
        self.app.world_mut().write_message::<WindowEvent>(event.into());
        self
    }

    fn send_key(&mut self, key_code: KeyCode, state: ButtonState, repeat: bool) -> &mut Self {
        let logical_key = self.keyboard.meaning(key_code);
        let text = match &logical_key {
            _ if !state.is_pressed() => None,
            Key::Character(text) => Some(text.clone()),
            Key::Space => Some(" ".into()),
            Key::Enter => Some("\r".into()),
            Key::Tab => Some("\t".into()),
            Key::Backspace => Some("\x08".into()),
            Key::Escape => Some("\x1b".into()),
            _ => None,
        };
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat, window: self.window })
    }

    /// Call it before each frame.
    pub fn repeat_held_key(&mut self) {
        let Some((key, frames)) = self.keyboard.repeating else { return };
        self.keyboard.repeating = Some((key, frames + 1));
        if frames >= REPEAT_AFTER && frames.is_multiple_of(REPEAT_EVERY) {
            self.send_key(key, ButtonState::Pressed, true);
        }
    }

    /// Presses or releases a key, with no frame after it.
    pub fn key(&mut self, key: KeyCode, pressed: bool) -> &mut Self {
        let Keyboard { held, repeating } = &mut self.keyboard;
        held.retain(|it| *it != key);
        if pressed {
            held.push(key);
            *repeating = Some((key, 0));
        } else {
            repeating.take_if(|it| it.0 == key);
        }
        self.send_key(
            key,
            if pressed { ButtonState::Pressed } else { ButtonState::Released },
            false,
        )
    }

    pub fn hold(&mut self, key: KeyCode, frames: u32) -> &mut Self {
        self.key(key, true).frames(frames).key(key, false).frames(1)
    }

    pub fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.hold(key, 1).settle()
    }

    /// Presses and releases Ctrl and a key, all within one frame.
    pub fn shortcut(&mut self, key: KeyCode) -> &mut Self {
        self.key(COMMAND, true).key(key, true);
        self.key(key, false).key(COMMAND, false).frames(2).settle()
    }

    /// Replaces what the focused field holds.
    pub fn type_over(&mut self, text: &str) -> &mut Self {
        self.shortcut(KeyCode::KeyA);
        for character in text.chars() {
            let shift = character.is_uppercase().then_some(KeyCode::ShiftLeft);
            let keys = Vec::from_iter(shift.into_iter().chain([key_for(character)]));
            keys.iter().for_each(|&key| _ = self.key(key, true));
            keys.iter().rev().for_each(|&key| _ = self.key(key, false));
        }
        self.frames(1)
    }

    /// As if another program had copied this.
    pub fn set_clipboard(&mut self, text: &str) -> &mut Self {
        self.app.insert_resource(StandInClipboard(text.to_owned()));
        self
    }

    pub fn clipboard(&self) -> &str {
        &self.app.world().resource::<StandInClipboard>().0
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.set_clipboard(text).shortcut(KeyCode::KeyV)
    }

    /// Moves the mouse to a point of the window.
    pub fn point_at(&mut self, position: Vec2) -> &mut Self {
        self.send(CursorMoved { window: self.window, position, delta: None }).frames(1)
    }

    fn left_button(&mut self, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: self.window });
        self.frames(1)
    }

    /// Drags the mouse between two points of the window.
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.point_at(from).left_button(ButtonState::Pressed);
        self.point_at(to).left_button(ButtonState::Released).settle()
    }

    /// Clicks on the topmost text that is exactly this.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let words = self.visible_words().filter(|words| words.text == text).last();
        let place = words.unwrap_or_else(|| panic!("no {text:?} in {:?}", self.texts())).place;
        let position = Vec2::new(place.center().x, place.center().y) * self.zoom();
        self.point_at(position).left_button(ButtonState::Pressed);
        self.left_button(ButtonState::Released).frames(1).settle()
    }

    /// Reports a finger at a point of the window, with no frame after it.
    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        self.send(TouchInput { phase, position, window: self.window, force: None, id })
    }

    /// Drops a file on the window, and waits for whatever thread reads it.
    pub fn drop_file(&mut self, path_buf: PathBuf, then_shows: &str) -> &mut Self {
        let window = self.window;
        self.send(FileDragAndDrop::HoveredFile { window, path_buf: path_buf.clone() }).frames(1);
        self.send(FileDragAndDrop::DroppedFile { window, path_buf }).until_drawn(then_shows)
    }

    /// Gives the window a size, with no frame after it.
    pub fn resize(&mut self, size: Vec2) -> &mut Self {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().resolution.set(size.x, size.y);
        self.send(WindowResized { window, width: size.x, height: size.y })
    }

    /// A frame after the focus is lost, every key is released.
    pub fn focus(&mut self, focused: bool) -> &mut Self {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().focused = focused;
        self.send(WindowFocused { window, focused });
        if !focused {
            self.keyboard.repeating = None;
            self.frames(1).send(KeyboardFocusLost);
            self.keyboard.held.clone().into_iter().for_each(|key| _ = self.key(key, false));
        }
        self
    }

    pub fn close_window(&mut self) {
        self.send(WindowCloseRequested { window: self.window });
        assert!((0..5).any(|_| self.frames(1).app.should_exit().is_some()));
    }
}
