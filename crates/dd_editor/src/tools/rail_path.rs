//! The tool that clicks out a rail along a path.

use dd_level::obstacles::{RailPath, RailPoint};
use dd_physics::RailMode;

use super::EditorTool;
use crate::{form, ground::height_at, prelude::*, shape::nearest_fit};

/// Adds a point to a [`RailPath`] with each click, and two with a drag that begins one.
#[derive(Clone, Debug)]
pub(super) struct RailPathTool {
    mode: RailMode,
    /// The levels above the ground of the next point.
    lift: u8,
    /// The last point of the path that is being drawn.
    open_end: Option<IVec2>,
    /// The cell that was clicked for that point, which may lie beside it.
    last_click: IVec2,
}

impl RailPathTool {
    pub fn new() -> Self {
        Self { mode: RailMode::Grind, lift: 0, open_end: None, last_click: IVec2::ZERO }
    }

    /// The place among the obstacles of the path that a gesture from `from` adds to. After an undo, the open
    /// end is gone, and a click on the path's last point takes it up again.
    fn open_path(&self, from: IVec2, level: &Level) -> Option<usize> {
        self.open_end.and_then(|end| ending_at(end, level)).or_else(|| ending_at(from, level))
    }

    /// Whether a click finishes the open path: it is at its end, or where the one before was.
    fn finishes(&self, click: IVec2, level: &Level) -> bool {
        let end = self.open_end.filter(|end| ending_at(*end, level).is_some());
        end.is_some_and(|end| end.chebyshev_distance(click) <= 1 || click == self.last_click)
    }

    fn point_at(&self, at: IVec2, level: &Level) -> RailPoint {
        let ground = height_at(level, at).unwrap_or(0);
        RailPoint { at, height: ground.saturating_add(self.lift).min(MAX_HEIGHT) }
    }

    /// Adds the point nearest to `target` that the rail can run to, as near to the chosen height as it can get.
    fn extend(&self, path: &mut RailPath, target: IVec2, level: &Level) {
        let Some(&last) = path.points.last().filter(|last| last.at != target) else { return };
        let index = path.points.len();
        path.points.push(last);
        if let Some(at) = nearest_fit(&path.points, index, target, level.map.size()) {
            path.points[index] = self.point_at(at, level);
        } else {
            path.points.pop();
            return;
        }
        while path.legs().is_err() && path.points[index].height != last.height {
            let height = &mut path.points[index].height;
            *height = if *height > last.height { *height - 1 } else { *height + 1 };
        }
    }
}

fn ending_at(cell: IVec2, level: &Level) -> Option<usize> {
    level.obstacles.iter().rposition(|obstacle| last_cell(obstacle) == Some(cell))
}

fn last_cell(obstacle: &AnyObstacle) -> Option<IVec2> {
    Some(obstacle.get::<RailPath>()?.points.last()?.at)
}

impl EditorTool for RailPathTool {
    fn name(&self) -> &str {
        "Rail path"
    }

    fn help(&self) -> &str {
        "Click its points in order, and the last again to finish. From 3 levels up it is a span."
    }

    fn icon(&self) -> &str {
        "🎢"
    }

    fn hotkey(&self) -> Option<char> {
        Some('0')
    }

    fn apply(&self, from: IVec2, to: IVec2, level: &mut Level) {
        if self.finishes(to, level) {
            return;
        }
        let index = self.open_path(from, level).unwrap_or_else(|| {
            level.add(RailPath { points: vec![self.point_at(from, level)], mode: self.mode });
            level.obstacles.len() - 1
        });
        if let Some(mut path) = level.obstacles[index].get::<RailPath>().cloned() {
            self.extend(&mut path, to, level);
            level.obstacles[index] = path.into();
        }
    }

    fn release(&mut self, from: IVec2, to: IVec2, before: &Level) {
        let is_done = self.finishes(to, before);
        let index = self.open_path(from, before).unwrap_or(before.obstacles.len());
        let mut after = before.clone();
        self.apply(from, to, &mut after);
        self.open_end = after.obstacles.get(index).and_then(last_cell).filter(|_| !is_done);
        self.last_click = to;
    }

    fn options(&mut self, ui: &mut Ui) {
        form::field(ui, Field::choice(&mut self.mode, &[RailMode::Grind, RailMode::Boost]));
        form::height(ui, phrase!("form-levels-above-ground"), &mut self.lift);
        if ui
            .add_enabled(self.open_end.is_some(), egui::Button::new(tr!(ui, "form-finish")))
            .clicked()
        {
            self.open_end = None;
        }
    }
}
