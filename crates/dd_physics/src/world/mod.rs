//! The world that couriers ride through: terrain, rails, zones and movers.

mod boundary;
mod cell;
mod deck;
mod landing;
mod marks;
mod mover;
mod mover_map;
mod patch;
mod position;
mod rail;
mod rail_bend;
mod rail_path;
mod reach;
mod terrain;
mod timetable;
mod traversal;
mod visits;
mod zone;
mod zone_map;

pub use self::{
    boundary::FIXED_DISC_RADIUS,
    mover::{Mover, MoverKind, MoverPose},
    position::{Position, RADIUS},
    rail::{Rail, RailMode, RailSpot},
    rail_path::{PathError, PathFault, SHORTEST_LEG, SPAN_CLEARANCE},
    terrain::{Feature, MAX_HEIGHT, MAX_SIDE, Terrain, TerrainBuilder, cell_of},
    timetable::Timetable,
    zone::{Surface, Zone},
    zone_map::ZoneId,
};
pub(crate) use self::{
    boundary::{Boundaries, Boundary, SKIN, exit},
    cell::{Cell, Fact},
    deck::DECK_MARGIN,
    mover_map::{cells_near, samples},
    patch::Patch,
    position::within_a_level,
    rail_bend::Bend,
    traversal::Obstruction,
};
