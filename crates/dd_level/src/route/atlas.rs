//! The routes between a level's stops, worked out once and shared by every courier.

use std::ops::RangeInclusive;

use bevy::math::IVec2;
use dd_physics::Terrain;
use rayon::prelude::*;

use super::{FlowField, Streets};
use crate::Dice;

/// All the stops' fields together cover the map at most this many times. With no more stops than
/// this, each covers the whole map; in a generated city of any size, about 90 by 90 cells.
const LAYERS: u64 = 56;

/// And they hold at most this many cells, of a byte each.
const MOST_CELLS: u64 = 1 << 26;

/// A route from one stop to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// The index of the stop where it ends.
    pub to: usize,
    /// Its length, in cells.
    pub length: f32,
    /// Whether it takes a rail over a span or through a flight.
    pub is_by_rail: bool,
}

/// An address.
#[derive(Clone, Debug)]
pub struct Stop {
    /// Where it is.
    pub cell: IVec2,
    /// The way to it from its neighbourhood.
    pub field: FlowField,
    /// The stops whose fields reach this one, the nearest first.
    pub onward: Vec<Link>,
}

impl Stop {
    /// One of the routes onward with one of these `lengths` that take a high line, or `None` as often as not.
    /// Where there is no such route, the dice are not rolled.
    pub fn high_line_onward(&self, lengths: RangeInclusive<f32>, dice: &mut Dice) -> Option<&Link> {
        let mut high =
            self.onward.iter().filter(|it| it.is_by_rail && lengths.contains(&it.length));
        let count = high.clone().count();
        (count > 0 && dice.chance(0.5)).then(|| high.nth(dice.below(count)))?
    }
}

/// A field for every stop. Its cost follows the map's area, whatever the number of couriers.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    streets: Streets,
    /// Row by row from the south.
    stops: Vec<Stop>,
    to_nearest: FlowField,
}

impl Atlas {
    /// Works out the routes, on all cores. The order of `stops`, and repeats, make no difference.
    pub fn new(terrain: &Terrain, stops: &[IVec2]) -> Self {
        let streets = Streets::for_errands(terrain);
        let mut cells = stops.to_vec();
        cells.sort_unstable_by_key(row_order);
        cells.dedup();

        let window = window_size(streets.size(), cells.len());
        let survey = |&cell: &IVec2| {
            let field = FlowField::around(&streets, cell, window);
            let lengths = lengths_from_stops(&field, &cells);
            (Stop { cell, field, onward: Vec::new() }, lengths)
        };
        let (mut stops, inbound): (Vec<_>, Vec<_>) = cells.par_iter().map(survey).unzip();
        for (to, lengths) in inbound.into_iter().enumerate() {
            for (from, length) in lengths.into_iter().filter(|(from, _)| *from != to) {
                let is_by_rail = stops[to].field.takes_a_rail(stops[from].cell);
                stops[from].onward.push(Link { to, length, is_by_rail });
            }
        }
        for stop in &mut stops {
            stop.onward.sort_by(|a, b| a.length.total_cmp(&b.length));
        }
        Self { to_nearest: FlowField::new(&streets, &cells), streets, stops }
    }

    /// The graph that the routes follow.
    pub fn streets(&self) -> &Streets {
        &self.streets
    }

    /// Every stop.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// The index of the stop on `cell`.
    pub fn stop_at(&self, cell: IVec2) -> Option<usize> {
        self.stops.binary_search_by_key(&row_order(&cell), |stop| row_order(&stop.cell)).ok()
    }

    /// The index of the stop that is easiest to reach from `cell`, if any can be reached.
    pub fn nearest_stop(&self, cell: IVec2) -> Option<usize> {
        self.stop_at(self.to_nearest.path(cell).last()?)
    }

    /// The field that leads from the whole map to [`Self::nearest_stop`].
    pub fn to_nearest(&self) -> &FlowField {
        &self.to_nearest
    }
}

fn row_order(cell: &IVec2) -> (i32, i32) {
    (cell.y, cell.x)
}

/// Each stop's share of the budget, as near to a square as the map allows.
fn window_size(map: IVec2, stops: usize) -> IVec2 {
    let map = map.max(IVec2::ONE).as_u64vec2();
    let cells = (map.element_product() * LAYERS).min(MOST_CELLS) / stops.max(1) as u64;
    let depth = cells.isqrt().max(cells / map.x).clamp(1, map.y);
    IVec2::new((cells / depth).clamp(1, map.x) as i32, depth as i32)
}

/// The index of each of the sorted `stops` that `field` leads from, with the length of the way.
fn lengths_from_stops(field: &FlowField, stops: &[IVec2]) -> Vec<(usize, f32)> {
    let (low, high) = field.bounds();
    let first_from = |x, y| stops.partition_point(|cell| row_order(cell) < (y, x));
    (low.y..=high.y)
        .flat_map(|y| first_from(low.x, y)..first_from(high.x + 1, y))
        .filter_map(|index| Some((index, field.length(stops[index])?)))
        .collect()
}
