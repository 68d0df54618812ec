//! A courier's helmet, with what its [`Outfit`](crate::Outfit) puts on it.

use std::f32::consts::TAU;

use super::{
    GOLD,
    pen::{Pen, Shape},
    skeleton::{HEAD_RADIUS, SIDES},
};
use crate::{figures::outfit::Helmet, prelude::*};

const RADIUS: f32 = HEAD_RADIUS + 0.045;

/// The radians a second at which a propeller turns.
const PROPELLER_SPEED: f32 = 14.0;

/// A helmet round the middle of a head. Its peak, stripe and wings show which way it faces.
pub fn helmet(
    pen: &mut Pen,
    place: Transform,
    helmet: Helmet,
    shell: Paint,
    jacket: Paint,
    seconds: f32,
) {
    pen.part(place, (helmet, shell, jacket), |shape, (helmet, shell, jacket)| {
        shape.shell(RADIUS, 0.5..3.75, shell, jacket);
        shape.turned(v(0.39, 0.25, 0.0), Quat::from_rotation_z(0.4), |shape| {
            shape.egg(Vec3::ZERO, v(0.17, 0.03, 0.26), jacket);
        });
        for side in SIDES {
            shape.egg(v(0.0, 0.0, side * (RADIUS - 0.02)), v(0.13, 0.13, 0.07), jacket);
        }
        ornament(shape, helmet, jacket);
    });
    if helmet == Helmet::Propeller {
        let spin = Quat::from_rotation_y(seconds * PROPELLER_SPEED);
        let hub = Transform::from_xyz(0.0, RADIUS + 0.2, 0.0).with_rotation(spin);
        pen.part(place * hub, (), |shape, ()| {
            for (side, colour) in SIDES.into_iter().zip([palette::PLAYER, palette::GRIND]) {
                shape.egg(Vec3::X * side * 0.23, v(0.22, 0.025, 0.08), colour.into());
            }
        });
    }
}

fn ornament(shape: &mut Shape, helmet: Helmet, jacket: Paint) {
    let top = Vec3::Y * RADIUS;
    for side in SIDES {
        match helmet {
            Helmet::Standard => {
                let root = v(-0.03, 0.06, side * (RADIUS + 0.02));
                for (back, up) in [(0.2, 0.25), (0.33, 0.15), (0.29, 0.01)] {
                    shape.rod(root, root + v(-back, up, side * 0.13), [0.065, 0.035], GOLD);
                }
            }
            Helmet::Ears => {
                shape.turned(v(0.0, 0.3, side * 0.22), Quat::from_rotation_x(side * 0.45), |ear| {
                    ear.lathe(Vec3::ZERO, 6, &[(0.17, 0.0), (0.13, 0.18), (0.0, 0.38)], jacket);
                    ear.detail(|it| it.egg(v(0.1, 0.16, 0.0), v(0.04, 0.11, 0.06), IVORY));
                });
            }
            Helmet::Horns => {
                let bend = v(0.04, 0.3, side * 0.58);
                shape.rod(v(0.0, 0.2, side * 0.34), bend, [0.11, 0.085], IVORY);
                shape.rod(bend, v(0.1, 0.62, side * 0.6), [0.085, 0.015], IVORY);
            }
            Helmet::Propeller | Helmet::Crown | Helmet::Halo => {}
        }
    }
    match helmet {
        Helmet::Propeller => shape.rod(top, top + Vec3::Y * 0.22, [0.04; 2], jacket),
        Helmet::Crown => {
            shape.lathe(top, 10, &[(0.22, -0.08), (0.27, 0.1), (0.0, 0.1)], GOLD);
            for spike in (0..5).map(|it| lift(Vec2::from_angle(it as f32 * TAU / 5.0), 0.0)) {
                let foot = top + spike * 0.2 + Vec3::Y * 0.08;
                shape.rod(foot, foot + spike * 0.07 + Vec3::Y * 0.18, [0.075, 0.03], GOLD);
            }
        }
        Helmet::Halo => {
            for (from, to) in spokes(12) {
                let [from, to] = [from, to].map(|spoke| top + spoke * 0.3 + Vec3::Y * 0.2);
                shape.rod(from, to, [0.045; 2], GOLD.bright());
            }
        }
        _ => {}
    }
}
