//! What test rides leave: the latest one's time and trail, and the best run for the share code.

use dd_game::Marks;

use super::Editor;
use crate::prelude::*;

#[derive(Default)]
pub(crate) struct TestRides {
    /// Whether the world holds one, rather than the document.
    pub is_under_way: bool,
    latest: Option<TestRide>,
    /// The fastest finish that was neither tuned nor rewound.
    best: Option<Replay>,
}

pub(crate) struct TestRide {
    pub run: Replay,
    /// The document as it was, which has another start if the ride began at the pointer.
    edited: Level,
}

impl TestRide {
    /// Whether an edit has changed the course since.
    pub fn is_outdated(&self, level: &Level) -> bool {
        !self.edited.rides_like(level)
    }

    /// Whether it began at the level's own start.
    pub fn is_from_the_start(&self) -> bool {
        self.run.setup().level.start == self.edited.start
    }
}

impl TestRides {
    pub fn latest(&self) -> Option<&TestRide> {
        self.latest.as_ref()
    }

    /// The best run, as long as its keys give the same ride on `level`.
    pub fn best_on(&self, level: &Level) -> Option<&Replay> {
        self.best.as_ref().filter(|run| run.setup().level.rides_like(level))
    }

    fn keep(&mut self, run: Replay, level: &Level) {
        let Marks { tuned, rewound, switched_clock, .. } = run.marks();
        let counts = run.finished() && !(tuned || rewound || switched_clock);
        let is_better =
            |best: &Replay| best.setup().clock == run.setup().clock && best.ticks() <= run.ticks();
        if counts
            && run.setup().level.rides_like(level)
            && !self.best_on(level).is_some_and(is_better)
        {
            self.best = Some(run.clone());
        }
        self.latest = Some(TestRide { run, edited: level.clone() });
    }
}

/// Takes the run from the world, as the editor comes back and before it shows its document again.
pub(crate) fn collect(world: &mut World) {
    if std::mem::take(&mut world.resource_mut::<Editor>().test_rides.is_under_way)
        && let Some(run) = Replay::of(world).filter(|run| run.ticks() > 0)
    {
        let Editor { test_rides, document, .. } = &mut *world.resource_mut::<Editor>();
        test_rides.keep(run, document.level());
    }
}
