//! The town from far away.

use std::{array, f32::consts::FRAC_PI_2};

use super::{
    buildings::{SLATE, TILES, ZINC},
    footprint::{Footprint, LandUse},
    paving,
    plan::{SIDES, TownPlan},
    sea,
};
use crate::prelude::*;

/// The town from so far away that a block of colour for every `stride` cells will do.
pub fn outline(plan: &TownPlan, area: IRect, stride: i32) -> [(Model, DrawLayer); 2] {
    let [mut model, mut water] = default::<[Model; 2]>();
    for cell in cells_of(IRect { min: area.min / stride, max: (area.max + 1) / stride - 1 }) {
        let cell = cell * stride;
        let paint = match plan.footprint(cell) {
            Some(footprint) => roof_colour(footprint)
                .shade(CellDice::at(footprint.cells.min, 11).between(0.7, 1.3)),
            None if plan.is_water(cell) => continue,
            None => paving::of(plan, cell),
        };
        let (top, side) = (plan.top(cell), stride as f32);
        let south = lift(cell.as_vec2() - 0.5 + Vec2::X * side / 2.0, top);
        model.stroke(south, south - Vec3::Z * side, side, paint);
        let middle = south - Vec3::Z * side / 2.0;
        for (quarters, way) in (0..).zip(SIDES) {
            let below = plan.top(cell + way * stride);
            if below < top {
                model.at(middle.with_y(below), quarters as f32 * FRAC_PI_2, |model| {
                    model.panel(Vec3::Z * side / 2.0, side, top - below, paint.shade(0.6));
                });
            }
        }
    }
    // The sea needs only enough corners to carry the haze.
    let tile = (area.width() + 1) as f32 / 4.0;
    water.patch::<5>(array::from_fn(|row| {
        array::from_fn(|column| {
            let at = area.min.as_vec2() - 0.5 + Vec2::new(column as f32, row as f32) * tile;
            (lift(at, WATER), sea::DEEP)
        })
    }));
    [(model, DrawLayer::Scenery), (water, DrawLayer::Water)]
}

fn roof_colour(footprint: &Footprint) -> Paint {
    match (footprint.used_as, footprint.style) {
        (LandUse::Landmark, _) => Paint::WHITE,
        (_, Style::Harbour) => SLATE,
        (_, Style::OldTown) => TILES,
        (_, Style::Depot) => ZINC,
    }
}
