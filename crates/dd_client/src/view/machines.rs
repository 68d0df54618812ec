//! The moving parts of obstacles: bumpers that squash, flaps that swing and chevrons that run.

use bevy::prelude::*;
use dd_game::{Ground, Happened, Pose, What};
use dd_physics::{BUMPER_RADIUS, Direction, Feature, Rail, RailMode, Terrain};

use super::{
    ViewSystems,
    canvas::Canvas,
    figures::{Figure, shadow},
    lens::Sight,
    model::{Model, v},
    paint::Paint,
    relief::{RAIL_TOP, flatten, height_at, lift, rail_bed},
    town::{ARCH_HEIGHT, STRIP_TOP, cells_of},
};
use crate::palette;

/// The seconds for which a bumper wobbles.
const SQUASH_TIME: f32 = 0.5;

/// Chevrons run this many cells a second.
const CHEVRON_SPEED: f32 = 1.8;

/// With more cells than this in sight, moving parts are too small to see.
const MOST_CELLS: i32 = 40_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_machines.in_set(ViewSystems::Draw));
}

fn draw_machines(
    (ground, sight, time): (Res<Ground>, Res<Sight>, Res<Time<Real>>),
    bodies: Query<&Figure, With<Pose>>,
    mut happenings: MessageReader<Happened>,
    mut hits: Local<Vec<(IVec2, f32)>>,
    mut canvas: ResMut<Canvas>,
) {
    hits.retain_mut(|(_, age)| {
        *age += time.delta_secs() / SQUASH_TIME;
        *age < 1.0
    });
    for happened in happenings.read() {
        if let What::Bumper(cell) = happened.what {
            hits.push((cell, 0.0));
        }
    }
    let area = sight.cells.intersect(IRect::from_corners(IVec2::ZERO, ground.size()));
    if area.size().element_product() > MOST_CELLS {
        return;
    }
    let feet: Vec<Vec3> = bodies.iter().filter_map(|figure| figure.foot).collect();
    let seconds = time.elapsed_secs_wrapped();
    for cell in cells_of(area) {
        for rail in ground.rails_at(cell).filter(|rail| rail.mode() == RailMode::Boost) {
            chevron(&mut canvas.decals, &ground, rail, cell, seconds);
        }
        let feature = ground.feature(cell).filter(|feature| *feature != Feature::Wall);
        let foot = feature.and_then(|_| height_at(&ground, cell.as_vec2()));
        let Some(foot) = foot.map(|y| lift(cell.as_vec2(), y)).filter(|at| sight.shows(*at, 2.0))
        else {
            continue;
        };
        if let Some(Feature::OneWay(way)) = feature {
            flaps(&mut canvas.glows, foot, way, &feet, seconds);
        } else {
            let age = hits.iter().rfind(|(hit, _)| *hit == cell).map_or(1.0, |(_, age)| *age);
            shadow(&mut canvas.decals, foot, 0.75);
            bumper(&mut canvas.figures, foot, age);
        }
    }
}

fn chevron(model: &mut Model, terrain: &Terrain, rail: &Rail, cell: IVec2, seconds: f32) {
    let along = (seconds * CHEVRON_SPEED).fract() - 0.5;
    let at = cell.as_vec2() + rail.direction().offset().as_vec2() * along;
    let ahead = rail.direction().unit() * 0.24;
    let [back, tip] = [at - ahead, at + ahead].map(|at| rail_bed(terrain, rail, at));
    let (first, last) = rail.ends();
    // They fade in and out at the ends, so that none pops up or runs off the strip.
    let room = if cell == first {
        along + 0.3
    } else if cell == last {
        0.3 - along
    } else {
        1.0
    };
    let paint = Paint::from(palette::BOOST).glowing().faded((room * 4.0).clamp(0.0, 1.0));
    let slope = ((tip - back) / 2.0).clamp(Vec3::splat(-RAIL_TOP), Vec3::splat(RAIL_TOP));
    model.chevron(back.midpoint(tip) + Vec3::Y * (STRIP_TOP + 0.04), slope, 0.32, paint);
}

/// Strips that hang from a gate's arch, blown the way that it lets through.
fn flaps(model: &mut Model, foot: Vec3, way: Direction, bodies: &[Vec3], seconds: f32) {
    let nearest = bodies.iter().map(|body| body.distance(foot)).fold(f32::MAX, f32::min);
    let pushed = (1.3 - nearest).clamp(0.0, 0.9);
    let paint = Paint::from(palette::GATE).glowing().faded(0.35);
    model.at(foot + Vec3::Y * ARCH_HEIGHT, way.unit().to_angle(), |model| {
        for z in [-0.32, 0.0, 0.32] {
            let flutter = (seconds * 3.0 + flatten(foot).element_sum() + z * 4.0).sin() * 0.1;
            let swing = Vec2::from_angle(0.4 + flutter + pushed) * 0.75;
            let (top, tip, half) = (Vec3::Z * z, v(swing.y, -swing.x, z), Vec3::Z * 0.14);
            model.sheet([top - half, top + half, tip + half, tip - half], paint);
        }
    });
}

/// A striped drum, `age` of the way through the wobble from its last hit.
fn bumper(model: &mut Model, foot: Vec3, age: f32) {
    const R: f32 = BUMPER_RADIUS;
    let squash = (1.0 - age).powi(2) * (age * 16.0).cos() * 0.45;
    let scale = v(1.0 + squash * 0.7, 1.0 - squash, 1.0 + squash * 0.7);
    let (pink, white) = (Paint::from(palette::BUMPER), Paint::hex(0xFF_F4_F4));
    model.within(Transform::from_translation(foot).with_scale(scale), |model| {
        model.lathe(Vec3::ZERO, 12, &[(R - 0.06, -0.1), (R, 0.2)], pink.shade(0.8));
        model.lathe(Vec3::ZERO, 12, &[(R, 0.2), (R, 0.38)], white);
        model.lathe(Vec3::ZERO, 12, &[(R, 0.38), (R, 0.56), (R - 0.12, 0.68)], pink);
        model.lathe(Vec3::ZERO, 12, &[(R - 0.12, 0.68), (0.2, 0.71)], white);
        model.lathe(Vec3::ZERO, 12, &[(0.2, 0.71), (0.0, 0.76)], pink.glowing());
    });
}
