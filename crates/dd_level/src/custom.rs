//! Kinds of obstacle that a program adds to the level format.

use std::{any::Any, error::Error, fmt::Debug, panic::RefUnwindSafe, sync::Arc};

use dd_physics::TerrainBuilder;
use glam::IVec2;
use ron::error::SpannedError;
use serde::{Serialize, de::DeserializeOwned};
use thiserror::Error;

use crate::{level::Obstacle, write::one_line};

/// A kind of obstacle of your own. Make it a struct with named fields: a level file lists it among
/// its `obstacles` as `NAME(field: value, ...)`.
///
/// ```
/// use dd_level::{CustomObstacle, Kinds, Level, StampError};
/// use dd_physics::{IVec2, TerrainBuilder, Zone};
///
/// #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Puddle {
///     at: IVec2,
/// }
///
/// impl CustomObstacle for Puddle {
///     const NAME: &str = "Puddle";
///
///     fn corners(&self) -> (IVec2, IVec2) {
///         (self.at, self.at)
///     }
///
///     fn shift(&mut self, by: IVec2) {
///         self.at += by;
///     }
///
///     fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
///         terrain.zone(self.at, self.at, Zone::default().with_constant("speed_damp", 0.7)?);
///         Ok(())
///     }
/// }
///
/// let mut kinds = Kinds::default();
/// kinds.add::<Puddle>()?;
/// let text = r#"(version: 1, name: "", map: ["000"], start: (0, 0), obstacles: [Puddle(at: (2, 0))])"#;
/// assert!(Level::parse_with(text, &kinds)?.terrain().zone_at((2, 0).into()).is_some());
/// assert!(Level::parse(text).unwrap_err().to_string().contains("`Puddle`"));
/// # Ok::<(), StampError>(())
/// ```
pub trait CustomObstacle:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + RefUnwindSafe + 'static
{
    /// Its name in a level file: letters, digits and `_`, beginning with a letter.
    const NAME: &'static str;

    /// Two opposite corner cells of the rectangle that it covers.
    fn corners(&self) -> (IVec2, IVec2);

    /// Moves it by so many cells.
    fn shift(&mut self, by: IVec2);

    /// Writes its rule into the terrain. An error makes a [problem](crate::Level::problems) of the
    /// level.
    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError>;
}

/// Why an obstacle's values cannot be used.
pub type StampError = Box<dyn Error + Send + Sync>;

/// A [`CustomObstacle`] of any kind, as a level holds it.
#[derive(Clone, Debug)]
pub struct Custom(Arc<dyn AnyCustom>);

/// The methods of [`CustomObstacle`] in a form that can be called without knowing the type.
trait AnyCustom: Any + Debug + Send + Sync + RefUnwindSafe {
    fn name(&self) -> &'static str;
    fn corners(&self) -> (IVec2, IVec2);
    fn shifted(&self, by: IVec2) -> Custom;
    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError>;
    fn fields(&self) -> String;
    fn equals(&self, other: &Custom) -> bool;
}

impl<T: CustomObstacle> AnyCustom for T {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn corners(&self) -> (IVec2, IVec2) {
        CustomObstacle::corners(self)
    }

    fn shifted(&self, by: IVec2) -> Custom {
        let mut moved = self.clone();
        moved.shift(by);
        Custom::new(moved)
    }

    fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        CustomObstacle::stamp(self, terrain)
    }

    fn fields(&self) -> String {
        one_line(self)
    }

    fn equals(&self, other: &Custom) -> bool {
        other.get() == Some(self)
    }
}

impl Custom {
    /// Wraps an obstacle, to add it to [`Level::custom`](crate::Level::custom).
    pub fn new(obstacle: impl CustomObstacle) -> Self {
        Self(Arc::new(obstacle))
    }

    /// The obstacle, if it is a `T`.
    pub fn get<T: CustomObstacle>(&self) -> Option<&T> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref()
    }

    /// See [`CustomObstacle::NAME`].
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The south-west and the north-east cell of the rectangle that it covers.
    pub fn corners(&self) -> (IVec2, IVec2) {
        let (from, to) = self.0.corners();
        (from.min(to), from.max(to))
    }

    /// The same, moved by so many cells.
    #[must_use]
    pub fn shifted(&self, by: IVec2) -> Self {
        self.0.shifted(by)
    }

    /// See [`CustomObstacle::stamp`].
    pub fn stamp(&self, terrain: &mut TerrainBuilder) -> Result<(), StampError> {
        self.0.stamp(terrain)
    }

    /// As a level file has it.
    pub(crate) fn to_ron(&self) -> String {
        format!("{}{}", self.name(), self.0.fields())
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

/// Reads an obstacle from what follows its name.
pub(crate) type Reader = fn(&str) -> Result<Custom, SpannedError>;

pub(crate) const fn reader_of<T: CustomObstacle>() -> (&'static str, Reader) {
    (T::NAME, |fields| ron::from_str::<T>(fields).map(Custom::new))
}

/// The custom kinds that a program can read. By default, the game's own [hazards](crate::hazards).
#[derive(Clone, Debug)]
pub struct Kinds(pub(crate) Vec<(&'static str, Reader)>);

/// Why a kind of obstacle cannot be added.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum KindError {
    /// Another kind has this name.
    #[error("there is already a kind of obstacle named `{0}`")]
    Taken(&'static str),
    /// A level file could not hold this name.
    #[error("`{0}` cannot name an obstacle; use letters, digits and `_`, beginning with a letter")]
    Unspellable(&'static str),
}

impl Kinds {
    /// Adds a kind.
    pub fn add<T: CustomObstacle>(&mut self) -> Result<(), KindError> {
        let is_word = T::NAME.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word || !T::NAME.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return Err(KindError::Unspellable(T::NAME));
        }
        if self.names().any(|name| name == T::NAME) {
            return Err(KindError::Taken(T::NAME));
        }
        self.0.push(reader_of::<T>());
        Ok(())
    }

    /// The name of every kind that a level may use, the built-in ones first.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        Obstacle::NAMES.iter().copied().chain(self.0.iter().map(|(name, _)| *name))
    }

    pub(crate) fn reader(&self, name: &str) -> Option<Reader> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, reader)| *reader)
    }
}
