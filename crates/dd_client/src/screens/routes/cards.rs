//! A row of levels, each as a card with its picture and its medals.

use bevy_egui::egui::{Response, Sense};
use dd_game::overlay::Say;
use dd_words::{Phrase, tr};

use super::{
    LevelAction,
    picture::picture_size,
    rows::{LevelRow, Origin, RouteEntry},
};
use crate::prelude::*;

/// A row has this many cards, or as many as fit at the least width.
const COLUMNS: usize = 4;

const NARROWEST_CARD: f32 = 125.0;

/// The room under a card's picture for its name, medals and time.
const CAPTION_HEIGHT: f32 = 40.0;

/// The keyboard's focus chooses a card, and so does a click. Pressing the chosen one opens it, or
/// any in a narrow window. With `reveal`, the chosen one takes the focus.
pub(super) fn show(
    ui: &mut Ui,
    row: &mut LevelRow,
    chosen: &mut Option<Origin>,
    reveal: &mut bool,
    clock: Clock,
) -> Option<LevelAction> {
    ui.scope(|ui| {
        fit::text_rows(ui);
        ui.horizontal_wrapped(|ui| {
            ui.label(theme::strong(ui.say(Phrase::known("chapter", &row.title)), 20.0, CREAM));
            if row.most_stars > 0 {
                ui.weak(tr!(ui, "routes-stars", won = row.stars, all = row.most_stars));
            }
        });
    });
    let columns = ((ui.available_width() / NARROWEST_CARD) as usize).clamp(1, COLUMNS);
    let gaps = ui.spacing().item_spacing.x * (columns - 1) as f32;
    let width = ((ui.available_width() - gaps) / columns as f32).floor().max(1.0);
    let mut choice = None;
    for line in row.entries.chunks_mut(columns) {
        ui.horizontal(|ui| {
            for entry in line {
                let is_chosen = chosen.as_ref() == Some(&entry.origin);
                let card = card(ui, entry, width, is_chosen, clock);
                let card = if is_chosen { theme::preselect(card) } else { card };
                if card.clicked() && (is_chosen || fit::is_narrow(ui.ctx())) {
                    *chosen = Some(entry.origin.clone());
                    choice = Some(LevelAction::Open);
                } else if card.clicked()
                    || (card.has_focus() && !is_chosen && !*reveal)
                    || (is_chosen && std::mem::take(reveal))
                {
                    *chosen = Some(entry.origin.clone());
                    card.request_focus();
                    card.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
                }
            }
        });
    }
    choice
}

fn card(
    ui: &mut Ui,
    entry: &mut RouteEntry,
    width: f32,
    is_chosen: bool,
    clock: Clock,
) -> Response {
    let size = picture_size(width) + vec2(0.0, CAPTION_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let title = entry.title(ui);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &title));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let fill = if is_chosen || response.hovered() { RAISED } else { PANEL };
    let rim = egui::Stroke::new(2.5, if is_chosen { PLAYER } else { fill });
    ui.painter().rect(rect, 8, fill, rim, egui::StrokeKind::Inside);

    let inside = rect.shrink(5.0);
    let painter = ui.painter_at(inside);
    let frame = egui::Rect::from_min_size(inside.min, picture_size(inside.width()));
    entry.is_on_show = true;
    let portrait = entry.portrait.map(|id| egui::Image::from_texture((id, frame.size())));
    // The chosen card's picture draws nearer.
    let zoom = 0.06 * ui.ctx().animate_bool_with_time(response.id, is_chosen, 0.25);
    let part = egui::Rect::from_min_max(egui::pos2(0.0, 0.0), egui::pos2(1.0, 1.0)).shrink(zoom);
    match portrait.map(|it| it.uv(part)).or_else(|| entry.plan(ui.ctx())) {
        Some(picture) => picture.corner_radius(5).paint_at(ui, frame),
        None => {
            let font = theme::bold(18.0);
            painter.text(
                frame.center(),
                Align2::CENTER_CENTER,
                tr!(ui, "routes-broken"),
                font,
                DANGER,
            );
        }
    }
    let font = FontId::proportional((width / 10.0).clamp(13.0, 15.0));
    let below = frame.left_bottom() + vec2(3.0, 1.0);
    let mut title = egui::text::LayoutJob::simple_singleline(title, font.clone(), CREAM);
    title.wrap = egui::text::TextWrapping::truncate_at_width(inside.width() - 3.0);
    painter.galley(below, painter.layout_job(title), CREAM);
    for medal in Medal::ALL.into_iter().filter(|_| entry.medals(clock).is_some()) {
        let centre = inside.left_bottom() + vec2(9.0 + 14.0 * medal as usize as f32, -7.0);
        medal.paint(&painter, centre, 5.5, entry.earned(clock) >= Some(medal));
    }
    for (index, (_, is_met)) in entry.goals.iter().enumerate() {
        let centre = inside.left_bottom() + vec2(66.0 + 9.0 * index as f32, -7.0);
        let fill = if *is_met { GATE } else { Color32::TRANSPARENT };
        painter.circle(centre, 3.0, fill, (1.0, GATE.gamma_multiply(0.7)));
    }
    if let Some(best) = entry.best(clock) {
        let corner = inside.right_bottom() - vec2(2.0, 0.0);
        painter.text(corner, Align2::RIGHT_BOTTOM, theme::stopwatch(best), font, MUTED);
    }
    response
}
