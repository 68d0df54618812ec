//! Generated cities: a grid of wide streets through a flat harbour, a hilly old town and a depot
//! full of rails, with high lines over its roofs.

mod airspace;
mod high_lines;
mod lots;
mod people;
mod plan;
mod rect;
mod roofs;
mod route;
mod short_cut;
#[cfg(test)]
mod tests;
mod traffic;

use std::ops::RangeInclusive;

use bevy::math::IVec2;
use dd_physics::Ruleset;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use thiserror::Error;

pub use self::route::{low_route, route};
use crate::{Dice, District, Level, Sky};

/// The size of a Shift's city.
pub const USUAL_SIZE: IVec2 = IVec2::new(96, 64);

/// The rivals in a Shift's city.
pub const USUAL_RIVALS: usize = 12;

/// The cells that a city can have along each side.
pub const SIDES: RangeInclusive<i32> = plan::SMALLEST_SIDE..=1024;

/// Why a city could not be generated.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum CityError {
    /// A side is outside [`SIDES`].
    #[error("a city's sides must be from {} to {} cells, not {}x{}", SIDES.start(), SIDES.end(), .0.x, .0.y)]
    Size(IVec2),
    /// The streets cannot hold so many rivals.
    #[error("this city has room for {room} rivals, not {rivals}")]
    Crowded {
        /// The number asked for.
        rivals: usize,
        /// The most that fit.
        room: usize,
    },
}

/// The city of a seed, the same on every run, with vans, trams and people in its streets, canals to jump or
/// cross by bridge, high lines over the roofs, and room for three parcels at once.
/// The number of rivals changes nothing else about it.
///
/// ```
/// use dd_level::generate::{USUAL_SIZE, city};
///
/// assert!(city(7, USUAL_SIZE, 12)?.problems().is_empty());
/// assert!(city(7, USUAL_SIZE * 1000, 12).is_err());
/// # Ok::<(), dd_level::generate::CityError>(())
/// ```
pub fn city(seed: u64, size: IVec2, rivals: usize) -> Result<Level, CityError> {
    build(seed, size, rivals, Stage::HighLines)
}

/// The same without its high lines. Records were set in these, so they never change.
pub fn low_city(seed: u64, size: IVec2, rivals: usize) -> Result<Level, CityError> {
    build(seed, size, rivals, Stage::Traffic)
}

/// The same streets with nothing moving in them but couriers, under the Classic rules.
pub fn quiet_city(seed: u64, size: IVec2, rivals: usize) -> Result<Level, CityError> {
    build(seed, size, rivals, Stage::Streets)
}

/// How far a city is built before anyone is put in it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Streets,
    Traffic,
    HighLines,
}

fn build(seed: u64, size: IVec2, rivals: usize, last: Stage) -> Result<Level, CityError> {
    if !SIDES.contains(&size.x) || !SIDES.contains(&size.y) {
        return Err(CityError::Size(size));
    }
    let (mut rng, mut dice) = (ChaCha8Rng::seed_from_u64(seed), Dice::new(seed));
    let mut level = Level::new(format!("City {seed}"), size);
    let (mut all_lots, mut roofs) = (Vec::new(), Vec::new());

    let wards = plan::lay_out(&mut level.map, &mut rng);
    for ward in &wards {
        lots::build(ward, &mut level, &mut rng);
        let (from, to) = (ward.area.low, ward.area.high - 1);
        level.districts.push(District { style: ward.style, from, to });
        all_lots.extend(&ward.lots);
    }
    if last >= Stage::Traffic {
        level.sky = Sky::of_seed(seed);
        traffic::add_to(&mut level, &wards, &mut dice);
    } else {
        level.ruleset = Ruleset::CLASSIC;
    }
    if last >= Stage::HighLines {
        roofs = high_lines::add_to(&mut level, &all_lots, &mut dice);
    }
    people::settle(&mut level, &all_lots, &roofs, rivals, &mut rng)?;
    Ok(level)
}
