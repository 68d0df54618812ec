//! Every constant that shapes the feel, with its range and its meaning.

use std::ops::RangeInclusive;

use thiserror::Error;

use super::clock::TICK;
use crate::balance::TurnConstants;

/// The values that the equations can take for a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Valid {
    /// Strictly between 0 and 1.
    Fraction,
    /// Between two ends, both included.
    Span(f32, f32),
}
use Valid::{Fraction, Span};

/// Describes one field of [`Tuning`], so that sliders, files and flags need no list of their own.
#[derive(Debug)]
pub struct Constant {
    /// The field's name.
    pub name: &'static str,
    /// What it does, in one line.
    pub about: &'static str,
    /// The values that play sensibly: what a slider should span.
    pub sensible: RangeInclusive<f32>,
    valid: Valid,
    field: fn(&mut Tuning) -> &mut f32,
}

macro_rules! constants {
    ($($name:ident = $default:expr, $valid:expr, $sensible:expr, $about:literal;)*) => {
        /// The constants of the equations. [`Tuning::set`] checks a value before it takes it.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Tuning {
            $(#[doc = $about] pub $name: f32,)*
        }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Constant {
            /// Every constant, the dampings first.
            pub const ALL: &[Self] = &[$(Self {
                name: stringify!($name),
                about: $about,
                sensible: $sensible,
                valid: $valid,
                field: |tuning| &mut tuning.$name,
            },)*];

            /// The names of [`Self::ALL`].
            pub const NAMES: &[&str] = &[$(stringify!($name),)*];
        }
    };
}

constants! {
    speed_damp = 0.84, Fraction, 0.55..=0.97, "Share of Speed kept each step. Higher is icier.";
    balance_damp = 0.5, Fraction, 0.1..=0.9, "Share of the lean kept each step.";
    brake_damp = 0.6, Fraction, 0.2..=0.95, "Share of Speed kept each step of braking.";
    rail_damp = 0.97, Fraction, 0.7..=0.99, "Share of Speed kept each step of a grind.";
    rail_cross_damp = 0.02, Fraction, 0.01..=0.5, "Share of Speed across a grind kept each step.";
    prop_damp = 0.85, Span(0.01, 1.0), 0.5..=1.0, "Share of a prop's Speed kept each step.";
    turn_factor = 0.66, Fraction, 0.1..=0.95, "How much a turn tips the Balance.";
    push = 0.36, Span(0.0, 100.0), 0.1..=1.0, "Speed that a direction key adds each step.";
    max_speed = 3.5, Span(0.01, 100.0), 1.0..=6.0, "Limit on each component of Speed.";
    fall_threshold = 1.55, Span(0.01, 1e6), 0.5..=4.0, "The lean at which a courier falls.";
    dead_zone = 0.3, Span(0.0, 2.0), 0.1..=0.6, "Changes of heading below this do not lean.";
    rest_speed = 0.6, Span(0.0, 100.0), 0.1..=2.0, "Below this Speed, turns cost no Balance.";
    bump_speed = 0.5, Span(0.0, 1000.0), 0.0..=3.0, "Speed into a wall that makes a fall.";
    stop_speed = 0.05, Span(0.0, 100.0), 0.01..=0.5, "Below this Speed, a rail drops its rider.";
    step_time = 0.16, Span(TICK, 10.0), 0.08..=0.4, "Seconds that one step lasts.";
    pace = 2.2, Span(0.01, 100.0), 0.5..=6.0, "Cells a second for each unit of Speed.";
    fall_time = 1.0, Span(0.0, 60.0), 0.2..=3.0, "Seconds on the ground after a fall.";
    climb_factor = 0.66, Span(0.0, 10.0), 0.3..=1.0, "Multiplies Speed on a step up.";
    descent_factor = 1.33, Span(0.0, 10.0), 1.0..=2.0, "Multiplies Speed on a step down.";
    impact_lean = 0.2, Span(0.0, 10.0), 0.0..=0.6, "Lean for each unit of Speed a bounce changes.";
    rail_boost = 0.3, Span(0.0, 100.0), 0.0..=1.0, "Speed that a boost rail adds each step.";
    rail_wobble = 0.08, Span(0.0, 10.0), 0.0..=0.3, "Lean that a grind adds each step. 0 is off.";
    rail_correction = 0.45, Span(0.0, 10.0), 0.1..=1.0, "Lean that a sideways key takes off a step.";
    sprint_push = 1.55, Span(1.0, 10.0), 1.0..=2.0, "Multiplies the push of a sprint.";
    sprint_lean = 0.6, Span(0.0, 0.95), 0.2..=0.9, "Share of the threshold at which a sprint leans.";
    stack_lean = 0.08, Span(0.0, 0.95), 0.0..=0.15, "What each parcel adds to a sprint's lean.";
    stack_recovery = 0.635, Span(0.1, 1.0), 0.4..=1.0, "Multiplies how fast a lean fades, for each parcel.";
    reach = 1.3, Span(0.1, 10.0), 0.8..=2.0, "Cells from which a parcel changes hands.";
    ice_damp = 0.96, Fraction, 0.9..=0.99, "Share of Speed kept each step on ice, braking or not.";
    ice_grip = 0.3, Span(0.0, 1.0), 0.1..=1.0, "Share of a push that ice lets through.";
    mud_damp = 0.68, Fraction, 0.4..=0.8, "Share of Speed kept each step in mud.";
    cobble_rattle = 0.13, Span(0.0, 10.0), 0.0..=0.3, "Lean that cobbles add a step, for each unit of Speed.";
    wind_push = 0.08, Span(0.0, 100.0), 0.0..=0.25, "Speed that a gust adds each step.";
    wind_lean = 0.25, Span(0.0, 10.0), 0.0..=0.6, "Lean that a gust adds each step.";
    hit_speed = 0.9, Span(0.0, 1000.0), 0.3..=3.0, "Speed into something moving that makes a fall.";
    kicker_lift = 3.6, Span(0.0, 20.0), 1.5..=6.0, "Levels a second that a jump climbs, for each unit of Speed.";
    gravity = 22.0, Span(5.0, 1000.0), 10.0..=40.0, "Levels a second that a flight's climb loses each second.";
    landing_lean = 0.08, Span(0.0, 10.0), 0.0..=0.25, "Lean for each level that a flight drops.";
    water_time = 2.0, Span(0.0, 60.0), 0.5..=3.0, "Seconds that a fall into water costs.";
    rail_bend_lean = 0.45, Span(0.0, 10.0), 0.0..=0.8, "Lean for each unit of Speed that a rail's bend changes.";
    rail_bend_answer = 0.8, Span(0.0, 1.0), 0.5..=1.0, "Share of that lean which a key into the bend cancels.";
    rail_slope_pull = 0.6, Span(0.0, 100.0), 0.0..=1.2, "Speed that a rail takes each step, rising a level a cell.";
}

/// Why a constant could not be set.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum TuningError {
    /// No constant has this name.
    #[error("unknown constant `{0}`; the constants are {names}", names = Constant::NAMES.join(", "))]
    Unknown(String),
    /// The value is outside the constant's range, or is no finite number.
    #[error("`{name}` must be a finite number {range}, not {value}")]
    OutOfRange {
        /// The constant.
        name: &'static str,
        /// Its valid range, in words.
        range: String,
        /// The value that was refused.
        value: f32,
    },
    /// A zone cannot have its own value of this constant.
    #[error("`{0}` is the same everywhere, so a zone cannot change it")]
    Shared(String),
}

impl Constant {
    /// Looks a constant up by name.
    pub fn named(name: &str) -> Result<&'static Self, TuningError> {
        let found = Self::ALL.iter().find(|constant| constant.name == name);
        found.ok_or_else(|| TuningError::Unknown(name.to_owned()))
    }

    /// Its value in `tuning`.
    pub fn get(&self, tuning: &Tuning) -> f32 {
        let mut copy = *tuning;
        *(self.field)(&mut copy)
    }

    /// Sets it, with no check.
    pub(crate) fn put(&self, tuning: &mut Tuning, value: f32) {
        *(self.field)(tuning) = value;
    }

    /// The least and the most that it can be, unless it is a fraction strictly between 0 and 1.
    pub fn span(&self) -> Option<(f32, f32)> {
        match self.valid {
            Fraction => None,
            Span(low, high) => Some((low, high)),
        }
    }

    /// Its valid range, in words.
    pub fn valid_range(&self) -> String {
        match self.valid {
            Fraction => "strictly between 0 and 1".to_owned(),
            Span(low, high) => format!("from {low} to {high}"),
        }
    }
}

impl Tuning {
    /// Sets a constant by name, if the value is valid for it.
    ///
    /// ```
    /// # use dd_physics::Tuning;
    /// let mut tuning = Tuning::default();
    /// assert!(tuning.set("speed_damp", 0.9).is_ok());
    /// assert!(tuning.set("speed_damp", 1.0).is_err());
    /// assert_eq!(tuning.speed_damp, 0.9);
    /// ```
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), TuningError> {
        let constant = Constant::named(name)?;
        let valid = match constant.valid {
            Fraction => value > 0.0 && value < 1.0,
            Span(low, high) => (low..=high).contains(&value),
        };
        if !valid {
            let range = constant.valid_range();
            return Err(TuningError::OutOfRange { name: constant.name, range, value });
        }
        constant.put(self, value);
        Ok(())
    }

    /// Those of its constants that the turn term of the Balance equation takes.
    #[inline]
    pub fn turn_constants(&self) -> TurnConstants {
        let Self { turn_factor, dead_zone, rest_speed, .. } = *self;
        TurnConstants { turn_factor, dead_zone, rest_speed }
    }

    /// The Speed at which running along an axis levels off.
    pub fn top_speed(&self) -> f32 {
        (self.push / (1.0 - self.speed_damp)).min(self.max_speed)
    }

    /// The seconds in which a damping halves what it acts on.
    pub fn half_life(&self, damping: f32) -> f32 {
        self.step_time / libm::log2f(1.0 / damping)
    }
}
