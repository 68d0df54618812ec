//! Where the cards over a ride go, so that none covers another in any size of window.
//!
//! Each pass starts with an empty window. Cards at the sides are placed first, and those in the
//! middle stack up from the top and the bottom, within the width that the sides leave.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Rangef, Rect, Ui, pos2},
};

use crate::theme;

/// The gap between a card and the window's edge, and between two cards, in points.
pub const EDGE: f32 = 12.0;
const GAP: f32 = 6.0;

/// The id of the one card that shows over the menus.
pub(crate) const NOTICES: &str = "notices";

/// The room that a card's margins and outline take.
const PADDING: egui::Vec2 = egui::vec2(30.0, 22.0);

pub(crate) fn plugin(app: &mut App) {
    use Cards::*;
    let order = (Controls, Dial, Sides, Minimap, Rows, Messages, Notices, Markers).chain();
    app.init_resource::<Layout>()
        .configure_sets(EguiPrimaryContextPass, order)
        .add_systems(EguiPrimaryContextPass, clear.before(Controls));
}

/// The order in which room is handed out, in the egui pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cards {
    /// The stick and the buttons of a touch screen.
    Controls,
    /// The Balance dial.
    Dial,
    /// The panels down each side.
    Sides,
    /// The map in a corner.
    Minimap,
    /// The gauges along the top, and the keys or a replay's controls along the bottom.
    Rows,
    /// What comes and goes between those.
    Messages,
    /// The [notices](crate::notice).
    Notices,
    /// What keeps clear of all the rest.
    Markers,
}

/// The window, and the parts of it that are taken so far in this pass.
#[derive(Resource)]
pub struct Layout {
    window: Rect,
    sides: Vec<Rect>,
    middle: Vec<Rect>,
    menu: Option<Rect>,
    /// The height that is left between the two stacks in the middle.
    free: Rangef,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(Rect::ZERO)
    }
}

fn clear(mut contexts: EguiContexts, mut layout: ResMut<Layout>) -> Result {
    *layout = Layout::new(contexts.ctx_mut()?.content_rect());
    Ok(())
}

impl Layout {
    fn new(window: Rect) -> Self {
        let window = window.shrink(EDGE);
        Self { window, sides: Vec::new(), middle: Vec::new(), menu: None, free: window.y_range() }
    }

    /// Everything that has been placed.
    pub fn taken(&self) -> impl Iterator<Item = Rect> {
        self.sides.iter().chain(&self.middle).copied()
    }

    /// Whether any of that is in the way of a rectangle.
    pub fn covers(&self, rect: Rect) -> bool {
        self.taken().any(|taken| taken.intersects(rect))
    }

    /// Whether no card is in a corner yet.
    pub fn is_free(&self, corner: Align2) -> bool {
        !self.taken().any(|taken| taken.expand(1.0).contains(corner.pos_in_rect(&self.window)))
    }

    /// Takes room that a pane of a split screen has chosen.
    pub fn claim(&mut self, rect: Rect) -> Rect {
        self.middle.push(rect);
        rect
    }

    /// Takes room in a corner for something painted, unless a panel is there already.
    pub fn claim_corner(&mut self, corner: Align2, size: egui::Vec2) -> Option<Rect> {
        let rect = corner.align_size_within_rect(size, self.window);
        let is_free = !self.covers(rect);
        self.sides.extend(is_free.then_some(rect));
        is_free.then_some(rect)
    }

    /// Takes room in the middle for something painted, which may get less width than it asks for.
    pub fn claim_top(&mut self, size: egui::Vec2) -> Rect {
        let across = self.span(Align2::CENTER_TOP, size.x);
        let rect = Rect::from_x_y_ranges(across, self.free.min..=self.free.min + size.y);
        self.stack(Align2::CENTER_TOP, rect);
        rect
    }

    /// A [menu](theme::menu_at) that shares the window with a picture.
    pub fn menu(
        &mut self,
        context: &egui::Context,
        across: egui::Align,
        title: &str,
        width: f32,
        contents: impl FnOnce(&mut Ui),
    ) {
        let rect = theme::menu_at(context, across, title, width, contents).response.rect;
        self.menu = Some(rect);
        self.sides.extend((across != egui::Align::Center).then_some(rect));
    }

    /// The room that [`Self::menu`] has taken.
    pub fn menu_rect(&self) -> Option<Rect> {
        self.menu
    }

    /// A card in a corner, or in the middle of the top or the bottom. Its contents are as `width`
    /// wide as there is room for, and scroll if they are too tall.
    pub fn card<R>(
        &mut self,
        context: &egui::Context,
        id: &str,
        place: Align2,
        width: f32,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        self.framed(context, id, place, theme::card(), width, contents)
    }

    /// A low card at the bottom, as wide as its one line of text, which wraps if it must.
    pub fn strip(&mut self, context: &egui::Context, id: &str, mut line: egui::text::LayoutJob) {
        let place = Align2::CENTER_BOTTOM;
        line.wrap.max_width = self.span(place, f32::INFINITY).span() - PADDING.x;
        let text = context.fonts_mut(|fonts| fonts.layout_job(line));
        let frame = theme::card().inner_margin(egui::Margin::symmetric(14, 4));
        self.framed(context, id, place, frame, text.size().x, |ui| ui.label(text));
    }

    fn framed<R>(
        &mut self,
        context: &egui::Context,
        id: &str,
        place: Align2,
        frame: egui::Frame,
        width: f32,
        contents: impl FnOnce(&mut Ui) -> R,
    ) -> R {
        let room = self.room(place, width + PADDING.x);
        let inside = (room.size() - PADDING).max(egui::Vec2::splat(1.0));
        // A notice may be about something that was done in a menu.
        let order = if id == NOTICES { egui::Order::Tooltip } else { egui::Order::Middle };
        let area = egui::Area::new(egui::Id::new(id)).order(order).pivot(place).constrain(false);
        let shown = area.fixed_pos(place.pos_in_rect(&room)).show(context, |ui| {
            let scrolling = |ui: &mut Ui| {
                ui.set_width(inside.x);
                let scroll = egui::ScrollArea::vertical().max_height(inside.y);
                scroll.min_scrolled_height(inside.y).show(ui, contents).inner
            };
            frame.show(ui, scrolling).inner
        });
        let rect = place.anchor_size(place.pos_in_rect(&room), shown.response.rect.size());
        if place.x() == egui::Align::Center {
            self.stack(place, rect);
        } else {
            self.sides.push(rect);
        }
        shown.inner
    }

    /// The most that a card of this width could fill.
    fn room(&self, place: Align2, width: f32) -> Rect {
        if place.x() == egui::Align::Center {
            return Rect::from_x_y_ranges(self.span(place, width), self.free);
        }
        let size = egui::vec2(width, self.window.height());
        let column = place.align_size_within_rect(size, self.window);
        let below = self.sides.iter().filter(|card| card.intersects(column));
        let bottom = below.map(|card| card.top() - GAP).fold(column.bottom(), f32::min);
        Rect::from_min_max(column.min, pos2(column.right(), bottom))
    }

    /// Where something of this width goes, as near to the window's middle as the sides allow.
    fn span(&self, place: Align2, width: f32) -> Rangef {
        let middle = self.window.center();
        // What starts at the top is short. What starts at the bottom may grow past the middle.
        let is_beside = |card: &&Rect| place != Align2::CENTER_TOP || card.top() < middle.y;
        let mut free = self.window.x_range();
        for card in self.sides.iter().filter(is_beside) {
            if card.center().x < middle.x {
                free.min = free.min.max(card.right() + GAP);
            } else {
                free.max = free.max.min(card.left() - GAP);
            }
        }
        let width = width.min(free.span()).max(1.0);
        let left = (middle.x - width / 2.0).min(free.max - width).max(free.min);
        Rangef::new(left, left + width)
    }

    fn stack(&mut self, place: Align2, rect: Rect) {
        if place == Align2::CENTER_TOP {
            self.free.min = rect.bottom() + GAP;
        } else {
            self.free.max = rect.top() - GAP;
        }
        self.middle.push(rect);
    }
}
