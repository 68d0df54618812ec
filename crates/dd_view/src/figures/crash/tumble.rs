//! A whole fall, worked out tick by tick when it is first shown. It depends on the [`Crash`] and the
//! ground alone, so a replay, a rewind and any frame rate all show the same one.

use dd_game::Crash;
use dd_physics::{Fall, TICK, TICKS_PER_SECOND, Tuning, balance::ground_lean};

use super::{
    ragdoll::Ragdoll,
    scenery::{Ball, Scenery, Surface},
};
use crate::{
    figures::{
        body::{HEAD_RADIUS, Mood, Posture, Wheels},
        parcels::PARCEL,
        riding::{Motion, Rider},
    },
    prelude::*,
};

/// By now everything lies still, however long the rules keep a courier down.
const LONGEST: u32 = 2 * TICKS_PER_SECOND;

/// For so many ticks a courier sticks to the wall that it has hit.
const SPLAT: u32 = 11;

/// For so many ticks it is still more scared than dazed.
const SCARED: u32 = 14;

const BODY: Surface = Surface { bounce: 0.45, friction: 0.3 };
const STUCK: Surface = Surface { bounce: 0.0, friction: 0.0 };
const LOOSE: Surface = Surface { bounce: 0.4, friction: 0.14 };

/// What a cause adds to the velocity that the courier had. Speeds are in cells a second.
struct Throw {
    body: Vec3,
    /// In radians a second.
    spin: Vec3,
    board: Vec3,
}

impl Throw {
    /// `way` is where the courier topples.
    fn of(cause: Fall, way: Vec3) -> Self {
        let (up, over) = (Vec3::Y, Vec3::Y.cross(way));
        match cause {
            // It trips, and the board shoots out from under it.
            Fall::Balance => Self { body: up * 2.6, spin: over * 7.5, board: up * 4.0 - way * 4.5 },
            Fall::Wall => Self { body: up * 1.6, spin: Vec3::ZERO, board: up * 6.0 },
            // It cartwheels off, and the rail flips the board high.
            Fall::RailBalance | Fall::RailStall | Fall::RailDrop => {
                Self { body: up * 4.2 + way * 1.6, spin: over * 13.0, board: up * 9.5 - way }
            }
            Fall::Water => Self { body: -up * 2.5, spin: over * 3.0, board: up * 3.0 - way * 2.0 },
            // It is knocked off its feet and out of its helmet, spinning like a top.
            Fall::Hit => Self { body: up * 7.0, spin: up * 16.0 - over * 5.0, board: up * 2.0 },
        }
    }
}

/// A board, a parcel or a helmet on its own.
struct Loose {
    ball: Ball,
    place: Transform,
    spin: Vec3,
    /// From its own origin to its middle.
    middle: Vec3,
}

impl Loose {
    fn new(place: Transform, middle: Vec3, radius: f32, scenery: &Scenery) -> Self {
        let radius = radius * place.scale.y;
        let mut ball = Ball { at: place * middle, radius, buoyancy: 2.5, ..default() };
        scenery.admit(&mut ball);
        let place = place.with_translation(place.translation + ball.at - place * middle);
        Self { ball, place, spin: Vec3::ZERO, middle }
    }

    fn thrown(mut self, velocity: Vec3, dice: &mut CellDice) -> Self {
        self.ball.velocity = velocity;
        self.spin = lift(dice.scatter(1.0), 0.4).normalize() * dice.between(10.0, 16.0);
        self
    }

    fn step(&mut self, scenery: &Scenery) {
        let from = self.ball.at;
        self.ball.fly(1.0);
        let rotation = &mut self.place.rotation;
        if scenery.stop(&mut self.ball, from, LOOSE) || self.ball.at.y < WATER {
            // It settles flat, either way up.
            let up = *rotation * Vec3::Y;
            let flat = Quat::from_rotation_arc(up, Vec3::Y * up.y.signum());
            *rotation = Quat::IDENTITY.slerp(flat, 0.35) * *rotation;
            self.spin *= v(0.5, 0.9, 0.5);
        }
        *rotation = (Quat::from_scaled_axis(self.spin * TICK) * *rotation).normalize();
        self.place.translation = self.ball.at - *rotation * self.middle * self.place.scale;
    }
}

/// The postures of a fall, one for each tick, up to where the courier starts to get up.
pub struct Tumble {
    pub crash: Crash,
    /// Where the wheels were.
    pub origin: Vec3,
    /// The way that the courier faced, and faces again when it is up.
    pub yaw: f32,
    postures: Vec<Posture>,
}

impl Tumble {
    pub fn new(
        crash: Crash,
        size: f32,
        wheels: Wheels,
        terrain: &Terrain,
        tuning: &Tuning,
    ) -> Self {
        let scenery = Scenery::of(&crash, terrain);
        let rider = last_moment(&crash, scenery.origin, size, wheels, tuning);
        let start = rider.posture();
        let dice = &mut CellDice::at((crash.at * 64.0).as_ivec2(), crash.cause as u32);

        let blow = if crash.cause == Fall::Hit { crash.jolt } else { Vec2::ZERO };
        let velocity = lift((crash.speed + blow) * tuning.pace, crash.climb * LEVEL);
        let ways = [blow, ground_lean(crash.balance), crash.speed];
        let way = lift(ways.into_iter().find_map(Vec2::try_normalize).unwrap_or(Vec2::X), 0.0);
        let throw = Throw::of(crash.cause, way);

        let mut ragdoll = Ragdoll::new(&start.skeleton, &scenery);
        ragdoll.push(velocity + throw.body, throw.spin);
        ragdoll.flail(5.0, dice);
        let mut board = Loose::new(start.board, Vec3::Y * 0.12, 0.14, &scenery)
            .thrown(velocity * 0.7 + throw.board, dice);
        let mut helmet = (crash.cause == Fall::Hit).then(|| {
            Loose::new(start.helmet, Vec3::ZERO, HEAD_RADIUS, &scenery)
                .thrown(velocity * 0.3 + Vec3::Y * 9.0, dice)
        });
        let mut parcels = start.parcels.map(|place| {
            let scatter = lift(dice.scatter(3.0), dice.between(2.0, 5.0));
            Loose::new(place, Vec3::ZERO, PARCEL.y / 2.0, &scenery).thrown(velocity + scatter, dice)
        });

        let mut postures = Vec::new();
        for tick in 0..=crash.ticks.min(LONGEST) {
            let (skeleton, was_at) = (ragdoll.skeleton(), ragdoll.middle());
            let wall = scenery.wall.filter(|_| tick <= SPLAT);
            if let Some(normal) = wall.filter(|_| tick == SPLAT) {
                ragdoll.push(normal * 3.2 + Vec3::Y * 1.5, Vec3::Y.cross(normal) * 6.5);
            }
            let is_stuck = wall.is_some() && tick < SPLAT;
            ragdoll.step(&scenery, if is_stuck { STUCK } else { BODY }, f32::from(!is_stuck));
            let is_scared = tick < SCARED && wall.is_none() || crash.cause == Fall::Water;
            postures.push(Posture {
                skeleton,
                board: board.place,
                helmet: helmet.as_ref().map_or(skeleton.head_place(), |it| it.place),
                parcels: parcels.each_ref().map(|it| it.place),
                wind: ((was_at - ragdoll.middle()) / TICK / 4.0).clamp_length_max(1.0),
                mood: if is_scared { Mood::Scared } else { Mood::Dazed },
            });
            parcels
                .iter_mut()
                .chain(&mut helmet)
                .chain([&mut board])
                .for_each(|it| it.step(&scenery));
        }
        Self { crash, origin: scenery.origin, yaw: rider.motion.yaw, postures }
    }

    /// The seconds for which the courier is down.
    pub fn duration(&self) -> f32 {
        self.crash.ticks as f32 * TICK
    }

    /// The posture after so many seconds.
    pub fn at(&self, seconds: f32) -> Posture {
        let ticks = (seconds / TICK).max(0.0);
        let posture = |tick: usize| &self.postures[tick.min(self.postures.len() - 1)];
        posture(ticks as usize).towards(posture(ticks as usize + 1), ticks.fract())
    }
}

/// The courier as it was about to fall, posed for the riding camera so that no other changes the fall.
fn last_moment(crash: &Crash, foot: Vec3, size: f32, wheels: Wheels, tuning: &Tuning) -> Rider {
    let rotation = Quat::from_rotation_x(-PITCH);
    let eye =
        Transform::from_translation(foot + rotation * Vec3::Z * 100.0).with_rotation(rotation);
    // A wall's shove is in the Balance already, and comes too late to show.
    let balance = if crash.cause == Fall::Wall { Vec2::ZERO } else { crash.balance };
    let motion =
        Motion::default().settled(&Pose { speed: crash.speed, balance, ..default() }, tuning, &eye);
    Rider { motion, foot, size, wheels, is_loaded: crash.stack.load() > 0, eye, seconds: 0.0 }
}
