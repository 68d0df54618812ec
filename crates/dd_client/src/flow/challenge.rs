//! What is kept of a challenge that is taken up.

use std::io;

use super::Ride;
use crate::{
    prelude::*,
    storage::{Folders, FriendsRun, FriendsRuns, save_new},
};

/// The name of the built-in route that `setup` rides, if it is one.
pub(crate) fn built_in_name(setup: &Setup, bundled: &Bundled) -> Option<String> {
    let is_it = |name: &&str| {
        let level = bundled.level(name).and_then(Result::ok);
        level.is_some_and(|it| it.name == setup.level.name && it.rides_like(&setup.level))
    };
    bundled.level_names().find(is_it).filter(|_| setup.mode.scoring().is_none()).map(str::to_owned)
}

/// Adds a challenge's level to Routes, if it is a new one, and its run to Replays and the route's board.
pub fn keep_challenge(challenge: &Challenge, world: &mut World) {
    if let Err(error) = save(challenge, world) {
        notify(world, phrase!("sharing-could-not-kept", error = error.to_string()));
    }
}

fn save(Challenge { level, run, sender, .. }: &Challenge, world: &mut World) -> io::Result<()> {
    let folders = world.resource::<Folders>().clone();
    let setup = run.as_ref().map_or_else(|| Setup::new(level.clone()), |run| run.setup().clone());
    if setup.mode.scoring().is_none() && built_in_name(&setup, world.resource()).is_none() {
        save_new(&folders.levels, &level.name, "ron", level.to_ron().as_bytes())?;
        notify(world, phrase!("sharing-routes-now-lists"));
    }
    if let Some(run) = run {
        let title = match sender {
            Some(sender) => format!("{sender} on {}", level.name),
            None => level.name.clone(),
        };
        let path = save_new(&folders.replays, &title, "replay", run.to_text().as_bytes())?;
        if let Some(entry) = FriendsRun::of(run, sender.clone().unwrap_or_default(), &path) {
            let mut news = Vec::new();
            let saved = world.resource_mut::<FriendsRuns>().enter(entry, &folders, &mut news);
            news.extend(saved.err().map(|error| error.to_phrase()));
            news.into_iter().for_each(|it| notify(world, it));
        }
    }
    Ok(())
}

/// A command that races a friend's run again, on the level of `ride`.
pub(crate) fn race_friend(friend: FriendsRun, ride: Ride) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let read = |text: &str| Challenge::read(text, world.resource());
        match file::load(&friend.path(world.resource()), read) {
            Ok(it) => Ride { ghost: it.run, ghost_name: Some(friend.name), ..ride }.apply(world),
            Err(error) => notify(world, phrase!("sharing-run-did-not", error = error.to_string())),
        }
    }
}
