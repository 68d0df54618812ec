//! What stops a thing that has been thrown: the street as it is drawn, its walls and its parapets.

use dd_game::Crash;
use dd_physics::{Fall, Feature, RADIUS, TICK};

use crate::prelude::*;

/// In cells a second, each second. It is more than in a flight, since a whole fall takes about a second.
const GRAVITY: f32 = 27.0;

/// The shares of its speed that a thing loses each second in the air, and in water.
const AIR_DRAG: f32 = 1.1;
const WATER_DRAG: f32 = 9.0;

/// A step up of more than this, in cells, is a wall.
const KERB: f32 = 0.3;

/// A ball in flight. Everything that tumbles is made of these.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ball {
    pub at: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
    /// How hard water pushes it up, as a multiple of its weight.
    pub buoyancy: f32,
}

/// How a thing meets the scenery.
#[derive(Clone, Copy)]
pub struct Surface {
    /// The share of its speed into the scenery with which it comes back.
    pub bounce: f32,
    /// The share of its speed along the street that it loses in each tick there.
    pub friction: f32,
}

impl Ball {
    /// One tick of flight, with nothing in the way.
    pub fn fly(&mut self, weight: f32) {
        let depth = ((WATER - self.at.y) / self.radius + 0.5).clamp(0.0, 1.0);
        self.velocity.y -= GRAVITY * weight * (1.0 - self.buoyancy * depth) * TICK;
        self.velocity *= 1.0 - AIR_DRAG.lerp(WATER_DRAG, depth) * TICK;
        self.at += self.velocity * TICK;
    }
}

/// The surroundings of one fall.
pub struct Scenery<'a> {
    terrain: &'a Terrain,
    /// Where the wheels were.
    pub origin: Vec3,
    /// A fall that the rules call dry stays out of the water.
    is_wet: bool,
    /// What felled the courier faces this way. It may be a gate or a barrier, which fill no cell.
    pub wall: Option<Vec3>,
}

impl<'a> Scenery<'a> {
    pub fn of(crash: &Crash, terrain: &'a Terrain) -> Self {
        let mut origin = underfoot(terrain, crash.at, crash.height);
        if matches!(crash.cause, Fall::RailBalance | Fall::RailStall | Fall::RailDrop) {
            origin.y += RAIL_TOP;
        }
        let wall = lift(crash.jolt, 0.0).try_normalize().filter(|_| crash.cause == Fall::Wall);
        Self { terrain, origin, is_wet: crash.cause == Fall::Water, wall }
    }

    /// The world height of what is under a point.
    fn floor(&self, point: Vec3) -> f32 {
        let at = flatten(point);
        let is_open_water = self.is_wet && !self.is_wall(cell_of(at));
        height_at(self.terrain, at).unwrap_or(if is_open_water { f32::MIN } else { self.origin.y })
    }

    fn is_wall(&self, cell: IVec2) -> bool {
        self.terrain.feature(cell) == Some(Feature::Wall)
    }

    /// Whether something stands between a point and one a short way from it.
    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let [here, there] = [from, to].map(|point| cell_of(flatten(point)));
        let is_behind = |normal: Vec3| {
            (to - self.origin).dot(normal) < -RADIUS - 0.15 && (to - from).dot(normal) < 0.0
        };
        let is_parapet = |below: i32| {
            let is_drop = street(self.terrain, here).is_some_and(|level| level - below >= 2);
            is_drop && !self.terrain.is_ledge(here) && from.y < self.floor(from) + KERB * 2.0
        };
        self.wall.is_some_and(is_behind)
            || here != there
                && match street(self.terrain, there) {
                    Some(level) => self.floor(to) > from.y + KERB || is_parapet(level),
                    None => self.is_wall(there) || !self.is_wet,
                }
    }

    /// Stops a ball that has come `from` a point at whatever is in its way. Returns whether it is on the street.
    pub fn stop(&self, ball: &mut Ball, from: Vec3, surface: Surface) -> bool {
        let mut reached = from.with_y(ball.at.y.max(from.y));
        for axis in [Vec3::X, Vec3::Z] {
            let travel = (ball.at - from).dot(axis);
            // In steps, so that nothing is fast enough to jump a wall.
            let steps = (travel.abs() / KERB).ceil().min(16.0);
            for _ in 0..steps as u8 {
                let step = axis * (travel / steps).clamp(-KERB, KERB);
                if self.blocks(reached, reached + step + axis * ball.radius.copysign(travel)) {
                    ball.velocity -= axis * ball.velocity.dot(axis) * (1.0 + surface.bounce);
                    break;
                }
                reached += step;
            }
        }
        let rest = self.floor(reached) + ball.radius;
        let has_landed = ball.at.y <= rest;
        ball.at = reached.with_y(ball.at.y.max(rest));
        if has_landed {
            let up = ball.velocity.y.max(-ball.velocity.y * surface.bounce);
            ball.velocity = (ball.velocity * (1.0 - surface.friction)).with_y(up);
        }
        has_landed
    }

    /// Draws a ball back towards the origin, if a lean has put it inside a wall.
    pub fn admit(&self, ball: &mut Ball) {
        let velocity = ball.velocity;
        self.stop(ball, self.origin.with_y(ball.at.y), Surface { bounce: 0.0, friction: 0.0 });
        ball.velocity = velocity;
    }
}
