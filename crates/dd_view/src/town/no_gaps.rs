//! Tests that the sky never shows through the town.

use std::{fs, path::Path, sync::Arc};

use bevy::mesh::VertexAttributeValues::Float32x4;
use dd_level::{Tile, generate};

use super::{
    builder::{ChunkBuilder, Detail},
    plan::{SIDES, TownPlan},
};
use crate::prelude::*;

/// The lines of sight that are tried along a cell's side.
const SAMPLES: i32 = 3;

/// Picks buildings by their middles.
type Choice = fn(Vec2) -> bool;

/// Every opaque triangle. Some buildings are cut down, as `cutaway.wgsl` does it.
fn triangles(plan: &TownPlan, is_cut: Choice) -> Vec<[Vec3; 3]> {
    let area = IRect { min: IVec2::ZERO, max: plan.terrain.size() };
    let ChunkBuilder { solid, ground, sea, buildings, roofs, .. } =
        ChunkBuilder::build(plan, area, Detail::Plain);
    let mut triangles = Vec::new();
    for mesh in [solid, ground, sea, buildings, roofs].map(|mut model| model.take_mesh()) {
        let points = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
        let mut points = Vec::from_iter(points.iter().copied().map(Vec3::from));
        if let [Some(Float32x4(areas)), Some(Float32x4(heights))] =
            [SECTION_AREA, SECTION_HEIGHTS].map(|it| mesh.attribute(it))
        {
            for (point, (area, [stump, ..])) in points.iter_mut().zip(areas.iter().zip(heights)) {
                let [middle, half] = [Vec4::from(*area).xy(), Vec4::from(*area).zw()];
                if is_cut(middle) && point.y > *stump {
                    let inside = point.xz().clamp(middle - half, middle + half);
                    *point = v(inside.x, *stump, inside.y);
                }
            }
        }
        let corners = Vec::from_iter(mesh.indices().unwrap().iter().map(|index| points[index]));
        triangles.extend(corners.as_chunks().0);
    }
    triangles
}

/// The places at sea level that a camera looking towards `side` sees past the front of every triangle.
fn gaps(triangles: &[[Vec3; 3]], size: IVec2, side: IVec2) -> Vec<Vec2> {
    // A little askew, so that no line of sight runs along a seam.
    let ahead = Vec2::from_angle(0.3).rotate(side.as_vec2()) / PITCH.tan();
    let origin = Vec2::new(-0.287, -0.373);
    let in_samples = |at: Vec3| (flatten(at) + ahead * (at.y - WATER) - origin) * SAMPLES as f32;
    let all = IRect { min: IVec2::ZERO, max: size * SAMPLES - 1 };
    let mut is_open = vec![true; all.size().map(|it| it + 1).element_product() as usize];
    for [a, b, c] in triangles.iter().map(|it| it.map(in_samples)) {
        let min = a.min(b).min(c).ceil().as_ivec2().max(all.min);
        let max = a.max(b).max(c).floor().as_ivec2().min(all.max);
        for sample in cells_of(IRect { min, max }) {
            let is_left =
                |(from, to): (Vec2, Vec2)| (to - from).perp_dot(sample.as_vec2() - from) > -1e-3;
            if (b - a).perp_dot(c - a) > 1e-3 && [(a, b), (b, c), (c, a)].into_iter().all(is_left) {
                is_open[(sample.y * size.x * SAMPLES + sample.x) as usize] = false;
            }
        }
    }
    let open = cells_of(all).zip(is_open).filter(|(_, is_open)| *is_open);
    open.map(|(sample, _)| sample.as_vec2() / SAMPLES as f32 + origin).collect()
}

/// From all four sides: whole, all cut away, and with every other building cut.
fn assert_no_gap(level: Level) {
    let name = level.name.clone();
    let plan = TownPlan::new(Arc::new(level.terrain()), Some(Arc::new(level)));
    let cuts: [(&str, Choice); 3] = [
        ("whole", |_| false),
        ("cut", |_| true),
        ("partly cut", |middle| CellDice::at(middle.as_ivec2(), 0).chance(0.5)),
    ];
    for (state, is_cut) in cuts {
        let triangles = triangles(&plan, is_cut);
        for side in SIDES {
            let gaps = gaps(&triangles, plan.terrain.size(), side);
            assert_eq!(gaps, [], "{name}, {state}, looking towards {side}");
        }
    }
}

#[test]
fn in_a_built_in_level() {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/levels");
    let files = ["campaign", "week", "weekend"].map(|it| fs::read_dir(levels.join(it)).unwrap());
    for file in files.into_iter().flatten() {
        assert_no_gap(Level::parse(&fs::read_to_string(file.unwrap().path()).unwrap()).unwrap());
    }
}

#[test]
fn in_a_shifts_city() {
    (1..=3).for_each(|seed| assert_no_gap(generate::city(seed, generate::USUAL_SIZE, 0).unwrap()));
}

#[test]
fn among_blocks_of_any_height() {
    for seed in 0..40 {
        let mut level = Level::new(format!("Blocks {seed}"), IVec2::splat(32));
        for cell in cells_of(IRect::new(0, 0, 31, 31)) {
            let height = CellDice::at(cell / 5, seed).pick([0, 0, 1, 2, 4, 5, 8, 12]);
            let tiles = [Tile::Wall, Tile::Wall, Tile::Water];
            let mut dice = CellDice::at((cell + 1) / 3, !seed);
            level
                .map
                .set(cell, if dice.chance(0.35) { dice.pick(tiles) } else { Tile::Ground(height) });
        }
        assert_no_gap(level);
    }
}
