//! What the game keeps between launches: records and replays, and the care that settings share.

mod book;
mod folders;
mod friends;
mod friends_runs;
mod new_file;
mod record_key;
mod records;
mod saved_file;

use bevy::window::ExitSystems;
use dd_ui::platform::PossibleExit;
use dd_words::phrase;

use crate::prelude::*;

pub use self::{
    folders::Folders,
    record_key::{Record, RecordKey},
    records::{Records, Submitted},
    saved_file::SaveError,
};
pub(crate) use self::{
    friends_runs::{FriendsRun, FriendsRuns},
    new_file::save_new,
    record_key::{CityKind, seed_of_the_day},
    saved_file::{SavedFile, name_of},
};

pub(crate) fn plugin(app: &mut App) {
    let records = Records::open(&app.world_mut().get_resource_or_init::<Folders>());
    app.insert_resource(records)
        .add_plugins(friends::plugin)
        .add_systems(PreStartup, carry_over)
        .add_systems(Update, tell_player.run_if(resource_changed::<Records>))
        .add_systems(Last, retry.after(ExitSystems));
}

/// Not as the records are opened, since a run may need kinds of obstacle that are registered later.
fn carry_over(mut records: ResMut<Records>, kinds: Res<dd_level::ObstacleKinds>) {
    if let Err(error) = records.carry_over(&kinds) {
        warn!("{error}");
    }
}

/// Whatever kept something from being saved, such as a full disk, may have been put right since.
fn retry(
    mut exit: PossibleExit,
    screen: Res<State<Screen>>,
    mut records: ResMut<Records>,
    mut notices: ResMut<Notices>,
) {
    if (exit.is_near() || screen.is_changed()) && records.has_pending() {
        match records.save_pending() {
            Ok(()) => notices.push(phrase!("saves-what-could-not")),
            Err(error) => warn!("{error}"),
        }
    }
}

fn tell_player(mut records: ResMut<Records>, mut notices: ResMut<Notices>) {
    for notice in records.bypass_change_detection().take_notices() {
        notices.push(notice);
    }
}
