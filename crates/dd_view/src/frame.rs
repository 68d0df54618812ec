//! When things are drawn: the order of a frame, and the times that it shows.

use bevy::{
    asset::AssetEventSystems, camera::visibility::VisibilitySystems, ecs::system::SystemParam,
    prelude::*,
};
use dd_game::{Run, TickTimer, TimeControls, hindsight::RideLoop};
use dd_physics::{Mover, MoverPose, TICK, Timetable};

/// The parts of a frame's drawing, in `PostUpdate` and in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    /// The camera moves. Ask a [`Lens`](crate::Lens) where things show after this.
    Aim,
    /// Figures in sight are animated.
    Pose,
    /// Shapes are built.
    Draw,
    /// They are handed to the renderer.
    Upload,
}

pub(crate) fn plugin(app: &mut App) {
    use ViewSystems::{Aim, Draw, Pose, Upload};
    let upload = Upload
        .before(AssetEventSystems)
        .before(TransformSystems::Propagate)
        .before(VisibilitySystems::VisibilityPropagate);
    let is_due = |timer: Res<TickTimer>| timer.due() > 0;
    let interpolate = interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<Moment>()
        .configure_sets(PostUpdate, (Aim, Pose, Draw, upload).chain())
        .add_systems(FixedPreUpdate, remember_tick.run_if(is_due))
        .add_systems(RunFixedMainLoop, interpolate);
}

/// A run that gets further than this in one fixed update has jumped, and is not shown on the way.
const LONGEST_STEP: u32 = 16;

/// The time of the run as this frame shows it, which lies between two ticks as the bodies' poses do.
/// Whatever keeps a timetable is drawn by it.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Moment {
    tick: u32,
    fraction: f32,
    /// The run's tick before the latest fixed update.
    earlier: u32,
}

impl Moment {
    /// The latest whole tick.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// The time since the start of the run.
    pub fn seconds(&self) -> f32 {
        (self.tick as f32 + self.fraction) * TICK
    }

    /// Where a mover is.
    pub fn pose(&self, mover: &Mover) -> MoverPose {
        mover.pose(self.tick, self.fraction)
    }

    /// Whether a timetable is on, the seconds since it switched, and those until it does again.
    pub fn within(&self, timetable: Timetable) -> (bool, f32, f32) {
        let (since, until) = timetable.seconds_around(self.tick);
        let past = self.fraction * TICK;
        (timetable.is_on(self.tick), since + past, until - past)
    }
}

fn remember_tick(run: Res<Run>, mut moment: ResMut<Moment>) {
    moment.earlier = run.tick;
}

fn interpolate(
    run: Res<Run>,
    timer: Res<TickTimer>,
    time: Res<Time<Fixed>>,
    ride_loop: Res<RideLoop>,
    mut moment: ResMut<Moment>,
) {
    if let Some(shown) = ride_loop.moment() {
        (moment.tick, moment.fraction) = shown;
        return;
    }
    let earlier =
        Some(moment.earlier).filter(|it| it.abs_diff(run.tick) <= LONGEST_STEP).unwrap_or(run.tick);
    let ahead = run.tick.wrapping_sub(earlier).cast_signed() as f32 * timer.blend(&time);
    moment.tick = earlier.saturating_add_signed(ahead.floor() as i32);
    moment.fraction = ahead - ahead.floor();
}

/// The time that effects go by, which slows down and freezes with the game.
#[derive(SystemParam)]
pub(crate) struct PlayTime<'w> {
    time: Res<'w, Time<Virtual>>,
    controls: Res<'w, TimeControls>,
    ride_loop: Res<'w, RideLoop>,
}

impl PlayTime<'_> {
    /// The seconds since the last frame.
    pub fn delta(&self) -> f32 {
        let frozen =
            self.controls.paused && !self.controls.rewinding && !self.ride_loop.is_on_show();
        if frozen { 0.0 } else { self.time.delta_secs() }
    }
}
