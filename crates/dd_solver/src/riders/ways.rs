//! When a rider gives up on a high line. Its streets count on a speed that it may not have, so it could
//! stand at the foot of a steep rail, or fall short of a jump, for ever.

use dd_level::route::{FlowField, Streets};
use dd_physics::{Position, Terrain, cell_of};

use crate::order::Visit;

/// The falls on the way to one hand-over after which it keeps to the street.
const MOST_FALLS: usize = 2;

/// The streets that a rider may go by.
pub(super) struct Ways {
    usual: Streets,
    /// `None` if the level has no high line.
    low: Option<Streets>,
}

impl Ways {
    pub fn new(usual: Streets, terrain: &Terrain) -> Self {
        Self { low: usual.without_high_lines(terrain), usual }
    }

    pub fn streets(&self, choice: WayChoice) -> &Streets {
        self.low.as_ref().filter(|_| choice.keeps_low).unwrap_or(&self.usual)
    }

    fn leads_low(&self, from: Position, stops: &[Visit]) -> bool {
        let from = cell_of(from.at);
        let leads = |streets: &Streets, stop: &Visit| {
            FlowField::between(streets, from, cell_of(stop.position.at)).leads_from(from)
        };
        self.low.as_ref().is_some_and(|low| stops.iter().all(|stop| leads(low, stop)))
    }
}

/// Which of them it goes by until its next hand-over.
#[derive(Clone, Copy, Default)]
pub(super) struct WayChoice {
    pub keeps_low: bool,
    falls: usize,
}

impl WayChoice {
    /// Notes a fall, and says whether that is one too many.
    pub fn count_fall(&mut self) -> bool {
        self.falls += 1;
        self.falls >= MOST_FALLS
    }

    /// Keeps to the street, if that leads to all of the `stops`.
    pub fn give_up(&mut self, ways: &Ways, from: Position, stops: &[Visit]) {
        self.keeps_low = self.keeps_low || ways.leads_low(from, stops);
    }
}
