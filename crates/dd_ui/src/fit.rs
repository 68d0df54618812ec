//! Layouts that follow the room that there is, so that one screen serves a desktop and a phone.

use bevy_egui::egui::{self, Align, Context, Rect, Ui, UiBuilder, vec2};

/// The least width of a [large button](crate::theme::button) with a short label, in points.
pub const BUTTON: f32 = 130.0;

/// A window is compact unless it has this much room: for a panel at each side and a ride between them.
const ROOMY: egui::Vec2 = vec2(960.0, 500.0);

/// Below this width a window is narrow even on its side.
const NARROW: f32 = 560.0;

/// The height of a line of text, with room round it.
const LINE: f32 = 22.0;

/// Whether the window has no room for two panels side by side, as on an upright phone.
pub fn is_narrow(context: &Context) -> bool {
    let size = context.content_rect().size();
    size.x < if size.y > size.x { ROOMY.x } else { NARROW }
}

/// Whether it has more room across, but not enough, as on a phone on its side or with the largest interface.
pub fn is_low(context: &Context) -> bool {
    is_compact(context) && !is_narrow(context)
}

/// Whether it is either.
pub fn is_compact(context: &Context) -> bool {
    (context.content_rect().size() - ROOMY).min_elem() < 0.0
}

/// A part of the window in logical pixels, which cameras and pointers count in.
pub fn in_pixels(context: &Context, points: Rect) -> bevy::math::Rect {
    let Rect { min, max } = points * context.zoom_factor();
    bevy::math::Rect::new(min.x, min.y, max.x, max.y)
}

/// Makes the rows that follow no higher than text needs. With fingers they are as high as a target.
pub fn text_rows(ui: &mut Ui) {
    let height = &mut ui.spacing_mut().interact_size.y;
    *height = height.min(LINE);
}

/// Equal columns that are filled row by row: `most` of them, or fewer if one would be narrower than
/// `least_width`.
///
/// ```
/// # bevy_egui::egui::__run_test_ui(|ui| {
/// dd_ui::fit::columns(ui, 2, 200.0, |cells| {
///     cells.next().label("On the left, or above");
///     cells.next().label("On the right, or below");
/// });
/// # });
/// ```
pub fn columns<R>(
    ui: &mut Ui,
    most: usize,
    least_width: f32,
    contents: impl FnOnce(&mut Cells) -> R,
) -> R {
    let gap = ui.spacing().item_spacing.x;
    let count = column_count(most, (ui.available_width() + gap) / (least_width + gap));
    let width = ((ui.available_width() + gap) / count as f32 - gap).max(1.0);
    let mut cells = Cells { parent: ui, count, width, row: Vec::new() };
    let result = contents(&mut cells);
    cells.end_row();
    result
}

/// Where three of four would fit, two rows of two look better.
fn column_count(most: usize, fitting: f32) -> usize {
    let most = most.max(1);
    most.div_ceil(most.div_ceil((fitting as usize).clamp(1, most)))
}

/// The places in [`columns`].
pub struct Cells<'a> {
    parent: &'a mut Ui,
    count: usize,
    width: f32,
    row: Vec<Ui>,
}

impl Cells<'_> {
    /// The place after the last.
    #[expect(clippy::should_implement_trait, reason = "an iterator cannot lend its items")]
    pub fn next(&mut self) -> &mut Ui {
        if self.row.len() == self.count {
            self.end_row();
        }
        let (free, column) = (self.parent.available_rect_before_wrap(), self.row.len());
        let step = self.width + self.parent.spacing().item_spacing.x;
        let corner = free.min + vec2(column as f32 * step, 0.0);
        let room = Rect::from_min_size(corner, vec2(self.width, free.height()));
        let builder = UiBuilder::new().max_rect(room).layout(egui::Layout::top_down(Align::Min));
        self.row.push(self.parent.new_child(builder));
        self.row[column].set_width(self.width);
        &mut self.row[column]
    }

    fn end_row(&mut self) {
        let row = self.row.drain(..).map(|cell| cell.min_rect()).reduce(Rect::union);
        if let Some(row) = row.filter(|row| row.height() > 0.0) {
            self.parent.advance_cursor_after_rect(row);
        }
    }
}

/// A row of tabs. It wraps, but in a compact window it stays one line high and scrolls.
pub fn tabs(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(ui);
    };
    if is_compact(ui.ctx()) {
        // A wheel then turns it too, so it needs no bar.
        ui.style_mut().always_scroll_the_only_direction = true;
        let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
        let scroll = egui::ScrollArea::horizontal().id_salt("tabs").scroll_bar_visibility(hidden);
        scroll.show(ui, |ui| ui.horizontal(row));
    } else {
        ui.horizontal_wrapped(row);
    }
}

#[cfg(test)]
mod tests {
    use super::column_count;

    #[test]
    fn rows_are_even() {
        assert_eq!(
            [0.2, 1.9, 2.0, 3.5, 4.0, 9.0].map(|it| column_count(4, it)),
            [1, 1, 2, 2, 4, 4]
        );
    }
}
