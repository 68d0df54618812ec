//! Shows the touch controls, dark and translucent so that the street reads through them.

use bevy_egui::egui::{Painter, Pos2, Shape, Stroke, StrokeKind};

use super::{
    fingers::{FingersDown, Job},
    icons::icon,
    stick::{REACH, Stick, on_screen},
    targets::{Ring, Target, Targets},
};
use crate::{input::Action, prelude::*};

/// The radii of the stick's base and of its knob, in points.
const BASE: f32 = 62.0;
const KNOB: f32 = 25.0;

/// How much of the stick shows while no thumb is on it.
const AT_REST: f32 = 0.7;

/// The radius of a mark's letter, and how far outside the mark that is.
const LETTER: f32 = 14.0;
const BEYOND_MARK: f32 = 24.0;

const SMALLEST_TEXT: f32 = 13.0;

/// The colours of a control.
struct Look {
    fill: Color32,
    rim: Stroke,
    ink: Color32,
}

impl Look {
    fn new(accent: Color32, is_held: bool) -> Self {
        if is_held {
            Self { fill: accent, rim: Stroke::new(2.0, CREAM), ink: INK }
        } else {
            let rim = Stroke::new(1.5, accent.gamma_multiply(0.7));
            Self { fill: INK.gamma_multiply(0.6), rim, ink: CREAM }
        }
    }
}

pub(super) fn paint(mut gui: Gui, targets: Res<Targets>, down: Res<FingersDown>) {
    let painter = gui.painter();
    let is_held = |job| down.jobs().any(|it| it == job);
    if let Some(ring) = &targets.ring {
        letters(&painter, ring, |direction| is_held(Job::Mark(direction)));
    }
    for &button in &targets.thumb_buttons {
        thumb_button(&painter, button, is_held(Job::ThumbButton(button.action)));
    }
    for &button in &targets.tools {
        tool(&painter, button, is_held(Job::Tool(button.action)));
    }
    match (down.stick(), targets.stick) {
        (Some(held), home) if home.is_some() || targets.ring.is_some() => stick(&painter, held),
        (None, Some(home)) => {
            let mut faint = painter.clone();
            faint.set_opacity(AT_REST);
            stick(&faint, Stick::at(home));
        }
        _ => {}
    }
}

fn stick(painter: &Painter, Stick { centre, thumb, direction }: Stick) {
    let base = Look::new(CREAM, false);
    painter.circle(centre, BASE, base.fill.gamma_multiply(0.75), base.rim);
    for way in Direction::ALL {
        let (size, colour) = if direction == Some(way) { (11.0, PLAYER) } else { (5.5, CREAM) };
        // The lit one stands outside the base, where no thumb covers it.
        let distance = if direction == Some(way) { BASE + size + 2.0 } else { BASE - 2.0 * size };
        arrowhead(painter, centre + on_screen(way) * distance, on_screen(way) * size, colour);
    }
    let offset = thumb - centre;
    let offset = direction.map_or(offset, |way| on_screen(way) * offset.length());
    let knob = centre + offset * (BASE - KNOB) / REACH;
    painter.circle_filled(knob + vec2(0.0, 2.5), KNOB + 1.0, INK.gamma_multiply(0.5));
    let colour = if direction.is_some() { PLAYER } else { CREAM };
    painter.circle_filled(knob, KNOB, colour);
    painter.circle_stroke(knob, KNOB * 0.62, (2.0, INK.gamma_multiply(0.18)));
}

fn arrowhead(painter: &Painter, at: Pos2, out: egui::Vec2, colour: Color32) {
    let back = at - out * 0.6;
    let corners = vec![at + out, back - out.rot90(), back + out.rot90()];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::NONE));
}

fn thumb_button(painter: &Painter, Target { action, rect }: Target, is_held: bool) {
    let accent = match action {
        Action::Sprint => PLAYER,
        Action::Brake => DANGER,
        _ => CREAM,
    };
    let (look, radius) = (Look::new(accent, is_held), rect.width() / 2.0);
    painter.circle(rect.center(), radius, look.fill, Stroke::new(2.5, look.rim.color));
    let colour = if is_held { look.ink } else { accent };
    icon(painter, action, rect.center() - vec2(0.0, radius * 0.22), radius * 0.32, colour);
    let (at, font) =
        (rect.center() + vec2(0.0, radius * 0.38), theme::bold(SMALLEST_TEXT.max(radius * 0.4)));
    painter.text(at, Align2::CENTER_CENTER, painter.say(action.title()), font, look.ink);
}

fn tool(painter: &Painter, Target { action, rect }: Target, is_held: bool) {
    let look = Look::new(if is_held { PLAYER } else { MUTED }, is_held);
    painter.rect(rect, 11, look.fill, (1.0, look.rim.color), StrokeKind::Inside);
    icon(painter, action, rect.center() - vec2(0.0, 7.5), 8.5, look.ink);
    let at = rect.center_bottom() - vec2(0.0, 11.0);
    painter.text(
        at,
        Align2::CENTER_CENTER,
        painter.say(action.title()),
        FontId::proportional(SMALLEST_TEXT),
        look.ink,
    );
}

/// A compass letter outside each mark, so that the ring looks like something to tap.
fn letters(painter: &Painter, ring: &Ring, is_held: impl Fn(Direction) -> bool) {
    for (direction, mark) in ring.marks {
        let at = mark + (mark - ring.centre).normalized() * BEYOND_MARK;
        let look = Look::new(PLAYER, is_held(direction));
        painter.circle_filled(at, LETTER, look.fill);
        let letter = painter.say(Phrase::known("compass", format!("{direction:?}")));
        painter.text(at, Align2::CENTER_CENTER, letter, theme::bold(SMALLEST_TEXT), look.ink);
    }
}
