//! Parcels a map's roofs and walls into lots, and chooses what stands on each.

use std::{collections::VecDeque, ops::RangeInclusive};

use dd_physics::Feature;

use super::{
    cutaway,
    footprint::{Footprint, LandUse, STOREY},
    plan::{SIDES, TownPlan},
    roofs::{self, RoofLot},
    staircases::cut_corners,
};
use crate::prelude::*;

/// Each square of this many cells a side gets one landmark.
const LANDMARK_SPACING: i32 = 18;

/// A house that stands beside a roof rises at least this far above it, and so is seen to be a wall there.
const ABOVE_A_ROOF: f32 = 0.3;

impl TownPlan {
    pub(super) fn parcel_out(&mut self) {
        let is_roof = roofs::find(&self.terrain);
        let levels = street_levels(&self.terrain, &is_roof);
        self.parcel_roofs(&is_roof, &levels);
        for cell in self.terrain.cells() {
            if cut_corners(&self.terrain, cell).next().is_some() {
                self.claim(IRect { min: cell, max: cell }, &levels);
            }
        }
        // Houses get first pick, so that a ragged block is not all cut into strips.
        for thickness in [2, 1] {
            for corner in self.terrain.cells() {
                if let Some(block) = self.free_block(corner, thickness) {
                    self.divide(block, &levels);
                }
            }
        }
        self.choose_landmarks();
        self.sections = self.footprints.iter().map(|it| cutaway::of_footprint(self, it)).collect();
    }

    fn parcel_roofs(&mut self, is_roof: &[bool], levels: &[u8]) {
        for (index, corner) in self.terrain.cells().enumerate() {
            let is_new = is_roof[index] && self.roof(corner).is_none();
            let Some(level) = self.street(corner).filter(|_| is_new) else { continue };
            let is_free = |cell| self.street(cell) == Some(level) && self.roof(cell).is_none();
            let cells = roofs::lot_from(corner, is_free);
            let section = cutaway::of_roof(self, cells, level, levels[index].into());
            for index in cells_of(cells).filter_map(|cell| self.terrain.index(cell)) {
                self.roof_of_cell[index] = Some(self.roofs.len() as u32);
            }
            self.roofs.push(RoofLot { cells, level, section });
        }
    }

    /// The largest rectangle of unclaimed walls that starts at `corner`, if it is thick enough.
    fn free_block(&self, corner: IVec2, thickness: i32) -> Option<IRect> {
        let free = |min: IVec2, max: IVec2| {
            cells_of(IRect { min, max }).all(|cell| {
                self.terrain.feature(cell) == Some(Feature::Wall) && self.footprint(cell).is_none()
            })
        };
        let mut max = corner + thickness - 1;
        if !free(corner, max) {
            return None;
        }
        while free(corner.with_x(max.x + 1), max + IVec2::X) {
            max.x += 1;
        }
        while free(corner.with_y(max.y + 1), max + IVec2::Y) {
            max.y += 1;
        }
        Some(IRect { min: corner, max })
    }

    fn divide(&mut self, block: IRect, levels: &[u8]) {
        let mut dice = CellDice::at(block.min, 2);
        for (south, north) in runs(block.min.y, block.max.y, || 3) {
            for (west, east) in runs(block.min.x, block.max.x, || dice.pick([2, 3, 3, 4])) {
                self.claim(IRect::new(west, south, east, north), levels);
            }
        }
    }

    fn claim(&mut self, cells: IRect, levels: &[u8]) {
        let terrain = &self.terrain;
        let level = |cell| terrain.index(cell).map(|index| i32::from(levels[index]));
        let beside = cells_of(cells.inflate(1));
        let street_on = |y| {
            (cells.min.x..=cells.max.x).any(|x| {
                self.street(IVec2::new(x, y)).is_some() || terrain.is_water(IVec2::new(x, y))
            })
        };
        let (behind, in_front) = (street_on(cells.max.y + 1), street_on(cells.min.y - 1));
        let screens_address = |depth: i32| self.has_address_north_of(cells, 1..=depth);
        let is_thin = cells.size().min_element() == 0;
        let suits_cafe = (in_front || behind) && self.style(cells.center()) != Style::Depot;
        let is_slant =
            cells.size() == IVec2::ZERO && cut_corners(terrain, cells.min).next().is_some();
        let is_in_lawn = beside.clone().all(|cell| cells.contains(cell) || self.is_lawn(cell));
        let street = beside.clone().filter_map(level).max().unwrap_or(0);
        let roofs = beside.clone().filter_map(|cell| self.roof(cell));
        let highest = roofs.clone().map(|lot| lot.level).fold(street, i32::max);
        // On a hill, a roof or its stump can lie below the nearest street.
        let stumps = roofs.map(|lot| (lot.section.stump / LEVEL) as i32);
        let is_tall = highest - street > 1 && !is_thin;
        let used_as = if is_slant {
            LandUse::Slant
        } else if is_tall {
            let height = (highest - street) as f32 * LEVEL + ABOVE_A_ROOF;
            LandUse::Building { storeys: ((height / STOREY).ceil() as u8).max(3) }
        } else if is_in_lawn && !is_thin {
            LandUse::Yard
        } else if screens_address(if is_thin { 1 } else { 2 })
            || !is_thin && suits_cafe && CellDice::at(cells.min, 13).chance(0.13)
        {
            LandUse::Cafe
        } else if is_thin {
            LandUse::Fence
        } else if CellDice::at(cells.min, 3).chance(if in_front { 0.12 } else { 0.3 }) {
            LandUse::Yard
        } else {
            LandUse::Building { storeys: if behind || screens_address(4) { 1 } else { 2 } }
        };
        let on_shore = beside.clone().any(|cell| terrain.ground(cell).is_none());
        self.footprints.push(Footprint {
            cells,
            style: self.style(cells.center()),
            used_as,
            floor: if is_tall { street } else { highest },
            street,
            foot: beside.filter_map(level).chain(stumps).min().filter(|_| !on_shore),
        });
        for index in cells_of(cells).filter_map(|cell| terrain.index(cell)) {
            self.footprint_of_cell[index] = Some(self.footprints.len() as u32 - 1);
        }
    }

    /// Whether a block could hide an address that is so many `rows` beyond its north side.
    fn has_address_north_of(&self, block: IRect, rows: RangeInclusive<i32>) -> bool {
        let (south, north) = (block.max.y + rows.start(), block.max.y + rows.end());
        let behind = IRect::new(block.min.x - 1, south, block.max.x + 1, north);
        cells_of(behind).any(|cell| self.addresses.contains(&cell))
    }

    /// Gives each part of town a landmark, near a destination and in front of no street.
    fn choose_landmarks(&mut self) {
        let parts = self.terrain.size() / LANDMARK_SPACING + 1;
        let part_of = |cell: IVec2| (cell / LANDMARK_SPACING).dot(IVec2::new(1, parts.x)) as usize;
        let mut destinations = vec![None; parts.element_product() as usize];
        for level in self.level.iter() {
            let handovers = level.deliveries.iter().map(|delivery| delivery.to);
            for cell in level.stops.iter().copied().chain(handovers) {
                if self.terrain.index(cell).is_some() {
                    destinations[part_of(cell)] = Some(cell);
                }
            }
        }
        let mut best = vec![None; destinations.len()];
        for (index, footprint) in self.footprints.iter().enumerate().filter(|(_, footprint)| {
            matches!(footprint.used_as, LandUse::Yard | LandUse::Building { storeys: ..=2 })
        }) {
            let centre = footprint.cells.center();
            let middle = centre / LANDMARK_SPACING * LANDMARK_SPACING + LANDMARK_SPACING / 2;
            let distance = centre.distance_squared(destinations[part_of(centre)].unwrap_or(middle));
            let hides_street =
                (1..=2).any(|y| self.street(centre.with_y(footprint.cells.max.y + y)).is_some());
            if !hides_street && !self.has_address_north_of(footprint.cells, 0..=6) {
                let rank = (footprint.size().min_element() < 3, distance, index);
                let best = &mut best[part_of(centre)];
                *best = Some(best.map_or(rank, |best| rank.min(best)));
            }
        }
        for (.., index) in best.into_iter().flatten() {
            let Footprint { cells, style, .. } = self.footprints[index];
            let is_twin = |footprint: &Footprint| {
                footprint.used_as == LandUse::Landmark && footprint.style == style
            };
            let mut nearby = cells_of(cells.inflate(LANDMARK_SPACING * 3 / 4));
            if !nearby.any(|cell| self.footprint(cell).is_some_and(is_twin)) {
                self.footprints[index].used_as = LandUse::Landmark;
            }
        }
    }
}

/// Cuts `first..=last` into runs of about the wanted lengths, leaving no sliver at the end.
fn runs(mut first: i32, last: i32, mut wanted: impl FnMut() -> i32) -> Vec<(i32, i32)> {
    let mut runs = Vec::new();
    while first <= last {
        let end = first + wanted() - 1;
        let end = if end + 1 >= last { last } else { end };
        runs.push((first, end));
        first = end + 1;
    }
    runs
}

/// The level of every cell, where a wall or a roof takes that of the nearest street.
fn street_levels(terrain: &Terrain, is_roof: &[bool]) -> Vec<u8> {
    let own_level = |(cell, is_roof): (IVec2, &bool)| street(terrain, cell).filter(|_| !is_roof);
    let mut levels: Vec<_> = terrain.cells().zip(is_roof).map(own_level).collect();
    let known = |(cell, level): (IVec2, &Option<i32>)| Some((cell, (*level)?));
    let mut front: VecDeque<_> = terrain.cells().zip(&levels).filter_map(known).collect();
    while let Some((cell, level)) = front.pop_front() {
        for next in SIDES.map(|side| cell + side) {
            if let Some(index) = terrain.index(next).filter(|index| levels[*index].is_none()) {
                levels[index] = Some(level);
                front.push_back((next, level));
            }
        }
    }
    levels.into_iter().map(|level| level.unwrap_or(0) as u8).collect()
}
