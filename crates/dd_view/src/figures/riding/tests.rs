use std::f32::consts::TAU;

use dd_game::Stack;
use dd_physics::{Tuning, balance::ground_lean};

use super::*;
use crate::{
    camera::{RIDING_DISTANCE, sight_of},
    figures::{
        body::{Costume, HEAD_RADIUS, Pen, Posture, Skeleton},
        parcels::{CARDBOARD, PARCEL},
    },
    prelude::*,
};

const WINDOW: Vec2 = Vec2::new(1280.0, 720.0);

fn riding_sight() -> Sight {
    sight_of(Vec3::ZERO, RIDING_DISTANCE, WINDOW)
}

/// `lean` is on the map, and of length 1 at the fall threshold.
fn running(way: Direction, lean: Vec2) -> Pose {
    let tuning = Tuning::default();
    let balance = ground_lean(lean) * tuning.fall_threshold;
    Pose { speed: way.unit() * tuning.top_speed(), key: Key::Push(way), balance, ..default() }
}

fn rider(pose: &Pose, eye: Transform) -> Rider {
    let (motion, costume) = (Motion::default().settled(pose, &default(), &eye), Costume::player());
    let (size, wheels) = (costume.size(), costume.wheels);
    Rider { motion, foot: Vec3::ZERO, size, wheels, is_loaded: pose.load > 0, eye, seconds: 0.0 }
}

/// How far the head, a hand or a foot is from where it is in another posture: the most, in pixels.
fn pixels_apart(postures: [Posture; 2], sight: &Sight) -> f32 {
    let [first, second] = postures.map(|posture| {
        let Skeleton { arms, legs, .. } = posture.skeleton;
        let ends = [posture.helmet.translation, arms[0].end, arms[1].end, legs[0].end, legs[1].end];
        ends.map(|point| sight.to_screen(point).unwrap())
    });
    first.into_iter().zip(second).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
}

#[test]
fn a_courier_is_about_an_eighth_of_the_pictures_height() {
    let sight = riding_sight();
    let shares = Direction::ALL.map(|way| {
        // Drawn in the camera's frame, its bounds are those in the picture.
        let (mut model, rider) = (Model::default(), rider(&running(way, Vec2::ZERO), sight.eye));
        model.turned(Vec3::ZERO, sight.eye.rotation.inverse(), |model| {
            let pen = &mut Pen::new(model, PartStyle::Solid, sight.scale_at(Vec3::ZERO));
            Costume::player().draw(pen, &rider.posture(), Stack::default(), 0.0);
        });
        model.bounds().unwrap().half_extents.y * 2.0 * sight.scale_at(Vec3::ZERO)
    });
    println!("A courier's share of the picture's height, by heading: {shares:.3?}");
    assert!(shares.iter().all(|share| (0.11..0.14).contains(share)), "{shares:?}");
}

#[test]
fn the_stack_never_hides_the_head_from_any_side() {
    let leans =
        Direction::ALL.into_iter().flat_map(|way| [0.0, 0.6, 1.0].map(|it| way.unit() * it));
    let rides = leans.flat_map(|lean| Direction::ALL.map(|way| running(way, lean)));
    let poses = rides.flat_map(|pose| [false, true].map(|sprint| Pose { sprint, load: 3, ..pose }));
    for (pose, turn) in poses.flat_map(|pose| [0.0, 0.07, 0.4].map(|turn| (pose, turn))) {
        let eye = Transform::from_rotation(Quat::from_rotation_y(turn * TAU)) * riding_sight().eye;
        let mut rider = rider(&pose, eye);
        // In the middle of a change of hands too, and with the stack swinging past the lean.
        for (side, swing) in [(1.0, 1.0), (0.0, 1.3), (-1.0, -0.4)] {
            rider.motion.stack_side.value = side;
            rider.motion.sway.value = rider.motion.lean.value * swing;
            let Posture { helmet, parcels, .. } = rider.posture();
            let rim = Direction::ALL.map(|way| way.unit() * HEAD_RADIUS * rider.size * 0.9);
            for offset in rim.into_iter().chain([Vec2::ZERO]) {
                let point = helmet.translation + eye.rotation * offset.extend(0.0);
                // A lesser load is the lower of the same parcels.
                let is_hidden = parcels.iter().any(|it| is_between(*it, point, eye.translation));
                assert!(!is_hidden, "{pose:?} from {turn} of a turn, held at {side}");
            }
        }
    }
}

/// Whether the line from one point to another goes through a parcel.
fn is_between(parcel: Transform, from: Vec3, to: Vec3) -> bool {
    let [from, to] = [from, to].map(|it| parcel.compute_affine().inverse().transform_point3(it));
    let [a, b] = [-0.5, 0.5].map(|face| (PARCEL * face - from) / (to - from));
    a.min(b).max_element().max(0.0) < a.max(b).min_element()
}

#[test]
fn a_deep_lean_looks_unlike_a_slight_one_whichever_way_it_goes() {
    let sight = riding_sight();
    for (heading, way) in
        Direction::ALL.into_iter().flat_map(|it| Direction::ALL.map(|way| (it, way)))
    {
        let riders = [0.32, 0.94].map(|it| rider(&running(heading, way.unit() * it), sight.eye));
        let [slight, deep] = riders.map(|it| it.posture());
        let pixels = pixels_apart([slight, deep], &sight);
        let head = HEAD_RADIUS * riders[0].size * sight.scale_at(Vec3::ZERO) * WINDOW.y;
        assert!(pixels > head, "heading {heading:?}, leaning {way:?}: {pixels}");
        assert!(flatten(deep.helmet.translation - slight.helmet.translation).dot(way.unit()) > 0.2);
        assert_eq!(riders.map(|it| it.panic()), [0.0, 1.0]);
    }
}

#[test]
fn each_way_of_riding_has_a_pose_of_its_own() {
    let (sight, push) = (riding_sight(), running(Direction::E, Vec2::ZERO));
    let (coast, flight) = (Pose { key: Key::Wait, ..push }, Pose { climb: Some(-9.0), ..push });
    let mut landing = rider(&flight, sight.eye);
    landing.motion.follow(&coast, &default(), &sight.eye, 0.1);
    let poses = [
        coast,
        push,
        Pose { sprint: true, ..push },
        Pose { key: Key::Push(Direction::N), ..push },
        Pose { key: Key::Brake, ..push },
        Pose { grinding: true, ..push },
        flight,
        Pose { finished: true, ..default() },
    ];
    let riders = poses.iter().map(|pose| rider(pose, sight.eye)).chain([landing]);
    let postures = Vec::from_iter(riders.map(|it| it.posture()));
    for (index, posture) in postures.iter().enumerate() {
        for (other, earlier) in postures[..index].iter().enumerate() {
            let pixels = pixels_apart([*posture, *earlier], &sight);
            assert!(pixels > 8.0, "{index} and {other}: {pixels}");
        }
    }
}

#[test]
fn no_jacket_is_the_colour_of_cardboard() {
    let seen = |paint: Paint| Oklaba::from(LinearRgba::from_f32_array(paint.rgba())).to_vec3();
    for jacket in palette::JACKETS.into_iter().chain([palette::RIVAL]) {
        assert!(seen(jacket.into()).distance(seen(CARDBOARD)) > 0.13, "{jacket:?}");
    }
}
