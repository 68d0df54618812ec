//! A run: one attempt at a level, from its start to its finish.

use std::sync::Arc;

use bevy::prelude::*;
use dd_level::{Level, Obstacle};
use dd_physics::{Clock, Rules, TICK, Tuning};
use serde::{Deserialize, Serialize};

use crate::{
    body::{BodyId, Handling, Mass, Newcomers, Player, Position, Prop, Rival},
    digest::{Digest, StateHasher},
    driver::Controls,
    obstacles::{self, Fixture},
    replay::Playback,
    schedule::SimTick,
    shift::Scoring,
    snapshot::RewindApp,
    timeline::{self, Timeline},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ActiveRules>().init_resource::<Run>().rewind_resource::<Run>();
}

/// The constants and the clock. A change takes effect on the next tick, and is recorded.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Deref)]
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
    /// The constants at the first tick.
    pub tuning: Tuning,
    /// Whether the player has the no-fall assist.
    pub assisted: bool,
}

impl Setup {
    /// A level's own deliveries, in real time, with the default constants.
    pub fn new(level: impl Into<Arc<Level>>) -> Self {
        let (mode, clock, tuning) = default();
        Self { level: level.into(), mode, clock, tuning, assisted: false }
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
}

/// The ways in which a run is not a standard one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// A constant differed from its default.
    pub tuned: bool,
    /// It used both clocks.
    pub switched_clock: bool,
    /// Time ran backwards.
    pub rewound: bool,
    /// The no-fall assist was on.
    pub assisted: bool,
    /// Real time ran below full speed, a tick at a time, or in bursts.
    pub slowed: bool,
    /// A shift did not pay by the standard scoring.
    pub rescored: bool,
}

impl Marks {
    /// A word or two for each mark that is set. A standard run has none.
    pub fn labels(self) -> Vec<&'static str> {
        let all = [
            (self.tuned, "tuned"),
            (self.switched_clock, "both clocks"),
            (self.rewound, "rewound"),
            (self.assisted, "assisted"),
            (self.slowed, "slowed"),
            (self.rescored, "other scoring"),
        ];
        all.into_iter().filter_map(|(set, label)| set.then_some(label)).collect()
    }
}

/// How the run stands.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Run {
    /// The ticks so far, the one in progress included.
    pub tick: u32,
    /// The tick in which it ended. Later ticks, in which the player rolls to a stop, do not count.
    pub finished: Option<u32>,
    /// The cash earned, in Shift.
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

impl Digest for Run {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.tick).add(&self.finished).add(&self.score);
    }
}

/// Triggered by [`start_run`] once the [`Setup`], the bodies and the ground exist.
#[derive(Event, Clone, Copy, Debug)]
pub struct RunStarted;

/// Triggered by [`clear_run`], so that features drop what they kept for the run.
#[derive(Event, Clone, Copy, Debug)]
pub struct RunCleared;

/// Replaces whatever is in the world with a level, ready for its first tick.
pub fn start_run(world: &mut World, setup: Setup) {
    clear_run(world);
    let level = &setup.level;
    obstacles::spawn_terrain(world, &level.terrain());

    let mut handling = dd_physics::Handling::default();
    handling.assisted = setup.assisted;
    world.spawn((Player, BodyId(0), Position::on(level.start), Handling(handling)));
    let mut ids = (1..).map(BodyId);
    let mut rivals: Vec<_> = level.rivals.iter().zip(&mut ids).collect();
    // Systems then visit them across the map row by row, which is kinder to the cache in a big city.
    rivals.sort_by_key(|(rival, _)| (rival.at.y, rival.at.x));
    for (rival, id) in rivals {
        world.spawn((Rival, id, Position::on(rival.at), Mass(rival.mass)));
    }
    for (obstacle, id) in level.obstacles.iter().zip(ids) {
        if let Obstacle::Prop { at, mass } = *obstacle {
            world.spawn((Prop, id, Position::on(at), Mass(mass)));
        }
    }

    world.insert_resource(ActiveRules(setup.rules()));
    world.insert_resource(setup);
    obstacles::refresh(world);
    world.trigger(RunStarted);
    world.flush();
    // Now, or else the first tick would be slow. Running the schedule reports any fault in it.
    _ = world.try_schedule_scope(SimTick, |world, schedule| schedule.initialize(world));
}

/// Puts every body back at the start, for a fresh attempt. The constants and the clock stay.
pub fn restart(world: &mut World) {
    timeline::return_to(world, 0);
    world.resource_mut::<Run>().marks = Marks::default();
    world.resource_mut::<Controls>().drop_taps();
}

/// Despawns every obstacle and body, and forgets the run.
pub fn clear_run(world: &mut World) {
    let mut everything = world.query_filtered::<Entity, Or<(With<Fixture>, With<Position>)>>();
    for entity in everything.iter(world).collect::<Vec<_>>() {
        // One of them may have been a child of another.
        let _ = world.try_despawn(entity);
    }
    world.remove_resource::<Setup>();
    world.remove_resource::<Playback>();
    world.insert_resource(Run::default());
    world.insert_resource(Timeline::default());
    world.insert_resource(Newcomers::default());
    world.resource_mut::<Controls>().drop_taps();
    world.trigger(RunCleared);
    world.flush();
}
