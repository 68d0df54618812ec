//! A run: one attempt at a level, from its start to its finish.

use bevy::prelude::*;
use dd_physics::{Clock, Rules, TICK, Tuning};

use super::rewind::RewindApp;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ActiveRules>()
        .init_resource::<Run>()
        .snapshot_resource::<Run>()
        .register_type::<Run>()
        .register_type::<ActiveRules>();
}

/// The constants and the clock. A tick reads them from here and nowhere else. A change takes effect
/// on the next tick, and is recorded.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[reflect(opaque, Resource, Debug)]
pub struct ActiveRules(pub Rules);

impl ActiveRules {
    /// Changes the constants.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.0 = self.with_tuning(tuning);
    }

    /// Changes the clock.
    pub fn set_clock(&mut self, clock: Clock) {
        self.0 = self.with_clock(clock);
    }
}

/// The ways in which a run is not a standard one.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A constant differed from the level's standard.
    pub tuned: bool,
    /// It used both clocks.
    pub switched_clock: bool,
    /// Time ran backwards.
    pub rewound: bool,
    /// It went back to a checkpoint, which is one way of being `rewound`.
    pub restarted: bool,
    /// The no-fall assist was on.
    pub assisted: bool,
    /// Real time ran below full speed, a tick at a time, or in bursts.
    pub slowed: bool,
    /// A shift did not pay by the standard scoring.
    pub rescored: bool,
    /// It met a fault of an earlier version of the rules, so its keys give another run today.
    pub older_rules: bool,
}

impl Marks {
    /// A word or two for each mark that is set. A standard run has none.
    pub fn labels(self) -> Vec<&'static str> {
        let all = [
            (self.tuned, "tuned"),
            (self.switched_clock, "both clocks"),
            (self.rewound && !self.restarted, "rewound"),
            (self.restarted, "restarted"),
            (self.assisted, "assisted"),
            (self.slowed, "slowed"),
            (self.rescored, "other scoring"),
            (self.older_rules, "older rules"),
        ];
        all.into_iter().filter_map(|(set, label)| set.then_some(label)).collect()
    }
}

/// How the run stands.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource)]
pub struct Run {
    /// The ticks so far, the one in progress included.
    pub tick: u32,
    /// The tick in which it ended. Later ticks, in which the player rolls to a stop, do not count.
    pub finished: Option<u32>,
    /// The cash that the player has earned, in Shift. [`Progress`](crate::Progress) has every seat's.
    pub score: u32,
    /// How it differs from a standard run.
    pub marks: Marks,
}

impl Run {
    /// Ends the run in this tick.
    pub fn finish(&mut self) {
        self.finished.get_or_insert(self.tick);
    }

    /// The time on the stopwatch.
    pub fn seconds(&self) -> f32 {
        self.finished.unwrap_or(self.tick) as f32 * TICK
    }
}

/// Triggered by [`start_run`](crate::start_run) once the [`Setup`](crate::Setup), the bodies and the
/// ground exist.
#[derive(Event, Clone, Copy, Debug)]
pub struct RunStarted;

/// Triggered by [`clear_run`](crate::clear_run), so that features drop what they kept for the run.
#[derive(Event, Clone, Copy, Debug)]
pub struct RunCleared;
