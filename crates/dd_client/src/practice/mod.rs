//! What helps a player to get faster: a ghost to race, and the coach's advice afterwards.

pub(crate) mod coach;
pub(crate) mod ghost;
mod line;

use bevy::prelude::*;

pub use self::coach::Coach;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((ghost::plugin, coach::plugin, line::plugin));
}
