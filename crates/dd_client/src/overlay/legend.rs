//! What the marks round the courier mean. It stands beside the first lesson, and in Help.

use bevy_egui::egui::{Painter, Pos2, Shape, Stroke};

use crate::{
    campaign::Campaign,
    flow::{Ride, shows_instruments},
    prelude::*,
};

/// The size of a mark's picture, and the width of the card, in points.
const PICTURE: egui::Vec2 = vec2(30.0, 24.0);
const WIDTH: f32 = 232.0;

/// Paints a mark round a point.
type Picture = fn(&Painter, Pos2);

const RING: [(Picture, &str); 4] = [
    (safe, "legend-safe-to-hold"),
    (risky, "legend-risky-nearly-fall"),
    (fall, "legend-hold-fall"),
    (lean, "legend-lean-ring-fall"),
];

/// The same in a word each, for a compact window.
const BRIEF: [(Picture, &str); 3] =
    [(safe, "legend-safe"), (risky, "legend-risky"), (fall, "legend-fall")];
const BRIEF_WIDTH: f32 = 156.0;

pub(super) fn plugin(app: &mut App) {
    let is_riding = in_state(Screen::Playing).and_then(shows_instruments);
    let is_compact = |layout: Res<Layout>| layout.is_compact();
    let shown = (
        show.run_if(not(is_compact)).in_set(Cards::Minimap),
        show.run_if(is_compact)
            .in_set(Cards::Messages)
            .before(super::briefing::introduce_level)
            .before(super::fall_report::show),
    );
    app.add_systems(EguiPrimaryContextPass, shown.run_if(is_riding));
}

fn show(mut gui: Gui, ride: If<Res<Ride>>, campaign: Res<Campaign>) {
    let is_first_lesson =
        ride.built_in.is_some() && ride.built_in.as_deref() == campaign.first_lesson();
    if !is_first_lesson || gui.layout.has_sheet() {
        return;
    }
    if gui.layout.is_compact() {
        // In the middle of a low window it would cover the ring.
        let place = if gui.layout.is_narrow() { Align2::CENTER_TOP } else { Align2::LEFT_TOP };
        gui.card("legend", place, BRIEF_WIDTH, brief_legend);
    } else if gui.layout.is_free(Align2::LEFT_TOP) {
        gui.card("legend", Align2::LEFT_TOP, WIDTH, ring_legend);
    }
}

fn brief_legend(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    fit::columns(ui, BRIEF.len(), 40.0, |cells| {
        for (picture, meaning) in BRIEF {
            cells.next().vertical_centered(|ui| {
                let (place, _) = ui.allocate_exact_size(vec2(20.0, 18.0), egui::Sense::hover());
                picture(ui.painter(), place.center());
                ui.label(RichText::new(tr!(ui, meaning)).size(14.0));
            });
        }
    });
}

/// The marks of the ring.
pub(crate) fn ring_legend(ui: &mut Ui) {
    fit::text_rows(ui);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(theme::strong(tr!(ui, "legend-ring-mark-each"), 16.0, CREAM));
    RING.into_iter().for_each(|(picture, meaning)| row(ui, picture, meaning));
}

/// The meter over a courier who is grinding.
pub(crate) fn rail_legend(ui: &mut Ui) {
    row(ui, meter, "legend-rail-keep-bead");
}

fn row(ui: &mut Ui, picture: Picture, meaning: &'static str) {
    ui.horizontal(|ui| {
        let (place, _) = ui.allocate_exact_size(PICTURE, egui::Sense::hover());
        picture(ui.painter(), place.center());
        ui.add(egui::Label::new(RichText::new(tr!(ui, meaning)).size(14.0)).wrap());
    });
}

fn polygon<const N: usize>(at: Pos2, corners: [(f32, f32); N]) -> Vec<Pos2> {
    corners.map(|(x, y)| at + vec2(x, y)).to_vec()
}

fn safe(painter: &Painter, at: Pos2) {
    painter.add(Shape::convex_polygon(
        polygon(at, [(0.0, -7.0), (8.0, 6.0), (-8.0, 6.0)]),
        GATE,
        Stroke::NONE,
    ));
}

fn risky(painter: &Painter, at: Pos2) {
    painter.add(Shape::closed_line(
        polygon(at, [(0.0, -7.0), (7.0, 0.0), (0.0, 7.0), (-7.0, 0.0)]),
        (3.0, GRIND),
    ));
}

fn fall(painter: &Painter, at: Pos2) {
    for arm in [vec2(6.0, 6.0), vec2(6.0, -6.0)] {
        painter.line_segment([at - arm, at + arm], (4.0, DANGER));
    }
}

fn lean(painter: &Painter, at: Pos2) {
    painter.circle_stroke(at, 11.0, (1.5, MUTED));
    painter.line_segment([at - vec2(2.0, 0.0), at + vec2(3.0, 0.0)], (3.0, CREAM));
    painter.add(Shape::convex_polygon(
        polygon(at, [(9.0, 0.0), (2.0, 5.0), (2.0, -5.0)]),
        CREAM,
        Stroke::NONE,
    ));
}

fn meter(painter: &Painter, at: Pos2) {
    for (reach, colour) in [(14.0, DANGER), (10.0, GRIND), (6.0, GATE)] {
        painter.line_segment([at - vec2(reach, 0.0), at + vec2(reach, 0.0)], (6.0, colour));
    }
    painter.circle(at - vec2(3.0, 0.0), 4.5, CREAM, (1.5, INK));
}
