//! Tuning and level files take effect when they are saved.

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::time::common_conditions::on_real_timer;
use dd_level::tuning_file::{self, Overrides};
use dd_words::phrase;

use super::{Ride, tuning::choose_changes};
use crate::prelude::*;

/// Polling two files costs nothing, and also sees editors that save by renaming.
const POLL: Duration = Duration::from_millis(200);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (reload_tuning, reload_level).run_if(on_real_timer(POLL)));
}

/// Insert this to have a tuning file read again whenever it is saved.
#[derive(Resource, Clone, Debug)]
pub struct WatchedTuning {
    path: PathBuf,
    overrides: Vec<(String, f32)>,
    /// Why the file as last saved was not taken.
    pub(crate) fault: Option<String>,
}

impl WatchedTuning {
    /// `overrides` are constants that keep their values, whatever the file says.
    pub fn new(path: PathBuf, overrides: Vec<(String, f32)>) -> Self {
        Self { path, overrides, fault: None }
    }

    fn read(&self) -> Result<Overrides, Box<dyn Error>> {
        let mut changes = dd_level::file::load(&self.path, tuning_file::parse_named)?;
        for (name, value) in &self.overrides {
            changes.set(name, *value)?;
        }
        Ok(changes)
    }
}

/// Notices saves of one file at a time.
#[derive(Default)]
struct SaveWatcher(Option<(PathBuf, SystemTime, u64)>);

impl SaveWatcher {
    fn sees_a_save(&mut self, path: &Path) -> bool {
        // A file that is missing or empty is most likely halfway through being saved.
        let Ok(file) = fs::metadata(path) else { return false };
        let Some(modified) = file.modified().ok().filter(|_| file.len() > 0) else { return false };
        let before = self.0.replace((path.to_owned(), modified, file.len()));
        before.is_some_and(|before| before.0 == path && Some(&before) != self.0.as_ref())
    }
}

fn reload_tuning(
    mut watched: If<ResMut<WatchedTuning>>,
    mut watcher: Local<SaveWatcher>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    if !watcher.sees_a_save(&watched.path) {
        return;
    }
    let read = watched.read();
    watched.fault = read.as_ref().err().map(ToString::to_string);
    match read {
        Ok(changes) => {
            commands.queue(move |world: &mut World| choose_changes(world, changes));
            notices.push(phrase!("ride-tuning-reloaded"));
        }
        Err(error) => notices.push(phrase!("ride-keeping-old-tuning", error = error.to_string())),
    }
}

fn reload_level(
    ride: Option<Res<Ride>>,
    screen: Res<State<Screen>>,
    rules: Res<ActiveRules>,
    kinds: Res<ObstacleKinds>,
    mut watcher: Local<SaveWatcher>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let Some(ride @ Ride { file: Some(path), .. }) = ride.as_deref() else {
        *watcher = default();
        return;
    };
    let screen = *screen.get();
    if !matches!(screen, Screen::Playing | Screen::Paused | Screen::Results)
        || !watcher.sees_a_save(path)
    {
        return;
    }
    match file::load(path, |text| Level::parse_with(text, &kinds)) {
        Ok(level) if level == *ride.setup.level => {}
        Ok(level) => {
            let mut ride = ride.clone();
            ride.setup.level = level.into();
            ride.setup.clock = rules.clock();
            commands.queue(ride);
            if screen == Screen::Paused {
                commands.queue(|world: &mut World| go_to(world, Screen::Paused));
            }
            notices.push(phrase!("ride-level-reloaded"));
        }
        Err(error) => notices.push(phrase!("ride-keeping-old-level", error = error.to_string())),
    }
}
