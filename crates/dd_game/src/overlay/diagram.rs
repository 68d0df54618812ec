//! Figures of points, lines and arrows: on a board in a panel, or laid over the world.

use bevy::math::{Mat3, Mat4, Vec2, Vec3, Vec4Swizzles};
use bevy_egui::egui::{
    self, Align2, Color32, Context, CursorIcon, Id, Painter, Pos2, Rect, Response, Sense, Shape,
    Stroke, Ui, WidgetInfo, WidgetType,
};
use dd_words::ToPhrase;

use super::style::{CREAM, INK, RAISED, arrow, heading_font, least_target};
use super::words::Say;
use crate::projection::MapToScreen;

/// The side of the square in which a handle can be picked up, in points.
const GRIP: f32 = 26.0;

/// Dragged points keep to steps of this, so that two lines can be made exactly parallel.
const GRID: f32 = 0.5;

/// Something to draw on in the map's own coordinates, with y north. The same figure can go on either kind.
#[derive(Clone)]
pub struct Diagram {
    painter: Painter,
    /// All of it, though a list may have scrolled some out of sight.
    bounds: Rect,
    /// From (east, north, level) to points.
    to_screen: Mat4,
    level: f32,
    /// Whether its vectors lie along x.
    is_flat: bool,
    id: Id,
}

impl Diagram {
    /// A squared board that fills the width, and shows so many cells from (0, 0) at its bottom left.
    pub fn board(ui: &mut Ui, cells: Vec2) -> Self {
        let scale = ui.available_width() / cells.x;
        let (rect, _) =
            ui.allocate_exact_size(egui::vec2(cells.x, cells.y) * scale, Sense::hover());
        let to_screen = Mat4::from_translation(Vec3::new(rect.left(), rect.bottom(), 0.0))
            * Mat4::from_scale(Vec3::new(scale, -scale, 1.0));
        let id = ui.id().with("board");
        let board = Self {
            painter: ui.painter_at(rect),
            bounds: rect,
            to_screen,
            level: 0.0,
            is_flat: false,
            id,
        };
        board.painter.rect_filled(rect, 8, INK);
        let grid = Stroke::new(1.0, RAISED.gamma_multiply(0.5));
        for x in 1..cells.x.ceil() as u16 {
            board.painter.vline(rect.left() + f32::from(x) * scale, rect.y_range(), grid);
        }
        for y in 1..cells.y.ceil() as u16 {
            board.painter.hline(rect.x_range(), rect.bottom() - f32::from(y) * scale, grid);
        }
        board
    }

    /// The world, at level 0 and behind every panel.
    pub fn over_world(context: &Context, map: &MapToScreen) -> Self {
        let to_points = Vec2::splat(context.zoom_factor().recip()).extend(1.0);
        let painter = context.layer_painter(egui::LayerId::background());
        Self {
            bounds: painter.clip_rect(),
            painter,
            to_screen: Mat4::from_scale(to_points) * map.0,
            level: 0.0,
            is_flat: false,
            id: Id::NULL,
        }
    }

    /// The same at another level.
    #[must_use]
    pub fn at_level(&self, level: f32) -> Self {
        Self { level, ..self.clone() }
    }

    /// The same, with its [vectors](Self::vector) held to one dimension or not.
    #[must_use]
    pub fn flattened(self, is_flat: bool) -> Self {
        Self { is_flat, ..self }
    }

    /// Where a point shows, unless it is behind the camera.
    pub fn place(&self, at: Vec2) -> Option<Pos2> {
        self.place_at_level(at.extend(self.level))
    }

    fn place_at_level(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.to_screen * point.extend(1.0);
        (seen.w > 0.5).then(|| Pos2::new(seen.x / seen.w, seen.y / seen.w))
    }

    /// The point that shows at a place.
    pub fn under(&self, place: Pos2) -> Vec2 {
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = self.to_screen;
        let plane =
            Mat3::from_cols(x_axis.xyw(), y_axis.xyw(), (w_axis + z_axis * self.level).xyw());
        let point = plane.inverse() * Vec3::new(place.x, place.y, 1.0);
        point.truncate() / point.z
    }

    /// A line through points that each have a level of their own.
    pub fn path(&self, points: impl IntoIterator<Item = Vec3>, width: f32, colour: Color32) {
        let mut places =
            Vec::from_iter(points.into_iter().filter_map(|it| self.place_at_level(it)));
        places.dedup_by(|a, b| a.distance(*b) < 1.5);
        // An edge of ink, so that it shows on any street.
        self.painter.line(places.clone(), (width + 2.0, INK.gamma_multiply(0.55)));
        self.painter.line(places, (width, colour));
    }

    /// A straight line.
    pub fn line(&self, from: Vec2, to: Vec2, colour: Color32) {
        self.path([from, to].map(|it| it.extend(self.level)), 3.0, colour);
    }

    /// A dashed one.
    pub fn dashes(&self, from: Vec2, to: Vec2, colour: Color32) {
        let is_near = |(from, to): &(Pos2, Pos2)| from.distance(*to) < 4000.0;
        if let Some((from, to)) = self.place(from).zip(self.place(to)).filter(is_near) {
            self.painter.extend(Shape::dashed_line(&[from, to], (1.5, colour), 5.0, 4.0));
        }
    }

    /// A circle.
    pub fn ring(&self, centre: Vec2, radius: f32, colour: Color32) {
        let point = |step: u8| Vec2::from_angle(f32::from(step) / 32.0 * std::f32::consts::TAU);
        self.path(
            (0..=32).map(|step| (centre + point(step) * radius).extend(self.level)),
            2.5,
            colour,
        );
    }

    /// An arrow, with its name beyond its tip. One that is too short to see is left out.
    pub fn arrow(&self, from: Vec2, along: Vec2, colour: Color32, name: &str) {
        let Some((tail, tip)) = self.place(from).zip(self.place(from + along)) else { return };
        if tail.distance(tip) >= 5.0 {
            arrow(&self.painter, tail, tip - tail, 5.0, INK.gamma_multiply(0.55));
            arrow(&self.painter, tail, tip - tail, 3.5, colour);
            let way = (tip - tail).normalized();
            let beyond = egui::vec2(12.0 + 3.4 * name.len() as f32, 14.0);
            self.write(tip + way * beyond, name, colour);
        }
    }

    /// A dot, with its name above it.
    pub fn dot(&self, at: Vec2, colour: Color32, name: &str) {
        if let Some(place) = self.place(at) {
            self.painter.circle(place, 4.5, colour, (1.5, INK));
            self.write(place - egui::vec2(0.0, 16.0), name, colour);
        }
    }

    /// A cross, which marks a fall.
    pub fn cross(&self, at: Vec2, colour: Color32) {
        let Some(place) = self.place(at) else { return };
        for (reach, stroke) in [(8.0, Stroke::new(6.0, INK)), (7.0, Stroke::new(3.5, colour))] {
            for arm in [egui::vec2(reach, reach), egui::vec2(reach, -reach)] {
                self.painter.line_segment([place - arm, place + arm], stroke);
            }
        }
    }

    /// Words on a plate, with their middle at a point.
    pub fn label(&self, at: Vec2, text: impl ToPhrase, colour: Color32) {
        let text = &self.painter.say(text);
        self.place(at).into_iter().for_each(|place| self.write(place, text, colour));
    }

    fn write(&self, place: Pos2, text: &str, colour: Color32) {
        if !text.is_empty() {
            let font = heading_font(&self.painter.ctx().global_style(), 13.0);
            let words = self.painter.layout_no_wrap(text.to_owned(), font, colour);
            let rect = Align2::CENTER_CENTER.anchor_size(place, words.size());
            self.painter.rect_filled(
                rect.expand2(egui::vec2(3.0, 0.0)),
                4,
                INK.gamma_multiply(0.92),
            );
            self.painter.galley(rect.min, words, colour);
        }
    }

    /// A point of a board that can be dragged, by half cells. It is at `first` until then.
    pub fn point(&self, ui: &Ui, name: &str, first: Vec2) -> Vec2 {
        first + self.vector(ui, name, first, Vec2::ZERO)
    }

    /// The same for a vector, whose tip is dragged.
    pub fn vector(&self, ui: &Ui, name: &str, from: Vec2, first: Vec2) -> Vec2 {
        let id = self.id.with(name);
        let held = |vector: Vec2| if self.is_flat { vector.with_y(0.0) } else { vector };
        let mut vector = held(ui.data(|data| data.get_temp(id)).unwrap_or(first));
        // A tip that has left the board is picked up at its edge.
        let board = self.bounds.shrink(8.0).union(Rect::from_pos(self.bounds.center()));
        let place = board.clamp(self.place(from + vector).unwrap_or_default());
        if let Some(pointer) = handle(ui, id, place, name, CREAM).interact_pointer_pos() {
            vector = held(((self.under(board.clamp(pointer)) - from) / GRID).round() * GRID);
            ui.data_mut(|data| data.insert_temp(id, vector));
        }
        vector
    }
}

/// A ring that can be dragged.
pub(super) fn handle(ui: &Ui, id: Id, place: Pos2, name: &str, colour: Color32) -> Response {
    let grip = Rect::from_center_size(place, egui::Vec2::splat(GRIP).max(least_target(ui)));
    let response = ui.interact(grip, id, Sense::drag()).on_hover_cursor(CursorIcon::Grab);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
    let radius = if response.hovered() || response.dragged() { 10.0 } else { 8.0 };
    ui.painter().circle(place, radius, colour.gamma_multiply(0.25), (4.0, INK));
    ui.painter().circle_stroke(place, radius + 1.0, (2.0, colour));
    response
}
