//! The Speed equation. A key sets velocity, never position.

use glam::Vec2;

use crate::{
    body::{Handling, Position, Stance},
    key::Key,
    rail::RailMode,
    rules::{Damping, Rules},
    terrain::Terrain,
    tuning::Tuning,
    vector::{flush_to_zero, split},
};

/// The instantaneous velocity that a key asks for: its unit vector times `push`.
///
/// ```
/// # use dd_physics::{*, speed::inst};
/// assert_eq!(inst(Key::Push(Direction::E), &Tuning::default()), Vec2::new(0.36, 0.0));
/// ```
#[inline]
pub fn inst(key: Key, tuning: &Tuning) -> Vec2 {
    key.heading() * tuning.push
}

/// `Speed_i = clamp(Speed_i * speed_damp + inst_i, -max_speed, max_speed)`, for a whole step or a
/// fraction of one.
///
/// ```
/// # use dd_physics::{*, speed::next_speed};
/// let step = Damping::new(0.5, 1.0);
/// assert_eq!(next_speed(Vec2::new(2.0, 6.0), Vec2::ONE, step, 3.5), Vec2::new(2.0, 3.5));
/// ```
#[inline]
pub fn next_speed(speed: Vec2, inst: Vec2, damping: Damping, max_speed: f32) -> Vec2 {
    limit(flush_to_zero(speed * damping.keep + inst * damping.gain), max_speed)
}

#[inline]
pub(crate) fn limit(speed: Vec2, max_speed: f32) -> Vec2 {
    speed.min(Vec2::splat(max_speed)).max(Vec2::splat(-max_speed))
}

/// The stage that applies the Speed equation, as the brake and the rail underfoot alter it.
///
/// ```
/// # use dd_physics::*;
/// let mut handling = Handling::default();
/// (handling.key, handling.step) = (Key::Brake, Step::Whole);
/// let mut speed = Vec2::X;
/// stage::steer(&mut speed, &handling, &Stance::Running, &Rules::default());
/// assert_eq!(speed, Vec2::new(0.6, 0.0));
/// ```
#[inline]
pub fn steer(speed: &mut Vec2, handling: &Handling, stance: &Stance, rules: &Rules) {
    let Some(rates) = rules.rates(handling.step) else { return };
    let tuning = &rules.tuning;
    let damping = match (stance.is_grinding(), handling.key == Key::Brake) {
        (false, false) => rates.run,
        (false, true) => rates.brake,
        (true, false) => rates.grind,
        (true, true) => rates.grind_brake,
    };
    let inst = inst(handling.key, tuning) * if handling.sprint { tuning.sprint_push } else { 1.0 };
    let added = match stance {
        Stance::Grinding { rail, .. } => split(inst, rail.axis()).along,
        Stance::OnRail(rail) if rail.mode == RailMode::Boost => {
            inst + rail.axis() * tuning.rail_boost
        }
        _ => inst,
    };
    *speed = next_speed(*speed, added, damping, tuning.max_speed);
}

/// The stage that slows a prop, on every tick of either clock, until it rests.
///
/// ```
/// # use dd_physics::*;
/// let mut speed = Vec2::X;
/// (0..640).for_each(|_| stage::coast(&mut speed, &Rules::default()));
/// assert_eq!(speed, Vec2::ZERO);
/// ```
#[inline]
pub fn coast(speed: &mut Vec2, rules: &Rules) {
    let (slowed, stop_speed) = (flush_to_zero(*speed * rules.prop_keep), rules.tuning.stop_speed);
    let stops = rules.prop_keep < 1.0 && slowed.length_squared() < stop_speed * stop_speed;
    *speed = if stops { Vec2::ZERO } else { slowed };
}

/// [Coasts](coast) each prop, given its Speed and position, by the rules of the zone that it is in.
///
/// ```
/// # use dd_physics::*;
/// let (terrain, mut speed) = (Terrain::flat(IVec2::ONE), Vec2::X);
/// stage::coast_all([(&mut speed, Position::default())].into_iter(), (&terrain, 0), &Rules::default());
/// assert!(speed.x < 1.0);
/// ```
#[inline]
pub fn coast_all<'a>(
    props: impl Iterator<Item = (&'a mut Vec2, Position)>,
    (terrain, tick): (&Terrain, u32),
    rules: &Rules,
) {
    if terrain.has_zones() {
        props.for_each(|(speed, at)| coast(speed, &rules.for_prop(at, terrain, tick)));
    } else {
        // Under one set of rules, the compiler does several at once.
        props.for_each(|(speed, _)| coast(speed, rules));
    }
}
