//! The [game's colours](dd_game::palette), for egui.

use bevy::color::Color;
use bevy_egui::egui::Color32;
use dd_game::{overlay::style::colour, palette};

/// The darkest background, and text on a bright one.
pub const INK: Color32 = colour(palette::INK);
/// Panels.
pub const PANEL: Color32 = colour(palette::PANEL);
/// Buttons and wells on a panel.
pub const RAISED: Color32 = colour(palette::RAISED);
/// Text.
pub const CREAM: Color32 = colour(palette::CREAM);
/// Text that matters less.
pub const MUTED: Color32 = colour(palette::MUTED);
/// The player, and whatever is selected.
pub const PLAYER: Color32 = colour(palette::PLAYER);
/// Grind rails, and risk.
pub const GRIND: Color32 = colour(palette::GRIND);
/// Boost rails.
pub const BOOST: Color32 = colour(palette::BOOST);
/// One-way gates, and safety.
pub const GATE: Color32 = colour(palette::GATE);
/// Bumpers.
pub const BUMPER: Color32 = colour(palette::BUMPER);
/// Checkpoints.
pub const CHECKPOINT: Color32 = colour(palette::CHECKPOINT);
/// Rivals.
pub const RIVAL: Color32 = colour(palette::RIVAL);
/// Falls and errors.
pub const DANGER: Color32 = colour(palette::DANGER);

/// Traffic, and all else that moves and can fell a courier.
pub const TRAFFIC: Color32 = colour(palette::TRAFFIC);

/// A colour of the palette, for the 3D world.
pub fn in_world(colour: Color32) -> Color {
    Color::srgb_u8(colour.r(), colour.g(), colour.b())
}
