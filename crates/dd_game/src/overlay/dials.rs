//! The Balance vector as an arrow in a dial whose rim is the fall threshold, with Speed beside it.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use bevy_egui::egui::{
    self, Align2, Color32, Painter, Pos2, Response, Sense, Stroke, Ui, Widget, WidgetInfo,
    WidgetType,
};
use dd_physics::{BalanceParts, Cause, RISKY_LEAN, Tuning, balance::ground_lean};
use dd_words::tr;

use super::{
    causes,
    style::{
        self, CREAM, DANGER, GATE, GRIND, INK, MUTED, PANEL, PLAYER, RAISED, heading_font, pair,
    },
    words::Say,
};
use crate::courier::Pose;

const BALANCE_RADIUS: f32 = 50.0;
const BEZEL: f32 = 15.0;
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
    parts: Option<BalanceParts>,
}

impl<'a> Dials<'a> {
    /// The width that they take, in points.
    pub const WIDTH: f32 = 214.0;

    /// For a courier in this pose, under these constants.
    pub fn new(pose: &'a Pose, tuning: &'a Tuning) -> Self {
        Self { pose, tuning, parts: None }
    }

    /// See [`BalanceDial::parts`].
    #[must_use]
    pub fn parts(self, parts: Option<BalanceParts>) -> Self {
        Self { parts, ..self }
    }
}

impl Widget for Dials<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Self { pose, tuning, parts } = self;
        let dials = ui.horizontal_top(|ui| {
            ui.add(BalanceDial::of(pose, tuning).parts(parts));
            speed_dial(ui, pose.speed, pose.key.inst(tuning), tuning);
        });
        dials.response
    }
}

/// A courier's [`BalanceDial`] in a bezel that fills with its speed, with no figures and no need of a card.
#[derive(Clone, Copy, Debug)]
pub struct Instrument<'a> {
    dials: Dials<'a>,
    size: f32,
}

impl<'a> Instrument<'a> {
    /// Its usual width and height, in points.
    pub const SIZE: f32 = 2.0 * (BALANCE_RADIUS + BEZEL);

    /// For a courier in this pose, under these constants.
    pub fn new(pose: &'a Pose, tuning: &'a Tuning) -> Self {
        Self { dials: Dials::new(pose, tuning), size: Self::SIZE }
    }

    /// With another width and height. Its word stays as large.
    #[must_use]
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }
}

impl Widget for Instrument<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let Dials { pose, tuning, .. } = self.dials;
        let radius = BALANCE_RADIUS * self.size / Self::SIZE;
        let dial = BalanceDial::of(pose, tuning);
        let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(self.size), Sense::hover());
        let (painter, centre) = (ui.painter(), rect.center());
        painter.circle(centre, self.size / 2.0 - 1.0, PANEL, (1.0, RAISED));
        // The gauge runs clockwise over the top, and leaves the bottom to the word.
        let gauge = |share: f32, colour| {
            let radius = radius.midpoint(self.size / 2.0) + 1.5 * self.size / Self::SIZE;
            arc(painter, centre, radius, 0.4, 0.7 * share, Stroke::new(5.0, colour));
        };
        gauge(1.0, INK);
        let share = (pose.speed.length() / tuning.max_speed).min(1.0);
        gauge(share, if pose.sprint { GRIND } else { PLAYER });
        let (word, colour) = dial.paint(painter, centre, radius, &response);
        let middle = rect.center_bottom() - egui::vec2(0.0, 10.0);
        let font = heading_font(ui.style(), 14.0);
        let word = painter.layout_no_wrap(word, font, colour);
        let plate = egui::Rect::from_center_size(
            middle,
            egui::vec2((word.size().x + 14.0).max(76.0), 20.0),
        );
        painter.rect(plate, 10, INK, (1.5, colour), egui::StrokeKind::Inside);
        painter.galley(plate.center() - word.size() / 2.0, word, colour);
        response
    }
}

/// The Balance vector, as an arrow that points the way the courier leans, and in figures as that lean's
/// (east, north). It needs no game to draw.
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
    parts: Option<BalanceParts>,
}

impl BalanceDial {
    /// `threshold` is the length of Balance at the rim, and is above 0.
    pub fn new(balance: Vec2, threshold: f32) -> Self {
        Self { balance, threshold, fallen: false, parts: None }
    }

    /// Says whether the courier is on the ground.
    #[must_use]
    pub fn fallen(self, fallen: bool) -> Self {
        Self { fallen, ..self }
    }

    /// Splits the arrow into one for each cause, laid tip to tail.
    #[must_use]
    pub fn parts(self, parts: Option<BalanceParts>) -> Self {
        Self { parts, ..self }
    }

    /// For a courier in this pose, under these constants.
    fn of(pose: &Pose, tuning: &Tuning) -> Self {
        Self::new(pose.balance, tuning.fall_threshold).fallen(pose.fallen.is_some())
    }

    /// Paints its face, and gives the word and the colour that say how the courier stands.
    fn paint(
        self,
        painter: &Painter,
        centre: Pos2,
        radius: f32,
        response: &Response,
    ) -> (String, Color32) {
        let share = self.balance.length() / self.threshold;
        // The rim thickens and the word changes, so that the warning does not rest on colour.
        let (word, colour, rim) = match share {
            _ if self.fallen => ("dial-down", DANGER, 4.5),
            ALARM_LEAN.. => ("dial-tipping", DANGER, 4.5),
            RISKY_LEAN.. => ("dial-leaning", GRIND, 3.0),
            UPRIGHT.. => ("dial-lean", GATE, 1.5),
            _ => ("dial-upright", GATE, 1.5),
        };
        let (word, lean) = (tr!(painter, word), format!("{:.2}", self.balance.length()));
        let label =
            tr!(painter, "dial-spoken", word, lean, limit = format!("{:.2}", self.threshold));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::ProgressIndicator, true, &label));
        face(painter, centre, radius, Stroke::NONE);
        let lean = (ground_lean(self.balance) / self.threshold).clamp_length_max(1.0);
        let towards = -lean.to_angle() / TAU;
        for (from, to, band) in [(RISKY_LEAN, ALARM_LEAN, GRIND), (ALARM_LEAN, 1.0, DANGER)] {
            let (middle, width) = (radius * from.midpoint(to), radius * (to - from));
            let stroke = |strength| Stroke::new(width, INK.lerp_to_gamma(band, strength));
            arc(painter, centre, middle, 0.0, 1.0, stroke(0.2));
            if share > from {
                arc(painter, centre, middle, towards - 0.09, 0.18, stroke(0.62));
            }
        }
        for eighth in 0..8 {
            let way = egui::Vec2::angled(eighth as f32 / 8.0 * TAU) * radius;
            painter.line_segment([centre + way * RISKY_LEAN, centre + way], Stroke::new(1.5, INK));
        }
        painter.circle_stroke(centre, radius, (rim, colour));
        match self.parts.filter(|_| !self.fallen) {
            Some(parts) => chain(painter, centre, &parts, radius / self.threshold),
            None => {
                arrow(painter, centre, lean * radius, 5.5, CREAM.lerp_to_gamma(colour, 0.6));
            }
        }
        (word, colour)
    }
}

impl Widget for BalanceDial {
    fn ui(self, ui: &mut Ui) -> Response {
        let share = self.balance.length() / self.threshold;
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(2.0 * BALANCE_RADIUS + 22.0, 144.0), Sense::hover());
        let centre = rect.center_top() + egui::vec2(0.0, BALANCE_RADIUS + 4.0);
        let (word, colour) = self.paint(ui.painter(), centre, BALANCE_RADIUS, &response);
        let heading = if self.fallen || share < UPRIGHT {
            word
        } else {
            tr!(ui, "dial-share", word, percent = format!("{:.0}", share * 100.0))
        };
        let lean = pair(ground_lean(self.balance), 2);
        let figures = tr!(ui, "dial-figures", lean, limit = format!("{:.2}", self.threshold));
        caption(ui, rect.center_bottom(), &heading, 16.0, colour, &figures);
        response
    }
}

/// The parts of the Balance from tip to tail, which ends where the whole does.
fn chain(painter: &Painter, centre: Pos2, parts: &BalanceParts, scale: f32) {
    let on_dial =
        |part: Vec2| egui::Vec2::from((ground_lean(part) * Vec2::new(scale, -scale)).to_array());
    let mut tip = centre;
    painter.line_segment([centre, centre + on_dial(parts.sum())], (1.0, CREAM));
    for cause in Cause::ALL {
        style::arrow(painter, tip, on_dial(parts[cause]), 3.5, causes::colour(cause));
        tip += on_dial(parts[cause]);
    }
    painter.circle_filled(tip, 2.5, CREAM);
}

/// Speed and `inst` on one face, whose rim is `max_speed`. `inst` is drawn at the Speed it leads to.
fn speed_dial(ui: &mut Ui, speed: Vec2, inst: Vec2, tuning: &Tuning) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(84.0, 144.0), Sense::hover());
    let (painter, centre) = (ui.painter(), rect.center_top() + egui::vec2(0.0, SPEED_RADIUS + 8.0));
    face(painter, centre, SPEED_RADIUS, Stroke::new(1.0, RAISED));
    let scaled = |v: Vec2| (v / tuning.max_speed).clamp_length_max(1.0) * SPEED_RADIUS;
    arrow(painter, centre, scaled(inst / (1.0 - tuning.speed_damp)), 2.0, CREAM);
    arrow(painter, centre, scaled(speed), 3.5, PLAYER);
    for (key, vector, colour, lift) in
        [("dial-speed", speed, PLAYER, 35.0), ("dial-push", inst, CREAM, 0.0)]
    {
        let foot = rect.center_bottom() - egui::vec2(0.0, lift);
        let heading = tr!(ui, key, value = format!("{:.2}", vector.length()));
        caption(ui, foot, &heading, 15.0, colour, &pair(vector, 2));
    }
}

/// A heading of this size and colour over its figures, which stand on `foot`.
fn caption(ui: &Ui, foot: Pos2, heading: &str, size: f32, colour: Color32, figures: &str) {
    let (painter, above) = (ui.painter(), foot - egui::vec2(0.0, 15.0));
    painter.text(above, Align2::CENTER_BOTTOM, heading, heading_font(ui.style(), size), colour);
    painter.text(foot, Align2::CENTER_BOTTOM, figures, egui::FontId::proportional(13.0), MUTED);
}

fn face(painter: &Painter, centre: Pos2, radius: f32, rim: Stroke) {
    painter.circle(centre, radius, INK, rim);
    for reach in [egui::vec2(radius, 0.0), egui::vec2(0.0, radius)] {
        painter.line_segment([centre - reach, centre + reach], Stroke::new(1.0, RAISED));
    }
}

/// A stretch of a circle, which starts and goes on for so many turns, clockwise from the right.
fn arc(painter: &Painter, centre: Pos2, radius: f32, start: f32, turns: f32, stroke: Stroke) {
    let steps = (turns * 32.0).ceil().max(1.0);
    let point =
        |step| centre + egui::Vec2::angled((start + turns * step as f32 / steps) * TAU) * radius;
    painter.line((0..=steps as u32).map(point).collect(), stroke);
}

/// An arrow along `v`, whose y points north and so up the screen.
fn arrow(painter: &Painter, from: Pos2, v: Vec2, width: f32, colour: Color32) {
    painter.circle_filled(from, width * 0.8, colour);
    style::arrow(painter, from, egui::vec2(v.x, -v.y), width, colour);
}
