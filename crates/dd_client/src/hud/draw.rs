//! Lettering and shapes that stay legible over any part of the town.

use std::{f32::consts::FRAC_PI_2, ops::RangeInclusive};

use bevy_egui::egui::{
    Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, emath::GuiRounding, epaint::PathStroke, pos2,
};
use dd_game::{Badge, Waypoint, WaypointKind};
use dd_view::PaneLens;

use crate::{prelude::*, view::in_points};

pub(super) const CASH: Color32 = Color32::from_rgb(0x9C, 0xF0, 0x8C);

const CORNER: f32 = 14.0;

/// Lettering fades in between these distances from a courier or a vehicle, in points.
const FADE: RangeInclusive<f32> = 14.0..=50.0;

/// From a figure's feet to its middle.
const WAIST: Vec3 = Vec3::new(0.0, 0.6, 0.0);

/// One seat's part of the window.
pub(super) struct PanePainter<'a> {
    pub seat: Seat,
    /// It paints within the pane alone.
    pub painter: Painter,
    /// What is drawn in a small pane is smaller by this.
    pub scale: f32,
    lens: PaneLens<'a>,
}

pub(super) fn panes<'a>(painter: Painter, lens: &'a Lens) -> impl Iterator<Item = PanePainter<'a>> {
    let scale = [1.0, 0.85].get(lens.panes().count().saturating_sub(1)).copied().unwrap_or(0.66);
    lens.panes().map(move |lens| PanePainter {
        seat: lens.seat,
        scale,
        painter: painter.with_clip_rect(in_points(painter.ctx(), lens.rect)),
        lens,
    })
}

impl PanePainter<'_> {
    /// Where a point of the world shows, in points.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let at = self.lens.to_screen(point)? / self.painter.ctx().zoom_factor();
        Some(pos2(at.x, at.y))
    }

    /// Where a place on the map shows, or a point `above` it.
    pub fn project_place(&self, place: dd_physics::Position, above: Vec3) -> Option<Pos2> {
        self.project(to_world(place.at, place.height as f32) + above)
    }

    /// Where the middle of a courier or a vehicle shows.
    pub fn project_figure(&self, at: bevy::math::Vec2, height: f32) -> Option<Pos2> {
        self.project(to_world(at, height) + WAIST)
    }
}

/// A painter for what fills `room`, which is faint while that would hide one of the `figures`.
pub(super) fn hiding_none(
    painter: &Painter,
    room: Rect,
    figures: impl Iterator<Item = Pos2>,
) -> Painter {
    let gap = figures.map(|figure| room.distance_to_pos(figure)).fold(f32::MAX, f32::min);
    let mut faded = painter.clone();
    faded.multiply_opacity(egui::remap_clamp(gap, FADE, 0.1..=1.0));
    faded
}

/// A rounded box with its rim inside, in half the triangles that egui's own takes.
pub(super) fn rounded(rect: Rect, corner: f32, fill: Color32, rim: (f32, Color32)) -> Shape {
    const SIDES: u8 = 4;
    // A hair less than half, or two corners would share a point.
    let corner = corner.min(rect.size().min_elem() * 0.49);
    let inner = rect.shrink(corner);
    let centres = [inner.right_bottom(), inner.left_bottom(), inner.left_top(), inner.right_top()];
    let outline = (0..).zip(centres).flat_map(|(quarter, centre): (u8, _)| {
        let angle = move |step| f32::from(quarter * SIDES + step) / f32::from(SIDES) * FRAC_PI_2;
        (0..=SIDES).map(move |step| centre + Vec2::angled(angle(step)) * corner)
    });
    Shape::convex_polygon(outline.collect(), fill, PathStroke::new(rim.0, rim.1).inside())
}

/// A short, thick line with hard edges, in two triangles.
pub(super) fn dash([from, to]: [Pos2; 2], width: f32, colour: Color32) -> Shape {
    let (side, mut mesh) = ((to - from).normalized().rot90() * width / 2.0, Mesh::default());
    for corner in [from - side, from + side, to - side, to + side] {
        mesh.colored_vertex(corner, colour);
    }
    mesh.indices = vec![0, 1, 2, 2, 1, 3];
    mesh.into()
}

pub(super) fn plate(painter: &Painter, rect: Rect) {
    let rect = rect.round_to_pixels(painter.pixels_per_point());
    painter.add(rounded(rect, CORNER, PANEL, (1.0, RAISED)));
}

/// The edge of a [`plate`] alone, to go over a picture that fills it.
pub(super) fn rim(painter: &Painter, rect: Rect, width: f32) {
    for stroke in [(width, PANEL), (1.0, RAISED)] {
        let rect = rect.round_to_pixels(painter.pixels_per_point());
        painter.add(rounded(rect, CORNER, Color32::TRANSPARENT, stroke));
    }
}

/// Bold lettering, centred on `at`. Returns the room that it takes.
pub(super) fn text(painter: &Painter, at: Pos2, words: &str, size: f32, colour: Color32) -> Rect {
    painter.text(at, Align2::CENTER_CENTER, words, theme::bold(size), colour)
}

/// The same with a dark edge, for use without a plate. It wraps if it is wider than the window.
pub(crate) fn edged_text(painter: &Painter, at: Pos2, words: &str, size: f32, colour: Color32) {
    let width = (painter.ctx().content_rect().width() - 2.0 * EDGE).max(1.0);
    let mut job = egui::text::LayoutJob::simple(
        words.to_owned(),
        theme::bold(size),
        Color32::PLACEHOLDER,
        width,
    );
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    let corner = at - vec2(0.0, galley.size().y / 2.0);
    let opacity = f32::from(colour.a()) / 255.0;
    // The copies overlap, so they must fade faster than the letters to seem to fade with them.
    let edge = INK.gamma_multiply(opacity * opacity);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.4), (1.0, 1.4)] {
        painter.galley(corner + vec2(x, y) * (size / 16.0).max(1.0), galley.clone(), edge);
    }
    painter.galley(corner, galley, colour);
}

pub(super) fn badge(painter: &Painter, at: Pos2, radius: f32, badge: Badge, colour: Color32) {
    let polygon = |corners: &[(f32, f32)]| {
        let points = corners.iter().map(|&(x, y)| at + vec2(x, y) * radius).collect();
        Shape::convex_polygon(points, colour, Stroke::NONE)
    };
    painter.add(match badge {
        Badge::Circle => Shape::circle_filled(at, radius * 0.9, colour),
        Badge::Triangle => polygon(&[(0.0, -1.1), (1.0, 0.7), (-1.0, 0.7)]),
        Badge::Square => polygon(&[(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)]),
    });
}

/// A waypoint's sign, as in the world: dark on white to pick up, white on dark to hand over.
pub(super) fn sign(painter: &Painter, at: Pos2, radius: f32, waypoint: &Waypoint) {
    let (field, mark) = match waypoint.kind {
        WaypointKind::PickUp => (CREAM, INK),
        WaypointKind::HandOver => (INK, CREAM),
    };
    let opacity = if waypoint.active { 1.0 } else { 0.55 };
    let rim = Stroke::new(radius / 7.0, mark.gamma_multiply(opacity));
    painter.circle(at, radius, field.gamma_multiply(opacity), rim);
    badge(painter, at, radius * 0.55, waypoint.parcel.badge, mark);
}

/// An arrowhead whose tip is `length` from `at`, along the unit vector `way`.
pub(super) fn arrowhead(at: Pos2, way: Vec2, length: f32, colour: Color32) -> Shape {
    let (back, side) = (at - way * length * 0.6, way.rot90() * length * 0.8);
    Shape::convex_polygon(vec![at + way * length, back - side, back + side], colour, (1.5, INK))
}
