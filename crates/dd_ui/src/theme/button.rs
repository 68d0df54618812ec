//! The large button of the menus.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Galley, Response, Sense, Ui, WidgetInfo, WidgetType, vec2,
};
use dd_game::overlay::Say;
use dd_words::ToPhrase;

use super::{CORNER, bold};
use crate::{fingers, palette::*};

/// Its least height with a mouse, and with fingers.
const HEIGHTS: [f32; 2] = [38.0, 46.0];

/// The room at each end, and for an icon.
const MARGIN: f32 = 12.0;
const ICON_ROOM: f32 = 25.0;

/// The height of a [`button`] whose words fit on one line.
pub fn button_height(context: &egui::Context) -> f32 {
    HEIGHTS[usize::from(fingers::in_use(context))]
}

/// A large button as wide as its menu. Mouse and keyboard share one highlight. A label may start with an
/// icon and a space.
pub fn button(ui: &mut Ui, label: impl ToPhrase) -> Response {
    button_with_note(ui, label, "")
}

/// A [`button`] with small print at its right end, or under the label if both do not fit on a line.
pub fn button_with_note(ui: &mut Ui, label: impl ToPhrase, note: impl ToPhrase) -> Response {
    let (label, note) = (&ui.say(label), &ui.say(note));
    let is_icon = |word: &str| !word.is_ascii() && !word.contains(char::is_alphanumeric);
    let (icon, label) =
        label.split_once(' ').filter(|(word, _)| is_icon(word)).unwrap_or(("", label));
    let (width, indent) = (ui.available_width(), if icon.is_empty() { 4.0 } else { ICON_ROOM });
    let words = Words::fitted(ui, label, note, width - indent - 2.0 * MARGIN);
    let height = button_height(ui.ctx()).max(words.height() + 4.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    // A finger that scrolls a list passes over its buttons, and nothing else may scroll it.
    if !fingers::in_use(ui.ctx()) {
        if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            response.request_focus();
        }
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
    }
    let is_lit = response.has_focus() || response.is_pointer_button_down_on();
    let lit = ui.ctx().animate_bool_responsive(response.id, is_lit);
    let [fill, text, small, accent] = [(RAISED, PLAYER), (CREAM, INK), (MUTED, INK), (PLAYER, INK)]
        .map(|(off, on)| off.lerp_to_gamma(on, lit));
    let (painter, inside) = (ui.painter(), rect.shrink2(vec2(MARGIN, 0.0)));
    painter.rect_filled(rect, CORNER, fill);
    let start = inside.left_center() + vec2(3.0 * lit, 0.0);
    let icon_font = FontId::proportional(18.0);
    painter.text(start + vec2(9.0, 0.0), Align2::CENTER_CENTER, icon, icon_font, accent);
    let label_at = start + vec2(indent, -words.height() / 2.0);
    let note_at = match words.is_stacked {
        true => label_at + vec2(0.0, words.label.size().y),
        false => Align2::RIGHT_CENTER.anchor_size(inside.right_center(), words.note.size()).min,
    };
    painter.galley(label_at, words.label, text);
    painter.galley(note_at, words.note, small);
    response
}

struct Words {
    label: Arc<Galley>,
    note: Arc<Galley>,
    /// Whether the note is under the label.
    is_stacked: bool,
}

impl Words {
    /// On one line in large letters or in smaller ones, or else on as many as it takes.
    fn fitted(ui: &Ui, label: &str, note: &str, width: f32) -> Self {
        let set = |size: f32, note_size: f32, width: f32| {
            let line = |text: &str, font| {
                ui.painter().layout(text.to_owned(), font, Color32::PLACEHOLDER, width)
            };
            Self {
                label: line(label, bold(size)),
                note: line(note, FontId::proportional(note_size)),
                is_stacked: width.is_finite() && !note.is_empty(),
            }
        };
        let gap = if note.is_empty() { 0.0 } else { 8.0 };
        let fits = |words: &Self| words.label.size().x + gap + words.note.size().x <= width;
        let lines = [(19.0, 14.0), (16.0, 13.0)].into_iter();
        let line = lines.map(|(size, note_size)| set(size, note_size, f32::INFINITY)).find(fits);
        // A label that wraps may use the margin, so that a word stays whole.
        line.unwrap_or_else(|| set(16.0, 13.0, (width + MARGIN / 2.0).max(1.0)))
    }

    fn height(&self) -> f32 {
        self.label.size().y + if self.is_stacked { self.note.size().y } else { 0.0 }
    }
}
