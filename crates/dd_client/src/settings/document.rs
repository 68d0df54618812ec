//! The player's settings, and their file.

use std::ops::RangeInclusive;

use bevy::prelude::Resource;
use dd_game::Nickname;
use dd_level::{
    file::{self, FileError},
    tuning_file::Overrides,
};
use dd_physics::Clock;
use dd_view::{Graphics, Outfit};
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Action, Bindings, Keycaps};

pub(super) const VERSION: u32 = 3;

/// The actions that version 1 did not have.
const SINCE_VERSION_2: &[Action] = &[Action::StandardTuning, Action::Sprint];

/// Those that version 2 did not have.
const SINCE_VERSION_3: &[Action] = &[Action::Checkpoint];

/// Whatever a player can choose. It is saved by itself shortly after a change.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: u32,
    /// The clock that new runs start on.
    pub(crate) clock: Clock,
    /// The speed of real-time play, within [`Self::GAME_SPEEDS`].
    pub(crate) game_speed: f32,
    /// The no-fall assist.
    pub(crate) assist: bool,
    /// A language's tag, or none to follow the system.
    pub(crate) language: Option<String>,
    pub(crate) full_screen: bool,
    pub(crate) vsync: bool,
    /// Multiplies the size that menus get from the window's.
    pub(crate) ui_scale: f32,
    /// A copy of the resource of that name, which is the one to change.
    pub(crate) graphics: Graphics,
    pub(crate) volumes: Volumes,
    pub(crate) rumble: bool,
    /// Whether the Balance dial always shows its figures.
    pub(crate) dial_figures: bool,
    pub(crate) outfit: Outfit,
    /// What others see the player as.
    pub(crate) name: Nickname,
    /// The files that the editor has had open, the latest first.
    pub(crate) recent_levels: Vec<String>,
    /// The constants that the player last changed, to offer again.
    pub(crate) last_tuning: Overrides,
    pub(crate) bindings: Bindings,
    pub(crate) keycaps: Keycaps,
}

/// The positions of the volume sliders, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Volumes {
    pub(crate) master: f32,
    pub(crate) music: f32,
    pub(crate) effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.9, music: 0.7, effects: 1.0 }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            clock: Clock::Real,
            game_speed: 1.0,
            assist: false,
            language: None,
            full_screen: false,
            vsync: true,
            ui_scale: 1.0,
            graphics: Graphics::default(),
            volumes: Volumes::default(),
            rumble: true,
            dial_figures: false,
            outfit: Outfit::default(),
            name: Nickname::default(),
            recent_levels: Vec::new(),
            last_tuning: Overrides::default(),
            bindings: Bindings::default(),
            keycaps: Keycaps::default(),
        }
    }
}

impl Settings {
    pub(crate) const GAME_SPEEDS: RangeInclusive<f32> = 0.5..=1.0;
    pub(crate) const UI_SCALES: RangeInclusive<f32> = 0.75..=1.5;

    /// Reads a settings file. A missing field gets its default, and a number its nearest valid one.
    pub(crate) fn parse(text: &str) -> Result<Self, FileError> {
        file::check_version(text, VERSION)?;
        let mut read: Self = file::parse(text)?;
        if read.version < 2 {
            read.bindings.introduce(SINCE_VERSION_2);
        }
        if read.version < 3 {
            read.bindings.introduce(SINCE_VERSION_3);
        }
        let within = |value: f32, range: RangeInclusive<f32>| {
            if value.is_nan() { 1.0 } else { value.clamp(*range.start(), *range.end()) }
        };
        let Volumes { master, music, effects } = read.volumes;
        let [master, music, effects] = [master, music, effects].map(|v| within(v, 0.0..=1.0));
        Ok(Self {
            version: VERSION,
            game_speed: within(read.game_speed, Self::GAME_SPEEDS),
            ui_scale: within(read.ui_scale, Self::UI_SCALES),
            graphics: read.graphics.sanitised(),
            volumes: Volumes { master, music, effects },
            bindings: read.bindings.sanitised(),
            ..read
        })
    }

    pub(crate) fn to_ron(&self) -> String {
        let text = ron::ser::to_string_pretty(self, PrettyConfig::new().depth_limit(2));
        text.expect("settings hold only numbers and plain structs") + "\n"
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::{GamepadButton, KeyCode};

    use super::*;
    use crate::input::Button;

    #[test]
    fn settings_come_back_as_they_were_saved() {
        let mut settings = Settings { game_speed: 0.7, clock: Clock::Turn, ..Settings::default() };
        settings.bindings.bind(Action::Brake, Button::Key(KeyCode::ShiftLeft));
        settings.bindings.unbind(Action::Map, Button::Pad(GamepadButton::Select));
        settings.keycaps.learn(KeyCode::KeyQ, '\'');
        settings.graphics.shake = false;
        assert_eq!(Settings::parse(&settings.to_ron()), Ok(settings));
    }

    #[test]
    fn a_new_action_takes_over_no_key_that_was_bound_before_it() {
        let old = Settings::parse("(version: 1, bindings: {Map: [Key(F4)]})").unwrap();
        assert_eq!(Vec::from_iter(old.bindings.actions(Button::Key(KeyCode::F4))), [Action::Map]);
        assert_eq!(Settings::parse(&old.to_ron()), Ok(old));
    }

    #[test]
    fn older_settings_gain_whichever_checkpoint_buttons_are_free() {
        let old = Settings::parse("(version: 2, bindings: {Brake: [Key(Enter)]})").unwrap();
        let free = [Button::Key(KeyCode::NumpadEnter), Button::Pad(GamepadButton::LeftThumb)];
        assert_eq!(old.bindings.buttons(Action::Checkpoint), free);
    }

    #[test]
    fn numbers_out_of_range_are_brought_into_it() {
        let text = "(version: 1, game_speed: 0.0, ui_scale: NaN, volumes: (music: inf))";
        let Settings { game_speed, ui_scale, volumes, .. } = Settings::parse(text).unwrap();
        assert_eq!((game_speed, ui_scale, volumes.music), (0.5, 1.0, 1.0));
    }

    #[test]
    fn a_newer_file_and_a_misspelt_field_are_told_apart() {
        assert!(Settings::parse("(version: 99, hats: true)").unwrap_err().is_newer());
        let error = Settings::parse("(version: 1, vsinc: true)").unwrap_err();
        assert!(!error.is_newer() && error.to_string().contains("vsinc"));
    }
}
