//! Passing things on: codes to the clipboard, replays and GIFs to files, and the folders that hold them.

mod daily;
mod gif;

use std::{io, path::PathBuf};

use dd_game::SharedLoop;
use dd_ui::platform;

use crate::{
    flow::WatchedReplay,
    prelude::*,
    settings::Settings,
    storage::{Folders, name_of, save_new},
};

pub(crate) use self::{
    daily::{DailyRoute, copy_daily_result, day_of},
    gif::{gif_seconds, make_gif, plugin},
};

/// The most that many chats take in one message.
const CHAT_MESSAGE: usize = 2000;

/// A command that puts a challenge's code on the clipboard. A run goes under the player's name.
pub(crate) fn copy(mut challenge: Challenge) -> impl Command<Out = ()> {
    move |world: &mut World| {
        challenge.sender =
            challenge.run.as_ref().map(|_| world.resource::<Settings>().name.clone());
        let is_unsigned = challenge.sender == Some(default());
        copy_code(world, challenge.to_code());
        // By itself, since a share sheet takes the place of the notice that something was copied.
        if is_unsigned {
            notify(world, phrase!("sharing-sign-set-name"));
        }
    }
}

/// The same for a tuning loop.
pub(crate) fn copy_loop(shared: SharedLoop) -> impl Command<Out = ()> {
    move |world: &mut World| copy_code(world, shared.to_code())
}

fn copy_code(world: &mut World, code: Result<String, FileError>) {
    let code = match code {
        Ok(code) => platform::invitation(code),
        Err(error) => return notify(world, phrase!("sharing-no-code", error = error.to_string())),
    };
    let notice = match code.len() {
        count @ ..=CHAT_MESSAGE => phrase!("sharing-copied", count),
        count => phrase!("sharing-copied-long", count),
    };
    platform::copy(world, code, notice);
}

/// A command that saves the replay on show among the exports.
pub(crate) fn export(world: &mut World) {
    let Some(WatchedReplay(run)) = world.get_resource() else { return };
    let folder = &world.resource::<Folders>().exports;
    let saved = save_new(folder, &run.setup().level.name, "replay", run.to_text().as_bytes());
    notify(world, outcome(saved));
}

fn outcome(saved: io::Result<PathBuf>) -> Phrase {
    match saved {
        Ok(path) if IS_BROWSER => phrase!("common-saved", path = name_of(&path)),
        Ok(path) => phrase!("common-saved", path = path.display()),
        Err(error) => phrase!("sharing-could-not-saved", error = error.to_string()),
    }
}

/// A command that shows a folder in the desktop's file manager.
pub(crate) fn show_folder(folder: PathBuf) -> impl Command<Out = ()> {
    move |world: &mut World| {
        if platform::show_folder(&folder).is_err() {
            notify(world, phrase!("sharing-no-file-manager", folder = folder.display()));
        }
    }
}
