//! What a ride goes by: the constants, the clock, and the keys that there are.

mod build;
mod clock;
mod faults;
mod key;
mod load;
mod rates;
mod ruleset;
mod tuning;

use crate::speed::Damping;

pub use self::{
    build::{Build, COURIER_MASS},
    clock::{Clock, Step, TICK, TICKS_PER_SECOND},
    faults::{Faults, RULES_VERSION},
    key::{Direction, Input, Key},
    ruleset::Ruleset,
    tuning::{Constant, Tuning, TuningError},
};
pub(crate) use self::{clock::ticks_in, load::Load, rates::Rates};

/// A tuning and a clock, with the powers that every tick needs worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub(crate) tuning: Tuning,
    pub(crate) clock: Clock,
    pub(crate) ruleset: Ruleset,
    pub(crate) faults: Faults,
    tick: Rates,
    whole: Rates,
    /// What a tick keeps of the Speed across a grind, on either clock.
    pub(crate) cross_keep: f32,
    /// What a tick keeps of a prop's Speed, on either clock.
    pub(crate) prop_keep: f32,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Tuning::default(), Clock::Real)
    }
}

impl Rules {
    /// The standard rules for these constants on this clock.
    pub fn new(tuning: Tuning, clock: Clock) -> Self {
        let f = TICK / tuning.step_time;
        Self {
            tuning,
            clock,
            ruleset: Ruleset::STANDARD,
            faults: Faults::default(),
            tick: Rates::new(&tuning, f),
            whole: Rates::new(&tuning, 1.0),
            cross_keep: Damping::new(tuning.rail_cross_damp, f).keep,
            prop_keep: Damping::new(tuning.prop_damp, f).keep,
        }
    }

    /// The same with other constants.
    #[must_use]
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        let old = &self.tuning;
        if tuning.step_time != old.step_time {
            return Self::new(tuning, self.clock)
                .with_ruleset(self.ruleset)
                .with_faults(self.faults);
        }
        // A zone asks for this in every tick, so only the powers that differ are worked out again.
        let keep = |damp: fn(&Tuning) -> f32, known: f32| {
            let is_same = damp(&tuning) == damp(old);
            if is_same { known } else { Damping::new(damp(&tuning), self.tick.fraction).keep }
        };
        Self {
            tuning,
            tick: self.tick.retuned(old, &tuning),
            whole: self.whole.retuned(old, &tuning),
            cross_keep: keep(|tuning| tuning.rail_cross_damp, self.cross_keep),
            prop_keep: keep(|tuning| tuning.prop_damp, self.prop_keep),
            ..*self
        }
    }

    /// The same on another clock.
    #[must_use]
    pub fn with_clock(&self, clock: Clock) -> Self {
        Self { clock, ..*self }
    }

    /// The same with a level's own ruleset.
    #[must_use]
    pub fn with_ruleset(&self, ruleset: Ruleset) -> Self {
        Self { ruleset, ..*self }
    }

    /// The same as an earlier version had them, to ride a run of that version again.
    #[must_use]
    pub fn with_faults(&self, faults: Faults) -> Self {
        Self { faults, ..*self }
    }

    /// See [`Self::with_faults`].
    pub fn faults(&self) -> Faults {
        self.faults
    }

    /// What the level allows.
    #[inline]
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The inputs that differ under these rules.
    pub fn inputs(&self) -> &'static [Input] {
        &Input::ALL[..if self.ruleset.can_sprint { Input::ALL.len() } else { Key::ALL.len() }]
    }

    /// The constants.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The clock.
    #[inline]
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// How near a courier must pass to pick a parcel up or hand it over, in cells.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.ruleset.fixed_reach.unwrap_or(self.tuning.reach)
    }

    #[inline]
    pub(crate) fn rates(&self, step: Step) -> Option<&Rates> {
        match step {
            Step::None => None,
            Step::Tick => Some(&self.tick),
            Step::Whole => Some(&self.whole),
        }
    }

    /// The cells that one unit of Speed covers in a tick.
    #[inline]
    pub(crate) fn stride(&self) -> f32 {
        self.tuning.pace * TICK
    }
}
