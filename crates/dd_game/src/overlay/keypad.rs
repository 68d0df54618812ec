//! The keys of a moment, lit on a small pad.

use bevy_egui::egui::{
    self, Color32, Painter, Pos2, Rect, Response, Sense, Ui, Widget, WidgetInfo, WidgetType,
};
use dd_physics::{Direction, Input, Key};
use dd_words::tr;

use super::{
    style::{DANGER, GRIND, INK, MUTED, PLAYER, RAISED, arrow, heading_font},
    words::Say,
};

const CAP: f32 = 19.0;
const WORD_WIDTH: f32 = 48.0;

/// The eight directions, the sprint and the brake, with those of an input lit.
#[derive(Clone, Copy, Debug)]
pub struct Keypad(pub Input);

impl Widget for Keypad {
    fn ui(self, ui: &mut Ui) -> Response {
        let font = heading_font(ui.style(), 13.0);
        let words = [
            (tr!(ui, "action-sprint"), self.0.sprint),
            (tr!(ui, "action-brake"), self.0.key == Key::Brake),
        ]
        .map(|(word, is_lit)| {
            (ui.painter().layout_no_wrap(word, font.clone(), Color32::PLACEHOLDER), is_lit)
        });
        let width = words.iter().map(|(word, _)| word.size().x + 6.0).fold(WORD_WIDTH, f32::max);
        let size = egui::vec2(3.0 * CAP + 4.0 + width, 3.0 * CAP);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let label = tr!(ui, "keypad-key", key = self.0.to_string());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &label));
        let (painter, middle) = (ui.painter(), rect.min + egui::Vec2::splat(1.5 * CAP));
        let cap = |rect: Rect, is_lit: bool| {
            painter.rect_filled(rect.shrink(1.0), 4, if is_lit { colour(self.0) } else { RAISED });
            if is_lit { INK } else { MUTED }
        };
        for way in Direction::ALL {
            let centre = middle + egui::vec2(way.offset().x as f32, -way.offset().y as f32) * CAP;
            let rect = Rect::from_center_size(centre, egui::Vec2::splat(CAP));
            point(painter, centre, way, cap(rect, self.0.key == Key::Push(way)));
        }
        for (row, (word, is_lit)) in [0.0, 1.5].into_iter().zip(words) {
            let corner = rect.right_top() + egui::vec2(-width, row * CAP);
            let rect = Rect::from_min_size(corner, egui::vec2(width, 1.5 * CAP));
            let ink = cap(rect, is_lit);
            painter.galley(rect.center() - word.size() / 2.0, word, ink);
        }
        response
    }
}

/// The colour of an input, on the pad and on the loop's scrubber.
pub(super) fn colour(input: Input) -> Color32 {
    match input.key {
        Key::Push(_) if input.sprint => GRIND,
        Key::Push(_) => PLAYER,
        Key::Brake => DANGER,
        Key::Wait => RAISED,
    }
}

/// A small arrow.
pub(super) fn point(painter: &Painter, centre: Pos2, way: Direction, colour: Color32) {
    let along = egui::vec2(way.unit().x, -way.unit().y) * 11.0;
    arrow(painter, centre - along / 2.0, along, 2.2, colour);
}
