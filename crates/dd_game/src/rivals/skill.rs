//! How hard the rivals in a contest's seats try.

use bevy::prelude::*;
use dd_physics::{Courier, Input, Key, Stance, cell_of, vector::unit};

use super::pilot::{Nerve, Pilot};

/// The share of top speed above which an easy rival stops pushing.
const EASY_PACE: f32 = 0.6;

/// The skill of the rivals in a Race or a Rush. Their keys are recorded, and in a room they come from the
/// host, so neither a replay nor a guest needs to know it.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource)]
pub enum RivalSkill {
    /// They keep below running speed.
    Easy,
    /// They run, and sprint only where they must.
    Normal,
    /// They sprint wherever they can, and risk a fall.
    #[default]
    Hard,
}

impl RivalSkill {
    /// From the slowest to the fastest.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// What it is called on screen.
    pub fn name(self) -> &'static str {
        ["Easy", "Normal", "Hard"][self as usize]
    }

    pub(super) fn nerve(self) -> Nerve {
        if self == Self::Hard { Nerve::RIVALS[1] } else { Nerve::STEADY }
    }

    /// What it presses in place of the pilot's `input`. It holds back only where that is safe, and never
    /// on the way to a jump.
    pub(super) fn hold_back(self, input: Input, pilot: &Pilot, courier: &Courier) -> Input {
        let is_fast = courier.speed.length() > EASY_PACE * pilot.rules.tuning().top_speed();
        let slower = match (self, input.key) {
            (Self::Easy, Key::Push(_)) if is_fast => Input::from(Key::Wait),
            (Self::Easy | Self::Normal, key) if input.sprint => key.into(),
            _ => return input,
        };
        let is_safe = courier.stance == Stance::Running
            && !faces_a_kicker(pilot, courier)
            && pilot.trial(*courier, slower).is_none();
        if is_safe { slower } else { input }
    }
}

fn faces_a_kicker(pilot: &Pilot, courier: &Courier) -> bool {
    /// The cells that it takes to get up to speed.
    const RUN_UP: u8 = 8;
    let heading = unit(courier.speed);
    (0..RUN_UP).any(|cells| {
        let cell = cell_of(courier.position.at + heading * f32::from(cells));
        pilot.terrain.kicker(cell).is_some_and(|way| way.unit().dot(heading) > 0.0)
    })
}
