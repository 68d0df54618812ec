//! Props have no keys: they only slow down.

use std::borrow::Cow;

use glam::Vec2;

use crate::{
    rules::Rules,
    vector::flush_to_zero,
    world::{Position, Terrain},
};

/// The stage that slows a prop, on every tick of either clock, until it rests.
#[inline]
pub fn coast(speed: &mut Vec2, rules: &Rules) {
    let (slowed, stop_speed) = (flush_to_zero(*speed * rules.prop_keep), rules.tuning.stop_speed);
    let stops = rules.prop_keep < 1.0 && slowed.length_squared() < stop_speed * stop_speed;
    *speed = if stops { Vec2::ZERO } else { slowed };
}

/// [Coasts](coast) each prop, given its Speed and position, by the rules of the zones that it is in.
#[inline]
pub fn coast_all<'a>(
    props: impl Iterator<Item = (&'a mut Vec2, Position)>,
    terrain: &Terrain,
    tick: u32,
    rules: &Rules,
) {
    if terrain.has_zones() {
        props.for_each(|(speed, at)| coast(speed, &rules.for_prop(at, terrain, tick)));
    } else {
        // Under one set of rules, the compiler does several at once.
        props.for_each(|(speed, _)| coast(speed, rules));
    }
}

impl Rules {
    /// The rules by which a prop [coasts](crate::stage::coast) in a tick. Zones do not push props.
    #[inline(always)]
    pub fn for_prop(&self, position: Position, terrain: &Terrain, tick: u32) -> Cow<'_, Self> {
        self.in_zones(terrain.zones_under(position), terrain, tick)
    }
}
