//! What a level is made of.

mod map;
mod sky;
mod terrain;
mod twist;
mod words;

use bevy::math::IVec2;
use dd_physics::{COURIER_MASS, Clock, Ruleset, Tuning};
use serde::{Deserialize, Serialize};

use crate::{
    obstacles::{AnyObstacle, Obstacle},
    tuning_file::Overrides,
};

pub use self::{
    map::{Map, Tile},
    sky::Sky,
    twist::Twist,
};

/// A level as a document. [`Level::problems`] says whether it can be played.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// What its rules allow.
    pub ruleset: Ruleset,
    /// Its title.
    pub name: String,
    /// A line of advice, shown at the start.
    pub hint: String,
    /// Who made it.
    pub author: String,
    /// Whose data it is made from, which is shown while it is ridden.
    pub credit: String,
    /// The time of day and the weather.
    pub sky: Sky,
    /// The parcels that can be carried at once. With more than one, they go in any order.
    pub carry: u8,
    /// The constants in which its own [standard](Self::standard) differs from the game's.
    pub tuning: Overrides,
    /// Its ground and walls.
    pub map: Map,
    /// The player's first cell.
    pub start: IVec2,
    /// What stands on the map.
    pub obstacles: Vec<AnyObstacle>,
    /// The parcels to carry: one at a time and in this order, unless `carry` is above 1.
    pub deliveries: Vec<Delivery>,
    /// What makes its deliveries special.
    pub twists: Vec<Twist>,
    /// The other couriers.
    pub rivals: Vec<RivalStart>,
    /// The addresses between which Shift's jobs and the rivals' errands run.
    pub stops: Vec<IVec2>,
    /// How its parts look. Where two overlap, the later counts.
    pub districts: Vec<District>,
    /// The times to beat, for each clock.
    pub medals: Vec<Medals>,
}

/// A parcel to carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Delivery {
    /// Where it is picked up.
    pub from: IVec2,
    /// Where it is handed over.
    pub to: IVec2,
}

/// Where a rival begins, and how heavy it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RivalStart {
    /// Its first cell.
    pub at: IVec2,
    /// Its mass.
    #[serde(default = "courier_mass")]
    pub mass: f32,
}

fn courier_mass() -> f32 {
    COURIER_MASS
}

/// The look of a part of town.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// Quays, warehouses and cranes.
    Harbour,
    /// Gables and a clock tower.
    #[default]
    OldTown,
    /// Sheds and silos.
    Depot,
}

/// A rectangle of the map with one look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct District {
    /// Its look.
    pub style: Style,
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

/// The times, in seconds, that earn each medal on one clock.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "each field is the time for the medal that it names")]
pub struct Medals {
    pub clock: Clock,
    pub top: f32,
    pub gold: f32,
    pub silver: f32,
    pub bronze: f32,
}

impl Level {
    /// Bare ground, with the start in the middle.
    pub fn new(name: impl Into<String>, size: IVec2) -> Self {
        let map = Map::new(size);
        Self {
            ruleset: Ruleset::STANDARD,
            name: name.into(),
            hint: String::new(),
            author: String::new(),
            credit: String::new(),
            sky: Sky::default(),
            carry: 1,
            tuning: Overrides::default(),
            start: map.size() / 2,
            map,
            obstacles: Vec::new(),

            deliveries: Vec::new(),
            twists: Vec::new(),
            rivals: Vec::new(),
            stops: Vec::new(),
            districts: Vec::new(),
            medals: Vec::new(),
        }
    }

    /// Adds an obstacle.
    pub fn add(&mut self, obstacle: impl Into<AnyObstacle>) {
        self.obstacles.push(obstacle.into());
    }

    /// Its obstacles of one kind.
    pub fn all<T: Obstacle>(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.obstacles.iter().filter_map(AnyObstacle::get)
    }

    /// The constants under which a run of it is a standard one.
    pub fn standard(&self) -> Tuning {
        self.tuning.tuning()
    }

    /// The times to beat on a clock.
    pub fn medals_on(&self, clock: Clock) -> Option<&Medals> {
        self.medals.iter().find(|medals| medals.clock == clock)
    }

    /// The look at a cell.
    pub fn style_at(&self, cell: IVec2) -> Style {
        let holds = |d: &&District| cell.clamp(d.from.min(d.to), d.from.max(d.to)) == cell;
        self.districts.iter().rfind(holds).map(|district| district.style).unwrap_or_default()
    }
}
