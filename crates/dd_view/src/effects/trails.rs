//! The marks that couriers' wheels leave.

use std::collections::VecDeque;

use crate::{
    figures::{Figure, Ghost, SeatStyles, Trail},
    prelude::*,
};

/// The seconds that a trail takes to fade.
const TRAIL_TIME: f32 = 0.9;
const TRAIL_POINTS: usize = 40;

/// The cells between a trail's points.
const SPACING: f32 = 0.25;

/// How far each wheel's mark lies to the side, and above the street.
const HALF_TRACK: f32 = 0.15;
const ABOVE_STREET: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Figure, WheelMarks>()
        .add_systems(PostUpdate, draw_trails.in_set(ViewSystems::Draw));
}

/// Where a body has lately been, and how much of each point's time is left, oldest first.
#[derive(Component, Default)]
struct WheelMarks(VecDeque<(Vec3, f32)>);

fn draw_trails(
    mut bodies: Query<(&Figure, &mut WheelMarks, Option<&Seat>), (With<Courier>, Without<Ghost>)>,
    sights: Sights,
    time: PlayTime,
    styles: SeatStyles,
    mut canvas: ResMut<Canvas>,
) {
    for (figure, mut trail, seat) in &mut bodies {
        let near = figure.foot.filter(|foot| !figure.was_put_there() && !sights.is_far(*foot));
        let Some(foot) = near else {
            trail.0.clear();
            continue;
        };
        trail.0.retain_mut(|(_, left)| {
            *left -= time.delta() / TRAIL_TIME;
            *left > 0.0
        });
        let head = (foot + Vec3::Y * ABOVE_STREET, 1.0);
        if trail.0.back().is_none_or(|(last, _)| last.distance(head.0) > SPACING) {
            trail.0.push_back(head);
        }
        // Time stands still while a replay is scrubbed, so age alone would not limit it.
        if trail.0.len() > TRAIL_POINTS {
            trail.0.pop_front();
        }

        let points = trail.0.iter().copied().chain([head]);
        for (from, to) in points.clone().zip(points.skip(1)) {
            let right = (to.0 - from.0).cross(Vec3::Y).normalize_or_zero();
            for wheel in [-HALF_TRACK, HALF_TRACK] {
                let corner = |(point, left): (Vec3, f32), edge: f32| {
                    let (half_width, paint) =
                        wheel_mark(styles.outfit(seat).trail, styles.jacket(seat), left);
                    (point + right * (wheel + edge * half_width), paint)
                };
                let corners = [(from, 1.0), (to, 1.0), (to, -1.0), (from, -1.0)];
                canvas.decals.blend(corners.map(|(end, edge)| corner(end, edge)));
            }
        }
    }
}

/// The half-width and the colour of a wheel's mark where it has this share of its time left.
fn wheel_mark(trail: Trail, jacket: Paint, left: f32) -> (f32, Paint) {
    let (width, paint) = match trail {
        Trail::Standard => return (0.035, jacket.glowing().faded(left * left * 0.5)),
        Trail::Chalk => (0.05, IVORY),
        Trail::Neon => (0.06, Paint::hex(0xFF_40_D0).mix(Paint::hex(0x40_F0_FF), left)),
        Trail::Fire => {
            (0.15 * left, Paint::hex(0xE8_20_10).mix(Paint::hex(0xFF_D0_40), left * left))
        }
        Trail::Rainbow => (0.15, Color::hsl(left * 330.0, 0.95, 0.6).into()),
        Trail::Stardust => {
            let twinkle = (left * 23.0).sin().abs();
            (0.02 + 0.1 * twinkle, Paint::hex(0x90_70_FF).mix(Paint::hex(0xFF_F0_B0), twinkle))
        }
    };
    (width, paint.glowing().faded(left.sqrt() * 0.8))
}
