//! What the editor draws over the town: the tool, deliveries, problems and the solver's line.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use dd_game::{ActiveRules, Ground};
use dd_physics::Terrain;
use dd_view::{Lens, Sketch, to_world};

use super::{Editor, model::Gesture, solving::Solving};
use crate::palette::{self, in_world};

/// The most marks of one kind. A generated city has thousands of stops.
const MOST_MARKS: usize = 400;

/// The most deliveries, and the most problems, that are named on the map.
const MOST_LABELS: usize = 40;

/// The width of a line, in cells.
const STROKE: f32 = 0.1;

/// The ticks between the points of the solver's line.
const LINE_SPACING: usize = 4;

/// Lifts lines off the ground and rails, in levels.
const HOVER: f32 = 0.3;

pub(super) fn sketch(
    editor: Res<Editor>,
    (ground, rules): (Res<Ground>, Res<ActiveRules>),
    mut sketch: ResMut<Sketch>,
) {
    let (level, spot) = (editor.document.level(), |cell| spot(&ground, cell));
    sketch.ring(spot(level.start), 0.7, STROKE, in_world(palette::PLAYER));
    for &stop in level.stops.iter().take(MOST_MARKS) {
        sketch.ring(spot(stop), 0.4, STROKE, in_world(palette::RIVAL));
    }
    for delivery in level.deliveries.iter().take(MOST_MARKS) {
        let ends = [delivery.from, delivery.to].map(spot);
        sketch.path(ends, STROKE / 2.0, Color::WHITE.with_alpha(0.4));
        ends.into_iter().for_each(|end| sketch.ring(end, rules.reach(), STROKE, Color::WHITE));
    }
    for (problem, colour) in editor.findings().take(MOST_MARKS) {
        if let Some(cell) = problem.cell {
            sketch.cross(spot(cell), 1.2, in_world(colour));
        }
    }
    if let Solving::Solved(proof) = &editor.solving {
        let run = &proof.runs[0];
        let poses =
            (0..=run.ticks()).step_by(LINE_SPACING).filter_map(|tick| run.path().pose(tick as f32));
        sketch.path(
            poses.map(|pose| to_world(pose.at, pose.height + HOVER)),
            2.0 * STROKE,
            in_world(palette::PLAYER),
        );
    }

    let hovering = editor.hovered.map(Gesture::new);
    if let Some(gesture) = editor.gesture.as_ref().map(|(gesture, _)| gesture).or(hovering.as_ref())
    {
        let (low, high) = editor.toolbox.footprint(gesture);
        let height = ground.ground(gesture.last()).unwrap_or(0) as f32;
        let (low, high) = (low.as_vec2() - 0.5, high.as_vec2() + 0.5);
        let corners = [low, low.with_x(high.x), high, low.with_y(high.y), low];
        sketch.path(corners.map(|corner| to_world(corner, height)), STROKE, Color::WHITE);
        sketch.cell(gesture.last(), height, Color::WHITE.with_alpha(0.35));
    }
}

/// Names each delivery's ends and each problem, where no house can hide them.
pub(super) fn label(
    mut contexts: EguiContexts,
    editor: Res<Editor>,
    ground: Res<Ground>,
    lens: Lens,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let mut taken: Vec<egui::Rect> = Vec::new();
    let mut tag = |cell: IVec2, text: String, colour: egui::Color32, align: egui::Align2| {
        let Some(pixel) =
            lens.to_screen(spot(&ground, cell)).filter(|at| editor.viewport.contains(*at))
        else {
            return;
        };
        let at = egui::pos2(pixel.x, pixel.y) / context.zoom_factor();
        let text = painter.layout(text, egui::FontId::proportional(14.0), palette::INK, 220.0);
        let mut rect = align.anchor_size(at - align.to_sign() * 12.0, text.size());
        // Labels that would overlap stack up, away from their cells.
        while taken.iter().any(|other| other.intersects(rect)) {
            rect = rect.translate(-align.to_sign() * 4.0);
        }
        taken.push(rect.expand2(egui::vec2(10.0, 4.0)));
        painter.rect_filled(rect.expand2(egui::vec2(5.0, 2.0)), 5, colour);
        painter.galley(rect.min, text, palette::INK);
    };
    let level = editor.document.level();
    let (above, below) = (egui::Align2::CENTER_BOTTOM, egui::Align2::CENTER_TOP);
    for (delivery, number) in level.deliveries.iter().zip(1..=MOST_LABELS) {
        tag(delivery.from, format!("Pick up {number}"), palette::CREAM, below);
        tag(delivery.to, format!("Hand over {number}"), palette::CREAM, below);
    }
    for (problem, colour) in editor.findings().take(MOST_LABELS) {
        if let Some(cell) = problem.cell {
            tag(cell, problem.message.clone(), colour, above);
        }
    }
    Ok(())
}

/// The middle of a cell. For one off the map, that of the nearest cell on it.
fn spot(terrain: &Terrain, cell: IVec2) -> Vec3 {
    let position = terrain.position(cell.min(terrain.size() - 1).max(IVec2::ZERO));
    to_world(position.at, position.height as f32)
}
