//! The two clocks, and the share of a step that a tick takes on each.

use serde::{Deserialize, Serialize};

use crate::{
    body::REACH,
    load::{HEAVIEST_LOAD, Load},
    tuning::Tuning,
};

/// Rises whenever the same inputs would give another run. Replays of other versions are not verified.
pub const RULES_VERSION: u32 = 1;

/// The simulation's fixed rate.
pub const TICKS_PER_SECOND: u32 = 64;

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// How steps are spread over ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Clock {
    /// Every tick takes a fraction of a step.
    #[default]
    Real,
    /// A key takes one whole step, and the world waits for the next key.
    Turn,
}

impl Clock {
    /// The clock that this is not.
    ///
    /// ```
    /// # use dd_physics::Clock;
    /// assert_eq!(Clock::Real.other(), Clock::Turn);
    /// ```
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Real => Self::Turn,
            Self::Turn => Self::Real,
        }
    }
}

/// Which version of the rules a level is ridden under. Its file's `version` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Edition {
    /// Version 1, which rides as it always has.
    #[default]
    First,
    /// Version 2. `docs/rules.md` lists what differs.
    Second,
}

/// How much of a step a courier takes in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// `f = 0`: in the middle of a turn, or on the ground.
    #[default]
    None,
    /// `f = tick / step_time`.
    Tick,
    /// `f = 1`.
    Whole,
}

/// A damping `d`, for the fraction `f` of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Damping {
    /// `d^f`: the share of the old value that stays.
    pub keep: f32,
    /// `(1 - d^f) / (1 - d)`: the share of a step's addition that arrives.
    pub gain: f32,
}

impl Damping {
    /// The damping `d` over the fraction `f` of a step. Fractions that add up to 1 equal one step.
    ///
    /// ```
    /// # use dd_physics::Damping;
    /// assert_eq!(Damping::new(0.84, 1.0), Damping { keep: 0.84, gain: 1.0 });
    /// assert_eq!(Damping::new(0.25, 0.5).keep, 0.5);
    /// ```
    pub fn new(d: f32, f: f32) -> Self {
        // In f64, because `1 - d^f` cancels badly as `d` nears 1.
        let keep = libm::pow(d.into(), f.into());
        let gain = if d == 1.0 { f.into() } else { (1.0 - keep) / (1.0 - f64::from(d)) };
        Self { keep: keep as f32, gain: gain as f32 }
    }
}

/// The dampings for one fraction of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rates {
    pub fraction: f32,
    pub run: Damping,
    pub brake: Damping,
    pub grind: Damping,
    pub grind_brake: Damping,
    /// With no parcel, and with each number that makes a difference.
    pub balance: [Damping; HEAVIEST_LOAD + 1],
}

impl Rates {
    #[inline]
    pub fn balance_with(&self, load: u8) -> Damping {
        self.balance[usize::from(load).min(HEAVIEST_LOAD)]
    }

    fn new(tuning: &Tuning, fraction: f32) -> Self {
        Self::from_dampings(fraction, damps(tuning).map(|damp| Damping::new(damp, fraction)))
    }

    /// These rates, which are those of `old`, for `new`.
    fn retuned(&self, old: &Tuning, new: &Tuning) -> Self {
        let mut dampings = {
            let [empty, one, two, three] = self.balance;
            [self.run, self.brake, self.grind, self.grind_brake, empty, one, two, three]
        };
        for (damping, (old, new)) in dampings.iter_mut().zip(damps(old).into_iter().zip(damps(new)))
        {
            if new != old {
                *damping = Damping::new(new, self.fraction);
            }
        }
        Self::from_dampings(self.fraction, dampings)
    }

    fn from_dampings(fraction: f32, dampings: [Damping; 8]) -> Self {
        let [run, brake, grind, grind_brake, balance @ ..] = dampings;
        Self { fraction, run, brake, grind, grind_brake, balance }
    }
}

/// What a whole step keeps, in the order of the fields of [`Rates`]. Braking never keeps more.
fn damps(tuning: &Tuning) -> [f32; 8] {
    let Tuning { speed_damp, brake_damp, rail_damp, .. } = *tuning;
    let [empty, one, two, three] = [0, 1, 2, 3].map(|load| Load::new(load, tuning).balance_damp);
    [
        speed_damp,
        brake_damp.min(speed_damp),
        rail_damp,
        brake_damp.min(rail_damp),
        empty,
        one,
        two,
        three,
    ]
}

/// A tuning and a clock, with the powers that every tick needs worked out once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub(crate) tuning: Tuning,
    pub(crate) clock: Clock,
    pub(crate) edition: Edition,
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
    /// The first edition's rules for these constants on this clock.
    ///
    /// ```
    /// # use dd_physics::{Clock, Rules, Tuning};
    /// assert_eq!(Rules::new(Tuning::default(), Clock::Real), Rules::default());
    /// ```
    pub fn new(tuning: Tuning, clock: Clock) -> Self {
        let f = TICK / tuning.step_time;
        Self {
            tuning,
            clock,
            edition: Edition::First,
            tick: Rates::new(&tuning, f),
            whole: Rates::new(&tuning, 1.0),
            cross_keep: Damping::new(tuning.rail_cross_damp, f).keep,
            prop_keep: Damping::new(tuning.prop_damp, f).keep,
        }
    }

    /// The same with other constants.
    ///
    /// ```
    /// # use dd_physics::{Edition, Rules, Tuning};
    /// let rules = Rules::default().with_edition(Edition::Second);
    /// assert_eq!(rules.with_tuning(Tuning::default()), rules);
    /// ```
    #[must_use]
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        let old = &self.tuning;
        if tuning.step_time != old.step_time {
            return Self::new(tuning, self.clock).with_edition(self.edition);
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
    ///
    /// ```
    /// # use dd_physics::{Clock, Rules};
    /// assert_eq!(Rules::default().with_clock(Clock::Turn).clock(), Clock::Turn);
    /// ```
    #[must_use]
    pub fn with_clock(&self, clock: Clock) -> Self {
        Self { clock, ..*self }
    }

    /// The same in another edition.
    ///
    /// ```
    /// # use dd_physics::{Edition, Rules};
    /// assert_ne!(Rules::default().with_edition(Edition::Second), Rules::default());
    /// ```
    #[must_use]
    pub fn with_edition(&self, edition: Edition) -> Self {
        Self { edition, ..*self }
    }

    /// The constants.
    ///
    /// ```
    /// assert_eq!(dd_physics::Rules::default().tuning().push, 0.36);
    /// ```
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The clock.
    ///
    /// ```
    /// assert_eq!(dd_physics::Rules::default().clock(), dd_physics::Clock::Real);
    /// ```
    #[inline]
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// The edition.
    #[inline]
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// How near a courier must pass to pick a parcel up or hand it over, in cells.
    #[inline]
    pub fn reach(&self) -> f32 {
        if self.edition == Edition::First { REACH } else { self.tuning.reach }
    }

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

/// A duration as a whole number of ticks, at least one.
pub(crate) fn ticks_in(seconds: f32) -> u32 {
    ((seconds / TICK).round() as u32).max(1)
}
