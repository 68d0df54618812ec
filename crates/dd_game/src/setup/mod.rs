//! What a run starts from, and starting it.

mod contest;
mod lanes;
pub(crate) mod scoring;
mod start;

use std::sync::Arc;

use bevy::prelude::*;
use dd_level::Level;
use dd_physics::{Clock, Rules, Tuning};
use serde::{Deserialize, Serialize};

use self::scoring::Scoring;
pub use self::{
    contest::{Contest, Entrant, Format, Nickname},
    start::start_run,
};
use crate::kernel::{RunCleared, Seat};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(|_: On<RunCleared>, mut commands: Commands| {
        commands.remove_resource::<Setup>();
    });
}

/// What a run is for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// The level's own deliveries, against the stopwatch.
    #[default]
    Route,
    /// Jobs on offer, against a clock that deliveries refill.
    Shift {
        /// Decides the jobs.
        seed: u64,
        /// What they pay.
        scoring: Scoring,
    },
}

impl Mode {
    pub(crate) fn is_rescored(&self) -> bool {
        matches!(self, Self::Shift { scoring, .. } if !scoring.is_standard())
    }
}

/// Everything that a run starts from. It is a resource while the run lasts; a world spawned by hand
/// has none.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// Where.
    pub level: Arc<Level>,
    /// What for.
    pub mode: Mode,
    /// The clock at the first tick.
    pub clock: Clock,
    /// The constants at the first tick. [`ActiveRules`](crate::ActiveRules) has them as they are now.
    pub tuning: Tuning,
    /// Whether the players have the no-fall assist.
    pub assisted: bool,
    /// How many players there are, from 1 to 4.
    pub seats: usize,
    /// Who they are and what they are doing, if it is a Race, a Rush or a Crew.
    pub contest: Option<Contest>,
}

impl Setup {
    /// A level's own deliveries, in real time, with its standard constants.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let level: Arc<Level> = level.into();
        let (mode, clock, tuning) = (default(), default(), level.standard());
        Self { level, mode, clock, tuning, assisted: false, seats: 1, contest: None }
    }

    /// The rules of the first tick.
    pub fn rules(&self) -> Rules {
        Rules::new(self.tuning, self.clock).with_edition(self.level.edition)
    }

    /// The same in another mode.
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// The same on another clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// The same with other constants.
    #[must_use]
    pub fn with_tuning(self, tuning: Tuning) -> Self {
        Self { tuning, ..self }
    }

    /// The same for so many players: at least one, and at most four.
    #[must_use]
    pub fn with_seats(self, seats: usize) -> Self {
        Self { seats: seats.clamp(1, Seat::ALL.len()), ..self }
    }
}
