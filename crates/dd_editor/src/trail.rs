//! The trail of the latest test ride, with a cross at each fall.

use dd_game::Pose;
use dd_ui::palette::in_world;
use dd_view::{Sketch, to_world};

use crate::{
    markers::{HOVER, LINE_SPACING, stroke_width},
    prelude::*,
    session::Editor,
};

/// After an edit it stays, faintly, since it is what the next edits go by.
const OUTDATED_ALPHA: f32 = 0.45;

/// The most points of a trail. A longer ride's are further apart.
const MOST_POINTS: usize = 4000;

pub(crate) fn sketch(editor: Res<Editor>, mut sketch: ResMut<Sketch>) {
    let Some(ride) = editor.test_rides.latest() else { return };
    let alpha = if ride.is_outdated(editor.document.level()) { OUTDATED_ALPHA } else { 1.0 };
    let spacing = LINE_SPACING.max(ride.run.ticks() as usize / MOST_POINTS);
    let ticks = (0..=ride.run.ticks()).step_by(spacing);
    let poses = Vec::from_iter(ticks.filter_map(|tick| ride.run.path().pose(tick as f32)));
    let place = |pose: &Pose| to_world(pose.at, pose.height + HOVER);
    let [line, fall] = [palette::BOOST, palette::DANGER].map(|it| in_world(it).with_alpha(alpha));
    sketch.path(poses.iter().map(place), 2.0 * stroke_width(&editor), line);
    for [before, now] in poses.array_windows() {
        if now.fallen.is_some() && before.fallen.is_none() {
            sketch.cross(place(now), 1.0, fall);
        }
    }
}
