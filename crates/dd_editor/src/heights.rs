//! The grid over the ground, and the heights of its terraces and rails.

use std::collections::HashSet;

use bevy_egui::egui::Color32;
use dd_physics::{Feature, Terrain};
use dd_ui::palette::in_world;
use dd_view::{Lens, Sketch, to_world};

use crate::{prelude::*, session::Editor};

/// Every so many lines, one is stronger.
const MAJOR: i32 = 5;

/// With more cells than these from the top of the window to its foot, only the stronger lines are drawn,
/// and then none and no heights.
const MOST_FOR_EVERY_LINE: f32 = 70.0;
const MOST_FOR_ANY: f32 = 160.0;

/// A terrace that is larger than a square of this side gets a number in each such square.
const BLOCK: usize = 12;

/// A line's width, in heights of the window. Seen at a slant, one from west to east needs more.
const LINE_WIDTH: f32 = 1.0 / 500.0;
const SLANT: f32 = 1.8;

/// Neighbouring heights differ in colour. They repeat above the last.
const COLOURS: [Color32; 5] =
    [palette::GATE, palette::BOOST, palette::RIVAL, palette::BUMPER, palette::PLAYER];

fn colour(height: i32) -> Color32 {
    if height > 0 { COLOURS[(height - 1) as usize % COLOURS.len()] } else { Color32::WHITE }
}

/// The height of a cell that can be ridden on.
fn height(terrain: &Terrain, cell: IVec2) -> Option<i32> {
    let is_open = terrain.feature(cell) != Some(Feature::Wall) && !terrain.is_water(cell);
    terrain.ground(cell).filter(|_| is_open)
}

/// The cells that may be in view, unless there is no grid to show.
fn area_in_view(editor: &Editor, terrain: &Terrain) -> Option<IRect> {
    /// From the middle of the view, in heights of the window. Perspective widens the far side.
    const REACH: Vec2 = Vec2::new(1.6, 1.4);
    let view = editor.viewpoint;
    let reach = REACH * view.cells_in_view();
    let min = cell_of(view.at - reach).max(IVec2::ZERO);
    let max = cell_of(view.at + reach).min(terrain.size() - 1);
    let is_shown = !view.hides_grid && view.cells_in_view() <= MOST_FOR_ANY;
    (is_shown && min.cmple(max).all()).then_some(IRect { min, max })
}

pub(crate) fn sketch_grid(editor: Res<Editor>, ground: Res<Ground>, mut sketch: ResMut<Sketch>) {
    let Some(area) = area_in_view(&editor, &ground) else { return };
    let cells_in_view = editor.viewpoint.cells_in_view();
    for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
        let is_slanted = along == IVec2::X && !editor.viewpoint.from_above;
        let width = cells_in_view * LINE_WIDTH * if is_slanted { SLANT } else { 1.0 };
        for line in area.min.dot(across)..=area.max.dot(across) + 1 {
            let alpha = match line % MAJOR {
                0 => 0.5,
                _ if cells_in_view <= MOST_FOR_EVERY_LINE => 0.2,
                _ => continue,
            };
            // A line runs between two rows of cells, and is drawn at the height of each.
            let steps = area.min.dot(along)..=area.max.dot(along);
            let edges = Vec::from_iter(steps.map(|step| {
                let cell = across * line + along * step;
                (cell, [height(&ground, cell), height(&ground, cell - across)])
            }));
            for run in edges.chunk_by(|a, b| a.1 == b.1) {
                let (first, [own, other]) = run[0];
                let from = first.as_vec2() - 0.5;
                let ends = [from, from + along.as_vec2() * run.len() as f32];
                let is_rim = own != other;
                for level in own.into_iter().chain(other.filter(|_| is_rim)) {
                    let alpha = if is_rim && level > 0 { 0.9 } else { alpha };
                    let paint = in_world(colour(level)).with_alpha(alpha);
                    sketch.path(ends.map(|end| to_world(end, level as f32)), width, paint);
                }
            }
        }
    }
}

/// Writes the height on each terrace, and in a square at each end and corner of a rail.
pub(crate) fn label(
    mut contexts: EguiContexts,
    editor: Res<Editor>,
    ground: Res<Ground>,
    lens: Lens,
) -> Result {
    let Some(area) = area_in_view(&editor, &ground) else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let mut taken: Vec<egui::Rect> = Vec::new();
    let mut tag = |cell: IVec2, level: i32, fill: Color32, corner: u8| {
        let pixel = lens.to_screen(to_world(cell.as_vec2(), level as f32));
        let Some(pixel) = pixel.filter(|at| editor.viewport.contains(*at)) else { return };
        let at = egui::pos2(pixel.x, pixel.y) / context.zoom_factor();
        let rect = egui::Rect::from_center_size(at, egui::Vec2::splat(15.0));
        if !taken.iter().any(|other| other.intersects(rect)) {
            taken.push(rect);
            painter.rect_filled(rect, corner, fill);
            painter.text(at, egui::Align2::CENTER_CENTER, level, theme::bold(12.0), palette::INK);
        }
    };
    for rail in ground.rails() {
        let (from, to) = rail.ends();
        [from, to].into_iter().for_each(|end| tag(end, rail.level_at(end), palette::GRIND, 2));
    }
    for (cell, level) in terraces(&ground, area) {
        tag(cell, level, colour(level), 8);
    }
    Ok(())
}

/// Where to write each height: in the middle of each level patch of raised ground, or of each large part of one.
fn terraces(terrain: &Terrain, area: IRect) -> Vec<(IVec2, i32)> {
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    for first in cells_of(area) {
        let Some(level) = height(terrain, first).filter(|level| *level > 0) else { continue };
        if !seen.insert(first) {
            continue;
        }
        let (mut patch, mut done) = (vec![first], 0);
        while let Some(&cell) = patch.get(done) {
            let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way);
            patch.extend(around.into_iter().filter(|&next| {
                area.contains(next) && height(terrain, next) == Some(level) && seen.insert(next)
            }));
            done += 1;
        }
        let is_large = patch.len() > BLOCK * BLOCK;
        let block = |cell: &IVec2| is_large.then_some((*cell / BLOCK as i32).to_array());
        patch.sort_by_key(block);
        for part in patch.chunk_by(|a, b| block(a) == block(b)) {
            let middle = part.iter().sum::<IVec2>() / part.len() as i32;
            let nearest = part.iter().min_by_key(|cell| cell.distance_squared(middle));
            found.extend(nearest.map(|cell| (*cell, level)));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_step_of_a_ramp_and_each_terrace_has_one_number_on_it() {
        let text =
            r#"(version: 2, name: "", map: ["01222#2", "01222#2", "01222#2"], start: (0, 0))"#;
        let level = Level::parse(text).unwrap();
        let found = terraces(&level.terrain(), IRect::new(0, 0, 6, 2));
        assert_eq!(found, [(IVec2::new(1, 1), 1), (IVec2::new(3, 1), 2), (IVec2::new(6, 1), 2)]);
    }
}
