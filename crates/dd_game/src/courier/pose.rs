//! Frames fall between ticks, so the picture of a body is interpolated.

use bevy::{ecs::query::QueryData, prelude::*};
use dd_physics::{Fall, Key, Rules, TICK};
use serde::{Deserialize, Serialize};

use super::{
    body::{Balance, Handling, Position, Speed, Stance},
    crash::{Crash, LatestCrash},
    seat::Progress,
};
use crate::tick::{ActiveRules, TickTimer};

/// A body that moves further than this in a fixed update was put there, and is not drawn sliding.
const JUMP: f32 = 3.0;

/// The share of a correction that is made up in a second, were it to keep its first pace.
const CATCHING_UP: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Pose>()
        .register_required_components::<Position, Earlier>()
        .add_systems(FixedPreUpdate, remember_poses.run_if(|timer: Res<TickTimer>| timer.due() > 0))
        .add_systems(
            RunFixedMainLoop,
            interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
}

/// How a body looks in this frame. The simulation never reads it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Pose {
    /// Where it is on the ground plane.
    pub at: Vec2,
    /// Its level.
    pub height: f32,
    /// Its Speed.
    pub speed: Vec2,
    /// Its Balance.
    pub balance: Vec2,
    /// Whether it is grinding.
    pub grinding: bool,
    /// While it is down, how much of that time has passed, from 0 to 1.
    pub fallen: Option<f32>,
    /// While it is down, how the fall began, if that is known.
    #[serde(skip)]
    pub crash: Option<Crash>,
    /// The key that it is acting on.
    #[reflect(ignore, clone)]
    pub key: Key,
    /// Whether that is a sprint.
    pub sprint: bool,
    /// The parcels that weigh on it.
    pub load: u8,
    /// In flight, the levels a second that it climbs.
    pub climb: Option<f32>,
    /// Whether its run is over.
    #[serde(default)]
    pub finished: bool,
}

/// Bevy's own curves need a feature that a headless app does without.
fn smooth_step(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A courier's level, which is not whole in flight or on a sloping rail, and in flight its climb.
pub(super) fn altitude_of(courier: &dd_physics::Courier) -> (f32, Option<f32>) {
    match courier.stance {
        dd_physics::Stance::Airborne { altitude, climb } => (altitude, Some(climb)),
        stance => match stance.rail().filter(|rail| rail.is_open()) {
            Some(rail) => (rail.spot(courier.position.at).altitude, None),
            None => (courier.position.height as f32, None),
        },
    }
}

impl Pose {
    /// The pose of a courier that is no entity, such as one in a forecast.
    pub fn of(courier: &dd_physics::Courier, rules: &Rules) -> Self {
        Self::after(None, courier, rules)
    }

    /// The pose of a courier whose latest fall was `crash`.
    pub fn after(crash: Option<Crash>, courier: &dd_physics::Courier, rules: &Rules) -> Self {
        let fallen = match courier.stance {
            dd_physics::Stance::Fallen { ticks_left } => {
                let ticks = crash.map_or(rules.tuning().fall_time / TICK, |it| it.ticks as f32);
                Some(1.0 - (ticks_left as f32 / ticks).min(1.0))
            }
            _ => None,
        };
        let (mut at, (height, climb)) = (courier.position.at, altitude_of(courier));
        // The rules put it ashore at once, and a camera that followed would miss the splash.
        if let Some((share, crash)) = fallen.zip(crash).filter(|it| it.1.cause == Fall::Water) {
            let [from, to] = Crash::WAY_ASHORE;
            at = at.lerp(crash.at, smooth_step((to - share) / (to - from)));
        }
        Self {
            at,
            height,
            climb,
            sprint: courier.handling.sprint,
            load: courier.handling.load,
            speed: courier.speed,
            balance: courier.balance,
            grinding: courier.stance.is_grinding(),
            fallen,
            crash: fallen.and(crash),
            key: courier.handling.key,
            finished: false,
        }
    }

    /// The pose a share `t` of the way to `next`.
    #[must_use]
    pub fn towards(self, next: Self, t: f32) -> Self {
        Self {
            at: self.at.lerp(next.at, t),
            height: self.height.lerp(next.height, t),
            speed: self.speed.lerp(next.speed, t),
            balance: self.balance.lerp(next.balance, t),
            fallen: next.fallen.map(|share| self.fallen.unwrap_or(0.0).lerp(share, t)),
            ..next
        }
    }
}

/// A body's pose before the latest fixed update.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Lag)]
struct Earlier(Option<Pose>);

/// How far from where it is a body is still shown, after a correction.
#[derive(Component, Clone, Copy, Debug, Default)]
struct Lag(Vec2);

/// Runs something that corrects the present, as a rollback does. Bodies that it moves glide to their
/// new places in the picture.
pub fn correct_smoothly(world: &mut World, correct: impl FnOnce(&mut World)) {
    let mut bodies = world.query::<(Entity, &Position, &mut Earlier, &mut Lag)>();
    let before = Vec::from_iter(bodies.iter(world).map(|(body, position, ..)| (body, position.at)));
    correct(world);
    for (body, was_at) in before {
        if let Ok((_, position, mut earlier, mut lag)) = bodies.get_mut(world, body)
            && position.at != was_at
        {
            let moved = position.at - was_at;
            earlier.0.iter_mut().for_each(|pose| pose.at += moved);
            lag.0 = Some(lag.0 - moved).filter(|lag| lag.length() < JUMP).unwrap_or_default();
        }
    }
}

/// A body's pose after the latest tick, for keeping a run to show again. Its [`Pose`] lies between two ticks.
#[derive(QueryData)]
pub struct TickPose {
    position: &'static Position,
    speed: &'static Speed,
    courier: Option<(&'static Balance, &'static Stance, &'static Handling)>,
    crash: Option<&'static LatestCrash>,
    progress: Option<&'static Progress>,
}

impl TickPoseItem<'_, '_> {
    /// The pose.
    pub fn get(&self, rules: &Rules) -> Pose {
        let mut courier =
            dd_physics::Courier { position: **self.position, speed: **self.speed, ..default() };
        if let Some((balance, stance, handling)) = self.courier {
            courier.balance = **balance;
            courier.stance = **stance;
            courier.handling = **handling;
        }
        Pose {
            finished: self.progress.is_some_and(|it| it.finished.is_some()),
            ..Pose::after(self.crash.and_then(|it| it.0), &courier, rules)
        }
    }
}

fn remember_poses(rules: Res<ActiveRules>, mut bodies: Query<(TickPose, &mut Earlier)>) {
    for (motion, mut earlier) in &mut bodies {
        earlier.0 = Some(motion.get(&rules));
    }
}

fn interpolate(
    rules: Res<ActiveRules>,
    timer: Res<TickTimer>,
    time: Res<Time<Fixed>>,
    frame: Res<Time>,
    mut bodies: Query<(TickPose, &Earlier, &mut Lag, &mut Pose)>,
) {
    let kept = (1.0 - CATCHING_UP * frame.delta_secs()).max(0.0);
    for (motion, earlier, mut lag, mut pose) in &mut bodies {
        let now = motion.get(&rules);
        let earlier = earlier.0.filter(|earlier| earlier.at.distance(now.at) < JUMP);
        let shown = earlier.map_or(now, |earlier| earlier.towards(now, timer.blend(&time)));
        lag.0 = if lag.0.length_squared() < 1e-6 { Vec2::ZERO } else { lag.0 * kept };
        pose.set_if_neq(Pose { at: shown.at + lag.0, ..shown });
    }
}
