//! The town plan: what stands on each cell of a map.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use bevy::platform::collections::HashSet;
use dd_level::Tile;
use dd_physics::Feature;

use super::{
    footprint::{Footprint, LandUse},
    roofs::RoofLot,
};
use crate::prelude::*;

/// The most cells along a footprint's side.
pub const MAX_FOOTPRINT: i32 = 5;

/// The four sides of a cell, counter-clockwise from the south.
pub const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// All that the scenery is made from.
pub struct TownPlan {
    pub terrain: Arc<Terrain>,
    pub level: Option<Arc<Level>>,
    pub(super) footprints: Vec<Footprint>,
    /// Those of the footprints, in the same order.
    pub(super) sections: Vec<Option<Section>>,
    pub(super) roofs: Vec<RoofLot>,
    /// For each cell, its place in `footprints` and in `roofs`.
    pub(super) footprint_of_cell: Vec<Option<u32>>,
    pub(super) roof_of_cell: Vec<Option<u32>>,
    /// Where parcels and recipients wait.
    pub(super) addresses: HashSet<IVec2>,
    /// The level that most streets are at.
    pub usual_level: usize,
}

impl TownPlan {
    /// Without a level, there are no districts and no destinations.
    pub fn new(terrain: Arc<Terrain>, level: Option<Arc<Level>>) -> Self {
        let mut counts = [0; 256];
        for level in terrain.cells().filter_map(|cell| street(&terrain, cell)) {
            counts[usize::from(level as u8)] += 1;
        }
        let stops = level.iter().flat_map(|level| level.stops.iter().copied());
        let deliveries = level.iter().flat_map(|level| &level.deliveries);
        let mut plan = Self {
            usual_level: (0..counts.len()).max_by_key(|level| counts[*level]).unwrap_or(0),
            footprints: Vec::new(),
            sections: Vec::new(),
            roofs: Vec::new(),
            roof_of_cell: vec![None; terrain.size().element_product() as usize],
            footprint_of_cell: vec![None; terrain.size().element_product() as usize],
            addresses: deliveries.flat_map(|it| [it.from, it.to]).chain(stops).collect(),
            terrain,
            level,
        };
        plan.parcel_out();
        plan
    }

    pub fn footprint(&self, cell: IVec2) -> Option<&Footprint> {
        self.footprint_of_cell[self.terrain.index(cell)?]
            .map(|footprint| &self.footprints[footprint as usize])
    }

    pub fn roof(&self, cell: IVec2) -> Option<&RoofLot> {
        self.roof_of_cell[self.terrain.index(cell)?].map(|lot| &self.roofs[lot as usize])
    }

    /// The building on a cell, if it can be cut away.
    pub fn section(&self, cell: IVec2) -> Option<Section> {
        match self.footprint_of_cell[self.terrain.index(cell)?] {
            Some(footprint) => self.sections[footprint as usize],
            None => self.roof(cell).map(|lot| lot.section),
        }
    }

    pub fn street(&self, cell: IVec2) -> Option<i32> {
        street(&self.terrain, cell)
    }

    pub fn is_water(&self, cell: IVec2) -> bool {
        self.terrain.ground(cell).is_none() && self.footprint(cell).is_none()
    }

    pub fn is_lawn(&self, cell: IVec2) -> bool {
        self.level.as_ref().is_some_and(|level| level.map.get(cell) == Some(Tile::Lawn))
    }

    pub fn style(&self, cell: IVec2) -> Style {
        self.level.as_ref().map(|level| level.style_at(cell)).unwrap_or_default()
    }

    pub fn sky(&self) -> Sky {
        self.level.as_ref().map(|level| level.sky).unwrap_or_default()
    }

    /// The world height of whatever is highest on a cell.
    pub fn top(&self, cell: IVec2) -> f32 {
        let ground = || self.terrain.ground(cell).map_or(WATER, |level| level as f32 * LEVEL);
        self.footprint(cell).map_or_else(ground, Footprint::top)
    }

    /// The world height up to which what stands on a cell hides the wall next door.
    pub fn screen(&self, cell: IVec2) -> f32 {
        // The camera sees this far down the gap between two buildings.
        const GLIMPSE: f32 = 0.1;
        let building =
            self.footprint(cell).filter(|it| matches!(it.used_as, LandUse::Building { .. }));
        let roof = self.roof(cell).map_or(WATER, |lot| lot.level as f32 * LEVEL);
        building.map_or(roof, |it| it.floor as f32 * LEVEL + it.eaves() - GLIMPSE)
    }

    /// A number that changes when anything that is drawn from these cells does.
    pub fn fingerprint(&self, area: IRect) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.terrain.size(), self.sky(), self.usual_level).hash(&mut hasher);
        for cell in cells_of(area).filter(|cell| self.terrain.index(*cell).is_some()) {
            let footprint =
                self.footprint(cell).map(|it| (it.cells, it.used_as, it.floor, it.foot));
            (self.terrain.ground(cell), footprint, self.style(cell) as u8).hash(&mut hasher);
            let section = self.section(cell).map(|it| it.packed_heights().map(f32::to_bits));
            (section, self.roof(cell).map(|lot| lot.cells)).hash(&mut hasher);
            (self.terrain.is_water(cell), self.terrain.is_ledge(cell), self.is_lawn(cell))
                .hash(&mut hasher);
            match self.terrain.feature(cell) {
                Some(Feature::OneWay(way)) => way.hash(&mut hasher),
                other => other.is_some().hash(&mut hasher),
            }
            for rail in self.terrain.rails_at(cell).chain(self.terrain.spans_at(cell)) {
                (rail.ends(), rail.level_at(cell), rail.mode() as u8).hash(&mut hasher);
            }
        }
        hasher.finish()
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::shapes::rubble;

    /// The plan of a map of heights and walls, whose first row is the northernmost.
    pub fn plan_of(rows: &[&str]) -> TownPlan {
        let size = IVec2::new(rows[0].len() as i32, rows.len() as i32);
        let mut builder = dd_physics::TerrainBuilder::new(size);
        for (y, row) in (0..).zip(rows.iter().rev()) {
            for (x, tile) in (0..).zip(row.chars()) {
                builder.platform(IVec2::new(x, y), tile.to_digit(10).unwrap_or(0) as u8);
                if tile == '#' {
                    builder.feature(IVec2::new(x, y), Feature::Wall);
                }
            }
        }
        TownPlan::new(Arc::new(builder.build()), None)
    }

    #[test]
    fn a_wall_beside_a_roof_rises_above_it() {
        let rows = [["#########"; 3], ["006666###"; 3], ["006666#00"; 3], ["000000000"; 3]];
        let plan = plan_of(&rows.concat());
        assert!(plan.roof(IVec2::new(3, 5)).is_some());
        for cell in [IVec2::new(3, 9), IVec2::new(6, 7), IVec2::new(6, 4)] {
            let footprint = plan.footprint(cell).unwrap();
            assert!(footprint.floor as f32 * LEVEL + footprint.eaves() > 6.5 * LEVEL, "{cell}");
        }
    }

    #[test]
    fn footprints_cover_the_walls_and_nothing_else() {
        for seed in 0..8 {
            let plan = TownPlan::new(Arc::new(rubble(30, seed)), None);
            for cell in plan.terrain.cells() {
                let is_wall = plan.terrain.feature(cell) == Some(Feature::Wall);
                assert_eq!(plan.footprint(cell).is_some(), is_wall, "{cell}");
            }
            for footprint in &plan.footprints {
                assert!(footprint.size().max_element() <= MAX_FOOTPRINT);
                assert!(
                    cells_of(footprint.cells).all(|cell| plan.footprint(cell) == Some(footprint))
                );
            }
        }
    }
}
