//! Obstacles that run into each other or into the map, or that lie where they can do nothing.

use bevy::math::{IRect, IVec2};
use dd_physics::{Feature, Terrain};
use dd_words::{Phrase, phrase};

use crate::obstacles::{
    AnyObstacle, Barrier, Checkpoint, Cobbles, Crane, Drawbridge, Ferry, Ice, Kicker, Ledge, Mud,
    Rail, Traffic, Wind, Zone, cells_of,
};
use crate::route::cells_between;

/// Where an obstacle is at fault, and the end of a sentence that says how.
type Fault = (IVec2, Phrase);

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
            return Some((*from, phrase!("problem-no-water-cross")));
        };
        afloat[..last]
            .iter()
            .copied()
            .find(is_aground)
            .map(|cell| (cell, phrase!("problem-runs-aground")))
    } else if let Some(kicker) = obstacle.get() {
        under_a_kicker(terrain, kicker).map(|fault| (kicker.at, fault))
    } else if let Some(Checkpoint { from, to }) = obstacle.get() {
        let is_walled_in = cells_between(*from, *to).all(|cell| is_wall(terrain, cell));
        is_walled_in.then_some((*from, phrase!("problem-lies-wholly-walls")))
    } else if obstacle.is::<Drawbridge>() {
        unless_any(
            obstacle.bounds(),
            |cell| terrain.is_water(cell),
            phrase!("problem-no-water-under"),
        )
    } else if is_zone || obstacle.is::<Ledge>() || obstacle.is::<Barrier>() {
        let is_ridden = |cell| terrain.surface(cell).or(terrain.deck_level(cell)).is_some();
        unless_any(obstacle.bounds(), is_ridden, phrase!("problem-lies-wholly-walls-water"))
    } else {
        None
    }
}

const THROUGH_A_WALL: Phrase = Phrase::new("problem-goes-through-wall");

fn is_wall(terrain: &Terrain, cell: IVec2) -> bool {
    terrain.feature(cell) == Some(Feature::Wall)
}

fn on_a_rail(terrain: &Terrain, cell: IVec2, level: i32) -> Option<Phrase> {
    match terrain.feature(cell) {
        Some(Feature::Wall) => Some(THROUGH_A_WALL),
        Some(Feature::FixedDisc) => Some(phrase!("problem-goes-through-bumper")),
        _ => {
            (terrain.ground(cell) > Some(level + 1)).then_some(phrase!("problem-goes-under-ground"))
        }
    }
}

fn on_a_road(terrain: &Terrain, cell: IVec2) -> Option<Phrase> {
    let ground = terrain.ground(cell);
    match terrain.feature(cell) {
        Some(Feature::Wall) => Some(THROUGH_A_WALL),
        Some(Feature::FixedDisc) => Some(phrase!("problem-goes-through-bumper")),
        _ if ground.or(terrain.deck_level(cell)).is_none() => {
            Some(phrase!("problem-goes-over-water"))
        }
        _ if ground.is_some_and(|ground| terrain.surface(cell) > Some(ground + 1)) => {
            Some(phrase!("problem-goes-through-raised"))
        }
        _ => None,
    }
}

fn under_a_kicker(terrain: &Terrain, kicker: &Kicker) -> Option<Phrase> {
    match terrain.feature(kicker.at) {
        Some(Feature::Wall) => Some(phrase!("problem-inside-wall")),
        Some(Feature::FixedDisc) => Some(phrase!("problem-inside-bumper")),
        _ if terrain.is_water(kicker.at) => Some(phrase!("problem-water")),
        _ if terrain.rails_at(kicker.at).next().is_some() => {
            Some(phrase!("problem-under-rail-which"))
        }
        _ => (terrain.kicker(kicker.at) != Some(kicker.direction))
            .then_some(phrase!("problem-shares-cell-another-kicker")),
    }
}

/// The first cell of a mover's way that is at `fault`, or that is a cliff above or below the one before.
fn in_the_way(
    terrain: &Terrain,
    corners: &[IVec2],
    fault: impl Fn(IVec2) -> Option<Phrase>,
) -> Option<Fault> {
    let mut before = None;
    cells_along(corners).find_map(|cell| {
        let level = terrain.ground(cell);
        let rise = level.zip(std::mem::replace(&mut before, level)).map_or(0, |(a, b)| a - b);
        let cliff = match rise {
            2.. => Some(phrase!("problem-goes-through-higher")),
            ..=-2 => Some(phrase!("problem-goes-over-drop")),
            _ => None,
        };
        Some((cell, fault(cell).or(cliff)?))
    })
}

/// The cells on the straight lines from each corner to the next.
fn cells_along(corners: &[IVec2]) -> impl Iterator<Item = IVec2> {
    corners.iter().zip(corners.iter().skip(1)).flat_map(|(from, to)| cells_between(*from, *to))
}

fn unless_any(area: IRect, is_sound: impl Fn(IVec2) -> bool, fault: Phrase) -> Option<Fault> {
    (!cells_of(area).any(is_sound)).then_some((area.min, fault))
}
