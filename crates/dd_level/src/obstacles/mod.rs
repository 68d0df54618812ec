//! What stands on a map. A kind of obstacle is a struct that implements [`Obstacle`]: the same struct is
//! an item of a level's file, a component in the world, and what the editor inspects.
//!
//! `from` and `to` are a rectangle's corners unless said otherwise, and times are in seconds.

mod air;
mod any;
mod bumper;
mod checker;
mod checkpoint;
mod field;
mod ground;
mod kinds;
mod movers;
mod one_way;
mod prop;
mod rail;
mod rail_path;
mod reflect;
mod zones;

use std::{error::Error, fmt::Debug};

use bevy::prelude::*;
use dd_physics::{Direction, TerrainBuilder};
use serde::{Serialize, de::DeserializeOwned};

pub(crate) use self::checker::the_obstacle;
pub use self::{
    air::{Kicker, Ledge},
    any::AnyObstacle,
    bumper::Bumper,
    checker::{Checker, MASS_RANGE, Problem},
    checkpoint::Checkpoint,
    field::{Choice, Field},
    ground::{Platform, Wall, Water, cells_of},
    kinds::{KindError, ObstacleKind, ObstacleKinds},
    movers::{Barrier, Crane, Drawbridge, Ferry, Traffic, Vehicle},
    one_way::OneWay,
    prop::PropStart,
    rail::Rail,
    rail_path::{RailPath, RailPoint},
    reflect::ReflectDirection,
    zones::{Cobbles, Ice, Mud, Wind, Zone},
};

/// A kind of obstacle. Make it an immutable component with named fields: a level file lists it among
/// its `obstacles` as `NAME(field: value, ...)`.
///
/// ```
/// use bevy::prelude::*;
/// use dd_level::{Level, ObstacleKinds, obstacles::{Field, Obstacle, StampError}};
/// use dd_physics::{TerrainBuilder, Zone};
///
/// #[derive(Component, Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// #[component(immutable)]
/// struct Puddle {
///     at: IVec2,
/// }
///
/// impl Obstacle for Puddle {
///     const NAME: &str = "Puddle";
///
///     fn bounds(&self) -> IRect {
///         IRect::from_corners(self.at, self.at)
///     }
///
///     fn fields(&mut self) -> Vec<Field<'_>> {
///         vec![Field::Cell(&mut self.at)]
///     }
///
///     fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
///         terrain.zone(self.at, self.at, Zone::default().with_constant("speed_damp", 0.7)?);
///         Ok(())
///     }
/// }
///
/// let mut kinds = ObstacleKinds::default();
/// kinds.add(Puddle::KIND)?;
/// let text = r#"(version: 2, name: "", map: ["000"], start: (0, 0), obstacles: [Puddle(at: (2, 0))])"#;
/// assert!(Level::parse_with(text, &kinds)?.terrain().zone_at((2, 0).into()).is_some());
/// assert!(Level::parse(text).unwrap_err().to_string().contains("`Puddle`"));
/// # Ok::<(), StampError>(())
/// ```
pub trait Obstacle: Component + Clone + Debug + PartialEq + Serialize + DeserializeOwned {
    /// Its name in a level file: letters, digits and `_`, beginning with a letter.
    const NAME: &'static str;

    /// Whether a world that is spawned by hand reaches as far as obstacles of this kind do.
    const IS_GROUND: bool = false;

    /// This kind, as a value.
    const KIND: ObstacleKind = ObstacleKind::of::<Self>();

    /// The cells that it covers, both corners included.
    fn bounds(&self) -> IRect;

    /// What can be changed about it. From these the editor picks it up, inspects it and places it.
    fn fields(&mut self) -> Vec<Field<'_>>;

    /// Writes its rule into the terrain. An error makes a [problem](crate::Level::problems) of the level.
    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError>;

    /// Moves, turns or flips it. `moved` tells where each cell of the map goes.
    fn transform(&mut self, moved: &dyn Fn(IVec2) -> IVec2) {
        for mut field in self.fields() {
            field.cells().into_iter().for_each(|cell| *cell = moved(*cell));
            if let Field::Direction(way) = field {
                let offset = moved(way.offset()) - moved(IVec2::ZERO);
                *way = Direction::nearest(offset.as_vec2()).unwrap_or(*way);
            }
        }
    }

    /// Reports whatever is wrong with its place in a level. By default, it has to be on the map.
    fn check(&self, checker: &mut Checker) {
        checker.area_on_map(the_obstacle(Self::NAME), self.bounds());
    }
}

/// Why an obstacle's values cannot be used.
pub type StampError = Box<dyn Error + Send + Sync>;

/// The game's own kinds.
pub(crate) const BUILT_IN: &[ObstacleKind] = &[
    Platform::KIND,
    Rail::KIND,
    RailPath::KIND,
    Wall::KIND,
    OneWay::KIND,
    Bumper::KIND,
    PropStart::KIND,
    Water::KIND,
    Ice::KIND,
    Mud::KIND,
    Cobbles::KIND,
    Wind::KIND,
    Zone::KIND,
    Kicker::KIND,
    Ledge::KIND,
    Traffic::KIND,
    Crane::KIND,
    Barrier::KIND,
    Drawbridge::KIND,
    Ferry::KIND,
    Checkpoint::KIND,
];
