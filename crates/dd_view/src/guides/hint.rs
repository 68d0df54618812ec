//! The route hint: dots that drift along the streets to the next job. Arrowheads would be
//! taken for a boost rail's.

use dd_game::RouteHint;

use crate::prelude::*;

/// The cells a second at which they drift.
const DRIFT: f32 = 1.2;

pub(super) fn draw_hints(
    hint: If<Res<RouteHint>>,
    ground: Res<Ground>,
    time: Res<Time<Real>>,
    panes: Query<(&Pane, &Sight)>,
    seats: Res<Seats>,
    poses: Query<&Pose>,
    mut canvases: Canvases,
) {
    for (pane, sight) in &panes {
        let (cells, canvas) = (hint.cells(pane.seat), canvases.of(pane));
        let player = seats.get(pane.seat).and_then(|it| poses.get(it).ok());
        let Some((goal, player)) = cells.last().zip(player) else { continue };
        let drift = (time.elapsed_secs_wrapped() * DRIFT).fract();
        let mut level = player.height.round() as i32;
        for index in 0..cells.len() {
            let along = index as f32 + drift;
            let at = rounded(cells, along);
            // A route that gets to a span at its level goes along it, and any other goes under it.
            let cell = cells[(along.round() as usize).min(cells.len() - 1)];
            let mut spans = ground.spans_at(cell).map(|rail| rail.level_at(cell));
            let span = spans.find(|span| span.abs_diff(level) <= 1);
            level = span.unwrap_or(ground.position(cell).height);
            let point = underfoot(&ground, at, level as f32) + Vec3::Y * 0.12;
            let clearance = (at.distance(player.at) - 1.7).min(at.distance(goal.as_vec2()) - 0.9);
            let on_rail = span.is_some()
                || ground.rails_at(cell_of(at)).any(|rail| rail.mode() == RailMode::Grind);
            let point = point + Vec3::Y * f32::from(on_rail) * RAIL_TOP;
            if clearance > 0.0 && sight.shows(point, 1.0) {
                let radius = (0.003 / sight.scale_at(point)).max(0.12);
                let paint = Paint::WHITE.glowing().faded(0.8 * clearance.min(1.0));
                canvas.decals.disc(point, 10, radius, paint);
            }
        }
    }
}

/// The point so many cells `along` a route, with its corners rounded off.
fn rounded(cells: &[IVec2], along: f32) -> Vec2 {
    let point = |along: f32| {
        let cell = |index: f32| cells[(index as usize).min(cells.len() - 1)].as_vec2();
        cell(along).lerp(cell(along + 1.0), along.max(0.0).fract())
    };
    (point(along - 1.0) + point(along) + point(along + 1.0)) / 3.0
}
