//! The game's colours, as sRGB bytes, so that the overlay, the 3D view and the menus agree. Strong
//! colour means that a thing affects you.

const fn hex(rgb: u32) -> [u8; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue]
}

/// The darkest background, and text on a bright one.
pub const INK: [u8; 3] = hex(0x17182F);
/// Panels.
pub const PANEL: [u8; 3] = hex(0x23254A);
/// Buttons and wells on a panel.
pub const RAISED: [u8; 3] = hex(0x3A3E6E);
/// Text.
pub const CREAM: [u8; 3] = hex(0xF7EEDC);
/// Text that matters less.
pub const MUTED: [u8; 3] = hex(0xAFB0D4);
/// The player's board and line, and whatever is selected.
pub const PLAYER: [u8; 3] = hex(0xFF8A1F);
/// Grind rails, and risk.
pub const GRIND: [u8; 3] = hex(0xF0E442);
/// Boost rails.
pub const BOOST: [u8; 3] = hex(0x56D4F5);
/// One-way gates, and safety.
pub const GATE: [u8; 3] = hex(0x2FD6A0);
/// Bumpers.
pub const BUMPER: [u8; 3] = hex(0xF27BC0);
/// Checkpoints.
pub const CHECKPOINT: [u8; 3] = hex(0x6FA8FF);
/// Rivals.
pub const RIVAL: [u8; 3] = hex(0xB9A5FF);
/// Falls and errors.
pub const DANGER: [u8; 3] = hex(0xFF5C6C);
/// Water, on the maps.
pub const WATER: [u8; 3] = hex(0x2F6A8E);
/// Traffic, and all else that moves and can fell a courier.
pub const TRAFFIC: [u8; 3] = hex(0xF0524A);
/// Grass, on maps.
pub const LAWN: [u8; 3] = hex(0x3A5A44);
/// The jackets that players choose from.
pub const JACKETS: [[u8; 3]; 6] =
    [SEATS[0], SEATS[1], SEATS[2], SEATS[3], hex(0xFFE04A), hex(0xF4F4F8)];
/// The jacket of each seat, where nobody has chosen.
pub const SEATS: [[u8; 3]; 4] = [hex(0x10D0C8), hex(0x4C80FF), hex(0x9CDC38), hex(0xFF6FA5)];
