//! What a high line has to keep clear of in a city: other lots, the ground and the traffic.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::{IRect, IVec2};
use dd_physics::{MoverKind, Rail, SPAN_CLEARANCE, Terrain};

use super::{
    plan::{Lot, STREET_LEVEL},
    rect::Rect,
};
use crate::{
    Level, Obstacle,
    obstacles::{Crane, Traffic, Vehicle, cells_of},
};

/// The cells beyond its path that a tram sweeps, along the street and across it.
const TRAM_OVERHANG: IVec2 = IVec2::new(3, 1);

/// The cells of bare street that a ramp needs before its foot.
const RUN_UP: i32 = 3;

/// A rider's level is the rail's height rounded, so a rail may pass this much too low.
const ROUNDING: f32 = 0.2;

/// A lot in the next row is a neighbour if it begins within this many cells, east or west.
const WIDEST_GAP: i32 = 7;

pub(super) struct Airspace {
    terrain: Terrain,
    /// Whether each of the terrain's cells is in a lot.
    is_built: Vec<bool>,
    /// The lots, by their south edges.
    rows: BTreeMap<i32, Vec<Rect>>,
    under_trams: BTreeSet<[i32; 2]>,
    under_cranes: BTreeSet<[i32; 2]>,
}

impl Airspace {
    pub fn new(level: &Level, lots: &[Lot]) -> Self {
        let terrain = level.terrain();
        let mut is_built = vec![false; terrain.size().element_product() as usize];
        let mut rows = BTreeMap::<_, Vec<_>>::new();
        for Lot { area, .. } in lots {
            area.cells().filter_map(|cell| terrain.index(cell)).for_each(|it| is_built[it] = true);
            rows.entry(area.low.y).or_default().push(*area);
        }
        let swept = |path: IRect, margin: IVec2| {
            cells_of(IRect { min: path.min - margin, max: path.max + margin }).map(Into::into)
        };
        let trams = level.all::<Traffic>().filter(|it| it.kind == Vehicle::Tram);
        let under_trams = trams.flat_map(|it| swept(it.bounds(), TRAM_OVERHANG)).collect();
        let cranes = level.all::<Crane>();
        let under_cranes = cranes.flat_map(|it| swept(it.bounds(), IVec2::ONE)).collect();
        Self { terrain, is_built, rows, under_trams, under_cranes }
    }

    /// The lots of the next row north that lie opposite `lot`, or next to those on the side that `way` leads to.
    pub fn lots_beyond(&self, lot: Rect, way: IVec2) -> impl Iterator<Item = Rect> {
        let row = self.rows.range(lot.high.y..).next().into_iter().flat_map(|(_, row)| row);
        row.copied().filter(move |other| {
            let is_near = (other.low.x - lot.high.x).max(lot.low.x - other.high.x) <= WIDEST_GAP;
            is_near && (other.corner_cell(way).x - lot.corner_cell(-way).x) * way.x > 0
        })
    }

    /// The highest level of the streets around a lot.
    pub fn highest_street(&self, lot: Rect) -> u8 {
        let pavement = lot.grown(1).cells().filter(|cell| !lot.contains(*cell));
        pavement.filter_map(|cell| self.terrain.ground(cell)).max().unwrap_or(0) as u8
    }

    /// The street's level before a ramp that begins at a cell and leads this `way`, if it has a run-up.
    pub fn foot(&self, at: IVec2, way: IVec2) -> Option<u8> {
        let street = self.terrain.ground(at - way)?;
        let is_bare = |cell: IVec2| {
            self.terrain.surface(cell) == Some(street)
                && self.terrain.rails_at(cell).next().is_none()
        };
        (1..=RUN_UP).all(|cells| is_bare(at - way * cells)).then_some(street as u8)
    }

    /// Whether a lot has a canal or a dock.
    pub fn is_sunken(&self, lot: Rect) -> bool {
        lot.cells().any(|cell| self.terrain.ground(cell) < Some(STREET_LEVEL.into()))
    }

    pub fn has_trams(&self, cell: IVec2) -> bool {
        self.under_trams.contains(&cell.to_array())
    }

    /// Whether a leg keeps a cell away from every lot but its `own`, and outside those clears all traffic.
    pub fn is_clear(&self, leg: &Rail, own: [Rect; 2]) -> bool {
        let is_own = |cell| own.iter().any(|lot| lot.contains(cell));
        let is_free = |cell| {
            is_own(cell) || self.terrain.index(cell).is_some_and(|index| !self.is_built[index])
        };
        leg.cells().filter(|cell| !is_own(*cell)).all(|cell| {
            let lowest = self.terrain.ground(cell).unwrap_or(0) + self.clearance(cell);
            Rect::new(cell, IVec2::ONE).grown(1).cells().all(is_free)
                && leg.spot(cell.as_vec2()).altitude + ROUNDING >= lowest as f32
        })
    }

    fn clearance(&self, cell: IVec2) -> i32 {
        if self.has_trams(cell) {
            MoverKind::Tram.height()
        } else if self.under_cranes.contains(&cell.to_array()) {
            MoverKind::CraneLoad.height()
        } else {
            SPAN_CLEARANCE
        }
    }
}
