//! Addresses, the start and the rivals: everything that has to stand somewhere reachable.

use bevy::math::IVec2;
use dd_physics::{COURIER_MASS, Direction, Terrain};
use rand::{RngExt, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{CityError, plan::Lot, rect::Rect};
use crate::{Delivery, Level, RivalStart, obstacles::PropStart, route::Streets};

/// A skater, a boarder and a cargo trike, as multiples of the player's mass.
const RIVAL_BUILDS: [f32; 3] = [0.6, 1.0, 2.0];

/// The cells from a lot's edge to its address: far enough out to be passed at speed.
const DOORSTEP: i32 = 2;

/// No rival begins nearer to the player than this.
const ELBOW_ROOM: u32 = 4;

/// How many deliveries a city has, for riding it as a route.
const DELIVERIES: usize = 3;

/// Gives a built city its stops, start, deliveries and rivals. Nobody starts on the `roofs`.
pub(super) fn settle(
    level: &mut Level,
    lots: &[Lot],
    roofs: &[Rect],
    rivals: usize,
    rng: &mut ChaCha8Rng,
) -> Result<(), CityError> {
    let terrain = level.terrain();
    let streets = Streets::new(&terrain);
    let is_safe = |cell| !is_by_rail(&terrain, cell) && terrain.kicker(cell).is_none();
    let mut is_free = Vec::from_iter(terrain.cells().map(|it| streets.room(it) > 0 && is_safe(it)));
    let props = level.all::<PropStart>().map(|prop| prop.at);
    let taken = props.chain(roofs.iter().flat_map(|roof| roof.cells()));
    for index in taken.filter_map(|cell| terrain.index(cell)) {
        is_free[index] = false;
    }
    let is_free = |cell: &IVec2| terrain.index(*cell).is_some_and(|index| is_free[index]);

    // A village needs every address that it can get.
    let per_lot = if lots.len() < 8 { 4 } else { 2 };
    for lot in lots {
        let mut doors = doorsteps(lot, rng);
        doors.shuffle(rng);
        let doors =
            doors.into_iter().filter(is_free).map(|door| out_of_traffic(door, lot, &terrain));
        level.stops.extend(doors.take(per_lot));
    }

    let mut free: Vec<IVec2> = terrain.cells().filter(is_free).collect();
    let middle = terrain.size() / 2;
    let in_the_open = |cell: &IVec2| {
        (terrain.is_lane(*cell), !streets.room(*cell), cell.distance_squared(middle))
    };
    level.start = free.iter().copied().min_by_key(in_the_open).unwrap_or_default();

    let mut near = level.stops.clone();
    near.sort_by_key(|stop| stop.distance_squared(level.start));
    near.truncate(4 * DELIVERIES);
    near.shuffle(rng);
    let pairs = near.chunks_exact(2).take(DELIVERIES);
    level.deliveries = pairs.map(|pair| Delivery { from: pair[0], to: pair[1] }).collect();

    free.retain(|cell| cell.chebyshev_distance(level.start) >= ELBOW_ROOM);
    let room = free.len().min(crate::MAX_ITEMS / 2);
    if rivals > room {
        return Err(CityError::Crowded { rivals, room });
    }
    let (places, _) = free.partial_shuffle(rng, rivals);
    let starts = places.iter().zip(RIVAL_BUILDS.iter().cycle());
    level.rivals =
        starts.map(|(&at, build)| RivalStart { at, mass: build * COURIER_MASS }).collect();
    Ok(())
}

/// Vans drive past the doorsteps, so where they do, whoever waits there steps back on to the pavement.
fn out_of_traffic(door: IVec2, lot: &Lot, terrain: &Terrain) -> IVec2 {
    let inwards =
        Direction::nearest((door.clamp(lot.area.low, lot.area.high - 1) - door).as_vec2());
    let is_open = |way: &Direction| {
        terrain.can_step(door, *way)
            && terrain.can_step(door + way.offset(), way.turned(4))
            && terrain.feature(door + way.offset()).is_none()
            && !is_by_rail(terrain, door + way.offset())
    };
    inwards
        .filter(|way| terrain.is_lane(door) && is_open(way))
        .map_or(door, |way| door + way.offset())
}

/// A cell in the street on each side of a lot, away from its corners.
fn doorsteps(lot: &Lot, rng: &mut ChaCha8Rng) -> [IVec2; 4] {
    let (inner, outer) = (lot.area.grown(-DOORSTEP), lot.area.grown(DOORSTEP));
    let x = rng.random_range(inner.low.x..inner.high.x);
    let y = rng.random_range(inner.low.y..inner.high.y);
    [(x, outer.low.y), (x, outer.high.y - 1), (outer.low.x, y), (outer.high.x - 1, y)]
        .map(IVec2::from)
}

/// Whether a courier who stopped about here might be on a rail, and so fall.
fn is_by_rail(terrain: &Terrain, cell: IVec2) -> bool {
    let around = Rect::new(cell, IVec2::ONE).grown(1);
    around.cells().any(|near| terrain.rails_at(near).next().is_some())
}
