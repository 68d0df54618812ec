//! Lets the gamepad in use feel what happens to the player.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};
use dd_game::{Happened, Player, What};

use super::Actions;
use crate::{Screen, options::Settings};

/// The change in Speed that gives a bounce its full rumble: head-on, at running speed.
const HARDEST_BOUNCE: f32 = 4.5;

pub(super) fn rumble(
    mut happened: MessageReader<Happened>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
    players: Query<(), With<Player>>,
    actions: Res<Actions>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
) {
    let wanted = settings.rumble && *screen.get() == Screen::Playing;
    for happened in happened.read().filter(|happened| players.contains(happened.body)) {
        let Some(gamepad) = actions.gamepad.filter(|_| wanted) else { continue };
        let (strong_motor, weak_motor, millis) = match happened.what {
            What::Fell(_) => (1.0, 0.6, 300),
            What::Bounce { strength } | What::Rebound { strength } => {
                ((strength / HARDEST_BOUNCE).min(1.0) * 0.7, 0.2, 110)
            }
            What::Mounted => (0.0, 0.6, 160),
            What::PickedUp | What::Delivered { .. } => (0.0, 0.4, 90),
            _ => continue,
        };
        let intensity = GamepadRumbleIntensity { strong_motor, weak_motor };
        let duration = Duration::from_millis(millis);
        requests.write(GamepadRumbleRequest::Add { gamepad, intensity, duration });
    }
}
