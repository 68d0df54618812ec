//! Shapes in code: paint, meshes built face by face, and the lie of the ground that they stand on.

mod billboard;
mod cell_dice;
mod model;
mod paint;
mod relief;
mod section;
mod solids;

#[cfg(test)]
pub(crate) use self::relief::tests::rubble;
pub(crate) use self::{
    cell_dice::CellDice,
    model::{BOND, COLOUR, LIGHT, NORMAL, PartId, PartStyle, v},
    paint::{Bond, CHARCOAL, CREAM, DENIM, IRON, IVORY, SKIN},
    relief::{
        KICKER_TOP, LEVEL, PAINT_DEPTH, PITCH, RAIL_TOP, STRIP_TOP, WATER, flatten, height_at,
        kicker_rise, knot, lift, on_street, path_under, rail_bed, street, surface, underfoot,
    },
    section::{SECTION_AREA, SECTION_HEIGHTS, Section},
    solids::{shadow, spokes},
};
pub use self::{model::Model, paint::Paint, relief::to_world};
