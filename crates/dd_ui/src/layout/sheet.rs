//! The large cards of a compact window, as tabs of one sheet: at its foot if it is narrow, and else at its right.

use bevy_egui::egui::{self, Align2, Context, Rect, Ui};
use dd_game::overlay::Say;
use dd_words::tr;

use super::{GAP, Layout, card_frame};
use crate::fit;

/// The share of a narrow window's height that it takes.
const HEIGHT_SHARE: f32 = 0.46;

/// In a low window: its greatest width in points, and as a share.
const WIDTH: f32 = 340.0;
const WIDTH_SHARE: f32 = 0.46;

/// A panel at a side with more than this share of the window's height reaches where couriers ride.
const DEEP: f32 = 1.0 / 3.0;

/// A card that needs a good part of the window.
#[derive(Clone, Copy, Debug)]
pub struct Panel {
    /// What its tab says. It is also its id.
    pub name: &'static str,
    /// Where it goes as a [card](Layout::card).
    pub place: Align2,
    /// And its width there.
    pub width: f32,
    /// Whether the sheet offers to close it. Otherwise the sheet can be folded down to its tabs.
    pub can_close: bool,
}

#[derive(Default)]
pub(super) struct Sheet {
    /// The panels of the pass before, and those of this one so far.
    tabs: Vec<&'static str>,
    coming: Vec<&'static str>,
    /// The one that draws the sheet in this pass, and the one that is to do so next.
    open: &'static str,
    chosen: &'static str,
    is_folded: bool,
    pub rect: Option<Rect>,
}

impl Sheet {
    /// Returns the part of the window that it leaves.
    pub fn begin_pass(&mut self, context: &Context) -> Rect {
        let tabs = std::mem::take(&mut self.coming);
        if tabs != self.tabs || !tabs.contains(&self.chosen) {
            (self.chosen, self.is_folded) = (tabs.first().copied().unwrap_or_default(), false);
        }
        (self.tabs, self.open) = (tabs, self.chosen);
        let window = context.content_rect();
        let inside = window.shrink(GAP);
        let tab_row = context.global_style().spacing.interact_size.y.max(28.0);
        let folded = tab_row + card_frame(context).total_margin().sum().y;
        let (rect, rest) = if self.is_folded || fit::is_narrow(context) {
            let height = if self.is_folded { folded } else { window.height() * HEIGHT_SHARE };
            let rect = inside.with_min_y(inside.bottom() - height.round());
            (rect, window.with_max_y(rect.top() + GAP))
        } else {
            let rect = inside.with_min_x(inside.right() - WIDTH.min(window.width() * WIDTH_SHARE));
            (rect, window.with_max_x(rect.left() + GAP))
        };
        self.rect = (!self.tabs.is_empty()).then_some(rect);
        if self.rect.is_some() { rest } else { window }
    }

    /// Returns whether Close was pressed.
    fn tab_row(&mut self, ui: &mut Ui, can_close: bool) -> bool {
        let word = match self.is_folded {
            _ if can_close => tr!(ui, "common-close"),
            true => tr!(ui, "sheet-show"),
            false => tr!(ui, "sheet-hide"),
        };
        ui.spacing_mut().button_padding.x = 8.0;
        let tabs = |ui: &mut Ui| {
            fit::tabs(ui, |ui| {
                for &name in &self.tabs {
                    let is_open = name == self.open && !self.is_folded;
                    if ui.add(egui::Button::new(tr!(ui, name)).selected(is_open)).clicked() {
                        (self.chosen, self.is_folded) = (name, false);
                    }
                }
            });
        };
        let end = |ui: &mut Ui| ui.button(word).clicked();
        let is_pressed = egui::Sides::new().shrink_left().show(ui, tabs, end).1;
        self.is_folded ^= is_pressed && !can_close;
        is_pressed && can_close
    }
}

impl Layout {
    /// Whether a sheet of panels takes a good part of the window.
    pub fn has_sheet(&self) -> bool {
        self.sheet.rect.is_some() && !self.sheet.is_folded
    }

    /// What a courier has to keep clear of: the sheet, folded or not, or each side with a deep panel.
    /// There is no room under such a panel either, for the cards along the bottom.
    pub fn panels_in_the_way(&self) -> impl Iterator<Item = Rect> {
        let deep = self.side_panels.iter().filter(|it| it.height() > self.picture.height() * DEEP);
        let sides = deep.map(|it| Rect::from_x_y_ranges(it.x_range(), self.picture.y_range()));
        sides.chain(self.sheet.rect)
    }

    /// Shows a panel: as a card, or in a compact window as a tab. Returns whether it is to be closed.
    pub fn panel(
        &mut self,
        context: &Context,
        panel: Panel,
        contents: impl FnOnce(&mut Ui),
    ) -> bool {
        if !fit::is_compact(context) {
            let earlier = self.sides.len();
            self.card(context, panel.name, panel.place, panel.width, contents);
            self.side_panels.extend(self.sides.get(earlier));
            return false;
        }
        let sheet = &mut self.sheet;
        sheet.coming.push(panel.name);
        let Some(rect) = sheet.rect.filter(|_| sheet.open == panel.name) else { return false };
        let (frame, is_folded) = (card_frame(context), sheet.is_folded);
        let size = (rect.size() - frame.total_margin().sum()).max(egui::Vec2::splat(1.0));
        let inside = |ui: &mut Ui| {
            ui.set_width(size.x);
            ui.set_height(size.y);
            let is_closed = ui.scope(|ui| sheet.tab_row(ui, panel.can_close)).inner;
            if !is_folded {
                let scroll = egui::ScrollArea::vertical().id_salt(panel.name).auto_shrink(false);
                scroll.show(ui, contents);
            }
            is_closed
        };
        let area = egui::Area::new("sheet".into()).fixed_pos(rect.min).constrain(false);
        area.show(context, |ui| frame.show(ui, inside).inner).inner
    }
}
