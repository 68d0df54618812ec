//! From far away, rails and small obstacles would be less than a pixel wide. These marks stand in
//! for them, and keep their size on the screen.

use bevy::prelude::*;
use dd_game::{Bumper, Ground, OneWay, Pose, Prop};
use dd_physics::RailMode;

use super::{
    ViewSystems,
    canvas::Canvas,
    lens::Sight,
    paint::Paint,
    relief::{lift, to_world},
};
use crate::palette;

/// The least width of a mark, as a share of the picture's height.
const THINNEST: f32 = 0.004;

/// Marks are drawn where a cell is smaller than this share of the picture's height.
const SMALL_CELL: f32 = 0.03;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_marks.in_set(ViewSystems::Draw));
}

fn draw_marks(
    (ground, sight): (Res<Ground>, Res<Sight>),
    (bumpers, gates): (Query<&Bumper>, Query<&OneWay>),
    props: Query<&Pose, With<Prop>>,
    mut canvas: ResMut<Canvas>,
) {
    let scale = sight.scale_at(lift(sight.cells.as_rect().center(), 0.0));
    if scale > SMALL_CELL {
        return;
    }
    let (model, width) = (&mut canvas.guides, THINNEST / scale);
    for rail in ground.rails() {
        let (from, to) = rail.ends();
        if !IRect::from_corners(from, to).inflate(1).intersect(sight.cells).is_empty() {
            let colour =
                if rail.mode() == RailMode::Grind { palette::GRIND } else { palette::BOOST };
            let [from, to] = [from, to].map(|end| to_world(end.as_vec2(), rail.height() as f32));
            model.stroke(from, to, width, Paint::from(colour).glowing());
        }
    }
    let spot = |cell: IVec2| to_world(cell.as_vec2(), ground.position(cell).height as f32);
    let dots = bumpers.iter().map(|bumper| (spot(bumper.at), palette::BUMPER));
    let dots = dots.chain(gates.iter().map(|gate| (spot(gate.at), palette::GATE)));
    let dots = dots.chain(props.iter().map(|at| (to_world(at.at, at.height), palette::CREAM)));
    for (at, colour) in dots.filter(|(at, _)| sight.is_far(*at) && sight.shows(*at, 1.0)) {
        model.disc(at, 6, width.max(0.4), Paint::from(colour).glowing());
    }
}
