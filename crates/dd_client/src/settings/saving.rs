//! Loads the settings at start-up, and saves them once they have stopped changing.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use dd_view::Graphics;

use super::Settings;
use crate::{
    notice::Notices,
    storage::{self, Farewell, Folders, Guard},
};

/// Long enough for the drag of a slider to end in one save.
const QUIET: Duration = Duration::from_millis(500);

#[derive(Resource)]
struct SettingsFile {
    path: PathBuf,
    /// What was last loaded or sent to be saved.
    saved: Settings,
    changed_at: Duration,
    notices: Vec<String>,
}

pub(super) fn plugin(app: &mut App) {
    let path = app.world_mut().get_resource_or_init::<Folders>().config.join("settings.ron");
    let mut notices = Vec::new();
    let saved = storage::load(&path, Settings::parse, &mut notices).unwrap_or_default();
    app.insert_resource(saved.graphics.clone())
        .insert_resource(saved.clone())
        .insert_resource(SettingsFile { path, saved, changed_at: Duration::ZERO, notices })
        .add_systems(Last, save.after(bevy::window::ExitSystems));
}

fn save(
    mut farewell: Farewell,
    time: Res<Time<Real>>,
    graphics: Res<Graphics>,
    mut settings: ResMut<Settings>,
    mut file: ResMut<SettingsFile>,
    mut notices: ResMut<Notices>,
) {
    settings
        .reborrow()
        .map_unchanged(|settings| &mut settings.graphics)
        .set_if_neq(graphics.clone());
    let SettingsFile { path, saved, changed_at, notices: untold } = &mut *file;
    if settings.is_changed() {
        *changed_at = time.elapsed();
    }
    let is_urgent = farewell.is_near();
    if (time.elapsed() >= *changed_at + QUIET || is_urgent) && *settings != *saved {
        // Whatever happens: a full disk earns one notice a change, not one a frame.
        saved.clone_from(&settings);
        let written = Guard::lock(path).and_then(|guard| {
            guard.read(Settings::parse, untold)?;
            guard.write(&settings.to_ron())
        });
        untold.extend(written.err().map(|error| error.to_string()));
    }
    for notice in untold.drain(..) {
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

    #[test]
    fn a_change_is_saved_after_a_moment_or_on_exit() {
        let home = tempfile::tempdir().unwrap();
        let mut app = launch(home.path());
        app.world_mut().resource_mut::<Graphics>().shake = false;
        (0..4).for_each(|_| app.update());
        assert!(!launch(home.path()).world().resource::<Graphics>().shake);

        app.world_mut().resource_mut::<Settings>().assist = true;
        app.world_mut().write_message(AppExit::Success);
        app.update();
        assert!(launch(home.path()).world().resource::<Settings>().assist);
    }

    #[test]
    fn empty_cut_off_and_newer_settings_are_kept_aside_and_the_game_starts() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folders::within(home.path(), home.path()).config;
        fs::create_dir_all(&folder).unwrap();
        for (text, kept_as) in [
            ("", "settings.damaged-1.ron"),
            ("(version: 1, assist: tr", "settings.damaged-2.ron"),
            ("(version: 3)", "settings.newer-1.ron"),
        ] {
            fs::write(folder.join("settings.ron"), text).unwrap();
            assert_eq!(*launch(home.path()).world().resource::<Settings>(), Settings::default());
            assert_eq!(fs::read_to_string(folder.join(kept_as)).unwrap(), text);
        }
    }
}
