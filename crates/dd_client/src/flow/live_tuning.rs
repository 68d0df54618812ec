//! The player's constants, which outlast a ride.
//!
//! During a ride [`ActiveRules`] owns the constants, and everything changes them there. Between
//! rides it holds those of a replay or of the scene behind the menus, so the player's wait here.

use bevy::prelude::*;
use dd_game::ActiveRules;
use dd_physics::Tuning;

use crate::state::{Session, ShowsRide};

pub(super) fn plugin(app: &mut App) {
    // What is tried in the Lab stays there, or it would mark every later run as tuned.
    let is_riding = in_state(ShowsRide).and_then(not(in_state(Session::Scene)));
    app.init_resource::<LiveTuning>().add_systems(Last, keep_in_step.run_if(is_riding));
}

/// The constants that every ride starts with: those of the command line, as the panel has left them.
/// Changing it during a ride changes that ride's too.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct LiveTuning(pub Tuning);

fn keep_in_step(mut live: ResMut<LiveTuning>, mut rules: ResMut<ActiveRules>) {
    if live.0 == *rules.tuning() {
        return;
    }
    if live.is_changed() {
        rules.set_tuning(live.0);
    } else {
        live.0 = *rules.tuning();
    }
}
