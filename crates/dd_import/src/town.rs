//! From an extract to its level, step by step.

use dd_level::{District, Level, Sky, Style};
use dd_physics::IVec2;

use crate::{
    addresses, area::Area, error::ImportError, extract::Extract, frame::Frame, furniture, land,
    mask::Mask, network::Network, tags::Cover, traffic, water,
};

/// What the Open Database License asks of whatever is made from the map.
const CREDIT: &str = "Map data © OpenStreetMap contributors, ODbL (openstreetmap.org/copyright)";

/// The most works that get a look of their own.
const MOST_DISTRICTS: usize = 100;

impl Extract {
    /// A version 2 level of an area, with stops for a Shift and deliveries of its own.
    pub fn level(&self, area: &Area) -> Result<Level, ImportError> {
        if !Area::SIZES.contains(&area.size) {
            return Err(ImportError::BadSize);
        }
        let frame = Frame::new(self, area)?;
        let water = water::water(self, &frame);
        let network = Network::new(self, &frame, &water);
        let (map, streets) = land::lay_out(self, &frame, &network, &water);

        let mut level = Level::new(Level::IMPORTED_NAME, IVec2::ONE);
        (level.sky, level.carry, level.map) = (Sky::Morning, 3, map);
        level.credit = CREDIT.to_owned();
        if frame.degrees().abs() >= 1.0 {
            level.hint = Level::north_hint(frame.degrees().round_ties_even() as i32);
        }
        level.districts = works(&land::covered(self, &frame, Cover::Works));
        level.obstacles = traffic::movers(&network, frame.size, area.drives_on_left);
        furniture::furnish(&mut level, self, &frame);
        addresses::settle(&mut level, self, &frame, &streets)?;
        Ok(level)
    }
}

fn works(land: &Mask) -> Vec<District> {
    let district = |cells: Vec<IVec2>| {
        Some(District {
            style: Style::Depot,
            from: cells.iter().copied().reduce(IVec2::min)?,
            to: cells.into_iter().reduce(IVec2::max)?,
        })
    };
    land.parts().into_iter().take(MOST_DISTRICTS).filter_map(district).collect()
}
