//! The light on the ground: long soft shadows, gloom at the foot of walls, and pools under lamps.

use bevy::prelude::*;

use super::{
    edges::has_parapet,
    plan::{Plan, SIDES, Use, cells_of},
};
use crate::{
    lighting::Lighting,
    relief::{LEVEL, flatten, lift},
};

/// How many cells away something can still change the light.
pub const REACH: i32 = 6;

/// The cells between one lamp and the next along a street.
const LAMP_SPACING: i32 = 7;

const LAMP_RANGE: f32 = 3.8;

/// The side of a street cell on which a lamp stands. Lamps keep to walls and parapets, where no
/// courier can run into them.
pub fn lamp_side(plan: &Plan, cell: IVec2) -> Option<IVec2> {
    plan.street(cell)?;
    SIDES.into_iter().find(|&side| {
        let stagger = side.x * 2 + side.y * 2 + 3;
        (cell.dot(side.perp().abs()) + stagger).rem_euclid(LAMP_SPACING) == 0
            && match plan.lot(cell + side) {
                Some(lot) => lot.used_as != Use::Fence || lot.size() != IVec2::ONE,
                None => has_parapet(plan, cell, side),
            }
    })
}

/// What casts light and shade on one part of the map.
pub struct Light {
    area: IRect,
    tops: Vec<f32>,
    lamps: Vec<Vec3>,
    to_sun: Vec3,
}

impl Light {
    pub fn over(plan: &Plan, area: IRect) -> Self {
        let area = area.inflate(REACH);
        let lamp = |cell: IVec2| {
            let at = cell.as_vec2() + lamp_side(plan, cell)?.as_vec2() * 0.1;
            Some(lift(at, plan.street(cell)? as f32 * LEVEL))
        };
        Self {
            area,
            to_sun: Lighting::of(plan.sky()).to_sun,
            tops: cells_of(area).map(|cell| plan.top(cell)).collect(),
            lamps: cells_of(area).filter_map(lamp).collect(),
        }
    }

    /// The shares of the sun, the sky and the lamps that reach a point of the ground.
    pub fn on(&self, point: Vec3) -> Vec3 {
        let (at, sun) = (flatten(point), flatten(self.to_sun));
        let shadow = [0.3, 0.8, 1.4, 2.0, 2.6, 3.2, 3.8, 4.4]
            .map(|far| {
                self.cover(at + sun.normalize() * far, point.y + far * self.to_sun.y / sun.length())
            })
            .into_iter()
            .fold(0.0, f32::max);
        let sun = 1.0 - SmoothStepCurve.sample_clamped(shadow * 1.3 - 0.1);
        let sky = 1.0 - self.cover(at, point.y + LEVEL) * 0.8;
        let lamps = self
            .lamps
            .iter()
            .map(|lamp| (1.0 - lamp.distance(point) / LAMP_RANGE).max(0.0).powi(2));
        Vec3::new(sun, sky, lamps.sum::<f32>().min(1.0))
    }

    /// How much of a cell's width around `at` is built up above `height`.
    fn cover(&self, at: Vec2, height: f32) -> f32 {
        let (corner, share) = (at.floor().as_ivec2(), at - at.floor());
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|offset| {
            let cell = (corner + offset).clamp(self.area.min, self.area.max) - self.area.min;
            let top = self.tops[(cell.y * (self.area.width() + 1) + cell.x) as usize];
            ((top - height - 0.1) * 3.0).clamp(0.0, 1.0)
        });
        a.lerp(b, share.x).lerp(c.lerp(d, share.x), share.y)
    }
}
