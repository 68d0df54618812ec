//! What a courier rides. Each faces +x, and stands on the origin.

use std::f32::consts::FRAC_PI_2;

use dd_physics::COURIER_MASS;

use super::{
    GOLD,
    pen::{Pen, Shape},
    skeleton::SIDES,
};
use crate::{figures::outfit::Board, prelude::*};

/// The height of a deck, and of a skate's sole.
pub const DECK: f32 = 0.22;

/// What a courier rides, which shows its mass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wheels {
    Skates,
    #[default]
    Board,
    Trike,
}

impl Wheels {
    pub fn for_mass(mass: f32) -> Self {
        match mass / COURIER_MASS {
            ..0.8 => Self::Skates,
            ..1.5 => Self::Board,
            _ => Self::Trike,
        }
    }

    /// How stout its rider is.
    pub(super) fn girth(self) -> f32 {
        match self {
            Self::Skates => 0.85,
            Self::Board => 1.0,
            Self::Trike => 1.3,
        }
    }
}

pub fn board(pen: &mut Pen, place: Transform, board: Board, jacket: Paint, seconds: f32) {
    pen.part(place, (board, jacket), planks);
    for side in SIDES.into_iter().filter(|_| board == Board::Rocket) {
        let length = 1.0 + (seconds * 31.0 + side * 9.0).sin() * 0.25;
        let nozzle = Transform::from_xyz(-0.72, 0.2, side * 0.3).with_scale(v(length, 1.0, 1.0));
        pen.part(place * nozzle, (), |shape, ()| {
            shape.detail(|it| it.rod(Vec3::ZERO, Vec3::X * -0.4, [0.08, 0.01], GOLD.bright()));
        });
    }
}

fn planks(shape: &mut Shape, (board, jacket): (Board, Paint)) {
    let (half, top, trim) = match board {
        Board::Standard => (0.78, palette::PLAYER.into(), IVORY),
        Board::Longboard => (1.05, Paint::hex(0xA8_5C_34), jacket),
        Board::Surfboard => (1.0, IVORY, Paint::hex(0xFF_5C_8C)),
        Board::Rocket => (0.8, Paint::hex(0xC0_C8_D8), Paint::hex(0xE8_40_40)),
        Board::Golden => (0.85, GOLD.glowing(), IVORY),
        Board::Neon => (0.85, Paint::hex(0xFF_40_D0).bright(), Paint::hex(0x40_F0_FF).bright()),
    };
    let width = if board == Board::Surfboard { 0.33 } else { 0.26 };
    // Blunt behind and pointed ahead, so that it is an arrow from any side.
    shape.egg(v(0.0, DECK - 0.05, 0.0), v(half, 0.05, width), top);
    shape.turned(v(-half * 0.72, DECK - 0.02, 0.0), Quat::from_rotation_z(-0.25), |tail| {
        tail.egg(Vec3::ZERO, v(0.25, 0.04, width * 0.85), top);
    });
    shape.marks(|model| model.chevron(v(half * 0.66, DECK, 0.0), Vec3::X * 0.13, 0.14, trim));
    for (end, side) in SIDES.into_iter().flat_map(|end| SIDES.map(|side| (end, side))) {
        wheel(shape, v(end * half * 0.55, 0.09, side * 0.2), 0.09, trim);
    }
    for side in SIDES.into_iter().filter(|_| board == Board::Rocket) {
        shape.rod(v(-0.62, 0.2, side * 0.3), v(-0.2, 0.2, side * 0.3), [0.11, 0.07], trim);
    }
}

pub fn trike(shape: &mut Shape, jacket: Paint) {
    shape.egg(v(-0.1, DECK - 0.05, 0.0), v(0.62, 0.05, 0.28), IVORY);
    shape.block(v(0.72, 0.42, 0.0), v(0.56, 0.42, 0.6), jacket);
    shape.block(v(0.72, 0.66, 0.0), v(0.62, 0.08, 0.66), IVORY);
    shape.egg(v(1.0, 0.45, 0.0), v(0.06, 0.1, 0.1), GOLD.glowing());
    for hub in [v(0.72, 0.26, 0.38), v(0.72, 0.26, -0.38), v(-0.8, 0.2, 0.0)] {
        wheel(shape, hub, hub.y, IRON);
        shape.detail(|it| it.egg(hub, v(0.11, 0.11, 0.09), IVORY));
    }
}

/// The wheels under a shoe whose sole is at the origin.
pub fn skate(shape: &mut Shape, jacket: Paint) {
    for along in [-0.12, 0.08, 0.28] {
        wheel(shape, v(along, -DECK / 2.0, 0.0), DECK / 2.0, jacket);
    }
}

fn wheel(shape: &mut Shape, hub: Vec3, radius: f32, paint: Paint) {
    shape.turned(hub, Quat::from_rotation_x(FRAC_PI_2), |shape| {
        let tyre = [(0.0, -0.06), (radius, -0.05), (radius, 0.05), (0.0, 0.06)];
        shape.lathe(Vec3::ZERO, 10, &tyre, paint);
    });
}
