//! The Balance vector as an arrow in a dial whose rim is the fall threshold, with Speed beside it.

use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Align2, Color32, Painter, Pos2, Response, Sense, Stroke, Ui, Widget, WidgetInfo,
    WidgetType,
};
use dd_physics::{RISKY_LEAN, Tuning, balance::ground_lean, speed::inst};

use super::style::{self, CREAM, DANGER, GATE, GRIND, INK, MUTED, PLAYER, RAISED, heading_font};
use crate::kernel::Pose;

const BALANCE_RADIUS: f32 = 50.0;
const SPEED_RADIUS: f32 = 30.0;

/// The share of the threshold at which the dial changes from a warning to an alarm.
const ALARM_LEAN: f32 = 0.9;
/// Below this share the courier is upright.
const UPRIGHT: f32 = 0.02;

/// A courier's two dials, side by side: its [`BalanceDial`], and one for its Speed.
#[derive(Clone, Copy, Debug)]
pub struct Dials<'a> {
    pose: &'a Pose,
    tuning: &'a Tuning,
}

impl<'a> Dials<'a> {
    /// The width that they take, in points.
    pub const WIDTH: f32 = 204.0;

    /// For a courier in this pose, under these constants.
    pub fn new(pose: &'a Pose, tuning: &'a Tuning) -> Self {
        Self { pose, tuning }
    }
}

impl Widget for Dials<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { pose, tuning } = self;
        let dials = ui.horizontal_top(|ui| {
            let dial = BalanceDial::new(pose.balance, tuning.fall_threshold);
            ui.add(dial.fallen(pose.fallen.is_some()));
            speed_dial(ui, pose.speed, inst(pose.key, tuning), tuning);
        });
        dials.response
    }
}

/// The Balance vector, as an arrow that points the way the courier leans. It needs no game to draw.
///
/// ```
/// # use bevy::math::Vec2;
/// # use dd_game::overlay::BalanceDial;
/// # bevy_egui::egui::__run_test_ui(|ui| {
/// ui.add(BalanceDial::new(Vec2::new(0.4, -0.9), 1.55));
/// # });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BalanceDial {
    balance: Vec2,
    threshold: f32,
    fallen: bool,
}

impl BalanceDial {
    /// `threshold` is the length of Balance at the rim, and is above 0.
    pub fn new(balance: Vec2, threshold: f32) -> Self {
        Self { balance, threshold, fallen: false }
    }

    /// Says whether the courier is on the ground.
    #[must_use]
    pub fn fallen(self, fallen: bool) -> Self {
        Self { fallen, ..self }
    }
}

impl Widget for BalanceDial {
    fn ui(self, ui: &mut Ui) -> Response {
        let share = self.balance.length() / self.threshold;
        // The rim thickens and the word changes, so that the warning does not rest on colour.
        let (word, colour, rim) = match share {
            _ if self.fallen => ("Down", DANGER, 5.0),
            ALARM_LEAN.. => ("Tipping!", DANGER, 5.0),
            RISKY_LEAN.. => ("Leaning", GRIND, 3.5),
            UPRIGHT.. => ("Lean", GATE, 2.0),
            _ => ("Upright", GATE, 2.0),
        };
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(2.0 * BALANCE_RADIUS + 12.0, 144.0), Sense::hover());
        let label = format!("{word}: {:.2} of {:.2}", self.balance.length(), self.threshold);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::ProgressIndicator, true, &label));

        let (painter, centre) =
            (ui.painter(), rect.center_top() + egui::vec2(0.0, BALANCE_RADIUS + 4.0));
        face(painter, centre, BALANCE_RADIUS);
        let ring = |radius, rim| style::circle(painter, centre, radius, Color32::TRANSPARENT, rim);
        ring(BALANCE_RADIUS * RISKY_LEAN, (1.0, GRIND.gamma_multiply(0.35)));
        painter.circle_filled(centre, BALANCE_RADIUS * share.min(1.0), colour.gamma_multiply(0.18));
        ring(BALANCE_RADIUS, (rim, colour));
        let lean = (ground_lean(self.balance) / self.threshold).clamp_length_max(1.0);
        arrow(painter, centre, lean * BALANCE_RADIUS, 4.5, colour);

        let heading = if self.fallen || share < UPRIGHT {
            word.to_owned()
        } else {
            format!("{word} {:.0}%", share * 100.0)
        };
        painter.text(
            rect.center_bottom() - egui::vec2(0.0, 15.0),
            Align2::CENTER_BOTTOM,
            heading,
            heading_font(ui, 16.0),
            colour,
        );
        let figures = format!("{} of {:.2}", pair(self.balance), self.threshold);
        painter.text(
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            figures,
            egui::FontId::proportional(12.0),
            MUTED,
        );
        response
    }
}

/// Speed and `inst` on one face, whose rim is `max_speed`. `inst` is drawn at the Speed it leads to.
fn speed_dial(ui: &mut Ui, speed: Vec2, inst: Vec2, tuning: &Tuning) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(84.0, 144.0), Sense::hover());
    let (painter, centre) = (ui.painter(), rect.center_top() + egui::vec2(0.0, SPEED_RADIUS + 8.0));
    face(painter, centre, SPEED_RADIUS);
    let scaled = |v: Vec2| (v / tuning.max_speed).clamp_length_max(1.0) * SPEED_RADIUS;
    arrow(painter, centre, scaled(inst / (1.0 - tuning.speed_damp)), 2.0, CREAM);
    arrow(painter, centre, scaled(speed), 3.5, PLAYER);
    for (name, vector, colour, lift) in [("Speed", speed, PLAYER, 35.0), ("Push", inst, CREAM, 0.0)]
    {
        let foot = rect.center_bottom() - egui::vec2(0.0, lift);
        let heading = format!("{name} {:.2}", vector.length());
        painter.text(
            foot - egui::vec2(0.0, 15.0),
            Align2::CENTER_BOTTOM,
            heading,
            heading_font(ui, 15.0),
            colour,
        );
        painter.text(
            foot,
            Align2::CENTER_BOTTOM,
            pair(vector),
            egui::FontId::proportional(12.0),
            MUTED,
        );
    }
}

fn pair(v: Vec2) -> String {
    // Rounded first, so that a hair below zero does not show as -0.00.
    let v = (v * 100.0).round() / 100.0 + 0.0;
    format!("({:.2}, {:.2})", v.x, v.y)
}

fn face(painter: &Painter, centre: Pos2, radius: f32) {
    style::circle(painter, centre, radius, INK, Stroke::new(1.0, RAISED));
    for reach in [egui::vec2(radius, 0.0), egui::vec2(0.0, radius)] {
        painter.line_segment([centre - reach, centre + reach], Stroke::new(1.0, RAISED));
    }
}

/// An arrow along `v`, whose y points north and so up the screen.
fn arrow(painter: &Painter, from: Pos2, v: Vec2, width: f32, colour: Color32) {
    painter.circle_filled(from, width * 0.8, colour);
    let v = egui::vec2(v.x, -v.y);
    let head = v.normalized() * (width * 2.8).min(v.length());
    if v.length() > width {
        let (tip, neck, barb) = (from + v, from + v - head, head.rot90() * 0.55);
        painter.line_segment([from, neck], Stroke::new(width, colour));
        painter.add(egui::Shape::convex_polygon(
            vec![tip, neck - barb, neck + barb],
            colour,
            Stroke::NONE,
        ));
    }
}
