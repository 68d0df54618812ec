//! From far away, rails and small things would be less than a pixel wide. These marks stand in for
//! them, and keep their size on the screen.

use dd_game::Prop;

use super::look::Look;
use crate::prelude::*;

/// The least width of a mark, as a share of the picture's height.
const THINNEST: f32 = 0.004;

/// Lines are drawn where a cell is smaller than this share of the picture's height.
const SMALL_CELL: f32 = 0.03;

/// The width of the mark of one cell, in cells.
const SPOT: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_props.in_set(ViewSystems::Draw));
}

/// A view that is far enough off for marks, and their least width in cells.
fn least_width<'a>(sights: &'a Sights) -> Option<(&'a Sight, f32)> {
    sights.iter().find_map(|sight| {
        let scale = sight.scale_at(sight.subject());
        (scale <= SMALL_CELL).then_some((sight, THINNEST / scale))
    })
}

pub(super) fn draw_marks<T: Look>(
    obstacles: Query<&T>,
    ground: Res<Ground>,
    sights: Sights,
    mut canvas: ResMut<Canvas>,
) {
    let Some((sight, least)) = least_width(&sights) else { return };
    let spot = |cell: IVec2| {
        let span = ground.spans_at(cell).map(|rail| rail.level_at(cell)).max();
        to_world(cell.as_vec2(), span.unwrap_or(ground.position(cell).height) as f32)
    };
    for mark in obstacles.iter().flat_map(T::parts) {
        if IRect::from_corners(mark.from, mark.to).inflate(1).intersect(sight.cells).is_empty() {
            continue;
        }
        let (from, to, paint) =
            (spot(mark.from), spot(mark.to), Paint::from(mark.colour).glowing());
        if mark.is_line {
            canvas.guides.stroke(from, to, least, paint);
        } else if sight.is_far(from) {
            let size = ((to - from).abs() + SPOT).max(Vec3::splat(2.0 * least));
            canvas.guides.plate(from.midpoint(to), size.x, size.z, paint);
        }
    }
}

fn draw_props(props: Query<&Pose, With<Prop>>, sights: Sights, mut canvas: ResMut<Canvas>) {
    let Some((sight, least)) = least_width(&sights) else { return };
    for at in props.iter().map(|pose| to_world(pose.at, pose.height)) {
        if sight.is_far(at) && sight.shows(at, 1.0) {
            canvas.guides.disc(at, 6, least.max(SPOT / 2.0), Paint::from(palette::CREAM).glowing());
        }
    }
}
