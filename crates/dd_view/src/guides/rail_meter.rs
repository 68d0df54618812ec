//! A meter over a grinding player's head, which shows the lean across the rail.

use dd_physics::balance::ground_lean;

use super::ring::before_figures;
use crate::{figures::Figure, prelude::*};

/// Half its length and half its width, and how far up the picture from the wheels its lowest end is, in cells.
const REACH: f32 = 0.75;
const HALF_WIDTH: f32 = 0.085;
const ABOVE: f32 = 2.05;

/// Where each colour ends, as a share of the fall threshold.
const BANDS: [(f32, [u8; 3]); 3] =
    [(1.0, palette::DANGER), (0.78, palette::GRIND), (0.48, palette::GATE)];

pub(super) fn draw_rail_meters(
    panes: Query<(&Pane, &Sight)>,
    seats: Res<Seats>,
    couriers: Query<(&Stance, &Pose, &Figure)>,
    rules: Res<ActiveRules>,
    mut canvases: Canvases,
) {
    for (pane, sight) in &panes {
        let courier = seats.get(pane.seat).and_then(|it| couriers.get(it).ok());
        let Some((stance, pose, &Figure { foot: Some(foot), .. })) = courier else { continue };
        let Some(rail) = stance.rail().filter(|_| pose.grinding && !sight.is_far(foot)) else {
            continue;
        };
        let lean = ground_lean(pose.balance) / rules.tuning().fall_threshold;
        let (way, share) = reading(rail.spot(pose.at).axis, lean, flatten(*sight.eye.right()));
        let centre = foot + sight.eye.up() * (ABOVE + REACH * way.y.abs());
        let draw = |model: &mut Model| model.at(Vec3::ZERO, way.to_angle(), |it| meter(it, share));
        // Once where no house hides it, and once where no stack does.
        let canvas = canvases.of(pane);
        canvas.guides.facing_camera(centre, draw);
        canvas.glows.within(before_figures(centre, sight), |it| it.facing_camera(Vec3::ZERO, draw));
    }
}

/// The direction in the picture that is across a rail, and the lean that way. The bead then moves as the
/// courier does, and the key that saves it points the other way. `right` is the picture's, on the map.
fn reading(axis: Vec2, lean: Vec2, right: Vec2) -> (Vec2, f32) {
    let across = axis.perp();
    (Vec2::new(across.dot(right), across.dot(right.perp())), lean.dot(across).clamp(-1.0, 1.0))
}

fn meter(model: &mut Model, share: f32) {
    let ink = Paint::from(palette::INK).glowing();
    let mut bar = |reach: f32, half_width: f32, paint, has_round_ends: bool| {
        model.plate(Vec3::ZERO, reach * 2.0, half_width * 2.0, paint);
        for end in [-reach, reach].into_iter().filter(|_| has_round_ends) {
            model.disc(Vec3::X * end, 12, half_width, paint);
        }
    };
    bar(REACH, HALF_WIDTH + 0.05, ink, true);
    for (end, colour) in BANDS {
        bar(REACH * end, HALF_WIDTH, Paint::from(colour).glowing(), end == 1.0);
    }
    model.plate(Vec3::ZERO, 0.04, HALF_WIDTH * 2.0, ink);
    model.disc(Vec3::X * REACH * share, 14, 0.19, ink);
    model.disc(Vec3::X * REACH * share, 14, 0.14, Paint::WHITE.glowing());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bead_goes_the_way_of_the_lean_across_the_rail_and_ignores_the_rest() {
        let bead = |axis, right| {
            let (way, share) = reading(axis, Vec2::new(0.5, -0.25), right);
            way * share
        };
        assert_eq!([Vec2::Y, -Vec2::Y].map(|axis| bead(axis, Vec2::X)), [Vec2::X * 0.5; 2]);
        assert_eq!(bead(Vec2::X, Vec2::X), Vec2::Y * -0.25);
        assert_eq!(bead(Vec2::Y, -Vec2::X), Vec2::X * -0.5);
    }
}
