//! Zones: cells on which the constants differ, or which push and tip whoever rides over them.
//!
//! A zone is data, so everything that looks ahead with [`Courier::advance`](crate::Courier::advance)
//! allows for it. The zones that count in a tick are those under the body when the tick begins.

use std::borrow::Cow;

use glam::Vec2;

use super::{
    terrain::Terrain,
    timetable::Timetable,
    zone_map::{MOST_LAYERS, ZoneId},
};
use crate::rules::{Constant, Direction, Rules, Tuning, TuningError};

/// These say how ticks relate to steps and cells, which must be the same for every body.
const SHARED_CONSTANTS: [&str; 2] = ["step_time", "pace"];

/// These act on a rail, in the air or on a parcel, and so never where a zone does.
const OFF_THE_GROUND: [&str; 8] = [
    "rail_damp",
    "rail_cross_damp",
    "rail_boost",
    "rail_wobble",
    "rail_correction",
    "gravity",
    "landing_lean",
    "reach",
];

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
    pub(crate) surface: Option<Surface>,
    /// Places in [`Constant::ALL`], with their values here.
    constants: Vec<(usize, f32)>,
    pub(crate) push: Vec2,
    pub(crate) lean: Vec2,
    timetable: Option<Timetable>,
    /// What a route pays for a cell here, beyond that of a cell of open street.
    extra_cost: f32,
}

/// A kind of ground whose effect comes from the run's constants, so that sliders govern it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    /// Little friction, little grip, and no brake.
    Ice,
    /// Much friction.
    Mud,
    /// They rattle the lean, the more the faster they are ridden.
    Cobbles,
    /// Gusts that push and tip a courier this way.
    Wind(Direction),
}

/// The seconds for which a gust blows, and those until the next.
const GUST: (f32, f32) = (2.0, 1.2);

/// What a cell of mud counts for in a route, in cells of street.
const MUD_COST: f32 = 2.0;

impl From<Surface> for Zone {
    fn from(surface: Surface) -> Self {
        let zone = Self { surface: Some(surface), ..Self::default() };
        match surface {
            Surface::Mud => zone.with_route_cost(MUD_COST),
            Surface::Wind(_) => zone.with_timetable(Timetable::new(GUST.0, GUST.1)),
            Surface::Ice | Surface::Cobbles => zone,
        }
    }
}

impl Zone {
    /// Its surface, if it is one of the game's own.
    pub fn surface(&self) -> Option<Surface> {
        self.surface
    }

    /// Its timetable, unless it always acts.
    pub fn timetable(&self) -> Option<Timetable> {
        self.timetable
    }

    /// Whether a zone's own value of the constant of this name can have any effect.
    pub fn can_change(constant: &str) -> bool {
        !SHARED_CONSTANTS.contains(&constant) && !OFF_THE_GROUND.contains(&constant)
    }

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

    fn changes_constants(&self) -> bool {
        !self.constants.is_empty() || matches!(self.surface, Some(Surface::Ice | Surface::Mud))
    }

    /// A bit that it shares with the surfaces that it takes the place of.
    pub(crate) fn surface_bit(&self) -> u16 {
        match self.surface {
            None => 0,
            Some(Surface::Wind(way)) => 1 << way as u16,
            Some(Surface::Ice | Surface::Mud) => 1 << 8,
            Some(Surface::Cobbles) => 1 << 9,
        }
    }

    fn put_constants(&self, tuning: &mut Tuning) {
        for &(place, value) in &self.constants {
            Constant::ALL[place].put(tuning, value);
        }
    }

    fn put_surface(&self, tuning: &mut Tuning) {
        match self.surface {
            Some(Surface::Ice) => {
                tuning.speed_damp = tuning.ice_damp;
                tuning.brake_damp = tuning.ice_damp;
                tuning.prop_damp = tuning.prop_damp.max(tuning.ice_damp);
                tuning.push *= tuning.ice_grip;
            }
            Some(Surface::Mud) => {
                tuning.speed_damp = tuning.mud_damp;
                tuning.prop_damp = tuning.prop_damp.min(tuning.mud_damp);
            }
            _ => {}
        }
    }

    pub(crate) fn acts_in(&self, tick: u32) -> bool {
        self.timetable.is_none_or(|timetable| timetable.is_on(tick))
    }

    /// Orders zones by what they hold, so that the order in which they were laid cannot matter.
    pub(crate) fn sort_key(&self) -> impl Ord + use<> {
        let constants: Vec<_> =
            self.constants.iter().map(|(place, value)| (*place, value.to_bits())).collect();
        let numbers = [self.push.x, self.push.y, self.lean.x, self.lean.y, self.extra_cost];
        (constants, numbers.map(f32::to_bits), self.timetable, self.surface)
    }
}

fn bounded(vector: Vec2) -> Vec2 {
    if vector.is_finite() { vector.clamp_length_max(STRONGEST) } else { Vec2::ZERO }
}

impl Rules {
    /// The rules [within](Self::within) those of a terrain's `zones` that act in a tick.
    #[inline(always)]
    pub fn in_zones(&self, zones: Option<ZoneId>, terrain: &Terrain, tick: u32) -> Cow<'_, Self> {
        if zones.is_none() {
            return Cow::Borrowed(self);
        }
        self.within(terrain.zones_acting(zones, tick))
    }

    /// The rules for a body that is in these zones. Of two that change one constant, the first counts.
    #[inline]
    pub fn within<'z>(&self, zones: impl IntoIterator<Item = &'z Zone>) -> Cow<'_, Self> {
        let mut changing = zones.into_iter().filter(|zone| zone.changes_constants());
        let Some(first) = changing.next() else { return Cow::Borrowed(self) };
        let mut layers = [None; MOST_LAYERS];
        for (layer, zone) in layers.iter_mut().rev().zip([first].into_iter().chain(changing)) {
            *layer = Some(zone);
        }
        Cow::Owned(self.overridden_by(&layers))
    }

    /// The last of the `layers` is on top.
    #[inline(never)]
    fn overridden_by(&self, layers: &[Option<&Zone>]) -> Self {
        let mut tuning = self.tuning;
        // First too, since a surface goes by constants that a zone on top of it may change.
        layers.iter().flatten().for_each(|zone| zone.put_constants(&mut tuning));
        for zone in layers.iter().flatten() {
            zone.put_surface(&mut tuning);
            zone.put_constants(&mut tuning);
        }
        self.with_tuning(tuning)
    }
}
