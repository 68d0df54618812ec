//! What stands on a map's walls, district by district.

mod cafe;
mod depot;
mod frontage;
mod harbour;
mod old_town;
mod plot;

use super::footprint::LandUse;
use crate::prelude::*;

pub(super) use self::{
    depot::ZINC,
    frontage::{Frontage, wall_paint},
    harbour::SLATE,
    old_town::TILES,
    plot::{Plot, clothes, tree},
};

pub fn build_on(plot: &mut Plot, style: Style, used_as: LandUse) {
    use {LandUse::*, Style::*};
    match (style, used_as) {
        // It reaches beyond its footprint, so it is built with the streets.
        (_, Slant) => {}
        (_, Cafe) => cafe::build(plot, style != Depot),

        (OldTown, Fence) => old_town::hedge(plot),
        (OldTown, Yard) => old_town::garden(plot),
        (OldTown, Building { storeys }) => old_town::house(plot, storeys),
        (OldTown, Landmark) if plot.dice.chance(0.3) => old_town::windmill(plot),
        (OldTown, Landmark) => old_town::clock_tower(plot),

        (Harbour, Fence) if plot.half.max_element() < 0.5 => harbour::crates(plot),
        (Harbour, Fence) => harbour::containers(plot, 0.0),
        (Harbour, Building { storeys }) if plot.dice.chance(0.75) || storeys > 2 => {
            harbour::warehouse(plot, storeys);
        }
        (Harbour, Yard | Building { .. }) => harbour::containers(plot, 0.5),
        (Harbour, Landmark) if plot.dice.chance(0.3) => harbour::lighthouse(plot),
        (Harbour, Landmark) => harbour::crane(plot),

        (Depot, Fence) => depot::fence(plot),
        (Depot, Yard) => depot::tanks(plot),
        (Depot, Building { storeys }) => depot::shed(plot, storeys),
        (Depot, Landmark) if plot.dice.chance(0.35) => depot::boiler_house(plot),
        (Depot, Landmark) => depot::silos(plot),
    }
}
