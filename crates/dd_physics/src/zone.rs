//! Zones: cells on which the constants differ, or which push and tip whoever rides over them.
//!
//! A zone is data, so everything that looks ahead with [`Courier::advance`](crate::Courier::advance)
//! allows for it. The zone that counts in a tick is the one under the body when the tick begins.

use std::borrow::Cow;

use glam::Vec2;

use crate::{
    balance::ground_lean,
    body::{Handling, Position, Stance},
    rules::{Rules, ticks_in},
    speed::limit,
    terrain::Terrain,
    tuning::{Constant, Tuning, TuningError},
};

/// These say how ticks relate to steps and cells, which must be the same for every body.
const SHARED_CONSTANTS: [&str; 2] = ["step_time", "pace"];

/// The most that a zone adds in a step, which is the limit of `push`.
const STRONGEST: f32 = 100.0;

/// What a patch of ground does. By default, nothing.
///
/// ```
/// # use dd_physics::*;
/// let tar = Zone::default().with_constant("speed_damp", 0.6)?.with_route_cost(2.5);
/// let mut builder = TerrainBuilder::new(IVec2::new(40, 1));
/// for x in 0..40 {
///     builder.platform(IVec2::new(x, 0), 0);
/// }
/// builder.zone(IVec2::ZERO, IVec2::new(39, 0), tar);
/// let (terrain, rules) = (builder.build(), Rules::default());
///
/// let mut courier = Courier::standing(IVec2::ZERO, &terrain);
/// for _ in 0..256 {
///     courier.advance(Key::Push(Direction::E), &terrain, &rules);
/// }
/// assert!((courier.speed.x - 0.9).abs() < 1e-3);
/// # Ok::<(), TuningError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Zone {
    /// Places in [`Constant::ALL`], with their values here.
    constants: Vec<(usize, f32)>,
    push: Vec2,
    lean: Vec2,
    timetable: Option<Timetable>,
    /// What a route pays for a cell here, beyond that of a cell of open street.
    extra_cost: f32,
}

impl Zone {
    /// The same, with another value for a constant. `step_time` and `pace` cannot be changed.
    pub fn with_constant(mut self, name: &str, value: f32) -> Result<Self, TuningError> {
        Tuning::default().set(name, value)?;
        if SHARED_CONSTANTS.contains(&name) {
            return Err(TuningError::Shared(name.to_owned()));
        }
        let place = Constant::NAMES.iter().position(|known| *known == name);
        self.constants.extend(place.map(|place| (place, value)));
        Ok(self)
    }

    /// The same, adding this to a courier's Speed in each step, as a key adds its `inst`.
    #[must_use]
    pub fn with_push(self, push: Vec2) -> Self {
        Self { push: bounded(push), ..self }
    }

    /// The same, tipping a courier this way on the ground in each step, as a turn does.
    #[must_use]
    pub fn with_lean(self, lean: Vec2) -> Self {
        Self { lean: bounded(lean), ..self }
    }

    /// The same, acting only while the timetable is on.
    #[must_use]
    pub fn with_timetable(self, timetable: Timetable) -> Self {
        Self { timetable: Some(timetable), ..self }
    }

    /// The same, with each cell counting for so many cells of open street when a route is planned.
    /// Less than 1 counts as 1.
    #[must_use]
    pub fn with_route_cost(self, cells: f32) -> Self {
        Self { extra_cost: (cells - 1.0).max(0.0), ..self }
    }

    /// See [`Self::with_route_cost`].
    pub fn route_cost(&self) -> f32 {
        1.0 + self.extra_cost
    }

    pub(crate) fn acts_in(&self, tick: u32) -> bool {
        self.timetable.is_none_or(|timetable| timetable.is_on(tick))
    }

    /// Orders zones by what they hold, so that the order in which they were laid cannot matter.
    pub(crate) fn sort_key(&self) -> impl Ord + use<> {
        let constants: Vec<_> =
            self.constants.iter().map(|(place, value)| (*place, value.to_bits())).collect();
        let numbers = [self.push.x, self.push.y, self.lean.x, self.lean.y, self.extra_cost];
        (constants, numbers.map(f32::to_bits), self.timetable)
    }
}

fn bounded(vector: Vec2) -> Vec2 {
    if vector.is_finite() { vector.clamp_length_max(STRONGEST) } else { Vec2::ZERO }
}

/// Something that is on for a time and then off for a time, over and over from the first tick.
///
/// ```
/// let gusts = dd_physics::Timetable::new(1.0, 2.0);
/// assert_eq!([0, 63, 64, 191, 192].map(|tick| gusts.is_on(tick)), [true, true, false, false, true]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timetable {
    on: u32,
    period: u32,
}

impl Timetable {
    /// On for so many seconds, and then off for so many. Each lasts a tick at least.
    pub fn new(on: f32, off: f32) -> Self {
        Self { on: ticks_in(on), period: ticks_in(on).saturating_add(ticks_in(off)) }
    }

    /// Whether it is on in a tick.
    pub fn is_on(self, tick: u32) -> bool {
        tick % self.period < self.on
    }
}

impl Rules {
    /// The rules for a body that is in this zone, or in none.
    ///
    /// ```
    /// # use dd_physics::*;
    /// let ice = Zone::default().with_constant("speed_damp", 0.97)?;
    /// assert_eq!(Rules::default().within(Some(&ice)).tuning().speed_damp, 0.97);
    /// # Ok::<(), TuningError>(())
    /// ```
    #[inline]
    pub fn within(&self, zone: Option<&Zone>) -> Cow<'_, Self> {
        match zone {
            Some(zone) if !zone.constants.is_empty() => Cow::Owned(self.overridden_by(zone)),
            _ => Cow::Borrowed(self),
        }
    }

    /// The rules by which a prop [coasts](crate::stage::coast) in a tick. Zones do not push props.
    #[inline]
    pub fn for_prop(&self, position: Position, terrain: &Terrain, tick: u32) -> Cow<'_, Self> {
        let zone = terrain.zone_under(position, &Stance::Running, tick);
        self.within(zone.and_then(|id| terrain.zone(id)))
    }

    fn overridden_by(&self, zone: &Zone) -> Self {
        let mut tuning = self.tuning;
        for &(place, value) in &zone.constants {
            Constant::ALL[place].put(&mut tuning, value);
        }
        self.with_tuning(tuning)
    }
}

/// The stage in which a zone pushes and tips a courier.
///
/// ```
/// # use dd_physics::*;
/// let (wind, mut handling) = (Zone::default().with_push(Vec2::X), Handling::default());
/// handling.step = Step::Whole;
/// let (mut speed, mut balance) = (Vec2::ZERO, Vec2::ZERO);
/// stage::drift(&mut speed, &mut balance, &handling, &wind, &Rules::default());
/// assert_eq!(speed, Vec2::X);
/// ```
pub fn drift(
    speed: &mut Vec2,
    balance: &mut Vec2,
    handling: &Handling,
    zone: &Zone,
    rules: &Rules,
) {
    let Some(rates) = rules.rates(handling.step) else { return };
    *speed = limit(*speed + zone.push * rates.run.gain, rules.tuning.max_speed);
    *balance += ground_lean(zone.lean) * rates.balance.gain;
}
