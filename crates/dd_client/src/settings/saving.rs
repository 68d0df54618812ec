//! Loads the settings at start-up, and saves them once they have stopped changing.

use std::time::Duration;

use dd_ui::platform::PossibleExit;

use super::{Settings, document::VERSION, merge::merged};
use crate::{
    prelude::*,
    storage::{Folders, SaveError, SavedFile},
};

/// Long enough for the drag of a slider to end in one save.
const QUIET: Duration = Duration::from_millis(500);

#[derive(Resource)]
struct SettingsFile {
    file: SavedFile<Settings>,
    /// This copy's settings when they were last loaded or saved. What differs is its own change.
    saved: Settings,
    /// The same when saving was last tried: a full disk earns one notice a change, not one a frame.
    tried: Settings,
    changed_at: Duration,
    notices: Vec<Phrase>,
}

impl SettingsFile {
    fn write(&mut self, settings: &Settings) -> Result<(), SaveError> {
        self.tried.clone_from(settings);
        let (locked, on_disk) = self.file.lock(&mut self.notices)?;
        let on_disk = on_disk.as_ref().unwrap_or(&self.saved);
        locked.write(&merged(on_disk, &self.saved, settings).to_ron())?;
        self.saved.clone_from(settings);
        Ok(())
    }
}

pub(super) fn plugin(app: &mut App) {
    let path = app.world_mut().get_resource_or_init::<Folders>().config.join("settings.ron");
    let file = SavedFile { path, version: VERSION, parse: Settings::parse };
    let mut notices = Vec::new();
    let saved = file.load(&mut notices).unwrap_or_default();
    let tried = saved.clone();
    app.insert_resource(saved.graphics.clone())
        .insert_resource(saved.clone())
        .insert_resource(SettingsFile { file, saved, tried, changed_at: Duration::ZERO, notices })
        .add_systems(Last, save.after(bevy::window::ExitSystems));
}

fn save(
    mut exit: PossibleExit,
    time: Res<Time<Real>>,
    graphics: Res<Graphics>,
    mut settings: ResMut<Settings>,
    mut file: ResMut<SettingsFile>,
    mut notices: ResMut<Notices>,
) {
    settings.reborrow().map_unchanged(|it| &mut it.graphics).set_if_neq(graphics.clone());
    if settings.is_changed() {
        file.changed_at = time.elapsed();
    }
    let is_urgent = exit.is_near() && *settings != file.saved;
    let is_due = time.elapsed() >= file.changed_at + QUIET && *settings != file.tried;
    if (is_urgent || is_due)
        && let Err(error) = file.write(&settings)
    {
        notices.push(error);
    }
    for notice in file.notices.drain(..) {
        notices.push(notice);
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use bevy::time::TimeUpdateStrategy;

    use super::*;

    fn launch(home: &Path) -> App {
        let mut app = App::new();
        app.insert_resource(Folders::within(home, home))
            .insert_resource(TimeUpdateStrategy::ManualDuration(QUIET / 2))
            .init_resource::<Notices>()
            .add_message::<bevy::window::WindowFocused>()
            .add_plugins((MinimalPlugins, plugin))
            .update();
        app
    }

    fn quit(mut app: App) {
        app.world_mut().write_message(AppExit::Success);
        app.update();
    }

    fn settings(app: &mut App) -> Mut<'_, Settings> {
        app.world_mut().resource_mut()
    }

    #[test]
    fn a_change_is_saved_after_a_moment_or_on_exit() {
        let home = tempfile::tempdir().unwrap();
        let mut app = launch(home.path());
        app.world_mut().resource_mut::<Graphics>().shake = false;
        (0..4).for_each(|_| app.update());
        assert!(!launch(home.path()).world().resource::<Graphics>().shake);

        settings(&mut app).assist = true;
        quit(app);
        assert!(settings(&mut launch(home.path())).assist);
    }

    #[test]
    fn a_change_that_failed_to_be_saved_is_saved_on_exit() {
        let home = tempfile::tempdir().unwrap();
        let (mut app, folder) = (launch(home.path()), Folders::within(home.path(), home.path()));
        fs::write(&folder.config, "in the folder's way").unwrap();
        settings(&mut app).assist = true;
        (0..4).for_each(|_| app.update());
        assert!(app.world().resource::<Notices>().iter().any(|it| it.contains("Could not save")));
        fs::remove_file(folder.config).unwrap();
        quit(app);
        assert!(settings(&mut launch(home.path())).assist);
    }

    #[test]
    fn a_letter_that_one_copy_learns_does_not_undo_an_option_of_another() {
        let home = tempfile::tempdir().unwrap();
        let [mut first, mut second] = [(); 2].map(|()| launch(home.path()));
        settings(&mut first).assist = true;
        quit(first);
        for (key, letter) in [(KeyCode::KeyQ, 'a'), (KeyCode::KeyW, 'z')] {
            settings(&mut second).keycaps.learn(key, letter);
            (0..4).for_each(|_| second.update());
        }
        let both = settings(&mut launch(home.path())).clone();
        assert!(both.assist && both.keycaps == settings(&mut second).keycaps);
    }

    #[test]
    fn empty_and_cut_off_settings_are_kept_aside_and_the_game_starts() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folders::within(home.path(), home.path()).config;
        fs::create_dir_all(&folder).unwrap();
        for (text, kept_as) in
            [("", "settings.damaged-1.ron"), ("(version: 1, assist: tr", "settings.damaged-2.ron")]
        {
            fs::write(folder.join("settings.ron"), text).unwrap();
            assert_eq!(*settings(&mut launch(home.path())), Settings::default());
            assert_eq!(fs::read_to_string(folder.join(kept_as)).unwrap(), text);
        }
    }

    #[test]
    fn newer_settings_stay_as_they_are_and_this_version_keeps_its_own() {
        const NEWER: &str = "(version: 99, hats: true)";
        let home = tempfile::tempdir().unwrap();
        let path = Folders::within(home.path(), home.path()).config.join("settings.ron");
        dd_level::file::write_atomic(&path, NEWER).unwrap();
        let mut app = launch(home.path());
        assert!(app.world().resource::<Notices>().iter().any(|it| it.contains("newer version")));
        settings(&mut app).assist = true;
        quit(app);
        assert!(settings(&mut launch(home.path())).assist);
        assert_eq!(fs::read_to_string(path).unwrap(), NEWER);
    }
}
