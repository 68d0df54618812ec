//! The documents of Dangerous Deliveries, with no engine attached: levels, tunings and input
//! scripts, plus [routes](route) through a level and [generated](generate) cities.
//!
//! ```
//! use dd_level::Level;
//!
//! let level = Level::parse(r#"(version: 1, name: "Yard", map: ["001", "0#1"], start: (0, 0))"#)?;
//! assert_eq!(level.terrain().ground((2, 0).into()), Some(1));
//! # Ok::<(), dd_level::file::FileError>(())
//! ```

pub mod file;
pub mod generate;
pub mod hazards;
pub mod route;
pub mod script;
pub mod tuning_file;

mod custom;
mod dice;
mod level;
mod map;
mod read;
mod read_custom;
mod sky;
mod twist;
mod validate;
mod warnings;
mod write;

pub use custom::{Custom, CustomObstacle, KindError, Kinds, StampError};
pub use dice::Dice;
pub use level::{Delivery, District, Level, Medals, Obstacle, RivalStart, Style};
pub use map::{Map, Tile};
pub use read::LEVEL_VERSION;
pub use sky::Sky;
pub use twist::Twist;
pub use validate::{MASS_RANGE, MAX_CARRY, MAX_ITEMS, Problem};
