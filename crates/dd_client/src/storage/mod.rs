//! What the game keeps between launches: records and replays, and the care that settings share.

mod book;
mod folders;
mod guard;
mod records;

use bevy::prelude::*;

pub(crate) use self::guard::{Guard, load};
pub use self::{
    book::{Record, RecordKey},
    folders::Folders,
    guard::SaveError,
    records::{Records, Submitted},
};
use crate::notice::Notices;

pub(crate) fn plugin(app: &mut App) {
    let records = Records::open(&app.world_mut().get_resource_or_init::<Folders>());
    app.insert_resource(records)
        .add_systems(Update, tell_player.run_if(resource_changed::<Records>));
}

fn tell_player(mut records: ResMut<Records>, mut notices: ResMut<Notices>) {
    for notice in records.bypass_change_detection().take_notices() {
        notices.push(notice);
    }
}
