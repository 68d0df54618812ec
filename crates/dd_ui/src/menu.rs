//! A titled card over everything else, which scrolls if the window is too low for it.

use bevy_egui::egui::{self, Align, Align2, Context, Margin, Rect, Ui, vec2};
use dd_game::overlay::Say;
use dd_words::{Phrase, ToPhrase, phrase, tr};

use crate::{fit, palette::CREAM, theme};

/// The gap between a menu at the side and the window's edge, in points.
const SIDE_GAP: f32 = 20.0;

/// How far a menu rises as it arrives.
const RISE: f32 = 28.0;

/// A menu, in the middle of the window unless it is given a side.
#[derive(Clone, Debug)]
pub struct Menu {
    title: Phrase,
    width: f32,
    across: Align,
    share: f32,
    has_back: bool,
}

/// What came of showing a [`Menu`].
#[derive(Clone, Copy, Debug)]
pub struct ShownMenu {
    /// The room that it takes.
    pub rect: Rect,
    /// Whether its Back button was pressed.
    pub went_back: bool,
}

impl Menu {
    /// Its contents are as `width` wide as there is room for.
    pub fn new(title: impl ToPhrase, width: f32) -> Self {
        let title = title.to_phrase();
        Self { title, width, across: Align::Center, share: 1.0, has_back: false }
    }

    /// At one side of the window. In a narrow one it is at the foot, and takes at most a `share` of
    /// the height.
    #[must_use]
    pub fn at_side(self, across: Align, share: f32) -> Self {
        Self { across, share, ..self }
    }

    /// With a Back button at its end. In a compact window that is by the title, and never scrolls away.
    #[must_use]
    pub fn with_back(self) -> Self {
        Self { has_back: true, ..self }
    }

    /// Draws it.
    pub fn show(self, context: &Context, contents: impl FnOnce(&mut Ui)) -> ShownMenu {
        self.show_with_foot(context, contents, |_| ())
    }

    /// Draws it with a `foot` that never scrolls away, for the buttons that lead on.
    pub fn show_with_foot(
        self,
        context: &Context,
        contents: impl FnOnce(&mut Ui),
        foot: impl FnOnce(&mut Ui),
    ) -> ShownMenu {
        let (is_compact, gap) = (fit::is_compact(context), gap(context));
        let mut room = room(context);
        let (place, offset) = match self.across {
            Align::Center => (Align2::CENTER_CENTER, egui::Vec2::ZERO),
            _ if fit::is_narrow(context) => {
                room.y *= self.share;
                (Align2::CENTER_BOTTOM, vec2(0.0, -gap))
            }
            across => {
                let gap = if is_compact { gap } else { SIDE_GAP };
                (Align2([across, Align::Center]), vec2(-across.to_sign() * gap, 0.0))
            }
        };
        let name = self.title.to_string();
        let rise = vec2(0.0, RISE * (1.0 - theme::arrival(context, &name, 0.0)));
        let area = egui::Area::new(egui::Id::new(("menu", name.as_str())));
        let area = area.order(egui::Order::Foreground).anchor(place, offset + rise);
        let mut went_back = false;
        let inside = |ui: &mut Ui| {
            ui.set_width(self.width.min(room.x));
            if is_compact && self.has_back {
                went_back = title_with_back(ui, &self.title);
            } else {
                let size = if is_compact { 24.0 } else { 30.0 };
                let title = theme::strong(ui.say(&self.title), size, CREAM);
                ui.vertical_centered(|ui| ui.label(title));
                ui.add_space(if is_compact { 0.0 } else { 6.0 });
            }
            // The foot is drawn last, so its height is that of the pass before.
            let foot_id = ui.id().with("foot");
            let foot_height = ui.data(|data| data.get_temp(foot_id)).unwrap_or(0.0);
            let title_height = ui.cursor().top() - ui.min_rect().top();
            let height = (room.y - title_height - foot_height).max(1.0);
            let scroll = egui::ScrollArea::vertical().max_height(height);
            scroll.min_scrolled_height(height).show(ui, |ui| {
                contents(ui);
                if self.has_back && !is_compact {
                    ui.add_space(4.0);
                    went_back =
                        theme::preselect(theme::button(ui, phrase!("common-go-back"))).clicked();
                }
            });
            let top = ui.cursor().top();
            foot(ui);
            let foot_height: f32 = ui.cursor().top() - top;
            ui.data_mut(|data| data.insert_temp(foot_id, foot_height));
        };
        let rect = area.show(context, |ui| frame(context).show(ui, inside)).response.rect;
        ShownMenu { rect, went_back }
    }
}

/// The backing of a menu.
pub fn frame(context: &Context) -> egui::Frame {
    let (across, down) = if fit::is_compact(context) { (12, 8) } else { (24, 18) };
    theme::card().inner_margin(Margin::symmetric(across, down))
}

/// The most that fits in that.
pub fn room(context: &Context) -> egui::Vec2 {
    let inside = context.content_rect().shrink(gap(context)).size();
    (inside - frame(context).total_margin().sum()).max(egui::Vec2::splat(1.0))
}

fn gap(context: &Context) -> f32 {
    if fit::is_compact(context) { 6.0 } else { 11.0 }
}

/// A compact screen's first row. Returns whether Back was pressed.
pub fn title_with_back(ui: &mut Ui, title: impl ToPhrase) -> bool {
    let title = |ui: &mut Ui| ui.label(theme::strong(ui.say(title), 24.0, CREAM));
    egui::Sides::new()
        .shrink_left()
        .truncate()
        .show(ui, title, |ui| ui.button(tr!(ui, "common-back")).clicked())
        .1
}
