//! What the editor draws over the town: the tool, deliveries, problems and the solver's line.

use dd_game::ActiveRules;
use dd_physics::Terrain;
use dd_ui::palette::in_world;
use dd_view::{Lens, Sketch, to_world};

use crate::{
    model::Gesture,
    prelude::*,
    session::{Editor, solving::Solving, test_rides::TestRide},
};

/// The most marks of one kind. A generated city has thousands of stops.
const MOST_MARKS: usize = 400;

/// The most deliveries, and the most problems, that are named on the map.
const MOST_LABELS: usize = 40;

/// The width of a line, in cells.
const STROKE: f32 = 0.1;

/// The ticks between the points of a run's line.
pub(crate) const LINE_SPACING: usize = 4;

/// Lifts lines off the ground and rails, in levels.
pub(crate) const HOVER: f32 = 0.3;

pub(crate) fn sketch(
    editor: Res<Editor>,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    mut sketch: ResMut<Sketch>,
) {
    let (level, spot) = (editor.document.level(), |cell| spot(&ground, cell));
    let stroke = stroke_width(&editor);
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
    if let Solving::Solved(solution) = &editor.solving {
        let worst = solution.falls.values().copied().max().unwrap_or(1) as f32;
        for (cell, falls) in &solution.falls {
            let heat = *falls as f32 / worst;
            let colour = in_world(palette::DANGER).with_alpha(0.2 + 0.35 * heat);
            // Overlapping, they add up to a glow where falls are dense.
            for radius in [0.7, 1.1 + heat] {
                sketch.ring(spot(*cell), radius / 2.0, radius, colour);
            }
        }
        let run = solution.top();
        let poses =
            (0..=run.ticks()).step_by(LINE_SPACING).filter_map(|tick| run.path().pose(tick as f32));
        let line = poses.map(|pose| to_world(pose.at, pose.height + HOVER));
        sketch.path(line, 2.0 * stroke, in_world(palette::PLAYER));
    }

    if let Some(area) = editor.selected_area() {
        let height = ground.ground(area.center()).unwrap_or(0) as f32;
        sketch.path(outline(area, height), 1.5 * stroke, in_world(palette::GRIND));
    }
    let hovering = editor.hovered.map(Gesture::new);
    if let Some(gesture) = editor.gesture.as_ref().map(|(it, _)| it).or(hovering.as_ref()) {
        let height = ground.ground(gesture.last).unwrap_or(0) as f32;
        sketch.path(outline(editor.toolbox.footprint(gesture), height), stroke, Color::WHITE);
        sketch.cell(gesture.last, height, Color::WHITE.with_alpha(0.35));
    }
}

/// Lines stay a pixel or two wide however far off the camera is.
pub(crate) fn stroke_width(editor: &Editor) -> f32 {
    STROKE.max(editor.viewpoint.cells_in_view() / 400.0)
}

fn outline(area: IRect, height: f32) -> [Vec3; 5] {
    let (low, high) = (area.min.as_vec2() - 0.5, area.max.as_vec2() + 0.5);
    [low, low.with_x(high.x), high, low.with_y(high.y), low].map(|corner| to_world(corner, height))
}

/// Each mover's way, with a ring on every corner that it can be dragged by.
pub(crate) fn sketch_ways(editor: Res<Editor>, ground: Res<Ground>, mut sketch: ResMut<Sketch>) {
    let travelling = ground.movers().iter().filter(|it| it.timetable().is_none());
    let mut ways = Vec::from_iter(travelling.map(|it| Vec::from_iter(it.path().map(cell_of))));
    ways.dedup();
    let (stroke, colour) = (stroke_width(&editor), in_world(palette::TRAFFIC).with_alpha(0.9));
    for way in ways.iter().take(MOST_MARKS) {
        sketch.path(way.iter().map(|cell| spot(&ground, *cell)), stroke, colour);
        if stroke < 2.0 * STROKE {
            way.iter().for_each(|cell| sketch.ring(spot(&ground, *cell), 0.3, stroke, colour));
        }
    }
}

/// Names each delivery's ends, a test ride's time and each problem, where no house can hide them.
pub(crate) fn label(
    mut contexts: EguiContexts,
    editor: Res<Editor>,
    ground: Res<Ground>,
    lens: Lens,
) -> Result {
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let mut taken: Vec<egui::Rect> = Vec::new();
    let mut tag = |cell: IVec2, text: String, colour: egui::Color32, align: egui::Align2| {
        let pixel = lens.to_screen(spot(&ground, cell));
        let Some(pixel) = pixel.filter(|at| editor.viewport.contains(*at)) else { return };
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
        tag(delivery.from, tr!(context, "editor-pick-up", number), palette::CREAM, below);
        tag(delivery.to, tr!(context, "editor-hand-over", number), palette::CREAM, below);
    }
    if let Some(TestRide { run, .. }) =
        editor.test_rides.latest().filter(|it| !it.is_outdated(level))
        && let Some(end) = run.path().pose(run.ticks() as f32)
    {
        tag(cell_of(end.at), theme::stopwatch(run.seconds()), palette::BOOST, above);
    }
    for (problem, colour) in editor.findings().take(MOST_LABELS) {
        if let Some(cell) = problem.cell {
            tag(cell, context.say(&problem.phrase), colour, above);
        }
    }
    Ok(())
}

/// The middle of a cell. For one off the map, that of the nearest cell on it.
fn spot(terrain: &Terrain, cell: IVec2) -> Vec3 {
    let position = terrain.position(cell.min(terrain.size() - 1).max(IVec2::ZERO));
    to_world(position.at, position.height as f32)
}
