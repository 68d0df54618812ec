//! Rails that bend, climb and span.

use bevy::prelude::*;
use dd_physics::{
    Feature, PathError, PathFault, RADIUS, RailMode, RailSpot, SHORTEST_LEG, Terrain,
    TerrainBuilder, cell_of,
};
use dd_words::{Phrase, phrase};
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, StampError, reflect::ReflectRailMode};

/// A rail on posts that runs through points. It bends by 45° or 90° at each, slopes evenly from one to the
/// next, and has open air under it wherever it is three levels or more above the ground.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct RailPath {
    /// Its ends and its corners, in order.
    pub points: Vec<RailPoint>,
    /// What it does to its rider.
    #[reflect(remote = ReflectRailMode)]
    pub mode: RailMode,
}

/// An end or a corner of a [`RailPath`].
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RailPoint {
    /// Its cell.
    pub at: IVec2,
    /// The level of a courier who is on the rail there.
    pub height: u8,
}

impl RailPath {
    /// The rail through cells, each with its height, if a rail can run that way.
    pub fn new<C: Into<IVec2>>(
        points: impl IntoIterator<Item = (C, u8)>,
        mode: RailMode,
    ) -> Result<Self, PathError> {
        let points = points.into_iter().map(|(at, height)| RailPoint { at: at.into(), height });
        let path = Self { points: points.collect(), mode };
        path.legs().map(|_| path)
    }

    /// The rail as the rules have it.
    pub fn legs(&self) -> Result<Vec<dd_physics::Rail>, PathError> {
        let points: Vec<_> = self.points.iter().map(|point| (point.at, point.height)).collect();
        dd_physics::Rail::along(&points, self.mode)
    }

    /// The cells that it runs through, a corner counted for each of its legs.
    pub(crate) fn cell_count(&self) -> u64 {
        let legs = self.points.iter().zip(self.points.iter().skip(1));
        legs.map(|(from, to)| u64::from(from.at.chebyshev_distance(to.at)) + 1).sum()
    }

    pub(crate) fn lies_within(&self, size: IVec2) -> bool {
        self.points.iter().all(|point| point.at.as_uvec2().cmplt(size.as_uvec2()).all())
    }
}

impl Obstacle for RailPath {
    const NAME: &str = "RailPath";

    fn bounds(&self) -> IRect {
        let cells = self.points.iter().map(|point| IRect::from_corners(point.at, point.at));
        cells.reduce(|all, cell| all.union(cell)).unwrap_or_default()
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            Field::choice(&mut self.mode, &[RailMode::Grind, RailMode::Boost]),
            Field::Points(&mut self.points),
        ]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        // One that leaves the map could be of any length. `check` reports that, and a bad path.
        if self.lies_within(terrain.size()) {
            for leg in self.legs().unwrap_or_default() {
                terrain.rail(leg);
            }
        }
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        for point in &self.points {
            checker.on_map(phrase!("thing-the-rails-point"), point.at);
            checker.height(point.at, point.height);
        }
        if !self.lies_within(checker.terrain.size()) {
            return;
        }
        match (self.legs(), self.points.is_empty()) {
            (Ok(legs), _) => {
                let found = legs.iter().find_map(|leg| in_the_way(leg, &checker.terrain));
                if let Some((cell, fault)) = found {
                    checker.report_at(phrase!("thing-the-rail"), cell, fault);
                }
            }
            (Err(_), true) => checker.report(None, phrase!("problem-rail-no-points")),
            (Err(error), false) => {
                checker.report_at(
                    phrase!("thing-the-rail"),
                    self.points[error.point].at,
                    in_words(error.fault),
                );
            }
        }
    }
}

fn in_words(fault: PathFault) -> Phrase {
    match fault {
        PathFault::TooShort => phrase!("problem-leg-too-short", cells = SHORTEST_LEG),
        PathFault::TooSteep(most) => phrase!("problem-leg-too-steep", most),
        PathFault::TooFewPoints => phrase!("path-needs-least-two"),
        PathFault::Repeated => phrase!("path-same-cell-twice"),
        PathFault::Crooked => phrase!("path-crooked-each-leg"),
        PathFault::TooSharp => phrase!("path-turns-too-sharply"),
    }
}

/// The first cell at which a rider on a leg would run into something, and what that is.
fn in_the_way(leg: &dd_physics::Rail, terrain: &Terrain) -> Option<(IVec2, Phrase)> {
    let is_buried = |cell: &IVec2| terrain.ground(*cell) > Some(leg.level_at(*cell));
    if let Some(cell) = leg.cells().find(is_buried) {
        return Some((cell, phrase!("problem-runs-under-ground")));
    }
    let across = |spot: RailSpot| [-RADIUS, RADIUS].map(|side| spot.at + spot.axis.perp() * side);
    // What lies beyond a tip is not on the rail.
    let (from, to) = leg.ends();
    let is_alongside =
        |spot: &RailSpot| (spot.at - from.as_vec2()).dot(spot.at - to.as_vec2()) <= 0.0;
    let brushed = leg
        .cells()
        .flat_map(|cell| leg.spots_in::<5>(cell))
        .filter(is_alongside)
        .flat_map(across)
        .map(cell_of);
    leg.cells().chain(brushed).find_map(|cell| match terrain.feature(cell) {
        Some(Feature::Wall) => Some((cell, phrase!("problem-runs-into-wall"))),
        _ if terrain.ground(cell) > Some(leg.level_at(cell) + 1) => {
            Some((cell, phrase!("problem-runs-into-higher")))
        }
        _ => None,
    })
}
