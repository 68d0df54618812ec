//! The main menu.

use bevy_egui::egui::pos2;
use dd_ui::{
    fit::Cells,
    platform::{self, ChooseFile},
};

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

/// In a compact window: the margin, and the width of two buttons side by side.
const COMPACT_MARGIN: f32 = 16.0;
const LOW_WIDTH: f32 = 410.0;

/// The logo shrinks to what the buttons and the line under it leave.
const LOGO: egui::Vec2 = vec2(350.0, 138.0);
const MOTTO_HEIGHT: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Page>()
        // Back returns to the page that was left, but a pasted code or a file may lead on to Routes.
        .add_systems(OnEnter(Screen::Routes), |mut page: ResMut<Page>| *page = Page::Play)
        .add_systems(
            EguiPrimaryContextPass,
            show.run_if(in_state(Screen::Title)).in_set(Cards::Sides),
        );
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
    let (window, is_low) = (ctx.content_rect(), fit::is_low(ctx));
    let slide = 70.0 * (1.0 - theme::arrival(ctx, "title", 0.0));
    let (place, offset, width) = if fit::is_narrow(ctx) {
        let width = WIDTH.min(window.width() - 2.0 * COMPACT_MARGIN).max(1.0);
        (Align2::CENTER_BOTTOM, [0.0, slide - COMPACT_MARGIN], width)
    } else if is_low {
        (Align2::LEFT_CENTER, [COMPACT_MARGIN - slide, 0.0], LOW_WIDTH)
    } else {
        (Align2::LEFT_CENTER, [MARGIN - slide, 0.0], WIDTH)
    };
    // A low window has two buttons to a row.
    let (columns, rows) = if is_low { (2, 5.0) } else { (1, 7.0) };
    // With ids of its own, each page begins with the focus on its first button.
    let id = egui::Id::new(*page);
    let buttons = |ui: &mut Ui| match *page {
        Page::Play => {
            continue_button(ui, &progress, &records, &mut commands);
            fit::columns(ui, columns, fit::BUTTON, |cells| {
                ways_to_play(cells, stars.won, &mut commands);
                if button(
                    cells.next(),
                    phrase!("title-more"),
                    if is_low {
                        phrase!("title-options-outfit")
                    } else {
                        phrase!("title-options-outfit-editor")
                    },
                ) {
                    *page = Page::More;
                }
                if !IS_BROWSER && button(cells.next(), phrase!("title-quit"), "") {
                    commands.write_message(AppExit::Success);
                }
            });
        }
        Page::More => {
            fit::columns(ui, 2, fit::BUTTON, |cells| tools(cells, &mut commands));
            fit::columns(ui, columns, fit::BUTTON, |cells| {
                places(cells, &mut commands);
                let is_leaving = ctx.input(|it| it.key_pressed(egui::Key::Escape));
                if button(cells.next(), phrase!("common-go-back"), "") || is_leaving {
                    *page = Page::Play;
                }
            });
        }
    };
    let shown = egui::Area::new("title".into()).anchor(place, offset).show(ctx, |ui| {
        ui.set_width(width);
        let (room, row) = (window.height() - COMPACT_MARGIN, theme::button_height(ctx) + 6.0);
        logo(ui, room - rows * row);
        let height = (room - ui.min_rect().height()).max(1.0);
        let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scroll.show(ui, |ui| ui.scope_builder(egui::UiBuilder::new().id(id), buttons));
    });
    shade(ctx, shown.response.rect);
    if fit::is_compact(ctx) {
        gui.layout.claim_menu(shown.response.rect);
    }
}

fn button(ui: &mut Ui, label: Phrase, note: impl ToPhrase) -> bool {
    theme::preselect(theme::button_with_note(ui, label, note)).clicked()
}

fn continue_button(ui: &mut Ui, progress: &Progress, records: &Records, commands: &mut Commands) {
    let Some(next) = progress.next(records) else { return };
    let has_begun =
        progress.latest.is_some() || progress.levels.iter().any(|it| it.is_finished(records));
    let (label, note) = if has_begun {
        (phrase!("title-continue"), next.title.clone())
    } else {
        (phrase!("title-start"), phrase!("title-your-first-parcel"))
    };
    if button(ui, label, note) {
        commands.run_system_cached_with(ride_campaign, next.name.clone());
    }
}

fn ways_to_play(cells: &mut Cells, stars: usize, commands: &mut Commands) {
    let routes = phrase!("title-stars", stars);
    if button(cells.next(), phrase!("title-routes"), &routes) {
        commands.set_state(Screen::Routes);
    }
    if button(cells.next(), phrase!("title-daily-route"), phrase!("title-same-everyone")) {
        commands.run_system_cached(ride_daily_route);
    }
    if button(cells.next(), phrase!("title-shift"), phrase!("title-fares-against-clock")) {
        commands.set_state(Screen::ShiftSetup);
    }
    let ways = if IS_BROWSER {
        phrase!("title-on-one-screen")
    } else {
        phrase!("title-one-screen-network")
    };
    if button(cells.next(), phrase!("title-together"), ways) {
        commands.set_state(Screen::Together);
    }
}

fn tools(cells: &mut Cells, commands: &mut Commands) {
    if button(cells.next(), phrase!("common-options"), "") {
        commands.set_state(Screen::Options);
    }
    if button(cells.next(), phrase!("common-help"), "") {
        commands.set_state(Screen::Help);
    }
    if button(cells.next(), phrase!("title-outfit"), "") {
        commands.set_state(Screen::Wardrobe);
    }
    if button(cells.next(), phrase!("title-replays"), "") {
        commands.set_state(Screen::Replays);
    }
    if button(cells.next(), phrase!("title-paste-a-code"), "") {
        commands.run_system_cached(platform::paste);
    }
    if button(cells.next(), phrase!("title-open-a-file"), "") {
        commands.write_message(ChooseFile);
    }
}

fn places(cells: &mut Cells, commands: &mut Commands) {
    if button(cells.next(), phrase!("title-editor"), phrase!("title-build-route-own")) {
        commands.queue(Edit(None));
    }
    if button(cells.next(), phrase!("title-lab"), phrase!("title-one-obstacle-time")) {
        commands.set_state(Screen::Lab);
    }
    if button(cells.next(), phrase!("title-fairground"), phrase!("title-a-free-ride")) {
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
fn shade(ctx: &egui::Context, menu: egui::Rect) {
    let (window, dark) = (ctx.viewport_rect(), INK.gamma_multiply(0.9));
    let edges = if fit::is_narrow(ctx) {
        [window.bottom(), menu.top() + MARGIN, menu.top() - 1.5 * MARGIN]
            .map(|y| [pos2(window.left(), y), pos2(window.right(), y)])
    } else {
        let reach = if fit::is_low(ctx) { 1.5 * MARGIN } else { 3.0 * MARGIN };
        [window.left(), menu.right() - MARGIN, menu.right() + reach]
            .map(|x| [pos2(x, window.top()), pos2(x, window.bottom())])
    };
    let mut mesh = egui::Mesh::default();
    for (edge, colour) in edges.into_iter().zip([dark, dark, Color32::TRANSPARENT]) {
        edge.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
    }
    (0..4).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
    egui::Painter::new(ctx.clone(), egui::LayerId::background(), window).add(mesh);
}

/// The name, swaying as if it had a stack to balance, within a `height`.
fn logo(ui: &mut Ui, height: f32) {
    let lean = -0.06 + (ui.input(|input| input.time) * 1.3).sin() as f32 * 0.018;
    let has_motto = height > MOTTO_HEIGHT + LOGO.y / 2.0;
    let room = vec2(ui.available_width(), height - if has_motto { MOTTO_HEIGHT } else { 8.0 });
    let scale = (room / LOGO).min_elem().clamp(0.4, 1.0);
    let (rect, _) = ui.allocate_exact_size(LOGO * scale, egui::Sense::hover());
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
    if has_motto {
        ui.label(RichText::new(tr!(ui, "title-steer-speed-mind")).size(18.0).color(MUTED));
        ui.add_space(12.0);
    }
}
