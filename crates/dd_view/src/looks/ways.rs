//! The marks of movers on the maps. In the world, [`movers`](crate::movers) draws them.

use dd_game::{Hazard, ObstacleKind};
use dd_level::hazards::{Barrier, Crane, Drawbridge, Ferry, Traffic, Vehicle};

use super::{CellDrawing, Look, MapMark};

const LANE: [u8; 3] = [0x7C, 0x48, 0x58];
const TRACK: [u8; 3] = [0xB0, 0x58, 0x58];
const DECK: [u8; 3] = [0xC8, 0xA0, 0x70];

impl Look for Hazard<Traffic> {
    /// Nothing is drawn cell by cell, so its first cell stands for it.
    fn map_mark(&self) -> MapMark {
        let first = self.path.first().copied().unwrap_or_default();
        MapMark::line(first, first, LANE)
    }

    fn map_marks(&self) -> Vec<MapMark> {
        let colour = if self.kind == Vehicle::Tram { TRACK } else { LANE };
        let next = self.path.iter().cycle().skip(1);
        self.path.iter().zip(next).map(|(from, to)| MapMark::line(*from, *to, colour)).collect()
    }

    fn draw(&self, _: &mut CellDrawing) {}
}

impl Look for Hazard<Crane> {
    fn map_mark(&self) -> MapMark {
        MapMark::line(self.from, self.to, TRACK)
    }

    fn draw(&self, _: &mut CellDrawing) {}
}

impl Look for Hazard<Ferry> {
    fn map_mark(&self) -> MapMark {
        MapMark::line(self.from, self.to, DECK)
    }

    fn draw(&self, _: &mut CellDrawing) {}
}

impl Look for Hazard<Barrier> {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), TRACK)
    }

    fn draw(&self, _: &mut CellDrawing) {}
}

impl Look for Hazard<Drawbridge> {
    fn map_mark(&self) -> MapMark {
        MapMark::area(self.bounds(), DECK)
    }

    fn draw(&self, _: &mut CellDrawing) {}
}
