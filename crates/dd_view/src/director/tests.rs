use bevy::math::bounding::{Aabb3d, RayCast3d};
use dd_level::{
    generate,
    route::{FlowField, Streets},
};
use dd_physics::Feature;

use super::{framing::FLATTEST, *};
use crate::camera::turn_between;

/// In cells a second.
const SPEED: f32 = 7.0;

fn house_height(terrain: &Terrain, cell: IVec2) -> f32 {
    let is_wall = terrain.feature(cell) == Some(Feature::Wall);
    if is_wall { CellDice::at(cell / 3, 0).pick([1.5, 2.5, 3.0, 6.0]) } else { 0.0 }
}

/// Each frame of a shot of a ride between a city's stops, whose houses are up to a tower high.
fn film(shot: &Shot, rate: f32, may_swing: bool, mut frame: impl FnMut(&Scene, Vantage)) {
    let level = generate::city(3, generate::USUAL_SIZE, 0).unwrap();
    let terrain = level.terrain();
    let streets = Streets::new(&terrain);
    let leg = |ends: &[IVec2]| {
        Vec::from_iter(FlowField::between(&streets, ends[0], ends[1]).path(ends[0]))
    };
    let cells = level.stops.windows(2).flat_map(leg).take(200);
    let mut way = Vec::from_iter(cells.map(|cell| lift(cell.as_vec2(), 0.0)));
    way.dedup();
    assert!(way.len() > 100);
    let mut framing = Framing::new(Vantage::northwards(way[0], 20.0));
    for step in 0..((way.len() - 1) as f32 / SPEED * rate) as u32 {
        let cells = step as f32 / rate * SPEED;
        let (from, to) = (way[cells as usize], way[cells as usize + 1]);
        let foot = from.lerp(to, cells.fract());
        let scene = Scene {
            subject: Subject { foot, velocity: (to - from) * SPEED },
            skyline: Skyline(&|cell| house_height(&terrain, cell)),
            rig: Vantage::northwards(foot, 20.0),
            spread: Vec2::new(0.58, 0.325),
            room: Rect::new(-0.15, -1.0, 1.0, 1.0),
            orbiting: Orbiting { turn: Vec2::new(1.0, -1.0) / rate, zoom: 1.0 + 0.1 / rate },
            real_seconds: 1.0 / rate,
            play_seconds: 1.0 / rate,
            may_swing,
        };
        frame(&scene, framing.advance(shot, &scene));
    }
}

/// Asks Bevy's own ray casts, of every house near the line.
fn is_hidden(point: Vec3, eye: Vec3, skyline: Skyline) -> bool {
    let cast = RayCast3d::new(point, Dir3::new(eye - point).unwrap(), eye.distance(point));
    let near = IRect::from_corners(cell_of(flatten(point)), cell_of(flatten(eye))).inflate(1);
    cells_of(near).filter(|cell| skyline.0(*cell) > 0.0).any(|cell| {
        let half = v(0.499, skyline.0(cell) - 0.001, 0.499);
        cast.aabb_intersection_at(&Aabb3d::new(lift(cell.as_vec2(), 0.0), half)).is_some()
    })
}

#[test]
fn no_close_shot_is_ever_inside_or_behind_a_house() {
    for shot in [Shot::CloseUp, Shot::Follow, Shot::Trackside, Shot::Orbit] {
        for (rate, may_swing) in [(30.0, true), (144.0, true), (30.0, false)] {
            let (mut frames, mut hidden_from_the_rig, mut low) = (0, 0, 0);
            film(&shot, rate, may_swing, |scene, vantage| {
                let knees = scene.subject.knees();
                assert!(!is_hidden(knees, vantage.eye(), scene.skyline), "{shot:?}: {vantage:?}");
                assert!(vantage.pitch >= FLATTEST - 1e-4, "{shot:?}: {vantage:?}");
                frames += 1;
                hidden_from_the_rig += u32::from(is_hidden(knees, scene.rig.eye(), scene.skyline));
                low += u32::from(vantage.pitch < 60.0_f32.to_radians());
            });
            assert!(hidden_from_the_rig > 0, "the houses are no test");
            assert!(low * 2 > frames, "{shot:?} mostly looks straight down: {low} of {frames}");
        }
    }
}

#[test]
fn the_follow_is_the_same_at_any_frame_rate() {
    let yaws = |rate: f32| {
        let mut yaws = Vec::new();
        film(&Shot::Follow, rate, true, |_, vantage| yaws.push(vantage.yaw));
        Vec::from_iter(yaws.into_iter().step_by(rate as usize))
    };
    let (slow, fast) = (yaws(30.0), yaws(144.0));
    assert!(slow.iter().any(|yaw| turn_between(slow[0], *yaw).abs() > 1.0));
    assert!(slow.iter().zip(fast).all(|(a, b)| turn_between(*a, b).abs() < 0.2));
}

#[test]
fn a_trackside_camera_stands_still_for_a_second_or_more_on_average() {
    let mut eyes = Vec::new();
    film(&Shot::Trackside, 60.0, true, |_, vantage| eyes.push(vantage.eye()));
    let cuts = eyes.windows(2).filter(|pair| pair[0].distance(pair[1]) > 0.01).count();
    assert!(cuts > 3 && cuts * 60 < eyes.len(), "{cuts} cuts in {} frames", eyes.len());
}
