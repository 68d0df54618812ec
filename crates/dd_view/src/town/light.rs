//! The light on the ground: long soft shadows, gloom at the foot of walls and drops, and pools under lamps.

use super::{
    parapets::lamp_side,
    plan::{SIDES, TownPlan},
};
use crate::{prelude::*, render::Lighting};

/// How many cells away something can still change the light.
pub const REACH: i32 = 6;

const LAMP_RANGE: f32 = 3.8;

/// How much light is lost at the foot of a drop, and in how many cells it comes back. A drop to the
/// north shows no wall, so the gloom beyond it has to tell of it alone.
const GLOOM: f32 = 0.66;
const GLOOM_RANGE: f32 = 1.5;
const NORTHERN_GLOOM_RANGE: f32 = 2.6;

/// One cell's side, with ground two levels or more below it.
struct DropSide {
    /// The side, and what it hides from the riding camera.
    foot: Rect,
    top: f32,
    range: f32,
}

impl DropSide {
    fn at(plan: &TownPlan, cell: IVec2, side: IVec2) -> Option<Self> {
        let (level, below) = (plan.street(cell)?, plan.street(cell + side)?);
        let middle = cell.as_vec2() + side.as_vec2() / 2.0;
        let mut foot = Rect::from_center_size(middle, side.perp().abs().as_vec2());
        let mut range = GLOOM_RANGE;
        if side == IVec2::Y {
            range = NORTHERN_GLOOM_RANGE;
            foot.max.y +=
                ((level - below) as f32 * LEVEL / PITCH.tan()).min(REACH as f32 - range - 0.5);
        }
        (level - below >= 2).then_some(Self { foot, top: level as f32 * LEVEL, range })
    }

    fn gloom(&self, point: Vec3) -> f32 {
        let at = flatten(point);
        let nearness = 1.0 - at.distance(at.clamp(self.foot.min, self.foot.max)) / self.range;
        nearness.max(0.0) * ((self.top - point.y) / LEVEL - 1.0).clamp(0.0, 1.0)
    }
}

/// What casts light and shade on one part of the map.
pub struct Light {
    area: IRect,
    tops: Vec<f32>,
    lamps: Vec<Vec3>,
    drops: Vec<DropSide>,
    to_sun: Vec3,
}

impl Light {
    pub fn over(plan: &TownPlan, area: IRect) -> Self {
        let area = area.inflate(REACH);
        let lamp = |cell: IVec2| {
            let at = cell.as_vec2() + lamp_side(plan, cell)?.as_vec2() * 0.1;
            Some(lift(at, plan.street(cell)? as f32 * LEVEL))
        };
        let drops = |cell| SIDES.map(|side| DropSide::at(plan, cell, side));
        Self {
            area,
            to_sun: Lighting::of(plan.sky()).to_sun,
            tops: cells_of(area).map(|cell| plan.top(cell)).collect(),
            lamps: cells_of(area).filter_map(lamp).collect(),
            drops: cells_of(area).flat_map(drops).flatten().collect(),
        }
    }

    /// The shares of the sun, the sky and the lamps that reach a point of the ground, and what gloom leaves
    /// of them all.
    pub fn on(&self, point: Vec3) -> Vec4 {
        let (at, sun) = (flatten(point), flatten(self.to_sun));
        let cover_at = |far: f32| {
            self.cover(at + sun.normalize() * far, point.y + far * self.to_sun.y / sun.length())
        };
        let covers = [0.3, 0.8, 1.4, 2.0, 2.6, 3.2, 3.8, 4.4].map(cover_at);
        let shadow = covers.into_iter().fold(0.0, f32::max);
        let sun = 1.0 - SmoothStepCurve.sample_clamped(shadow * 1.3 - 0.1);
        let sky = 1.0 - self.cover(at, point.y + LEVEL) * 0.8;
        let glow = |lamp: &Vec3| (1.0 - lamp.distance(point) / LAMP_RANGE).max(0.0).powi(2);
        let gloom = self.drops.iter().map(|drop| drop.gloom(point)).fold(0.0, f32::max);
        Vec4::new(sun, sky, self.lamps.iter().map(glow).sum::<f32>().min(1.0), 1.0 - GLOOM * gloom)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::town::plan::tests::plan_of;

    #[test]
    fn the_first_ground_that_shows_beyond_a_drop_is_gloomy_on_every_side() {
        let low = ["00000000000000"; 6];
        let plan = plan_of(&[low, ["00000222200000"; 6], low].concat());
        let light = Light::over(&plan, IRect::new(0, 0, 13, 17));
        let left_at = |x: f32, y: f32, level: f32| light.on(to_world(Vec2::new(x, y), level)).w;
        let beyond_the_north_edge = 11.5 + 2.0 * LEVEL / PITCH.tan();
        for (x, y) in [(4.5, 8.0), (8.5, 8.0), (6.0, 5.5), (6.0, beyond_the_north_edge)] {
            assert!(left_at(x, y, 0.0) < 0.5, "{x} {y}");
        }
        assert_eq!([left_at(6.0, 11.5, 2.0), left_at(1.0, 8.0, 0.0)], [1.0; 2]);
    }
}
