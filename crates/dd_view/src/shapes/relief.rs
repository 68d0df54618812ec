//! The shape of the ground as it is drawn. The rules know whole levels only; here a step of one
//! level becomes a ramp from the middle of one cell to the middle of the next.

use bevy::{math::Affine3A, prelude::*};
use dd_physics::{Feature, RailMode, RailSpot, Terrain, cell_of};

/// How high one level is drawn, in cells.
pub(crate) const LEVEL: f32 = 0.5;

/// The world height of the sea.
pub(crate) const WATER: f32 = -1.1;

/// How far the camera looks down while anyone steers, in radians.
pub(crate) const PITCH: f32 = 38.0_f32.to_radians();

/// How far paint lies above the street.
pub(crate) const PAINT_DEPTH: f32 = 0.015;

/// How far a boost strip lies above its bed.
pub(crate) const STRIP_TOP: f32 = 0.05;

/// How far a grind rail's top is above its level.
pub(crate) const RAIL_TOP: f32 = 0.3;

/// How far a kicker's lip is above the street.
pub(crate) const KICKER_TOP: f32 = 0.36;

/// Where a point of the rules is drawn: north is -z, and a level is less tall than a cell is wide.
pub fn to_world(at: Vec2, height: f32) -> Vec3 {
    lift(at, height * LEVEL)
}

/// A point of the map at a world height.
pub(crate) fn lift(at: Vec2, y: f32) -> Vec3 {
    Vec3::new(at.x, y, -at.y)
}

/// The point of the map under a point of the world.
pub(crate) fn flatten(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z)
}

/// The level of a cell that is neither a wall nor off the map.
pub(crate) fn street(terrain: &Terrain, cell: IVec2) -> Option<i32> {
    terrain.ground(cell).filter(|_| terrain.feature(cell) != Some(Feature::Wall))
}

/// The world height of a street cell's middle, edge or corner: each part of `towards` is -1, 0 or 1.
///
/// It is the mean of the cells that meet there and that a courier can ride between.
pub(crate) fn knot(terrain: &Terrain, cell: IVec2, towards: IVec2) -> f32 {
    let round = [IVec2::ZERO, towards.with_y(0), towards, towards.with_x(0)];
    let levels = round.map(|offset| street(terrain, cell + offset));
    let joined =
        |a: usize, b: usize| levels[a].zip(levels[b]).is_some_and(|(a, b)| (a - b).abs() <= 1);
    let mut reached = [true, false, false, false];
    for path in [[0, 1, 2, 3], [0, 3, 2, 1]] {
        for pair in path.windows(2).take_while(|pair| joined(pair[0], pair[1])) {
            reached[pair[1]] = true;
        }
    }
    let counted = || levels.iter().zip(reached).filter_map(|(level, is)| level.filter(|_| is));
    counted().sum::<i32>() as f32 * LEVEL / counted().count().max(1) as f32
}

/// The world height of a street cell's surface at a point in it, or as near as the cell gets.
fn height_in(terrain: &Terrain, cell: IVec2, at: Vec2) -> f32 {
    let offset = at - cell.as_vec2();
    let (towards, share) = (offset.signum().as_ivec2(), (offset.abs() * 2.0).min(Vec2::ONE));
    let is_level = |side| street(terrain, cell + side) == street(terrain, cell);
    if [towards.with_y(0), towards, towards.with_x(0)].into_iter().all(is_level) {
        return street(terrain, cell).unwrap_or(0) as f32 * LEVEL;
    }
    let row = |y: i32| {
        let [middle, edge] = [0, towards.x].map(|x| knot(terrain, cell, IVec2::new(x, y)));
        middle.lerp(edge, share.x)
    };
    row(0).lerp(row(towards.y), share.y)
}

/// The point just above the street, at an offset from a cell's middle.
pub(crate) fn on_street(terrain: &Terrain, cell: IVec2, offset: Vec2) -> Vec3 {
    let at = cell.as_vec2() + offset;
    lift(at, height_in(terrain, cell, at) + PAINT_DEPTH)
}

/// A frame at a street cell's middle whose floor rests on the street, whatever its slope. Up stays up.
pub(crate) fn surface(terrain: &Terrain, cell: IVec2) -> Affine3A {
    let height = |offset| on_street(terrain, cell, offset).y;
    let rise = Vec2::from(Vec2::AXES.map(|axis| height(axis / 2.0) - height(axis / -2.0)));
    let knots = [-0.5, 0.0, 0.5].map(|y| [-0.5, 0.0, 0.5].map(|x| Vec2::new(x, y)));
    let middle = knots.as_flattened().iter().map(|at| height(*at) - rise.dot(*at));
    let origin = lift(cell.as_vec2(), middle.fold(f32::MIN, f32::max));
    let axes = Mat3::from_cols(lift(Vec2::X, rise.x), Vec3::Y, -lift(Vec2::Y, rise.y));
    Affine3A::from_mat3_translation(axes, origin)
}

/// The world height of the street at a point.
pub(crate) fn height_at(terrain: &Terrain, at: Vec2) -> Option<f32> {
    let cell = cell_of(at);
    street(terrain, cell).map(|_| height_in(terrain, cell, at))
}

/// The point of the street at `at`, or of the level `height` where that is above it, as on a rail.
pub(crate) fn underfoot(terrain: &Terrain, at: Vec2, height: f32) -> Vec3 {
    if path_under(terrain, at, height).is_some() {
        return rail_bed(terrain, at, height);
    }
    // Short of a whole level, the difference comes from blending two ticks on a ramp.
    let aloft = street(terrain, cell_of(at)).is_none_or(|level| height - level as f32 > 0.99);
    lift(at, height_at(terrain, at).filter(|_| !aloft).unwrap_or(height * LEVEL))
}

/// The kind of the rail along a path that holds a body at this `height` off the ground.
pub(crate) fn path_under(terrain: &Terrain, at: Vec2, height: f32) -> Option<RailMode> {
    let is_on = |spot: RailSpot| spot.offset.abs() <= 0.5 && (spot.altitude - height).abs() < 0.1;
    let cell = cell_of(at);
    let mut legs = terrain.rails_near(cell).filter(|rail| rail.is_open() && is_on(rail.spot(at)));
    let is_aloft = terrain.ground(cell).is_none_or(|ground| height > ground as f32);
    legs.next().filter(|_| is_aloft).map(|rail| rail.mode())
}

/// How far a kicker lifts whoever is at a point.
pub(crate) fn kicker_rise(terrain: &Terrain, at: Vec2) -> f32 {
    let cell = cell_of(at);
    let along = |way: dd_physics::Direction| (at - cell.as_vec2()).dot(way.unit()) + 0.5;
    terrain.kicker(cell).map_or(0.0, |way| along(way).clamp(0.0, 1.0) * KICKER_TOP)
}

/// The point of a rail's bed at `at`. A rail that is laid too low is drawn on the street.
pub(crate) fn rail_bed(terrain: &Terrain, at: Vec2, altitude: f32) -> Vec3 {
    let level = altitude * LEVEL;
    let street = height_at(terrain, at).filter(|street| *street < level + 1.5 * LEVEL);
    lift(at, street.map_or(level, |street| street.max(level)))
}

#[cfg(test)]
pub(crate) mod tests {
    use approx::assert_abs_diff_eq;
    use dd_physics::TerrainBuilder;

    use super::*;
    use crate::shapes::CellDice;

    /// Ground of levels 0 to 2 and walls, thrown together.
    pub fn rubble(side: i32, seed: u32) -> Terrain {
        let mut builder = TerrainBuilder::new(IVec2::splat(side));
        for cell in Terrain::flat(IVec2::splat(side)).cells() {
            builder.platform(cell, CellDice::at(cell, seed).pick([0, 1, 1, 2]));
            if CellDice::at(cell / 3, seed).chance(0.3) || CellDice::at(cell, !seed).chance(0.1) {
                builder.feature(cell, Feature::Wall);
            }
        }
        builder.build()
    }

    #[test]
    fn the_surface_has_no_step_wherever_a_courier_can_cross() {
        let terrain = rubble(24, 1);
        for (cell, way) in terrain.cells().flat_map(|cell| [(cell, IVec2::X), (cell, IVec2::Y)]) {
            let levels = street(&terrain, cell).zip(street(&terrain, cell + way));
            if levels.is_some_and(|(a, b)| (a - b).abs() <= 1) {
                for along in [-0.5, -0.2, 0.0, 0.5] {
                    let at = cell.as_vec2() + way.as_vec2() / 2.0 + way.perp().as_vec2() * along;
                    let [here, there] = [cell, cell + way].map(|c| height_in(&terrain, c, at));
                    assert_abs_diff_eq!(here, there, epsilon = 1e-5);
                }
            }
        }
    }

    #[test]
    fn what_is_laid_on_a_cell_never_sinks_into_it_and_lies_flush_on_an_even_slope() {
        let clearances = |terrain: &Terrain, cell: IVec2| {
            [-0.5, -0.2, 0.0, 0.5].map(|x| {
                [-0.5, 0.0, 0.3, 0.5].map(|y| {
                    let laid = surface(terrain, cell).transform_point3(lift(vec2(x, y), 0.0));
                    assert_eq!(flatten(laid), cell.as_vec2() + vec2(x, y));
                    laid.y - on_street(terrain, cell, vec2(x, y)).y
                })
            })
        };
        let terrain = rubble(24, 1);
        for cell in terrain.cells().filter(|cell| street(&terrain, *cell).is_some()) {
            assert!(clearances(&terrain, cell).as_flattened().iter().all(|it| *it > -1e-5));
        }
        for uphill in IVec2::AXES {
            let mut ramp = TerrainBuilder::new(IVec2::splat(3));
            for cell in Terrain::flat(IVec2::splat(3)).cells() {
                ramp.platform(cell, cell.dot(uphill) as u8);
            }
            assert!(
                clearances(&ramp.build(), IVec2::ONE).as_flattened().iter().all(|it| *it < 1e-5)
            );
        }
    }

    #[test]
    fn a_body_rides_up_a_ramp_but_not_up_a_terrace() {
        let mut builder = TerrainBuilder::new(IVec2::new(3, 1));
        for (x, level) in [(0, 0), (1, 1), (2, 3)] {
            builder.platform(IVec2::new(x, 0), level);
        }
        let terrain = builder.build();
        let levels_up = |x: f32, height| underfoot(&terrain, Vec2::new(x, 0.0), height).y / LEVEL;
        assert_abs_diff_eq!(levels_up(0.25, 0.0), 0.25);
        assert_abs_diff_eq!(levels_up(0.75, 1.0), 0.75);
        assert_abs_diff_eq!(levels_up(1.4, 1.0), 1.0);
        assert_abs_diff_eq!(levels_up(0.25, 2.0), 2.0);
    }
}
