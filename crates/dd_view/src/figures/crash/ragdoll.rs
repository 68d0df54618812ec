//! A limp body: a ball at each joint, held to the others by links.

use std::{f32::consts::FRAC_PI_2, ops::RangeInclusive};

use dd_physics::TICK;

use super::scenery::{Ball, Scenery, Surface};
use crate::{
    figures::body::{ARM_BONE, HEAD_RADIUS, LEG_BONE, Limb, SIDES, SPINE, Skeleton},
    prelude::*,
};

/// The balls. Each but the head is the first of a pair, left and right.
const HEAD: usize = 0;
const SHOULDER: usize = 1;
const HIP: usize = 3;
const ELBOW: usize = 5;
const HAND: usize = 7;
const KNEE: usize = 9;
const FOOT: usize = 11;
const BALLS: usize = 13;

/// How often in a tick every link is pulled to its length.
const PASSES: u8 = 6;

/// How much more readily a limb moves than the trunk.
const LIMB_LIGHTNESS: f32 = 3.0;

struct Link {
    ends: [usize; 2],
    lengths: RangeInclusive<f32>,
}

pub struct Ragdoll {
    balls: [Ball; BALLS],
    links: Vec<Link>,
    size: f32,
}

impl Ragdoll {
    /// At rest, in the pose of a skeleton.
    pub fn new(skeleton: &Skeleton, scenery: &Scenery) -> Self {
        let (size, shoulders, hips) = (skeleton.size(), skeleton.shoulders(), skeleton.hips());
        let ball =
            |at, radius: f32, buoyancy| Ball { at, radius: radius * size, buoyancy, ..default() };
        let mut balls = [ball(skeleton.head_place().translation, HEAD_RADIUS + 0.03, 6.0); BALLS];
        for side in 0..2 {
            let (arm, leg) = (skeleton.arms[side], skeleton.legs[side]);
            balls[SHOULDER + side] = ball(shoulders[side], 0.2, 6.0);
            balls[HIP + side] = ball(hips[side], 0.2, 1.4);
            balls[ELBOW + side] = ball(arm.joint(shoulders[side], ARM_BONE * size), 0.11, 2.0);
            balls[HAND + side] = ball(arm.end, 0.14, 3.0);
            balls[KNEE + side] = ball(leg.joint(hips[side], LEG_BONE * size), 0.12, 0.5);
            balls[FOOT + side] = ball(leg.end, 0.15, 0.5);
        }

        let mut links = Vec::new();
        let mut link = |ends, least: f32, most: f32| {
            links.push(Link { ends, lengths: least * size..=most * size });
        };
        let apart = |a: usize, b: usize| balls[a].at.distance(balls[b].at) / size;
        for (this, other) in [(0, 1), (1, 0)] {
            for (a, b) in
                [(SHOULDER, SHOULDER + other), (HIP, HIP + other), (SHOULDER, HIP + other)]
            {
                link([a + this, b], apart(a + this, b), apart(a + this, b));
            }
            let flank = apart(SHOULDER + this, HIP + this);
            link([SHOULDER + this, HIP + this], flank, flank);
            link([HEAD, SHOULDER + this], 0.52, 0.58);
            link([HEAD, HIP + this], 0.89, 0.93);
            for (root, joint, end, bone) in
                [(SHOULDER, ELBOW, HAND, ARM_BONE), (HIP, KNEE, FOOT, LEG_BONE)]
            {
                link([root + this, joint + this], bone, bone);
                link([joint + this, end + this], bone, bone);
                link([root + this, end + this], bone * 1.4, bone * 2.0);
                // These keep it sprawled, and its limbs out of its body.
                link([joint + this, joint + other], bone + 0.15, f32::INFINITY);
                link([end + this, end + other], 0.7, f32::INFINITY);
            }
            link([HAND + this, HEAD], 0.6, f32::INFINITY);
            link([KNEE + this, SHOULDER + this], 0.62, f32::INFINITY);
        }
        balls.iter_mut().for_each(|ball| scenery.admit(ball));
        let mut ragdoll = Self { balls, links, size };
        // Whatever its pose breaks is mended now, or mending it would look like a push.
        (0..PASSES).for_each(|_| ragdoll.pull_links());
        for (ball, before) in ragdoll.balls.iter_mut().zip(balls) {
            scenery.stop(ball, before.at, Surface { bounce: 0.0, friction: 0.0 });
        }
        ragdoll
    }

    /// The middle of its trunk.
    pub fn middle(&self) -> Vec3 {
        self.pair(SHOULDER).midpoint(self.pair(HIP))
    }

    fn pair(&self, first: usize) -> Vec3 {
        self.balls[first].at.midpoint(self.balls[first + 1].at)
    }

    /// Adds a velocity, and a `spin` about its middle in radians a second.
    pub fn push(&mut self, velocity: Vec3, spin: Vec3) {
        let middle = self.middle();
        for ball in &mut self.balls {
            ball.velocity += velocity + spin.cross(ball.at - middle);
        }
    }

    /// Flings its hands and feet about, at up to this speed.
    pub fn flail(&mut self, speed: f32, dice: &mut CellDice) {
        let middle = self.middle();
        for end in [HAND, HAND + 1, FOOT, FOOT + 1] {
            let outwards = (self.balls[end].at - middle).normalize_or_zero() * 0.5;
            self.balls[end].velocity += (outwards + lift(dice.scatter(0.6), 0.4)) * speed;
        }
    }

    /// One tick. `weight` is 1, or 0 for a body that is stuck to a wall.
    pub fn step(&mut self, scenery: &Scenery, surface: Surface, weight: f32) {
        let before = self.balls;
        self.balls.iter_mut().for_each(|ball| ball.fly(weight));
        self.pull_links();
        for (ball, before) in self.balls.iter_mut().zip(before) {
            ball.velocity = (ball.at - before.at) / TICK;
            scenery.stop(ball, before.at, surface);
        }
    }

    fn pull_links(&mut self) {
        for Link { ends, lengths } in (0..PASSES).flat_map(|_| &self.links) {
            let [a, b] = ends.map(|end| if end < ELBOW { 1.0 } else { LIMB_LIGHTNESS });
            let along = self.balls[ends[1]].at - self.balls[ends[0]].at;
            let excess = along.length() - along.length().clamp(*lengths.start(), *lengths.end());
            let pull = along.normalize_or(Vec3::Y) * excess / (a + b);
            self.balls[ends[0]].at += pull * a;
            self.balls[ends[1]].at -= pull * b;
        }
    }

    pub fn skeleton(&self) -> Skeleton {
        let at = |ball: usize| self.balls[ball].at;
        let right = at(SHOULDER + 1) - at(SHOULDER) + at(HIP + 1) - at(HIP);
        let upright =
            |up: Vec3| Transform::IDENTITY.aligned_by(Dir3::Y, up, Dir3::Z, right).rotation;
        let torso = Transform {
            translation: self.pair(HIP),
            rotation: upright(self.pair(SHOULDER) - self.pair(HIP)),
            scale: Vec3::splat(self.size),
        };
        let limb = |root: usize, joint: usize, end: usize| Limb {
            end: at(end),
            bend: at(joint) - at(root).midpoint(at(end)),
        };
        let sole = |side: usize| {
            let toes_out = Quat::from_rotation_y(SIDES[side] * -FRAC_PI_2 / 3.0);
            upright(at(KNEE + side) - at(FOOT + side)) * toes_out
        };
        Skeleton {
            torso,
            head: upright(at(HEAD) - torso * (Vec3::Y * SPINE)),
            arms: [0, 1].map(|side| limb(SHOULDER + side, ELBOW + side, HAND + side)),
            legs: [0, 1].map(|side| limb(HIP + side, KNEE + side, FOOT + side)),
            soles: [0, 1].map(sole),
        }
    }
}
