//! Platforms, walls and water: what a level's map is made of.

use bevy::prelude::*;
use dd_physics::{Feature, TerrainBuilder};
use dd_words::phrase;
use serde::{Deserialize, Serialize};

use super::{Checker, Field, Obstacle, StampError};

/// Ground to ride on. One level up slows a courier and one down speeds it up; two up is a wall, and
/// two down has a parapet. Where platforms overlap the higher counts, and where there is none the
/// map ends. Cells run from (0, 0) to [`MAX_SIDE`](dd_physics::MAX_SIDE).
///
/// One that a level lists replaces the height that its map gives.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(try_from = "PlatformInFile", into = "PlatformInFile")]
pub struct Platform {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
    /// Its level.
    pub height: u8,
}

impl Platform {
    /// A rectangle between two corner cells.
    pub fn area(from: impl Into<IVec2>, to: impl Into<IVec2>, height: u8) -> Self {
        Self { from: from.into(), to: to.into(), height }
    }
}

impl Obstacle for Platform {
    const NAME: &str = "Platform";
    const IS_GROUND: bool = true;

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to), Field::Height(&mut self.height)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        for cell in cells_within(self.bounds(), terrain) {
            terrain.platform(cell, self.height);
        }
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.area_on_map(phrase!("thing-the-platform"), self.bounds());
        checker.height(self.from, self.height);
    }
}

/// Solid at every height. Bumping into it is a fall; a slow brush rebounds.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(try_from = "WallInFile", into = "WallInFile")]
pub struct Wall {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl Wall {
    /// One cell.
    pub fn at(cell: impl Into<IVec2>) -> Self {
        let cell = cell.into();
        Self::area(cell, cell)
    }

    /// A rectangle between two corner cells.
    pub fn area(from: impl Into<IVec2>, to: impl Into<IVec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }
}

impl Obstacle for Wall {
    const NAME: &str = "Wall";

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        for cell in cells_within(self.bounds(), terrain) {
            terrain.feature(cell, Feature::Wall);
        }
        Ok(())
    }

    fn check(&self, checker: &mut Checker) {
        checker.area_on_map(phrase!("thing-the-wall"), self.bounds());
    }
}

/// It takes the place of any platform. Riding or landing in it is a fall, back to dry ground.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
#[reflect(Component)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// One corner cell.
    pub from: IVec2,
    /// The opposite corner cell.
    pub to: IVec2,
}

impl Water {
    /// A rectangle between two corner cells.
    pub fn area(from: impl Into<IVec2>, to: impl Into<IVec2>) -> Self {
        Self { from: from.into(), to: to.into() }
    }
}

impl Obstacle for Water {
    const NAME: &str = "Water";
    const IS_GROUND: bool = true;

    fn bounds(&self) -> IRect {
        IRect::from_corners(self.from, self.to)
    }

    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![Field::Area(&mut self.from, &mut self.to)]
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        for cell in cells_within(self.bounds(), terrain) {
            terrain.water(cell);
        }
        Ok(())
    }
}

/// The cells of an area, both corners included, on the map or not.
pub fn cells_of(area: IRect) -> impl Iterator<Item = IVec2> + Clone {
    let IRect { min, max } = area;
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

pub(super) fn cells_within(
    area: IRect,
    terrain: &TerrainBuilder,
) -> impl Iterator<Item = IVec2> + use<> {
    cells_of(IRect { min: area.min.max(IVec2::ZERO), max: area.max.min(terrain.size() - 1) })
}

/// A file gives a platform or a wall one cell, `at`, or else the corners `from` and `to`.
macro_rules! in_file {
    ($kind:ident as $spelt:ident { $($field:ident: $type:ty),* }) => {
        #[derive(Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $spelt {
            #[serde(default, skip_serializing_if = "OptionalCell::is_absent")]
            at: OptionalCell,
            #[serde(default, skip_serializing_if = "OptionalCell::is_absent")]
            from: OptionalCell,
            #[serde(default, skip_serializing_if = "OptionalCell::is_absent")]
            to: OptionalCell,
            $($field: $type,)*
        }

        impl From<$kind> for $spelt {
            fn from($kind { from, to, $($field),* }: $kind) -> Self {
                let cells = if from == to { [Some(from), None, None] } else { [None, Some(from), Some(to)] };
                let [at, from, to] = cells.map(OptionalCell);
                Self { at, from, to, $($field),* }
            }
        }

        impl TryFrom<$spelt> for $kind {
            type Error = &'static str;

            fn try_from($spelt { at, from, to, $($field),* }: $spelt) -> Result<Self, Self::Error> {
                match (at.0, from.0, to.0) {
                    (Some(at), None, None) => Ok(Self { from: at, to: at, $($field),* }),
                    (None, Some(from), Some(to)) => Ok(Self { from, to, $($field),* }),
                    _ => Err("this needs either `at`, or both `from` and `to`"),
                }
            }
        }
    };
}

in_file!(Platform as PlatformInFile { height: u8 });
in_file!(Wall as WallInFile {});

/// A cell that may be left out, and is written with no `Some`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "IVec2", into = "IVec2")]
struct OptionalCell(Option<IVec2>);

impl OptionalCell {
    fn is_absent(&self) -> bool {
        self.0.is_none()
    }
}

impl From<IVec2> for OptionalCell {
    fn from(cell: IVec2) -> Self {
        Self(Some(cell))
    }
}

impl From<OptionalCell> for IVec2 {
    fn from(cell: OptionalCell) -> Self {
        cell.0.unwrap_or_default()
    }
}
