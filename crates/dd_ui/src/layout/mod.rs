//! Where the cards over a ride go, so that none covers another in any size of window.
//!
//! Each pass starts with an empty window. Cards at the sides are placed first, and those in the
//! middle stack up from the top and the bottom, between the sides or else past them. A compact
//! window has no room for large cards: there each [`Panel`] is a tab of one sheet.

mod sheet;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Align2, Rangef, Rect, Ui},
};

pub use self::sheet::Panel;
use self::sheet::Sheet;
use crate::{fit, menu::Menu, menu::ShownMenu, theme};

/// The gap between a card and the window's edge, and between two cards, in points.
pub const EDGE: f32 = 12.0;
const GAP: f32 = 6.0;

/// The id of the one card that shows over the menus.
pub(crate) const NOTICES: &str = "notices";

/// A card in the middle would rather go past the sides than be narrower than this.
const NARROWEST: f32 = 230.0;

/// It keeps clear of the sides for this far from the top, or from the bottom, and is cut short by any beyond.
const DEPTHS: [f32; 2] = [70.0, 110.0];

/// A card at the side looks for at least this height.
const LOWEST: f32 = 60.0;

pub(crate) fn plugin(app: &mut App) {
    use Cards::*;
    let order = (Controls, TopRow, Dial, Sides, Minimap, Rows, Messages, Notices, Markers).chain();
    app.init_resource::<Layout>()
        .configure_sets(EguiPrimaryContextPass, order)
        .add_systems(EguiPrimaryContextPass, clear.before(Controls));
}

/// The order in which room is handed out, in the egui pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cards {
    /// The stick and the buttons of a touch screen.
    Controls,
    /// In a narrow window the gauges, which have the width of its top before the sides do.
    TopRow,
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
    picture: Rect,
    is_narrow: bool,
    is_compact: bool,
    sheet: Sheet,
    sides: Vec<Rect>,
    /// Those of the `sides` that are [`Panel`]s.
    side_panels: Vec<Rect>,
    middle: Vec<Rect>,
    /// The corners that have a card.
    corners: Vec<Align2>,
    menu: Option<Rect>,
    /// The height that is left between the two stacks in the middle.
    free: Rangef,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(Rect::ZERO, Sheet::default())
    }
}

fn clear(mut contexts: EguiContexts, mut layout: ResMut<Layout>) -> Result {
    let mut sheet = std::mem::take(&mut layout.sheet);
    let context = contexts.ctx_mut()?;
    let (is_narrow, is_compact) = (fit::is_narrow(context), fit::is_compact(context));
    *layout = Layout { is_narrow, is_compact, ..Layout::new(sheet.begin_pass(context), sheet) };
    Ok(())
}

impl Layout {
    fn new(picture: Rect, sheet: Sheet) -> Self {
        let (free, middle) = (picture.shrink(EDGE).y_range(), Vec::from_iter(sheet.rect));
        Self {
            picture,
            is_narrow: false,
            is_compact: false,
            sheet,
            sides: Vec::new(),
            side_panels: Vec::new(),
            middle,
            corners: Vec::new(),
            menu: None,
            free,
        }
    }

    /// The part of the window that is clear of a phone's notch, and of the sheet of [`Panel`]s.
    pub fn picture(&self) -> Rect {
        self.picture
    }

    /// [`fit::is_narrow`], for a run condition.
    pub fn is_narrow(&self) -> bool {
        self.is_narrow
    }

    /// [`fit::is_compact`], likewise.
    pub fn is_compact(&self) -> bool {
        self.is_compact
    }

    fn window(&self) -> Rect {
        self.picture.shrink(EDGE)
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
        !self.corners.contains(&corner)
    }

    /// Takes room that a pane of a split screen has chosen.
    pub fn claim(&mut self, rect: Rect) -> Rect {
        self.middle.push(rect);
        rect
    }

    /// Takes room for something painted, as near to a corner as its side of the window has any.
    pub fn claim_corner(&mut self, corner: Align2, size: egui::Vec2) -> Option<Rect> {
        let rect = corner.align_size_within_rect(size, self.side_room(corner, size)?);
        self.sides.push(rect);
        Some(rect)
    }

    /// The width that something in the middle of the top gets, if it asks for this.
    pub fn top_width(&self, width: f32) -> f32 {
        self.middle_room(Align2::CENTER_TOP, width).width()
    }

    /// Takes room in the middle for something painted, which may get less width than it asks for.
    pub fn claim_top(&mut self, size: egui::Vec2) -> Rect {
        let room = self.middle_room(Align2::CENTER_TOP, size.x);
        let rect = room.with_max_y(room.top() + size.y);
        self.stack(Align2::CENTER_TOP, rect);
        rect
    }

    /// Shows a menu that shares the window with a picture.
    pub fn menu(
        &mut self,
        context: &egui::Context,
        menu: Menu,
        contents: impl FnOnce(&mut Ui),
    ) -> ShownMenu {
        let shown = menu.show(context, contents);
        self.claim_menu(shown.rect);
        shown
    }

    /// Takes the room of such a menu.
    pub fn claim_menu(&mut self, rect: Rect) {
        self.menu = Some(rect);
        // A notice goes beside it if there is room, and otherwise over it.
        let window = self.window();
        let beside = (rect.left() - window.left()).max(window.right() - rect.right());
        let is_at_a_side = !rect.x_range().contains(window.center().x);
        self.sides.extend((is_at_a_side && beside >= NARROWEST).then_some(rect));
    }

    /// The room that [`Self::menu`] has taken.
    pub fn menu_rect(&self) -> Option<Rect> {
        self.menu
    }

    /// The foot of the picture, as far up as cards are stacked in its middle.
    pub fn foot(&self) -> Rect {
        self.picture.with_min_y(self.free.max)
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
        self.framed(context, id, place, card_frame(context), width, contents)
    }

    /// A low card at the bottom, as wide as its one line of text, which wraps if it must. Beside a
    /// sheet there is no room for one.
    pub fn strip(&mut self, context: &egui::Context, id: &str, mut line: egui::text::LayoutJob) {
        if self.has_sheet() {
            return;
        }
        let place = Align2::CENTER_BOTTOM;
        let frame = theme::card().inner_margin(egui::Margin::symmetric(14, 4));
        let room = self.middle_room(place, f32::INFINITY);
        line.wrap.max_width = room.width() - frame.total_margin().sum().x;
        let text = context.fonts_mut(|fonts| fonts.layout_job(line));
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
        let padding = frame.total_margin().sum();
        let least = egui::vec2((width + padding.x).min(self.window().width()), LOWEST);
        let room = match place.x() {
            Align::Center => self.middle_room(place, least.x),
            _ => self
                .side_room(place, least)
                .unwrap_or_else(|| place.align_size_within_rect(least, self.window())),
        };
        let inside = (room.size() - padding).max(egui::Vec2::splat(1.0));
        let area = egui::Area::new(egui::Id::new(id)).pivot(place).constrain(false);
        // A notice may be about something that was done in a menu, whose buttons still work under it.
        let area = match id {
            NOTICES => area.order(egui::Order::Tooltip).interactable(false),
            _ => area,
        };
        let shown = area.fixed_pos(place.pos_in_rect(&room)).show(context, |ui| {
            let scrolling = |ui: &mut Ui| {
                ui.set_width(inside.x);
                let scroll = egui::ScrollArea::vertical().max_height(inside.y);
                scroll.min_scrolled_height(inside.y).show(ui, contents).inner
            };
            frame.show(ui, scrolling).inner
        });
        let rect = place.anchor_size(place.pos_in_rect(&room), shown.response.rect.size());
        if place.x() == Align::Center {
            self.stack(place, rect);
        } else {
            self.sides.push(rect);
            self.corners.push(place);
        }
        shown.inner
    }

    /// The free stretch of a side that is nearest to a corner, of those that hold a size.
    fn side_room(&self, corner: Align2, size: egui::Vec2) -> Option<Rect> {
        let window = self.window();
        let column = corner.align_size_within_rect(egui::vec2(size.x, window.height()), window);
        let mut cards = Vec::from_iter(self.taken().filter(|card| card.intersects(column)));
        cards.sort_by(|a, b| a.top().total_cmp(&b.top()));
        let (mut top, mut gaps) = (column.top(), Vec::new());
        for card in cards {
            gaps.push(column.with_min_y(top).with_max_y(card.top() - GAP));
            top = top.max(card.bottom() + GAP);
        }
        gaps.push(column.with_min_y(top));
        gaps.retain(|gap| gap.height() >= size.y);
        if corner.y() == Align::Min { gaps.first() } else { gaps.last() }.copied()
    }

    /// The most that something of this width could fill, as near to the middle as the sides allow.
    fn middle_room(&self, place: Align2, width: f32) -> Rect {
        let (window, is_top) = (self.window(), place.y() == Align::Min);
        let mut down = self.free;
        let across = loop {
            let band = match is_top {
                true => Rangef::new(down.min, down.min + DEPTHS[0]),
                false => Rangef::new(down.max - DEPTHS[1], down.max),
            };
            let beside = self.sides.iter().filter(|card| card.y_range().intersects(band));
            let across = between(window, beside.clone());
            // It goes past the card that ends first, and tries again.
            let past = match is_top {
                true => beside.map(|it| it.bottom() + GAP).reduce(f32::min).map(|y| y..=down.max),
                false => beside.map(|it| it.top() - GAP).reduce(f32::max).map(|y| down.min..=y),
            };
            match past.map(Rangef::from).filter(|rest| rest.span() >= LOWEST) {
                Some(rest) if across.span() < width.min(NARROWEST) => down = rest,
                _ => break across,
            }
        };
        let width = width.min(across.span()).max(1.0);
        let left = (window.center().x - width / 2.0).min(across.max - width).max(across.min);
        let room = Rect::from_x_y_ranges(left..=left + width, down);
        self.sides.iter().filter(|card| card.intersects(room)).fold(room, |room, card| match is_top
        {
            true => room.with_max_y(room.bottom().min(card.top() - GAP)),
            false => room.with_min_y(room.top().max(card.bottom() + GAP)),
        })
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

/// The width that cards at the two sides of a window leave.
fn between<'a>(window: Rect, cards: impl Iterator<Item = &'a Rect>) -> Rangef {
    cards.fold(window.x_range(), |free, card| match card.center().x < window.center().x {
        true => Rangef::new(free.min.max(card.right() + GAP), free.max),
        false => Rangef::new(free.min, free.max.min(card.left() - GAP)),
    })
}

fn card_frame(context: &egui::Context) -> egui::Frame {
    match fit::is_compact(context) {
        true => theme::card().inner_margin(egui::Margin::symmetric(10, 6)),
        false => theme::card(),
    }
}
