//! The look of the overlay, for instruments of your own to share.

use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Color32, FontId, Frame, Margin, Painter, Pos2, RichText, Shape, Stroke, Style, TextStyle,
    Ui,
};

pub use super::targets::{FINGER, least_target, slider};
use crate::palette;

/// Give your egui style a `TextStyle::Name` of this name, and headings use its font family.
pub const HEADING_STYLE: &str = "dd-heading";

/// A colour of the [`palette`].
pub const fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) const INK: Color32 = colour(palette::INK);
pub(super) const PANEL: Color32 = colour(palette::PANEL);
pub(super) const RAISED: Color32 = colour(palette::RAISED);
pub(super) const CREAM: Color32 = colour(palette::CREAM);
pub(super) const MUTED: Color32 = colour(palette::MUTED);
pub(super) const PLAYER: Color32 = colour(palette::PLAYER);
pub(super) const GRIND: Color32 = colour(palette::GRIND);
pub(super) const BOOST: Color32 = colour(palette::BOOST);
pub(super) const BUMPER: Color32 = colour(palette::BUMPER);
pub(super) const RIVAL: Color32 = colour(palette::RIVAL);
pub(super) const GATE: Color32 = colour(palette::GATE);
pub(super) const DANGER: Color32 = colour(palette::DANGER);

pub(super) fn heading_font(style: &Style, size: f32) -> FontId {
    let font = style.text_styles.get(&TextStyle::Name(HEADING_STYLE.into()));
    FontId::new(size, font.map(|font| font.family.clone()).unwrap_or_default())
}

pub(super) fn heading(ui: &Ui, text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(heading_font(ui.style(), size)).color(CREAM)
}

/// A vector as `(east, north)`.
pub fn pair(v: Vec2, decimals: usize) -> String {
    // Rounded first, so that a hair below zero does not show as -0.00.
    let scale = 10_u32.pow(decimals as u32) as f32;
    let v = (v * scale).round() / scale + 0.0;
    format!("({:.decimals$}, {:.decimals$})", v.x, v.y)
}

/// An app's own style, with the widgets in the colours that suit a [`card`].
pub(super) fn with_palette(style: &Style) -> Style {
    let mut style = style.clone();
    style.spacing.button_padding = egui::vec2(8.0, 3.0);
    let visuals = &mut style.visuals;
    (visuals.extreme_bg_color, visuals.slider_trailing_fill) = (INK, true);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (PLAYER, INK);
    let widgets = &mut visuals.widgets;
    for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (RAISED, RAISED, CREAM);
    }
    style
}

pub(super) fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.0).color(MUTED)
}

/// The rounded backing of anything laid over the world.
pub fn card() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, RAISED))
        .corner_radius(14)
        .inner_margin(Margin::symmetric(14, 10))
}

/// Draws the vector `v` from a point on the screen.
pub fn arrow(painter: &Painter, from: Pos2, v: egui::Vec2, width: f32, colour: Color32) {
    let head = v.normalized() * (3.0 + 2.0 * width).min(v.length());
    if v.length() > width {
        let (tip, neck, barb) = (from + v, from + v - head, head.rot90() * 0.6);
        let corners = vec![tip, neck - barb, neck + barb];
        painter.line_segment([from, neck], (width, colour));
        painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
    }
}

/// A number as people type it, with a decimal point or a decimal comma.
pub fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").replace('−', "-").parse().ok()
}
