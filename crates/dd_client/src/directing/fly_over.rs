//! The fly-over with which a new route opens. `input/skipping.rs` ends it early.

use std::path::PathBuf;

use dd_game::restart;
use dd_level::route::{FlowField, Streets};
use dd_view::{Director, FlyOver, Shot};

use crate::{
    campaign::Campaign,
    flow::Ride,
    prelude::*,
    storage::{RecordKey, Records},
};

/// A route that stays within so many cells of its start is in the picture already.
const IN_SIGHT: f32 = 14.0;

/// The ticks between the points that are taken from a stored run.
const STRIDE: usize = 8;

pub(super) fn plugin(app: &mut App) {
    let begin = begin.after(restart).run_if(in_state(Session::Recorded));
    app.add_systems(OnEnter(Phase::Ready), begin);
}

/// A route is new if the player has never finished it, and has not opened it since the game was started.
fn begin(
    ride: If<Res<Ride>>,
    ground: Res<Ground>,
    campaign: Res<Campaign>,
    records: Res<Records>,
    graphics: Res<Graphics>,
    mut opened: Local<Vec<(String, Option<PathBuf>)>>,
    mut director: ResMut<Director>,
) {
    director.shot = None;
    let Setup { level, mode, .. } = &ride.setup;
    // Not by its fingerprint, or a file would be new each time that it is saved.
    let route = (level.name.clone(), ride.file.clone());
    if mode.scoring().is_some() || opened.contains(&route) {
        return;
    }
    opened.push(route);
    let has_record =
        |clock| records.best(&RecordKey::of(&ride.setup.clone().with_clock(clock))).is_some();
    let stops = Vec::from_iter(level.deliveries.iter().flat_map(|it| [it.from, it.to]));
    let is_in_sight = stops.iter().all(|it| (*it - level.start).as_vec2().length() <= IN_SIGHT);
    if !graphics.shake || is_in_sight || [Clock::Real, Clock::Turn].into_iter().any(has_record) {
        return;
    }
    // The slowest medal's run takes the jumps that the route needs, and gives no short cut away.
    let stored = |medal| campaign.medal_run(ride.built_in.as_ref()?, Clock::Real, medal);
    let run = [Medal::Bronze, Medal::Top].into_iter().find_map(stored);
    let way = match run.filter(|run| run.fits(&ride.setup).is_ok()) {
        Some(run) => way_of(&run),
        None => way_through(&[&[level.start], &stops[..]].concat(), &ground),
    };
    director.shot = FlyOver::new(way).map(Shot::FlyOver);
}

fn way_of(run: &Replay) -> Vec<Vec3> {
    let poses = (0..=run.ticks()).step_by(STRIDE).filter_map(|tick| run.path().pose(tick as f32));
    poses.map(|pose| to_world(pose.at, pose.height)).collect()
}

/// By the streets, and straight to any stop that they do not lead to.
fn way_through(stops: &[IVec2], terrain: &Terrain) -> Vec<Vec3> {
    let (streets, mut cells) = (Streets::new(terrain), Vec::new());
    for leg in stops.windows(2) {
        cells.push(leg[0]);
        cells.extend(FlowField::between(&streets, leg[0], leg[1]).path(leg[0]));
        cells.push(leg[1]);
    }
    let places = cells.into_iter().map(|cell| terrain.position(cell));
    places.map(|place| to_world(place.at, place.height as f32)).collect()
}
