//! What there is to ride to: parcels to pick up, and a beam over each of them and each recipient.

use dd_game::{Waypoint, WaypointKind};

use crate::{
    figures::{INK, Pen, Spills, badge, lying, parcel},
    prelude::*,
    town::Town,
};

const BEAM_HEIGHT: f32 = 6.0;

/// How high a waypoint's badge floats.
const SIGN_HEIGHT: f32 = 2.5;

/// The least size of a sign, as a share of the picture's height, so that the map view shows it.
const SMALLEST_SIGN: f32 = 0.02;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_waypoints.in_set(ViewSystems::Draw));
}

fn draw_waypoints(
    waypoints: Res<Waypoints>,
    spills: Spills,
    ground: Res<Ground>,
    town: Res<Town>,
    panes: Query<(&Pane, &Sight)>,
    rules: Res<ActiveRules>,
    time: Res<Time<Real>>,
    mut canvases: Canvases,
) {
    let shown = panes
        .iter()
        .flat_map(|(pane, sight)| waypoints[pane.seat].iter().map(move |it| (pane, sight, it)));
    for (pane, sight, waypoint) in shown {
        let canvas = canvases.of(pane);
        let foot = underfoot(&ground, waypoint.position.at, waypoint.position.height as f32);
        if !sight.shows(foot, BEAM_HEIGHT) {
            continue;
        }
        let seconds = time.elapsed_secs_wrapped() + f32::from(waypoint.parcel.badge as u8);
        if waypoint.kind == WaypointKind::PickUp {
            if spills.has(waypoint) {
                continue;
            }
            let mut place = lying(foot);
            if waypoint.active {
                place.translation.y += 0.35 + (seconds * 3.0).sin() * 0.1;
                place.rotate_y(seconds * 1.5);
            }
            shadow(&mut canvas.decals, foot, 0.45);
            let style = town.style_at(foot, 0.4, palette::CREAM.into());
            let pen = &mut Pen::new(&mut canvas.figures, style, sight.scale_at(foot));
            parcel(pen, place, waypoint.parcel);
        }
        if waypoint.active {
            beam(canvas, &ground, foot, rules.reach(), seconds);
            let radius = (SMALLEST_SIGN / sight.scale_at(foot)).max(0.4);
            let height = SIGN_HEIGHT + (seconds * 3.0).sin() * 0.08;
            sign(&mut canvas.guides, foot + Vec3::Y * (height + radius), radius, waypoint);
        }
    }
}

/// A shaft of light, and a ring on the ground that shows how near is near enough.
fn beam(canvas: &mut Canvas, terrain: &Terrain, foot: Vec3, reach: f32, seconds: f32) {
    let white = Paint::hex(0xFF_F8_E8).glowing();
    let ripple = (seconds * 0.8).fract();
    let (wave, faint) = (reach + ripple * 0.6, white.faded(0.5 * (1.0 - ripple)));
    // It goes up a ramp, but not up a terrace.
    let on = |(radius, paint): (f32, Paint), spoke: Vec3| {
        let point = foot + spoke * radius;
        let ramp = height_at(terrain, flatten(point)).filter(|y| y - foot.y < 1.5 * LEVEL * radius);
        (point.with_y(ramp.map_or(foot.y, |y| y.max(foot.y)) + 0.05), paint)
    };
    for (inner, outer) in [
        ((0.3, white.faded(0.02)), (reach - 0.08, white.faded(0.22))),
        ((reach - 0.08, white), (reach, white)),
        ((wave - 0.06, faint), (wave, faint)),
    ] {
        for (a, b) in spokes(24) {
            canvas.decals.blend([on(inner, a), on(outer, a), on(outer, b), on(inner, b)]);
        }
    }
    // Its far side only, seen from within, so that it never veils what stands in it.
    for (a, b) in spokes(12) {
        let (a, b, up) = (foot + a * 0.5, foot + b * 0.5, Vec3::Y * BEAM_HEIGHT);
        canvas.glows.gradient([b, a, a + up, b + up], white.faded(0.3), white.faded(0.0));
    }
}

/// The job's badge on a pin: dark on white to pick up, and white on dark to hand over.
fn sign(model: &mut Model, centre: Vec3, radius: f32, waypoint: &Waypoint) {
    let white = Paint::WHITE.glowing();
    let (field, mark) =
        if waypoint.kind == WaypointKind::PickUp { (white, INK) } else { (INK, white) };
    model.facing_camera(centre, |model| {
        let point = [v(-0.6, 0.0, 0.7), v(0.0, 0.0, 1.6), v(0.6, 0.0, 0.7)];
        model.face(point.map(|corner| corner * radius), white);
        model.disc(Vec3::ZERO, 18, radius, white);
        model.disc(Vec3::Y * radius * 0.03, 18, radius * 0.84, field);
        badge(model, Vec3::Y * radius * 0.06, radius * 0.55, waypoint.parcel.badge, mark);
    });
}
