//! The one model of where a courier can get to at all, by steps, decks, rails, falls and flights.
//!
//! It allows every move that the rules might, and some that they do not. So what it rules out is certainly out
//! of reach, and what it allows may still be. It knows nothing of timing, and takes every rider to be as fast
//! as the constants let any be.
//!
//! Spots that can be ridden between both ways make one *place*, so that a question about the largest map is a
//! search of a few places and the one-way links between them.

mod flights;
mod graph;
mod spots;
mod stops;
mod survey;

use std::{collections::BTreeSet, mem::take, sync::Arc};

use bevy::math::{IVec2, Vec2};
use dd_physics::{Feature, Limits, MAX_HEIGHT, Position, Terrain, cell_of};

use self::{
    flights::{Aloft, Flights},
    graph::{Graph, Place},
    spots::{CellLists, HeightRange, Spots},
    survey::Survey,
};

pub use self::{graph::Leap, stops::SealedStop};

/// Somewhere that a parcel changes hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParcelSpot {
    /// On the spot.
    At(Position),
    /// At the side of a mover, given by its place in [`Terrain::movers`].
    Aboard(u32),
}

/// Whether a courier has the terrain to itself. Another body can turn a flight round in mid-air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// It has.
    Alone,
    /// There are props or other couriers.
    Others,
}

/// Where a courier can get to on one terrain, within some [`Limits`].
///
/// ```
/// use dd_level::{Level, route::Reach};
///
/// let mut level = Level::parse(r#"(version: 2, name: "", map: ["0000~~~00"], start: (0, 0))"#)?;
/// let far_bank = (8, 0).into();
/// assert!(!Reach::of(&level).onward_from(level.start).contains(far_bank));
///
/// level.add(dd_level::obstacles::Kicker { at: (3, 0).into(), direction: dd_physics::Direction::E });
/// assert!(Reach::of(&level).onward_from(level.start).contains(far_bank));
/// # Ok::<(), dd_level::file::FileError>(())
/// ```
#[derive(Debug)]
pub struct Reach {
    terrain: Arc<Terrain>,
    limits: Limits,
    spots: Spots,
    /// The place of each spot.
    places: Vec<Place>,
    aloft: CellLists<Aloft>,
    graph: Graph,
    has_water: bool,
}

/// Some of the places of a [`Reach`].
#[derive(Clone, Debug)]
pub struct Region<'a> {
    reach: &'a Reach,
    places: Vec<bool>,
}

impl Region<'_> {
    /// Whether it has the [middle](Terrain::position) of a cell.
    pub fn contains(&self, cell: IVec2) -> bool {
        self.reach.footings(self.reach.terrain.position(cell)).any(|place| self.has(place))
    }

    /// Whether a courier within it can be at a position, on its wheels or in the air.
    pub fn holds(&self, position: Position) -> bool {
        self.reach.places_at(position).into_iter().any(|place| self.has(place))
    }

    fn has(&self, place: Place) -> bool {
        self.places[place as usize]
    }
}

impl Reach {
    /// Surveys a terrain, in a time that follows its area.
    pub fn new(terrain: Arc<Terrain>, limits: Limits, company: Company) -> Self {
        let spots = Spots::new(&terrain, &limits);
        let mut survey = Survey::new(&terrain, &spots, &limits);
        let aloft =
            Flights::add_to(&mut survey, &terrain, &spots, &limits, company == Company::Others);
        let graph = Graph::new(survey.place_count, survey.links);
        let has_water = terrain.has_hazards() && terrain.cells().any(|cell| terrain.is_water(cell));
        Self { terrain, limits, spots, places: survey.places, aloft, graph, has_water }
    }

    /// What it is a model of.
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    /// Wherever a courier who begins at `start` can get to.
    pub fn onward_from(&self, start: IVec2) -> Region<'_> {
        self.onward(&self.first_places(start))
    }

    /// A cell of each place that plain riding gets to from `start`, and that leads to none of `goals`. Plain
    /// riding has no jump up on to higher ground, no rebound in the air, and no fall from a rail's very edge.
    pub fn traps(&self, start: IVec2, goals: &[ParcelSpot]) -> impl Iterator<Item = IVec2> {
        let sources = Vec::from_iter(self.footings(self.terrain.position(start)));
        let mut is_left = self.graph.onward(&sources, |link| link.is_likely);
        let leads_on = self.graph.leading_to(&self.places_near_any(goals));
        let cells =
            self.terrain.cells().zip(&self.places).filter(|(cell, _)| self.terrain.is_safe(*cell));
        cells.filter_map(move |(cell, &place)| {
            (!leads_on[place as usize] && take(&mut is_left[place as usize])).then_some(cell)
        })
    }

    /// Whether a courier on a cell's ground can go only where the model says. From any other cell, a fall into
    /// water may take it back to where it has been.
    pub fn is_settled(&self, cell: IVec2) -> bool {
        self.terrain.is_safe(cell)
            || !self.has_water && spots::ground_spot(&self.terrain, cell).is_some()
    }

    /// The flights and falls on a way from a position to one of `goals`, or `None` if there is no way.
    pub fn leaps(&self, from: Position, goals: &[ParcelSpot]) -> Option<Vec<Leap>> {
        let (sources, near) =
            (&self.places_at(from), goals.iter().flat_map(|it| self.cells_near(*it)));
        let footings =
            Vec::from_iter(near.flat_map(|(cell, levels)| self.footings_in(cell, levels)));
        // The plainest way comes first, and one that only flies past a goal last.
        let way = (self.graph.way(sources, &footings, |link| link.is_likely))
            .or_else(|| self.graph.way(sources, &footings, |_| true))
            .or_else(|| self.graph.way(sources, &self.places_near_any(goals), |_| true))?;
        Some(way.into_iter().filter_map(|link| link.leap).collect())
    }

    /// A number that positions share if they can be ridden between both ways, and so have the same answers.
    pub fn place_of(&self, position: Position) -> Option<u32> {
        self.footings(position).next()
    }

    fn onward(&self, sources: &[Place]) -> Region<'_> {
        Region { reach: self, places: self.graph.onward(sources, |_| true) }
    }

    /// Until a courier has stood somewhere safe, its start counts as a stop that it has made.
    fn first_places(&self, start: IVec2) -> Vec<Place> {
        let position = self.terrain.position(start);
        let places = Vec::from_iter(self.footings(position));
        if self.is_settled(start) {
            places
        } else {
            self.places_after(ParcelSpot::At(position), &self.onward(&places))
        }
    }

    /// The place of the footing at a position, or else those of the flights through it.
    fn places_at(&self, position: Position) -> Vec<Place> {
        match self.place_of(position) {
            Some(place) => vec![place],
            None => {
                self.places_in(cell_of(position.at), HeightRange::only(position.height)).collect()
            }
        }
    }

    fn footings(&self, position: Position) -> impl Iterator<Item = Place> {
        self.footings_in(cell_of(position.at), HeightRange::only(position.height))
    }

    fn footings_in(&self, cell: IVec2, levels: HeightRange) -> impl Iterator<Item = Place> {
        let spots = self.spots.in_cell(&self.terrain, cell);
        spots.filter(move |spot| spot.levels.gap(levels) == 0).map(|spot| self.places[spot.number])
    }

    /// The footings first, and then the flights.
    fn places_in(&self, cell: IVec2, levels: HeightRange) -> impl Iterator<Item = Place> {
        let is_above_ground = self.terrain.ground(cell) <= Some(levels.high + 1);
        let aloft = self.aloft.get(self.terrain.index(cell).filter(|_| is_above_ground));
        let flights = aloft.filter(move |it| it.highest >= levels.low).map(|it| it.place);
        self.footings_in(cell, levels).chain(flights)
    }

    fn places_near_any(&self, goals: &[ParcelSpot]) -> Vec<Place> {
        let cells = goals.iter().flat_map(|goal| self.cells_near(*goal));
        cells.flat_map(|(cell, levels)| self.places_in(cell, levels)).collect()
    }

    /// The cells from which a parcel can change hands at a goal, each with the levels at which it can.
    fn cells_near(&self, goal: ParcelSpot) -> Vec<(IVec2, HeightRange)> {
        let (terrain, reach) = (&self.terrain, self.limits.reach());
        let target = match goal {
            ParcelSpot::At(target) => target,
            ParcelSpot::Aboard(mover) => {
                // A turning vehicle's ends swing half a cell between the poses that are looked at.
                let vehicle = terrain.movers().get(mover as usize).into_iter();
                let cells = vehicle.flat_map(|it| terrain.cells_passed(it, reach + 0.5));
                return cells
                    .map(|cell| (cell, HeightRange { low: 0, high: MAX_HEIGHT.into() }))
                    .collect();
            }
        };
        // No parcel passes through a wall.
        let is_near = |cell: IVec2| {
            let gap = ((cell.as_vec2() - target.at).abs() - 0.5).max(Vec2::ZERO).length();
            gap <= reach
                && terrain.index(cell).is_some()
                && terrain.feature(cell) != Some(Feature::Wall)
        };
        let (mut found, mut pending) = (BTreeSet::new(), vec![cell_of(target.at)]);
        while let Some(cell) = pending.pop() {
            if found.insert(cell.to_array()) {
                let sides =
                    [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|side| cell + side);
                pending.extend(sides.into_iter().filter(|side| is_near(*side)));
            }
        }
        let levels = HeightRange { low: target.height - 1, high: target.height + 1 };
        found.into_iter().map(|cell| (cell.into(), levels)).collect()
    }
}
