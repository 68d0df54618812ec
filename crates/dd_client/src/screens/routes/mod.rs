//! The Routes screen: a tab of cards for each chapter, and the chosen one's times beside them, or in a
//! narrow window on a page of their own.

mod board;
mod cards;
mod details;
mod header;
mod picture;
mod rows;

use bevy_egui::{EguiContexts, egui::Key};
use dd_view::Portraits;

use self::{
    details::Details,
    rows::{LevelRow, OWN_LEVELS, Origin, RouteEntry},
};
use super::shift;
use crate::{
    campaign::{Campaign, Progress},
    editor::Edit,
    flow::{Back, Ride, Watch, race_friend},
    prelude::*,
    settings::Settings,
    sharing,
    storage::{Folders, FriendsRun, FriendsRuns, RecordKey, Records},
    together,
};

/// With a mouse, and with fingers.
const DETAILS_WIDTHS: [f32; 2] = [310.0, 330.0];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picker>()
        .add_systems(OnEnter(Screen::Routes), read_levels)
        .add_systems(Update, note_ride.run_if(resource_exists_and_changed::<Ride>))
        .add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Routes)));
}

#[derive(Resource, Default)]
struct Picker {
    rows: Vec<LevelRow>,
    /// The name of the tab that is open.
    tab: String,
    chosen: Option<Origin>,
    /// Whether the chosen card has yet to be given the focus and scrolled to.
    reveal: bool,
    /// Whether a narrow window shows the chosen level in place of the cards.
    shows_details: bool,
    /// The fingerprint of the latest ride that leads back here.
    ridden: Option<u64>,
}

/// What to do with the chosen level, or with none.
#[derive(Clone)]
enum LevelAction {
    /// What pressing its card does: to ride it, once its details are in sight.
    Open,
    Ride,
    Race(Medal),
    RaceFriend(FriendsRun),
    Watch(Medal),
    Together,
    Shift,
    Copy,
    Edit,
    NewLevel,
    Back,
}

impl Picker {
    /// Chooses a level, and opens its tab. Returns whether there is one.
    fn choose(&mut self, is_it: impl Fn(&LevelRow, &RouteEntry) -> bool) -> bool {
        let mut entries =
            self.rows.iter().flat_map(|row| row.entries.iter().map(move |it| (row, it)));
        let Some((row, entry)) = entries.find(|(row, entry)| is_it(row, entry)) else {
            return false;
        };
        (self.tab, self.chosen) = (row.tab().to_owned(), Some(entry.origin.clone()));
        self.reveal = true;
        true
    }

    /// Opens a tab, on its first level that has not been ridden.
    fn open(&mut self, tab: String, clock: Clock) {
        if !self.choose(|row, entry| row.tab() == tab && entry.best(clock).is_none())
            && !self.choose(|row, _| row.tab() == tab)
        {
            (self.tab, self.chosen) = (tab, None);
        }
    }
}

/// It opens on the level that has just been ridden, or as it was left, or on the next to ride.
fn read_levels(
    mut picker: ResMut<Picker>,
    campaign: Res<Campaign>,
    progress: Res<Progress>,
    kinds: Res<ObstacleKinds>,
    looks: Res<Looks>,
    folders: Res<Folders>,
    records: Res<Records>,
    settings: Res<Settings>,
) {
    picker.shows_details = false;
    picker.rows = LevelRow::all(&campaign, &folders.levels, &records, &kinds, &looks);
    for row in &mut picker.rows {
        row.count_stars(&progress, &records);
    }
    let (ridden, before) = (picker.ridden.take(), picker.chosen.clone());
    let is_as_before = |entry: &RouteEntry| before.as_ref() == Some(&entry.origin);
    let was_ridden = |entry: &RouteEntry| ridden == Some(entry.fingerprint);
    let next = progress.next(&records).filter(|level| !level.is_finished(&records));
    let next = next.map(|level| Origin::BuiltIn(level.name.clone()));
    let preferences: [&dyn Fn(&RouteEntry) -> bool; 6] = [
        &|entry| was_ridden(entry) && is_as_before(entry),
        &was_ridden,
        &is_as_before,
        &|entry| next.as_ref() == Some(&entry.origin),
        &|entry| entry.best(settings.clock).is_none(),
        &|_| true,
    ];
    if !preferences.into_iter().any(|is_it| picker.choose(|_, entry| is_it(entry))) {
        picker.open(OWN_LEVELS.to_owned(), settings.clock);
    }
}

fn note_ride(ride: Res<Ride>, mut picker: ResMut<Picker>) {
    if ride.back_to == Screen::Routes {
        picker.ridden = Some(ride.setup.level.fingerprint());
    }
}

fn show(
    mut contexts: EguiContexts,
    mut picker: ResMut<Picker>,
    mut portraits: ResMut<Portraits>,
    mut settings: ResMut<Settings>,
    campaign: Res<Campaign>,
    friends: Res<FriendsRuns>,
    folders: Res<Folders>,
    pads: Query<&Gamepad>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?.clone();
    let (layer, window) = (egui::LayerId::background(), context.viewport_rect());
    // The colours reach under a phone's notch.
    let backing = egui::Painter::new(context.clone(), layer, window);
    backing.rect_filled(window, 0, INK);
    let builder = egui::UiBuilder::new().layer_id(layer).max_rect(context.content_rect());
    let mut root = Ui::new(context.clone(), "routes".into(), builder);
    let (across, down) = if fit::is_compact(&context) { (12, 6) } else { (16, 10) };
    let frame =
        |fill| egui::Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(across, down));
    let (picker, mut clock) = (&mut *picker, settings.clock);

    let shortcuts = [
        (Key::G, LevelAction::Race(Medal::Top)),
        (Key::E, LevelAction::Edit),
        (Key::C, LevelAction::Copy),
        (Key::Escape, LevelAction::Back),
    ];
    let is_pressed = |key| context.input(|input| input.key_pressed(key));
    let mut choice = shortcuts.into_iter().find_map(|(key, it)| is_pressed(key).then_some(it));
    // On its way to the details, the focus would choose each card that it passed.
    let to_details =
        is_pressed(Key::D) || pads.iter().any(|pad| pad.just_pressed(GamepadButton::West));
    let is_narrow = fit::is_narrow(&context);
    picker.shows_details =
        is_narrow && picker.chosen.is_some() && (picker.shows_details || to_details);
    let (shows_details, takes_focus) = (picker.shows_details, to_details);
    let details = |ui: &mut Ui| {
        let entry = find(&mut picker.rows, &picker.chosen)?;
        Details { clock, campaign: &campaign, friends: &friends, takes_focus }.show(ui, entry)
    };
    if shows_details {
        backing.rect_filled(window, 0, PANEL);
        choice = egui::CentralPanel::default()
            .frame(frame(PANEL))
            .show(&mut root, details)
            .inner
            .or(choice);
    } else {
        if !is_narrow {
            let width = DETAILS_WIDTHS[usize::from(fingers::in_use(&context))];
            backing.rect_filled(window.with_min_x(root.max_rect().right() - width), 0, PANEL);
            let side = egui::Panel::right("details").exact_size(width).resizable(false);
            choice = side.frame(frame(PANEL)).show(&mut root, details).inner.or(choice);
        }
        let cards = |ui: &mut Ui| list(ui, picker, &mut clock, &folders, &mut commands);
        choice =
            egui::CentralPanel::default().frame(frame(INK)).show(&mut root, cards).inner.or(choice);
    }
    for entry in picker.rows.iter_mut().flat_map(|row| &mut row.entries) {
        entry.fetch_portrait(&mut portraits, &mut contexts);
    }
    if clock != settings.clock {
        settings.clock = clock;
    }
    match choice {
        Some(LevelAction::Open) if is_narrow => picker.shows_details = true,
        Some(LevelAction::Back) if shows_details => picker.shows_details = false,
        Some(choice) => {
            let entry = find(&mut picker.rows, &picker.chosen);
            carry_out(choice, entry.as_deref(), clock, &campaign, &mut commands);
        }
        None => {}
    }
    Ok(())
}

/// The header, and the open tab's cards.
fn list(
    ui: &mut Ui,
    picker: &mut Picker,
    clock: &mut Clock,
    folders: &Folders,
    commands: &mut Commands,
) -> Option<LevelAction> {
    let is_compact = fit::is_compact(ui.ctx());
    let mut choice = if is_compact {
        dd_ui::menu::title_with_back(ui, phrase!("routes-routes")).then_some(LevelAction::Back)
    } else {
        header::show(ui, &picker.rows, clock, commands)
    };
    if let Some(tab) = header::tabs(ui, &picker.rows, &picker.tab, picker.reveal) {
        picker.open(tab, *clock);
    }
    let Picker { rows, tab, chosen, reveal, .. } = picker;
    egui::ScrollArea::vertical().id_salt(&*tab).auto_shrink(false).show(ui, |ui| {
        for row in rows.iter_mut().filter(|row| row.tab() == tab) {
            choice = cards::show(ui, row, chosen, reveal, *clock).or(choice.take());
        }
        if tab == OWN_LEVELS {
            let folder = folders.levels.display();
            let note = tr!(ui, "routes-what-build-sent", folder);
            ui.label(theme::note(note));
        }
        if is_compact {
            choice = header::under_the_cards(ui, rows, clock, commands).or(choice.take());
        }
    });
    choice
}

fn find<'a>(rows: &'a mut [LevelRow], chosen: &Option<Origin>) -> Option<&'a mut RouteEntry> {
    let mut entries = rows.iter_mut().flat_map(|row| &mut row.entries);
    entries.find(|entry| chosen.as_ref() == Some(&entry.origin))
}

fn carry_out(
    choice: LevelAction,
    entry: Option<&RouteEntry>,
    clock: Clock,
    campaign: &Campaign,
    commands: &mut Commands,
) {
    match choice {
        LevelAction::Back => return commands.queue(Back),
        LevelAction::NewLevel => return commands.queue(Edit(None)),
        _ => {}
    }
    let Some(RouteEntry { origin, level, .. }) = entry else { return };
    let (built_in, file) = match origin.clone() {
        Origin::BuiltIn(name) => (Some(name), None),
        Origin::File(path) => (None, Some(path)),
    };
    let medal_run = |medal| campaign.medal_run(built_in.as_ref()?, clock, medal);
    let ride = |setup| Ride {
        built_in: built_in.clone(),
        file: file.clone(),
        ..Ride::new(setup, Screen::Routes)
    };
    match (choice, level.clone().map(|level| Setup::new(level).with_clock(clock))) {
        (LevelAction::Edit, _) => commands.queue(Edit(file.or(built_in.map(Into::into)))),
        (LevelAction::Watch(medal), _) if let Some(run) = medal_run(medal) => {
            commands.queue(Watch::own(run, Screen::Routes));
        }
        (LevelAction::Together, Ok(setup)) => commands.queue(together::race_on(setup.level)),
        (LevelAction::Copy, Ok(setup)) => commands.queue(copy_best(setup)),
        (LevelAction::Shift, Ok(setup)) => commands.queue(shift::start_on(setup)),
        (LevelAction::Ride | LevelAction::Open, Ok(setup)) => commands.queue(ride(setup)),
        (LevelAction::Race(medal), Ok(setup)) => {
            commands.queue(Ride { ghost: medal_run(medal), ..ride(setup) });
        }
        (LevelAction::RaceFriend(friend), Ok(setup)) => {
            commands.queue(race_friend(friend, ride(setup)));
        }
        _ => {}
    }
}

/// A command that copies a level's code, with the player's best run if there is one.
fn copy_best(setup: Setup) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let kinds = world.resource::<ObstacleKinds>();
        let path = world.resource::<Records>().best_replay(&RecordKey::of(&setup));
        let best = path.map(|it| file::load(&it, |text| Replay::parse_with(text, kinds)));
        let challenge = match best {
            Some(Ok(best)) => Challenge::of_run(best, None),
            _ => Challenge::of_level(setup.level),
        };
        sharing::copy(challenge).apply(world);
    }
}
