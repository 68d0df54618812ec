//! The colours of the interface. Strong colour means that a thing affects you.

use bevy::color::Color;
use bevy_egui::egui::Color32;

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// The darkest background, and text on a bright one.
pub const INK: Color32 = hex(0x17182F);
/// Panels.
pub const PANEL: Color32 = hex(0x23254A);
/// Buttons and wells on a panel.
pub const RAISED: Color32 = hex(0x3A3E6E);
/// Text.
pub const CREAM: Color32 = hex(0xF7EEDC);
/// Text that matters less.
pub const MUTED: Color32 = hex(0xAFB0D4);
/// The player, and whatever is selected.
pub const PLAYER: Color32 = hex(0xFF8A1F);
/// Grind rails, and risk.
pub const GRIND: Color32 = hex(0xF0E442);
/// Boost rails, and the tuning twin.
pub const BOOST: Color32 = hex(0x56D4F5);
/// One-way gates, and safety.
pub const GATE: Color32 = hex(0x2FD6A0);
/// Bumpers.
pub const BUMPER: Color32 = hex(0xF27BC0);
/// Rivals.
pub const RIVAL: Color32 = hex(0xB9A5FF);
/// Falls and errors.
pub const DANGER: Color32 = hex(0xFF5C6C);

/// A colour of the palette, for the 3D world.
pub(crate) fn in_world(colour: Color32) -> Color {
    Color::srgb_u8(colour.r(), colour.g(), colour.b())
}
