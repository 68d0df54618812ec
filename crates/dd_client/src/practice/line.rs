//! The coach's line, drawn so that it shows what to press along it.

use dd_physics::Key;

use crate::{flow::Ride, prelude::*};

/// In cells. A sprint is wider as well as pink, and the brake is crosses, so colour is never the only cue.
const WIDTH: f32 = 0.16;
const SPRINT_WIDTH: f32 = 0.3;
const CROSS: f32 = 0.45;
const ARROW: f32 = 1.1;

/// The cells between two crosses.
const CROSS_SPACING: f32 = 0.6;

/// Lifts it off the ground, in levels.
const HOVER: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_in_drill.run_if(in_state(ShowsRide)));
}

fn show_in_drill(ride: If<Res<Ride>>, mut sketch: ResMut<Sketch>) {
    if let Some(drill) = &ride.drill {
        draw(&drill.line, &mut sketch);
    }
}

pub(super) fn place(pose: &Pose) -> Vec3 {
    to_world(pose.at, pose.height + HOVER)
}

/// Draws the line through a pose for each tick, with an arrow wherever another direction is pressed.
pub(super) fn draw(poses: &[Pose], sketch: &mut Sketch) {
    let mut previous: Option<&Pose> = None;
    for stretch in poses.chunk_by(|a, b| (a.key, a.sprint) == (b.key, b.sprint)) {
        let first = &stretch[0];
        let mut points = Vec::from_iter(previous.into_iter().chain(stretch).map(place));
        match first.key {
            Key::Brake => {
                points.dedup_by(|a, b| a.distance(*b) < CROSS_SPACING);
                points.into_iter().for_each(|at| sketch.cross(at, CROSS, in_world(DANGER)));
            }
            _ if first.sprint => sketch.path(points, SPRINT_WIDTH, in_world(BUMPER)),
            _ => sketch.path(points, WIDTH, in_world(GATE)),
        }
        if matches!(first.key, Key::Push(_)) && previous.is_none_or(|it| it.key != first.key) {
            arrow(first, sketch);
        }
        previous = stretch.last();
    }
}

fn arrow(pose: &Pose, sketch: &mut Sketch) {
    let way = pose.key.heading() * ARROW;
    let point = |offset: Vec2| place(&Pose { at: pose.at + offset, ..*pose });
    let barb = |side: f32| point(way * 0.65 + way.perp() * 0.25 * side);
    for from in [point(Vec2::ZERO), barb(1.0), barb(-1.0)] {
        sketch.path([from, point(way)], WIDTH * 0.6, Color::WHITE);
    }
}

/// How to read the line. It names only what is on it.
pub(super) fn legend(advice: impl ToPhrase, poses: &[Pose]) -> Phrase {
    let sprints = poses.iter().any(|it| it.sprint);
    let brakes = poses.iter().any(|it| it.key == Key::Brake);
    match (sprints, brakes) {
        (false, false) => phrase!("drill-follow", advice),
        (true, false) => phrase!("drill-follow-sprint", advice),
        (false, true) => phrase!("drill-follow-brake", advice),
        (true, true) => phrase!("drill-follow-both", advice),
    }
}
