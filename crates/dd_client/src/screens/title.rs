//! The main menu.

use bevy_egui::egui::pos2;
use dd_ui::platform::{self, ChooseFile};

use crate::{
    campaign::{Campaign, Progress, Stars},
    editor::Edit,
    flow::Ride,
    prelude::*,
    settings::Settings,
    sharing::DailyRoute,
    storage::{Records, seed_of_the_day},
};

const WIDTH: f32 = 390.0;
const MARGIN: f32 = 56.0;

/// In a low window, the logo shrinks to what the rest of the menu leaves.
const LOGO_HEIGHT: f32 = 138.0;
const MENU_HEIGHT: f32 = 377.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>()
        .add_systems(OnEnter(Screen::Title), |mut page: ResMut<Page>| *page = Page::Play)
        .add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Title)));
}

/// Both have as many rows, so that the logo stays where it is.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Play,
    More,
}

fn show(
    mut gui: Gui,
    mut page: ResMut<Page>,
    records: Res<Records>,
    progress: Res<Progress>,
    stars: Res<Stars>,
    mut commands: Commands,
) {
    let ctx = &gui.context();
    shade(ctx);
    let slide = 70.0 * (1.0 - theme::arrival(ctx, "title", 0.0));
    let area = egui::Area::new("title".into()).anchor(Align2::LEFT_CENTER, [MARGIN - slide, 0.0]);
    area.show(ctx, |ui| {
        ui.set_width(WIDTH);
        logo(ui);
        // With ids of its own, each page begins with the focus on its first button.
        ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new(*page)), |ui| match *page {
            Page::Play => {
                continue_button(ui, &progress, &records, &mut commands);
                ways_to_play(ui, stars.won, &mut commands);
                if button(ui, "☰ More", "options, outfit, editor, replays") {
                    *page = Page::More;
                }
                if !IS_BROWSER && button(ui, "🚪 Quit", "") {
                    commands.write_message(AppExit::Success);
                }
            }
            Page::More => {
                all_the_rest(ui, &mut commands);
                if button(ui, "⬅ Back", "") || ui.input(|it| it.key_pressed(egui::Key::Escape)) {
                    *page = Page::Play;
                }
            }
        });
    });
}

fn button(ui: &mut Ui, label: &str, note: &str) -> bool {
    theme::preselect(theme::button_with_note(ui, label, note)).clicked()
}

fn continue_button(ui: &mut Ui, progress: &Progress, records: &Records, commands: &mut Commands) {
    let Some(next) = progress.next(records) else { return };
    let has_begun =
        progress.latest.is_some() || progress.levels.iter().any(|it| it.is_finished(records));
    let (label, note) =
        if has_begun { ("▶ Continue", &*next.title) } else { ("▶ Start", "your first parcel") };
    if button(ui, label, note) {
        commands.run_system_cached_with(ride_campaign, next.name.clone());
    }
}

fn ways_to_play(ui: &mut Ui, stars: usize, commands: &mut Commands) {
    let routes = match stars {
        0 => "time trials for medals".to_owned(),
        1 => "1 star".to_owned(),
        _ => format!("{stars} stars"),
    };
    if button(ui, "🏁 Routes", &routes) {
        commands.set_state(Screen::Routes);
    }
    if button(ui, "📅 Daily route", "the same for everyone") {
        commands.run_system_cached(ride_daily_route);
    }
    if button(ui, "💰 Shift", "fares against the clock") {
        commands.set_state(Screen::ShiftSetup);
    }
    let ways = if IS_BROWSER { "on one screen" } else { "one screen, or a network" };
    if button(ui, "👥 Together", ways) {
        commands.set_state(Screen::Together);
    }
}

fn all_the_rest(ui: &mut Ui, commands: &mut Commands) {
    ui.columns_const(|[left, right]| {
        if button(left, "⚙ Options", "") {
            commands.set_state(Screen::Options);
        }
        if button(right, "❓ Help", "") {
            commands.set_state(Screen::Help);
        }
        if button(left, "👕 Outfit", "") {
            commands.set_state(Screen::Wardrobe);
        }
        if button(right, "🎬 Replays", "") {
            commands.set_state(Screen::Replays);
        }
        if button(left, "📋 Paste a code", "") {
            commands.run_system_cached(platform::paste);
        }
        if button(right, "📂 Open a file", "") {
            commands.write_message(ChooseFile);
        }
    });
    if button(ui, "✏ Editor", "build a route of your own") {
        commands.queue(Edit(None));
    }
    if button(ui, "🔬 Lab", "one obstacle at a time") {
        commands.set_state(Screen::Lab);
    }
    if button(ui, "🎡 Fairground", "a free ride") {
        commands.run_system_cached(ride_fairground);
    }
}

fn ride_campaign(
    In(name): In<String>,
    campaign: Res<Campaign>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    campaign.ride(&name, settings.clock).into_iter().for_each(|ride| commands.queue(ride));
}

fn ride_daily_route(
    campaign: Res<Campaign>,
    records: Res<Records>,
    settings: Res<Settings>,
    mut commands: Commands,
) {
    let day = seed_of_the_day();
    let Some(level) = campaign.daily_route_for(day, &records) else { return };
    commands.insert_resource(DailyRoute { day, fingerprint: level.fingerprint() });
    commands.queue(Ride::new(Setup::new(level).with_clock(settings.clock), Screen::Title));
}

fn ride_fairground(bundled: Res<Bundled>, settings: Res<Settings>, mut commands: Commands) {
    if let Some(Ok(level)) = bundled.level("fairground") {
        commands.queue(Ride::new(Setup::new(level).with_clock(settings.clock), Screen::Title));
    }
}

/// Darkens the scene behind the menu, fading out towards the courier.
fn shade(ctx: &egui::Context) {
    let (window, dark) = (ctx.content_rect(), INK.gamma_multiply(0.9));
    let mut mesh = egui::Mesh::default();
    for (x, colour) in [(0.0, dark), (WIDTH, dark), (WIDTH + 4.0 * MARGIN, Color32::TRANSPARENT)] {
        mesh.colored_vertex(pos2(x, window.top()), colour);
        mesh.colored_vertex(pos2(x, window.bottom()), colour);
    }
    (0..4).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
    ctx.layer_painter(egui::LayerId::background()).add(mesh);
}

/// The name, swaying as if it had a stack to balance.
fn logo(ui: &mut Ui) {
    let lean = -0.06 + (ui.input(|input| input.time) * 1.3).sin() as f32 * 0.018;
    let spare = ui.ctx().content_rect().height() - MENU_HEIGHT;
    let scale = (spare / LOGO_HEIGHT).clamp(0.4, 1.0);
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, LOGO_HEIGHT * scale), egui::Sense::hover());
    let painter = ui.painter().clone().with_clip_rect(rect.expand(40.0));
    for (word, colour, offset) in
        [("Dangerous", PLAYER, vec2(-2.0, 4.0)), ("Deliveries", CREAM, vec2(16.0, 60.0))]
    {
        for (colour, drop) in [(INK, 5.0), (colour, 0.0)] {
            let galley = painter.layout_no_wrap(word.to_owned(), theme::bold(64.0 * scale), colour);
            let place = rect.min + (offset + vec2(0.0, drop)) * scale;
            painter.add(egui::epaint::TextShape::new(place, galley, colour).with_angle(lean));
        }
    }
    ui.label(RichText::new("Steer your speed. Mind your balance.").size(18.0).color(MUTED));
    ui.add_space(12.0);
}
