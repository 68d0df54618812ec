//! What a level is made of.

use std::hash::Hasher;

use dd_physics::{
    COURIER_MASS, Clock, Direction, Edition, Feature, Rail, RailMode, Terrain, TerrainBuilder,
    Tuning,
};
use fnv::FnvHasher;
use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::{
    custom::Custom,
    map::{Map, Tile},
    sky::Sky,
    tuning_file::Overrides,
    twist::Twist,
};

/// A level as a document. [`Level::problems`] says whether it can be played.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The rules that it is ridden under, which its file gives as `version`.
    pub edition: Edition,
    /// Its title.
    pub name: String,
    /// A line of advice, shown at the start.
    pub hint: String,
    /// Who made it.
    pub author: String,
    /// Whose data it is made from, which is shown while it is ridden.
    pub credit: String,
    /// The time of day and the weather, from version 2.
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
    pub obstacles: Vec<Obstacle>,
    /// Its [hazards](crate::hazards), and obstacles of kinds that the program has added.
    /// A file lists them with the others.
    pub custom: Vec<Custom>,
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

/// Something placed on the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are cells, a height, a direction and a mass")]
pub enum Obstacle {
    /// A straight run of cells along one of the eight directions.
    Rail { from: IVec2, to: IVec2, height: u8, mode: RailMode },
    /// Solid at every height.
    Wall { at: IVec2 },
    /// Replaces the height that the map gives a cell.
    Platform { at: IVec2, height: u8 },
    /// A gate that can be crossed only along its direction.
    OneWay { at: IVec2, direction: Direction },
    /// A fixed disc to bounce off.
    Bumper { at: IVec2 },
    /// A loose disc. A courier's mass is 70.
    Prop { at: IVec2, mass: f32 },
}

impl Obstacle {
    pub(crate) const NAMES: &[&str] = &["Rail", "Wall", "Platform", "OneWay", "Bumper", "Prop"];

    /// Its cell, or a rail's first.
    pub fn cell(&self) -> IVec2 {
        match *self {
            Self::Rail { from: at, .. }
            | Self::Wall { at }
            | Self::Platform { at, .. }
            | Self::OneWay { at, .. }
            | Self::Bumper { at }
            | Self::Prop { at, .. } => at,
        }
    }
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
    /// Bare ground of version 1, with the start in the middle.
    pub fn new(name: impl Into<String>, size: IVec2) -> Self {
        let map = Map::new(size);
        Self {
            edition: Edition::First,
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
            custom: Vec::new(),
            deliveries: Vec::new(),
            twists: Vec::new(),
            rivals: Vec::new(),
            stops: Vec::new(),
            districts: Vec::new(),
            medals: Vec::new(),
        }
    }

    /// The constants under which a run of it is a standard one.
    pub fn standard(&self) -> Tuning {
        self.tuning.tuning()
    }

    /// The `version` of its file.
    pub fn version(&self) -> u32 {
        if self.edition == Edition::First { 1 } else { 2 }
    }

    /// Hashes what decides how the level rides. Another name, look or medal time leaves it alone,
    /// and moving a wall does not. Records are kept under it, so it is the same in every release.
    pub fn fingerprint(&self) -> u64 {
        let Self { map, start, obstacles, deliveries, rivals, stops, .. } = self;
        let things = ron::to_string(&(map.size(), start, obstacles, deliveries, rivals, stops));
        let mut hasher = FnvHasher::default();
        hasher.write(things.unwrap_or_default().as_bytes());
        for cell in map.cells() {
            hasher.write_u8(match map.get(cell) {
                _ if map.is_water(cell) => u8::MAX - 1,
                Some(Tile::Ground(height)) => height,
                Some(Tile::Wall) | None => u8::MAX,
            });
        }
        if self.edition != Edition::First {
            hasher.write(&self.version().to_le_bytes());
            hasher
                .write(ron::to_string(&(self.carry, &self.tuning)).unwrap_or_default().as_bytes());
        }
        if !self.twists.is_empty() {
            hasher.write(ron::to_string(&self.twists).unwrap_or_default().as_bytes());
        }
        for obstacle in &self.custom {
            hasher.write(obstacle.to_ron().as_bytes());
        }
        hasher.finish()
    }

    /// Whether the same keys give the same run on both levels: what [`Self::fingerprint`] hashes
    /// is equal.
    pub fn rides_like(&self, other: &Self) -> bool {
        self.edition == other.edition
            && self.carry == other.carry
            && self.tuning == other.tuning
            && self.start == other.start
            && self.map == other.map
            && self.obstacles == other.obstacles
            && self.custom == other.custom
            && self.deliveries == other.deliveries
            && self.twists == other.twists
            && self.rivals == other.rivals
            && self.stops == other.stops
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

    /// The level's fixed world. Obstacles that [`Self::problems`] objects to may be left out.
    pub fn terrain(&self) -> Terrain {
        let mut builder = TerrainBuilder::new(self.map.size());
        for obstacle in &self.obstacles {
            match *obstacle {
                Obstacle::Rail { from, to, height, mode } => {
                    let on_map = self.map.get(from).and(self.map.get(to));
                    if let Some(rail) = on_map.and(Rail::new(from, to, height, mode)) {
                        builder.rail(rail);
                    }
                }
                Obstacle::Wall { at } => {
                    builder.feature(at, Feature::Wall);
                }
                Obstacle::Bumper { at } => {
                    builder.feature(at, Feature::Bumper);
                }
                Obstacle::OneWay { at, direction } => {
                    builder.feature(at, Feature::OneWay(direction));
                }
                Obstacle::Platform { .. } | Obstacle::Prop { .. } => {}
            }
        }
        for (cell, height) in self.map.cells().zip(self.heights()) {
            builder.platform(cell, height);
            if self.map.get(cell) == Some(Tile::Wall) {
                builder.feature(cell, Feature::Wall);
            } else if self.map.is_water(cell) {
                builder.water(cell);
            }
        }
        for obstacle in &self.custom {
            // `problems` reports a failure.
            obstacle.stamp(&mut builder).ok();
        }
        builder.build()
    }

    /// The height of the ground in each of the map's [cells](Map::cells), under walls too.
    pub fn heights(&self) -> Vec<u8> {
        let mut heights = self.map.heights();
        for obstacle in &self.obstacles {
            if let Obstacle::Platform { at, height } = *obstacle
                && let Some(index) = self.map.index(at)
            {
                heights[index] = height;
            }
        }
        heights
    }
}
