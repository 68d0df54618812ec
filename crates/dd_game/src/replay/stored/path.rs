//! The player's sampled path. It needs no simulation, so it outlives any change of the rules.

use bevy::prelude::*;
use dd_physics::{Courier, Direction, Fall, Key, MAX_HEIGHT, TICK, Tuning};

use crate::{
    courier::{Crash, Pose},
    modes::CheckpointTimes,
};

/// The ticks between samples.
pub(super) const SAMPLE_INTERVAL: u32 = 8;

/// Samples are whole numbers of this many to a cell.
const UNITS_PER_CELL: f32 = 100.0;

/// A path does not say why it fell. One that gets up this many cells from there was put ashore.
const PUT_ASHORE: f32 = 2.5;

const RUNNING: u8 = 0;
const GRINDING: u8 = 1;
pub(super) const FALLEN: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    pub at: IVec2,
    pub height: u8,
    pub state: u8,
}

impl Sample {
    fn point(self) -> Vec2 {
        self.at.as_vec2() / UNITS_PER_CELL
    }
}

/// The Speed that covers so many cells between two samples.
fn speed_of(moved: Vec2) -> Vec2 {
    moved / (SAMPLE_INTERVAL as f32 * TICK * Tuning::default().pace)
}

/// As much of a fall as the samples of the `ride` before it tell, and the one where it lies.
fn crash_after(ride: &[Sample], down: Sample, ticks: u32) -> Crash {
    let [.., earlier, last] = *ride else {
        return Crash::at(down.point(), down.height.into(), ticks);
    };
    let moved = last.point() - earlier.point();
    let cause = match last.state {
        _ if last.point().distance(down.point()) > PUT_ASHORE => Fall::Water,
        GRINDING => Fall::RailBalance,
        _ => Fall::Balance,
    };
    // On average it fell half way to the next sample.
    let start = Crash::at(last.point() + moved / 2.0, last.height.into(), ticks);
    Crash { cause, speed: speed_of(moved), ..start }
}

/// Where a player went, eight times a second: all that a ghost needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub(super) samples: Vec<Sample>,
    /// The tick of each pick-up and hand-over of a level's own deliveries.
    pub(super) splits: Vec<u32>,
    pub(super) checkpoints: CheckpointTimes,
}

impl Path {
    pub(crate) fn with_capacity(samples: usize) -> Self {
        Self { samples: Vec::with_capacity(samples), splits: Vec::with_capacity(32), ..default() }
    }

    /// How many samples a run of so many ticks has.
    pub(super) fn samples_in(ticks: u32) -> usize {
        if ticks == 0 { 0 } else { (ticks / SAMPLE_INTERVAL) as usize + 1 }
    }

    pub(crate) fn record(&mut self, tick: u32, player: &Courier, waypoints_reached: usize) {
        self.splits.resize(waypoints_reached, tick);
        if tick.is_multiple_of(SAMPLE_INTERVAL) {
            let state = match player.stance {
                stance if stance.is_fallen() => FALLEN,
                stance if stance.is_grinding() => GRINDING,
                _ => RUNNING,
            };
            let at = (player.position.at * UNITS_PER_CELL).round().as_ivec2();
            // A flight can pass above the highest ground, and below the lowest.
            let height = player.position.height.clamp(0, MAX_HEIGHT.into()) as u8;
            self.samples.push(Sample { at, height, state });
        }
    }

    pub(crate) fn record_checkpoints(&mut self, passed: CheckpointTimes) {
        self.checkpoints = passed;
    }

    pub(crate) fn truncate(&mut self, tick: u32) {
        self.samples.truncate(Self::samples_in(tick));
        self.splits.retain(|split| *split <= tick);
        self.checkpoints.0.retain(|time| time.tick <= tick);
    }

    /// Whether the latest sample is the same in `whole`.
    pub(super) fn agrees_so_far_with(&self, whole: &Self) -> bool {
        self.samples.last() == whole.samples.get(self.samples.len().wrapping_sub(1))
    }

    /// The tick of each pick-up and hand-over of a level's own deliveries.
    pub fn splits(&self) -> &[u32] {
        &self.splits
    }

    /// When the player passed the level's checkpoints.
    pub fn checkpoints(&self) -> &CheckpointTimes {
        &self.checkpoints
    }

    /// How the player looked at a tick, or between two. After its end the path stands still.
    pub fn pose(&self, tick: f32) -> Option<Pose> {
        let place = tick.max(0.0) / SAMPLE_INTERVAL as f32;
        let index = place as usize;
        Some(
            self.sample_pose(index)?
                .towards(self.sample_pose(index.saturating_add(1))?, place.fract()),
        )
    }

    fn sample_pose(&self, index: usize) -> Option<Pose> {
        let last = self.samples.len().checked_sub(1)?;
        let sample = |index: usize| self.samples[index.min(last)];
        let here = sample(index);
        let moved =
            sample(index.saturating_add(1)).point() - sample(index.saturating_sub(1)).point();
        let speed = speed_of(moved / 2.0);
        let fall = (here.state == FALLEN).then(|| {
            let (before, after) = self.samples.split_at(index.min(last));
            let down = |sample: &&Sample| sample.state == FALLEN;
            let (past, left) = (
                before.iter().rev().take_while(down).count(),
                after.iter().take_while(down).count(),
            );
            let ticks = (past + left) as u32 * SAMPLE_INTERVAL;
            let crash = crash_after(&before[..before.len() - past], here, ticks);
            ((past as f32 + 0.5) / (past + left) as f32, crash)
        });
        let (fallen, crash) = fall.unzip();
        Some(Pose {
            at: here.point(),
            height: here.height.into(),
            speed,
            grinding: here.state == GRINDING,
            fallen,
            crash,
            key: Direction::nearest(speed).map_or(Key::Wait, Key::Push),
            ..default()
        })
    }

    /// The seconds by which a player who is `at` this point at `tick`, having reached so many
    /// waypoints, trails this path. Negative when ahead.
    pub fn gap(&self, at: Vec2, waypoints_reached: usize, tick: u32) -> Option<f32> {
        /// Where the path passes a place twice, the pass nearer in time wins: cells a second.
        const TIME_WEIGHT: f32 = 0.02;
        // Only the same leg is comparable, since a route may double back.
        let sample_of = |split: &u32| (split / SAMPLE_INTERVAL) as usize;
        let first = match waypoints_reached.checked_sub(1) {
            Some(previous) => sample_of(self.splits.get(previous)?),
            None => 0,
        };
        let last = self.splits.get(waypoints_reached).map_or(usize::MAX, sample_of);
        let stretches =
            self.samples.windows(2).enumerate().take(last.saturating_add(1)).skip(first);
        let passes = stretches.map(|(index, ends)| {
            let stretch = dd_physics::intersect::Segment::between(ends[0].point(), ends[1].point());
            let nearest = stretch.nearest(at);
            let share = nearest.distance(stretch.start) / stretch.along.length().max(f32::EPSILON);
            let gap = (tick as f32 - (index as f32 + share) * SAMPLE_INTERVAL as f32) * TICK;
            (nearest.distance(at) + gap.abs() * TIME_WEIGHT, gap)
        });
        passes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, gap)| gap)
    }
}
