//! The pictures on the touch controls.

use bevy_egui::egui::{Painter, Pos2, Shape, Stroke};

use crate::{input::Action, prelude::*};

/// Paints an action's picture, which reaches about `size` points from `at`.
pub(super) fn icon(painter: &Painter, action: Action, at: Pos2, size: f32, colour: Color32) {
    let points = |corners: &[(f32, f32)]| {
        Vec::from_iter(corners.iter().map(|&(x, y)| at + vec2(x, y) * size))
    };
    let fill = |corners: &[(f32, f32)]| {
        painter.add(Shape::convex_polygon(points(corners), colour, Stroke::NONE));
    };
    let line = |corners: &[(f32, f32)], width: f32| {
        painter.add(Shape::line(points(corners), (width * size, colour)));
    };
    match action {
        Action::Sprint => {
            for x in [-0.75, 0.15] {
                line(&[(x, -0.75), (x + 0.65, 0.0), (x, 0.75)], 0.36);
            }
        }
        Action::Brake => {
            let corner = |eighth| egui::Vec2::angled((eighth as f32 + 0.5).to_radians() * 45.0);
            fill(&Vec::from_iter((0..8).map(corner).map(|it| (it.x, it.y))));
        }
        Action::Pause => {
            for x in [-0.42, 0.42] {
                line(&[(x, -0.8), (x, 0.8)], 0.48);
            }
        }
        Action::Rewind => {
            for x in [-1.05, -0.05] {
                fill(&[(x, 0.0), (x + 1.0, -0.72), (x + 1.0, 0.72)]);
            }
        }
        Action::Map => {
            for (x, slope) in [(-1.0, -0.14), (-0.29, 0.14), (0.42, -0.14)] {
                let right = x + 0.58;
                fill(&[
                    (x, -0.7 - slope),
                    (right, slope - 0.7),
                    (right, 0.7 + slope),
                    (x, 0.7 - slope),
                ]);
            }
        }
        _ => {
            for dot in points(&[(-0.75, 0.0), (0.0, 0.0), (0.75, 0.0)]) {
                painter.circle_filled(dot, 0.26 * size, colour);
            }
        }
    }
}
