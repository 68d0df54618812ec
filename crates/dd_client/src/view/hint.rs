//! The route hint: arrowheads that drift along the streets to the nearest job.

use bevy::prelude::*;
use dd_game::{Ground, Player, Pose, rival::RouteHint};

use super::{
    ShowGuides, ViewSystems,
    canvas::Canvas,
    lens::Sight,
    paint::Paint,
    relief::{lift, underfoot},
};

/// The cells of the route between one arrowhead and the next.
const SPACING: usize = 2;

/// The cells a second at which they drift.
const DRIFT: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        draw_hint.in_set(ViewSystems::Draw).run_if(resource_equals(ShowGuides(true))),
    );
}

fn draw_hint(
    (hint, ground, sight): (If<Res<RouteHint>>, Res<Ground>, Res<Sight>),
    player: Single<&Pose, With<Player>>,
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
) {
    let cells = hint.cells();
    let Some(goal) = cells.last() else { return };
    let drift = (time.elapsed_secs_wrapped() * DRIFT).rem_euclid(SPACING as f32);
    // Counting back from the goal keeps them in place as the near end of the route is used up.
    for index in (0..cells.len()).rev().step_by(SPACING) {
        let along = index as f32 + drift;
        let at = rounded(cells, along);
        let level = ground.position(cells[(along.round() as usize).min(cells.len() - 1)]).height;
        let point = underfoot(&ground, at, level as f32) + Vec3::Y * 0.12;
        let clearance = (at.distance(player.at) - 1.7).min(at.distance(goal.as_vec2()) - 0.9);
        if clearance > 0.0 && sight.shows(point, 1.0) {
            let heading =
                (rounded(cells, along + 0.5) - rounded(cells, along - 0.5)).normalize_or_zero();
            let size = (0.005 / sight.scale_at(point)).max(0.2);
            let paint = Paint::WHITE.glowing().faded(0.7 * clearance.min(1.0));
            canvas.decals.chevron(point, lift(heading, 0.0) * size, size * 1.25, paint);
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
