//! Sparks, dust, confetti and wheel trails.

use std::collections::VecDeque;

use bevy::prelude::*;
use dd_game::{Courier, Happened, Pose, RunStarted, Seat, What};
use dd_physics::Key;

use crate::{
    Ghost, Quality, ViewSystems,
    canvas::Canvas,
    dice::Dice,
    figures::{Figure, Liveries, finery},
    paint::Paint,
    play_time::PlayTime,
    preset::ActiveQuality,
    relief::{WATER, lift, to_world},
    sight::Sights,
};
use dd_game::palette;

const SPARK: Paint = Paint::hex(0xFF_D8_78).bright();
const DUST: Paint = Paint::hex(0xD8_C8_C8).glowing().faded(0.4);

const SPRAY: Paint = Paint::hex(0xD8_F0_FF).glowing();
/// The seconds that a trail takes to fade.
const TRAIL_TIME: f32 = 0.9;

const TRAIL_POINTS: usize = 40;

/// A body that moves further than this in a frame has been put there, and leaves no trail.
const LONGEST_STEP: f32 = 3.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Particles>()
        .register_required_components::<Figure, Trail>()
        .add_observer(|_: On<RunStarted>, mut particles: ResMut<Particles>| particles.live.clear())
        .add_systems(
            PostUpdate,
            (burst, scuff, draw_particles, draw_trails).chain().in_set(ViewSystems::Draw),
        );
}

/// How a particle looks and moves.
#[derive(Clone, Copy)]
enum Kind {
    Spark,
    Dust,
    Confetti,
    /// A letter out of a parcel that has burst.
    Letter,
    Spray,
    /// A line in the air, left behind by a sprint.
    Streak,
}

struct Particle {
    kind: Kind,
    paint: Paint,
    at: Vec3,
    velocity: Vec3,
    /// From 0 to 1 over its life.
    age: f32,
}

#[derive(Resource, Default)]
struct Particles {
    live: Vec<Particle>,
    dice: Dice,
}

impl Particles {
    /// Throws `count` out from a point, on top of a common velocity. A fraction is a chance.
    fn throw(&mut self, kind: Kind, count: f32, at: Vec3, velocity: Vec3) {
        for _ in 0..(count + self.dice.between(0.0, 1.0)) as u32 {
            let festive = [palette::PLAYER, palette::GRIND, palette::BOOST, palette::BUMPER];
            let (spread, rise, paint) = match kind {
                Kind::Spark => (2.4, 3.5, SPARK),
                Kind::Dust => (1.5, 0.9, DUST),
                Kind::Spray => (2.0, 8.5, SPRAY),
                Kind::Streak => (0.0, 0.0, SPRAY.faded(0.75)),
                Kind::Letter => (3.6, 10.0, Paint::WHITE.glowing()),
                Kind::Confetti => (3.2, 8.0, Paint::from(self.dice.pick(festive)).glowing()),
            };
            let scatter = lift(self.dice.scatter(spread), self.dice.between(0.4, 1.0) * rise);
            let age = self.dice.between(0.0, 0.25);
            self.live.push(Particle { kind, paint, at, velocity: velocity + scatter, age });
        }
    }
}

fn burst(
    mut happenings: MessageReader<Happened>,
    sights: Sights,
    mut particles: ResMut<Particles>,
) {
    for happened in happenings.read() {
        let at = match happened.what {
            What::Splash(at) => lift(at, WATER),
            _ => to_world(happened.at.at, happened.at.height as f32) + Vec3::Y * 0.25,
        };
        let (kind, count) = match happened.what {
            What::Splash(_) => (Kind::Spray, 45.0),
            What::Landed { drop } => (Kind::Dust, 4.0 + drop.min(10.0)),
            What::Fell(_) => (Kind::Dust, 14.0),
            What::Spilled | What::Ruined => (Kind::Letter, 9.0),
            What::Rebound { strength } => (Kind::Dust, (strength * 2.0).min(8.0)),
            What::Bounce { strength } => (Kind::Spark, (strength * 4.0).min(12.0)),
            What::Mounted | What::PickedUp => (Kind::Spark, 14.0),
            What::Delivered { .. } => (Kind::Confetti, 50.0),
            _ => continue,
        };
        if sights.show(at, 1.0) {
            particles.throw(kind, count, at, Vec3::ZERO);
        }
    }
}

/// Sparks from a grind and dust from a skid, in proportion to the distance covered.
fn scuff(bodies: Query<(&Pose, &Figure), With<Courier>>, mut particles: ResMut<Particles>) {
    for (pose, figure) in bodies.iter().filter(|(_, figure)| figure.moved < LONGEST_STEP) {
        let Some(foot) = figure.foot else { continue };
        let drifting = pose.key.heading().perp_dot(pose.speed).abs() > 1.2;
        if pose.sprint && pose.speed.length() > 1.5 {
            let beside = lift(particles.dice.scatter(0.6), particles.dice.between(0.2, 1.2));
            particles.throw(
                Kind::Streak,
                figure.moved * 4.5,
                foot + beside,
                lift(pose.speed * 0.5, 0.0),
            );
        }
        if pose.climb.is_some() {
            continue;
        }
        if pose.grinding {
            particles.throw(Kind::Spark, figure.moved * 18.0, foot, lift(pose.speed * 0.5, 0.0));
        } else if drifting || pose.key == Key::Brake {
            particles.throw(Kind::Dust, figure.moved * 4.0, foot + Vec3::Y * 0.1, Vec3::ZERO);
        }
    }
}

fn draw_particles(
    mut particles: ResMut<Particles>,
    (quality, time): (Res<ActiveQuality>, PlayTime),
    mut canvas: ResMut<Canvas>,
) {
    let most = if **quality == Quality::Low { 200 } else { 1000 };
    let excess = particles.live.len().saturating_sub(most);
    particles.live.drain(..excess);
    let (model, seconds) = (&mut canvas.glows, time.delta().min(0.1));
    particles.live.retain_mut(|Particle { kind, paint, at, velocity, age }| {
        let (life, gravity, drag) = match kind {
            Kind::Spark => (0.55, 11.0, 0.5),
            Kind::Dust => (0.65, 0.0, 4.0),
            Kind::Confetti => (1.6, 7.0, 2.4),
            Kind::Spray => (0.9, 16.0, 0.5),
            Kind::Streak => (0.4, 0.0, 0.0),
            Kind::Letter => (2.2, 5.0, 3.0),
        };
        *velocity = (*velocity - Vec3::Y * gravity * seconds) * (-drag * seconds).exp();
        *at += *velocity * seconds;
        let paint = paint.faded(1.0 - age.powi(2));
        match kind {
            Kind::Spark => model.bar(*at, *at - *velocity * 0.07, 0.05, paint),
            Kind::Streak => {
                let side = velocity.cross(Vec3::Y).normalize_or_zero() * 0.035;
                model.blend([
                    (*at - *velocity * 1.1, paint.faded(0.0)),
                    (*at + side, paint),
                    (*at + *velocity * 0.1, paint),
                    (*at - side, paint),
                ]);
            }
            Kind::Letter => {
                let rock = Quat::from_euler(
                    EulerRot::YXZ,
                    at.x * 2.0,
                    (*age * 14.0 + at.z).sin() * 0.7,
                    0.0,
                );
                model.within(Transform::from_translation(*at).with_rotation(rock), |model| {
                    model.stroke(Vec3::X * -0.17, Vec3::X * 0.17, 0.23, paint);
                    model.disc(Vec3::Y * 0.01, 4, 0.05, paint.mix(palette::TRAFFIC.into(), 1.0));
                });
            }
            Kind::Spray => model.facing_camera(*at, |m| m.disc(Vec3::ZERO, 5, 0.11, paint)),
            Kind::Dust => {
                model.facing_camera(*at, |m| m.disc(Vec3::ZERO, 7, 0.08 + *age * 0.2, paint));
            }
            Kind::Confetti => {
                let flutter = lift(Vec2::from_angle(*age * 20.0 + at.x * 3.0), 0.4) * 0.08;
                model.stroke(*at - flutter, *at + flutter, 0.11, paint);
            }
        }
        *age += seconds / life;
        *age < 1.0
    });
}

/// Where a body has lately been, and how much of each point's time is left, oldest first.
#[derive(Component, Default)]
struct Trail(VecDeque<(Vec3, f32)>);

fn draw_trails(
    mut bodies: Query<(&Figure, &mut Trail, Option<&Seat>), (With<Courier>, Without<Ghost>)>,
    (sights, time, liveries): (Sights, PlayTime, Liveries),
    mut canvas: ResMut<Canvas>,
) {
    for (figure, mut trail, seat) in &mut bodies {
        let near = figure.foot.filter(|foot| figure.moved < LONGEST_STEP && !sights.is_far(*foot));
        let Some(foot) = near else {
            trail.0.clear();
            continue;
        };
        trail.0.retain_mut(|(_, left)| {
            *left -= time.delta() / TRAIL_TIME;
            *left > 0.0
        });
        let head = (foot + Vec3::Y * 0.05, 1.0);
        if trail.0.back().is_none_or(|(last, _)| last.distance(head.0) > 0.25) {
            trail.0.push_back(head);
        }
        // Time stands still while a replay is scrubbed, so age alone would not limit it.
        if trail.0.len() > TRAIL_POINTS {
            trail.0.pop_front();
        }

        let points = trail.0.iter().copied().chain([head]);
        for (from, to) in points.clone().zip(points.skip(1)) {
            let right = (to.0 - from.0).cross(Vec3::Y).normalize_or_zero();
            for wheel in [-0.15, 0.15] {
                let corner = |(point, left): (Vec3, f32), edge: f32| {
                    let (half_width, paint) =
                        finery::trail(liveries.outfit(seat).trail, liveries.jacket(seat), left);
                    (point + right * (wheel + edge * half_width), paint)
                };
                canvas.decals.blend([
                    corner(from, 1.0),
                    corner(to, 1.0),
                    corner(to, -1.0),
                    corner(from, -1.0),
                ]);
            }
        }
    }
}
