//! A kicker is a striped wedge, and a ledge has warning stripes along its drop.

use dd_level::obstacles::{Kicker, Ledge};

use super::{drawing::CellDrawing, look::Look, map_mark::MapMark};
use crate::prelude::*;

const RAMP: [u8; 3] = [0x7C, 0xC8, 0x38];
const DARK: Paint = Paint::hex(0x2C_28_38);

impl Look for Kicker {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), RAMP)
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        let turned = Affine3A::from_rotation_y(self.direction.unit().to_angle());
        let paint = Paint::from(RAMP);
        drawing.solid.in_frame(drawing.surface() * turned, |model| {
            let (low, high, under) = (v(-0.5, 0.0, 0.5), v(0.5, KICKER_TOP, 0.5), v(0.5, 0.0, 0.5));
            let across = |point: Vec3| point.with_z(-point.z);
            let (dim, lit) = (paint.shade(0.55), paint.shade(1.5));
            model.gradient([across(low), low, high, across(high)], dim, lit);
            model.face([low, under, high], DARK);
            model.face([across(low), across(high), across(under)], DARK);
            model.face([under, across(under), across(high), high], DARK);
            let slope = Quat::from_rotation_z(KICKER_TOP.atan());
            model.turned(Vec3::Y * (KICKER_TOP / 2.0 + 0.02), slope, |model| {
                model.chevron(Vec3::ZERO, Vec3::X * 0.24, 0.32, Paint::WHITE.glowing());
                model.stroke(Vec3::X * 0.44, Vec3::X * 0.53, 1.0, Paint::WHITE.glowing());
            });
        });
    }
}

impl Look for Ledge {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), [0xB0, 0x98, 0x48])
    }

    fn draw(&self, drawing: &mut CellDrawing) {
        let (terrain, cell) = (drawing.terrain, drawing.cell);
        let drops = |side: &IVec2| {
            let levels = street(terrain, cell).zip(street(terrain, cell + *side));
            terrain.is_water(cell + *side) || levels.is_some_and(|(here, there)| here - there >= 2)
        };
        for side in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter().filter(drops) {
            let point =
                |quarter: i32| side.as_vec2() * 0.38 + side.perp().as_vec2() * quarter as f32 / 4.0;
            for quarter in -2..2 {
                let [from, to] =
                    [quarter, quarter + 1].map(|it| drawing.ground(point(it)) + Vec3::Y * 0.03);
                let paint =
                    if quarter % 2 == 0 { Paint::from(palette::GRIND).glowing() } else { DARK };
                drawing.solid.stroke(from, to, 0.24, paint);
            }
        }
    }
}
