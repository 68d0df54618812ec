//! When a courier takes a step, and how much of one.

use glam::Vec2;

use super::state::{Handling, Stance};
use crate::rules::{Clock, Input, Key, Rules, Step, TICKS_PER_SECOND, ticks_in};

/// A courier too slow to cover a cell gets its next turn after this many ticks.
const LONGEST_MOVE: u32 = 2 * TICKS_PER_SECOND;

/// How far a courier is through its turn. In real time it is always [`Turn::Ready`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Turn {
    /// The next tick reads a key.
    #[default]
    Ready,
    /// Covering one cell.
    Moving {
        /// Where the move began.
        from: Vec2,
        /// The ticks until it ends regardless.
        ticks_left: u32,
    },
    /// Waiting or braking for one `step_time`.
    Waiting {
        /// The ticks until it ends.
        ticks_left: u32,
    },
    /// The turn lasts until the courier is up again.
    GettingUp,
    /// The turn lasts until the courier has landed.
    Flying,
}

impl Turn {
    /// Opens a tick: takes the input if a step is due, and notes in `handling` how much of one.
    #[inline(always)]
    pub fn begin(
        &mut self,
        handling: &mut Handling,
        Input { key, sprint }: Input,
        at: Vec2,
        stance: &Stance,
        rules: &Rules,
    ) {
        handling.grace =
            if stance.is_fallen() { handling.grace } else { handling.grace.saturating_sub(1) };
        handling.step = match rules.clock {
            _ if stance.is_fallen() || stance.is_airborne() => Step::None,
            Clock::Real => Step::Tick,
            Clock::Turn if *self == Self::Ready => {
                *self = match key {
                    Key::Push(_) => Self::Moving { from: at, ticks_left: LONGEST_MOVE },
                    Key::Wait | Key::Brake => {
                        Self::Waiting { ticks_left: ticks_in(rules.tuning.step_time) }
                    }
                };
                Step::Whole
            }
            Clock::Turn => Step::None,
        };
        if handling.step != Step::None {
            handling.respite.step(key, handling.key, at);
            handling.excused &= key == handling.key;
            handling.key = key;
            handling.sprint = sprint && rules.ruleset.can_sprint && !stance.is_grinding();
        }
    }

    /// Closes a tick, and the turn too if it is over.
    #[inline]
    pub fn end(&mut self, at: Vec2, stance: &Stance, rules: &Rules) {
        *self = match *self {
            _ if rules.clock == Clock::Real => Self::Ready,
            _ if stance.is_fallen() => Self::GettingUp,
            _ if stance.is_airborne() => Self::Flying,
            Self::Moving { from, ticks_left }
                if ticks_left > 1 && (at - from).abs().max_element() < 1.0 =>
            {
                Self::Moving { from, ticks_left: ticks_left - 1 }
            }
            Self::Waiting { ticks_left } if ticks_left > 1 => {
                Self::Waiting { ticks_left: ticks_left - 1 }
            }
            _ => Self::Ready,
        };
    }
}
