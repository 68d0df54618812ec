//! From an outcome back to the constant that gives it.

use bevy::prelude::*;
use dd_physics::{Cause, Constant, TICKS_PER_SECOND, Terrain, Tuning};

use super::Stretch;

/// A constant's range is tried at so many steps, and then around the best at ever half the distance.
const STEPS: u8 = 12;
const HALVINGS: usize = 6;

/// A peak of the lean is looked for within so many ticks of where it was.
const PEAK_WINDOW: usize = TICKS_PER_SECOND as usize / 4;

/// Something that a ride should do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Come to rest as near to this point as it can.
    StopAt(Vec2),
    /// Level off at this Speed.
    TopSpeed(f32),
    /// Lean so far at one of its peaks.
    PeakLean {
        /// The peak's place in the [`Trace`](super::Trace).
        tick: usize,
        /// What most of it is owed to.
        cause: Cause,
        /// The length of the Balance.
        lean: f32,
    },
}

impl Stretch {
    /// The name of the constant that governs an outcome.
    pub fn constant_for(&self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::StopAt(_) if self.brakes() => "brake_damp",
            Outcome::StopAt(_) => "speed_damp",
            Outcome::TopSpeed(_) => "push",
            Outcome::PeakLean { cause, .. } => match cause {
                Cause::Turn => "turn_factor",
                Cause::Sprint => "sprint_lean",
                Cause::Rail => "rail_wobble",
                Cause::Wind => "wind_lean",
                Cause::Cobbles => "cobble_rattle",
                Cause::Bounce => "impact_lean",
                Cause::Landing => "landing_lean",
                Cause::Zone | Cause::Earlier => "balance_damp",
            },
        }
    }

    /// `tuning` with that constant at the value, within its slider's range, that comes nearest to the outcome.
    pub fn fit(&self, outcome: Outcome, tuning: Tuning, terrain: &Terrain) -> Tuning {
        let Ok(constant) = Constant::named(self.constant_for(outcome)) else { return tuning };
        least(constant, tuning, |tuning| match outcome {
            Outcome::StopAt(point) => self.trace(tuning, terrain).end().at.distance(point),
            Outcome::TopSpeed(speed) => (tuning.top_speed() - speed).abs(),
            Outcome::PeakLean { tick, lean, .. } => {
                let trace = self.trace(tuning, terrain);
                let near =
                    trace.iter().take(tick + PEAK_WINDOW).skip(tick.saturating_sub(PEAK_WINDOW));
                (near.map(|point| point.lean).fold(0.0, f32::max) - lean).abs()
            }
        })
    }
}

/// The value of a constant that misses by least. A ride can jump as a constant changes, by a fall or a
/// rebound, so this searches the whole range before it closes in.
fn least(constant: &Constant, tuning: Tuning, miss: impl Fn(Tuning) -> f32) -> Tuning {
    let (low, high) = constant.sensible.clone().into_inner();
    let present = constant.get(&tuning);
    let attempt = |value: f32| {
        let mut tried = tuning;
        // To the slider's three decimals.
        let value = (value.clamp(low, high) * 1000.0).round() / 1000.0;
        tried.set(constant.name, value).ok();
        // Of values that do equally well, the nearest to the present one.
        (miss(tried) + 1e-3 * (value - present).abs() / (high - low), tried)
    };
    let better = |a: (f32, Tuning), b: (f32, Tuning)| if b.0 < a.0 { b } else { a };
    let mut step = (high - low) / f32::from(STEPS);
    let across = (0..=STEPS).map(|index| attempt(low + step * f32::from(index)));
    let mut best = across.fold((miss(tuning), tuning), better);
    for _ in 0..HALVINGS {
        step /= 2.0;
        let value = constant.get(&best.1);
        best = [value - step, value + step].map(attempt).into_iter().fold(best, better);
    }
    best.1
}
