//! Obstacles that run into each other or into the map, or that lie where they can do nothing.

use bevy::math::{IRect, IVec2};
use dd_physics::{Feature, Terrain};

use crate::obstacles::{
    AnyObstacle, Barrier, Checkpoint, Cobbles, Crane, Drawbridge, Ferry, Ice, Kicker, Ledge, Mud,
    Rail, Traffic, Wind, Zone, cells_of,
};
use crate::route::cells_between;

/// Where an obstacle is at fault, and the end of a sentence that says how.
type Fault = (IVec2, &'static str);

/// The first thing that an obstacle collides with.
pub(super) fn collision(obstacle: &AnyObstacle, terrain: &Terrain) -> Option<Fault> {
    let is_zone = obstacle.is::<Ice>()
        || obstacle.is::<Mud>()
        || obstacle.is::<Cobbles>()
        || obstacle.is::<Wind>()
        || obstacle.is::<Zone>();
    if let Some(rail) = obstacle.get().and_then(Rail::line) {
        rail.cells().find_map(|cell| Some((cell, on_a_rail(terrain, cell, rail.height())?)))
    } else if let Some(Traffic { path, .. }) = obstacle.get() {
        let back_to_the_first = path.first().filter(|_| path.len() > 2);
        let corners = Vec::from_iter(path.iter().chain(back_to_the_first).copied());
        in_the_way(terrain, &corners, |cell| on_a_road(terrain, cell))
    } else if let Some(Crane { from, to, .. }) = obstacle.get() {
        in_the_way(terrain, &[*from, *to], |cell| is_wall(terrain, cell).then_some(THROUGH_A_WALL))
    } else if let Some(Ferry { from, to, .. }) = obstacle.get() {
        let is_aground = |cell: &IVec2| !terrain.is_water(*cell) || is_wall(terrain, *cell);
        let afloat = cells_along(&[*from, *to]).skip_while(is_aground).collect::<Vec<_>>();
        // Its ends may rest on the banks.
        let Some(last) = afloat.iter().rposition(|cell| !is_aground(cell)) else {
            return Some((*from, "has no water to cross"));
        };
        afloat[..last].iter().copied().find(is_aground).map(|cell| (cell, "runs aground"))
    } else if let Some(kicker) = obstacle.get() {
        under_a_kicker(terrain, kicker).map(|fault| (kicker.at, fault))
    } else if let Some(Checkpoint { from, to }) = obstacle.get() {
        let is_walled_in = cells_between(*from, *to).all(|cell| is_wall(terrain, cell));
        is_walled_in.then_some((*from, "lies wholly in walls, so nobody can pass it"))
    } else if obstacle.is::<Drawbridge>() {
        unless_any(obstacle.bounds(), |cell| terrain.is_water(cell), "has no water under it")
    } else if is_zone || obstacle.is::<Ledge>() || obstacle.is::<Barrier>() {
        let is_ridden = |cell| terrain.surface(cell).or(terrain.deck_level(cell)).is_some();
        unless_any(
            obstacle.bounds(),
            is_ridden,
            "lies wholly in walls or water, so it does nothing",
        )
    } else {
        None
    }
}

const THROUGH_A_WALL: &str = "goes through a wall";

fn is_wall(terrain: &Terrain, cell: IVec2) -> bool {
    terrain.feature(cell) == Some(Feature::Wall)
}

fn on_a_rail(terrain: &Terrain, cell: IVec2, level: i32) -> Option<&'static str> {
    match terrain.feature(cell) {
        Some(Feature::Wall) => Some(THROUGH_A_WALL),
        Some(Feature::FixedDisc) => Some("goes through a bumper"),
        _ => (terrain.ground(cell) > Some(level + 1)).then_some("goes under the ground"),
    }
}

fn on_a_road(terrain: &Terrain, cell: IVec2) -> Option<&'static str> {
    let ground = terrain.ground(cell);
    match terrain.feature(cell) {
        Some(Feature::Wall) => Some(THROUGH_A_WALL),
        Some(Feature::FixedDisc) => Some("goes through a bumper"),
        _ if ground.or(terrain.deck_level(cell)).is_none() => Some("goes over water"),
        _ if ground.is_some_and(|ground| terrain.surface(cell) > Some(ground + 1)) => {
            Some("goes through a raised rail")
        }
        _ => None,
    }
}

fn under_a_kicker(terrain: &Terrain, kicker: &Kicker) -> Option<&'static str> {
    match terrain.feature(kicker.at) {
        Some(Feature::Wall) => Some("is inside a wall"),
        Some(Feature::FixedDisc) => Some("is inside a bumper"),
        _ if terrain.is_water(kicker.at) => Some("is in the water"),
        _ if terrain.rails_at(kicker.at).next().is_some() => {
            Some("is under a rail, which keeps riders off it")
        }
        _ => (terrain.kicker(kicker.at) != Some(kicker.direction))
            .then_some("shares its cell with another kicker"),
    }
}

/// The first cell of a mover's way that is at `fault`, or that is a cliff above or below the one before.
fn in_the_way(
    terrain: &Terrain,
    corners: &[IVec2],
    fault: impl Fn(IVec2) -> Option<&'static str>,
) -> Option<Fault> {
    let mut before = None;
    cells_along(corners).find_map(|cell| {
        let level = terrain.ground(cell);
        let rise = level.zip(std::mem::replace(&mut before, level)).map_or(0, |(a, b)| a - b);
        let cliff = match rise {
            2.. => Some("goes through higher ground"),
            ..=-2 => Some("goes over a drop"),
            _ => None,
        };
        Some((cell, fault(cell).or(cliff)?))
    })
}

/// The cells on the straight lines from each corner to the next.
fn cells_along(corners: &[IVec2]) -> impl Iterator<Item = IVec2> {
    corners.iter().zip(corners.iter().skip(1)).flat_map(|(from, to)| cells_between(*from, *to))
}

fn unless_any(area: IRect, is_sound: impl Fn(IVec2) -> bool, fault: &'static str) -> Option<Fault> {
    (!cells_of(area).any(is_sound)).then_some((area.min, fault))
}
