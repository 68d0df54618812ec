//! Everything that keeps to a path or a timetable. It is drawn from the terrain's movers, so another
//! crate's obstacle that is made of them needs no look of its own.

mod crossings;
mod lanes;
mod map_marks;
mod shown;
mod traffic;

use dd_physics::MoverKind;

use self::shown::ShownMover;
use super::drawing::Activity;
use crate::{prelude::*, town::Town};

/// The most that a mover's drawing reaches beyond its outline, in cells.
const OVERHANG: f32 = 4.0;

/// Where a cell is less than this share of the picture's height, a mark stands for a vehicle.
const SPECK: f32 = 0.008;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_movers.in_set(ViewSystems::Draw));
}

fn draw_movers(
    ground: Res<Ground>,
    moment: Res<Moment>,
    sights: Sights,
    town: Res<Town>,
    activity: Res<Activity>,
    mut canvas: ResMut<Canvas>,
) {
    let is_far = sights.iter().any(|sight| sight.scale_at(sight.subject()) < SPECK);
    if !is_far {
        let bounds =
            sights.iter().map(|sight| sight.cells).fold(IRect::EMPTY, |all, it| all.union(it));
        lanes::draw(&mut canvas.decals, &ground, bounds, |point| sights.show(point, 1.5));
    }
    for mut shown in ShownMover::all(&ground, *moment) {
        let (foot, half) = (shown.foot, shown.mover.half_size());
        if !sights.show(foot, half.length() + OVERHANG) {
            continue;
        }
        shown.style = town.style_at(foot, half.x, palette::TRAFFIC.into());
        shown.has_headlights = town.sky() == Sky::Night;
        shown.nearest_body = activity.distance_to_nearest_body(foot);
        draw_mover(&mut canvas, &shown, is_far);
    }
}

/// Draws the movers within an area, as they are at the start.
pub(crate) fn draw_still_movers(canvas: &mut Canvas, terrain: &Terrain, area: IRect) {
    lanes::draw(&mut canvas.decals, terrain, area, |_| true);
    let all = ShownMover::all(terrain, default());
    for shown in all.filter(|shown| area.contains(cell_of(shown.pose.at))) {
        draw_mover(canvas, &shown, false);
    }
}

fn draw_mover(canvas: &mut Canvas, shown: &ShownMover, is_far: bool) {
    match shown.mover.kind() {
        MoverKind::Ferry => crossings::ferry(canvas, shown),
        MoverKind::Drawbridge => crossings::drawbridge(canvas, shown),
        MoverKind::Barrier => crossings::barrier(canvas, shown),
        _ if is_far => canvas.guides.at(shown.foot, shown.pose.heading.to_angle(), |model| {
            let size = shown.mover.half_size() * 2.0;
            model.plate(Vec3::ZERO, size.x, size.y, Paint::from(palette::TRAFFIC).glowing());
        }),
        MoverKind::Tram => traffic::tram(canvas, shown),
        MoverKind::CraneLoad => traffic::crane_load(canvas, shown),
        MoverKind::Person => traffic::person(canvas, shown),
        _ => traffic::van(canvas, shown),
    }
}
