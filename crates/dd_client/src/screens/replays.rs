//! The replay files in the player's folder, to watch or to race.

use std::{cmp::Reverse, fs, path::PathBuf};

use crate::{
    flow::{Back, Ride, Watch},
    prelude::*,
    screens::incoming,
    sharing,
    storage::{Folders, name_of},
};

/// The newest files listed. Each is read whole, and `watch FILE` opens any other.
const MOST_LISTED: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ReplayFiles>()
        .add_systems(OnEnter(Screen::Replays), read_files)
        .add_systems(Update, mark_older_runs.run_if(in_state(Screen::Replays)))
        .add_systems(OnExit(Screen::Replays), |mut files: ResMut<ReplayFiles>| *files = default())
        .add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Replays)));
}

/// Each file's name, and its replay or what is wrong with it.
#[derive(Resource, Default)]
struct ReplayFiles {
    all: Vec<(String, Result<Replay, String>)>,
    /// The places of those that [`mark_older_runs`] has verified, which need not be ridden again.
    verified: Vec<usize>,
    /// How many have been looked at by [`mark_older_runs`].
    tried: usize,
}

fn read_files(folders: Res<Folders>, kinds: Res<ObstacleKinds>, mut files: ResMut<ReplayFiles>) {
    let mut paths = file::store::files_in(&folders.replays);
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_by_cached_key(|path| {
        Reverse(fs::metadata(path).and_then(|file| file.modified()).ok())
    });
    let read = |path: &PathBuf| {
        let replay = file::load(path, |text| Replay::parse_with(text, &kinds));
        (name_of(path), replay.map_err(|error| error.to_string()))
    };
    files.all = paths.iter().take(MOST_LISTED).map(read).collect();
}

/// Only riding an old run again tells whether it needs older rules, so that is done for one in each frame.
fn mark_older_runs(mut files: ResMut<ReplayFiles>) {
    let ReplayFiles { all, verified, tried } = &mut *files;
    let Some((_, file)) = all.get_mut(*tried) else { return };
    if let Ok(replay) = file
        && !replay.has_todays_rules()
        && let Ok(marked) = replay.verified()
    {
        *replay = marked;
        verified.push(*tried);
    }
    *tried += 1;
}

fn show(
    mut gui: Gui,
    files: Res<ReplayFiles>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let contents = |ui: &mut Ui| {
        ui.label(tr!(ui, "replays-last-run-each"));
        ui.horizontal_wrapped(|ui| incoming::buttons(ui, &mut commands));
        let folder = theme::note(folders.replays.display().to_string());
        let link =
            egui::Button::new(folder).frame(false).wrap().small().min_size(theme::least_target(ui));
        if !IS_BROWSER && ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            commands.queue(sharing::show_folder(folders.replays.clone()));
        }
        for (place, (name, replay)) in files.all.iter().enumerate() {
            ui.separator();
            let replay = match replay {
                Ok(replay) => replay,
                Err(fault) => {
                    ui.colored_label(DANGER, fault);
                    continue;
                }
            };
            let Some(race) = row(ui, name, replay) else { continue };
            let watch = if files.verified.contains(&place) {
                Ok(Watch::own(replay.clone(), Screen::Replays))
            } else {
                Watch::checked(replay.clone(), Screen::Replays)
            };
            match watch {
                Err(error) => notices.push(phrase!("replays-unusable", name, error = &error)),
                Ok(watch) if race => {
                    let ride = Ride::new(replay.setup().clone(), Screen::Replays);
                    commands.queue(Ride { ghost: Some(watch.into_replay()), ..ride });
                }
                Ok(watch) => commands.queue(watch),
            }
        }
    };
    if gui.menu_with_back(phrase!("replays-replays"), 620.0, contents) {
        commands.queue(Back);
    }
}

/// Returns whether the replay is to be raced rather than watched, if either was asked for.
fn row(ui: &mut Ui, name: &str, replay: &Replay) -> Option<bool> {
    let setup = replay.setup();
    let result = match setup.mode.scoring() {
        None if replay.finished() => theme::stopwatch(replay.seconds()),
        None => tr!(ui, "common-unfinished"),
        Some(_) => theme::dollars(replay.score()),
    };
    let facts = [theme::clock_and_marks(replay), vec![name.to_phrase()]].concat();
    fit::columns(ui, 2, 240.0, |cells| {
        let text = cells.next();
        text.spacing_mut().item_spacing.y = 0.0;
        text.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let heading = format!("{result}  {}", level_name(text, &setup.level));
        text.label(theme::strong(heading, 17.0, CREAM));
        text.label(theme::note(text.say(Phrase::list(facts))));
        fit::columns(cells.next(), 2, 90.0, |cells| {
            let watch =
                theme::preselect(theme::button(cells.next(), phrase!("common-watch"))).clicked();
            let race =
                setup.seats == 1 && theme::button(cells.next(), phrase!("common-race")).clicked();
            (watch || race).then_some(race)
        })
    })
}
