//! Bounces between moving bodies.
//!
//! Contacts are found before the bodies move, along the paths that they are about to take, so fast
//! discs cannot pass through each other. The result does not depend on the order of the bodies.

use glam::{IVec2, Vec2};

use crate::{
    body::{Position, RADIUS, within_a_level},
    bounce::{Disc, bounce_2d, line_of_centres},
    intersect::{self, Segment},
    rules::Rules,
    speed::limit,
    sweep::EASE,
    terrain::cell_of,
};

const TOUCHING: f32 = 2.0 * RADIUS;

/// In a crush, a body answers only its nearest few neighbours each tick. This bounds the work when
/// a level piles thousands on one spot.
const CRUSH: usize = 64;

/// A courier or a prop, as [`Contacts::resolve`] reads and changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Unique and stable. It breaks every tie.
    pub id: u32,
    /// Where it is before this tick's motion.
    pub position: Position,
    /// Its Speed, which a bounce changes.
    pub speed: Vec2,
    /// Its mass.
    pub mass: f32,
    /// Out: motion to add in this tick, so that it bounces where it touches and overlaps part.
    pub nudge: Vec2,
    /// Out: the id of the last body that it bounced off.
    pub bounced_off: Option<u32>,
}

impl Body {
    /// A body that has not bounced yet.
    ///
    /// ```
    /// # use dd_physics::{Body, Position, Vec2};
    /// assert_eq!(Body::new(7, Position::default(), Vec2::X, 70.0).bounced_off, None);
    /// ```
    #[inline]
    pub fn new(id: u32, position: Position, speed: Vec2, mass: f32) -> Self {
        Self { id, position, speed, mass, ..Self::default() }
    }
}

/// Two bodies that touch in this tick, the lower id first.
#[derive(Clone, Copy, Debug)]
struct Pair {
    time: f32,
    ids: (u32, u32),
    indices: (u32, u32),
}

/// Finds and resolves contacts. It keeps its buffers, so a steady tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    /// A hashed grid: each bucket's latest body, then each body's predecessor in its bucket.
    latest: Vec<u32>,
    earlier: Vec<(u32, Vec2)>,
    by_id: Vec<u32>,
    pairs: Vec<Pair>,
}

impl Contacts {
    /// Bounces every pair that would touch in this tick, the earliest first.
    ///
    /// ```
    /// # use dd_physics::*;
    /// let at = |x| Position { at: Vec2::new(x, 0.0), height: 0 };
    /// let mut bodies = [Body::new(0, at(0.0), Vec2::X, 70.0), Body::new(1, at(0.62), Vec2::ZERO, 70.0)];
    /// Contacts::default().resolve(&mut bodies, &Rules::default());
    /// assert_eq!((bodies[0].speed, bodies[1].speed), (Vec2::ZERO, Vec2::X));
    /// ```
    pub fn resolve(&mut self, bodies: &mut [Body], rules: &Rules) {
        self.find_pairs(bodies, rules.stride());
        self.pairs.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.ids.cmp(&b.ids)));
        for pair in &self.pairs {
            let indices = [pair.indices.0 as usize, pair.indices.1 as usize];
            if let Ok([a, b]) = bodies.get_disjoint_mut(indices) {
                meet(a, b, rules);
            }
        }
    }

    fn find_pairs(&mut self, bodies: &[Body], stride: f32) {
        const NONE: u32 = u32::MAX;
        // Far enough apart in the table that a row's buckets do not run into the next row's.
        const ROW_STRIDE: i32 = 1031;

        let fastest = bodies.iter().fold(0.0, |most: f32, b| most.max(b.speed.length_squared()));
        let range = TOUCHING + 2.0 * fastest.sqrt() * stride;
        // With squares twice the range wide, a body's neighbours lie in a block of two by two.
        let per_cell = 0.5 / range;
        let mask = (bodies.len() * 8).next_power_of_two().max(4096) - 1;
        let bucket = |square: IVec2| {
            square.y.wrapping_mul(ROW_STRIDE).wrapping_add(square.x) as usize & mask
        };

        self.pairs.clear();
        self.pairs.reserve(bodies.len());
        self.latest.resize(mask + 1, NONE);
        self.earlier.resize(bodies.len(), (NONE, Vec2::ZERO));
        self.by_id.clear();
        self.by_id.extend(0..bodies.len() as u32);
        self.by_id.sort_unstable_by_key(|&index| bodies[index as usize].id);

        for &index in &self.by_id {
            let body = &bodies[index as usize];
            let (at, square) = (body.position.at, body.position.at * per_cell);
            let corner = cell_of(square - 0.5);
            for offset in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
                let mut other = self.latest[bucket(corner + offset)];
                let mut in_range = 0;
                while other != NONE && in_range < CRUSH {
                    let (next, other_at) = self.earlier[other as usize];
                    if other_at.distance_squared(at) <= range * range {
                        in_range += 1;
                        let first = &bodies[other as usize];
                        self.pairs.extend(time_of_contact(first, body, stride).map(|time| Pair {
                            time,
                            ids: (first.id, body.id),
                            indices: (other, index),
                        }));
                    }
                    other = next;
                }
            }
            let own = &mut self.latest[bucket(cell_of(square))];
            self.earlier[index as usize] = (std::mem::replace(own, index), at);
        }
        for body in bodies {
            self.latest[bucket(cell_of(body.position.at * per_cell))] = NONE;
        }
    }
}

/// The share of the tick after which two bodies touch: 0 if they overlap already.
fn time_of_contact(a: &Body, b: &Body, stride: f32) -> Option<f32> {
    if !within_a_level(a.position.height, b.position.height) {
        return None;
    }
    if a.position.at.distance_squared(b.position.at) < TOUCHING * TOUCHING {
        return Some(0.0);
    }
    let path =
        Segment { start: a.position.at - b.position.at, along: (a.speed - b.speed) * stride };
    intersect::circle(path, Vec2::ZERO, TOUCHING)
}

fn meet(a: &mut Body, b: &mut Body, rules: &Rules) {
    let stride = rules.stride();
    // An earlier bounce in this tick may have turned one of them away.
    let Some(time) = time_of_contact(a, b, stride) else { return };

    let overlap = TOUCHING - a.position.at.distance(b.position.at);
    if overlap > 0.0 {
        let apart = line_of_centres(a.position.at, b.position.at) * (overlap / 2.0).min(EASE);
        a.nudge -= apart;
        b.nudge += apart;
    }

    let disc = |body: &Body| Disc {
        centre: body.position.at + body.speed * stride * time,
        speed: body.speed,
        mass: body.mass,
    };
    let Some((speed_a, speed_b)) = bounce_2d(disc(a), disc(b)) else { return };
    let (id_a, id_b) = (a.id, b.id);
    for (body, speed, other) in [(a, speed_a, id_b), (b, speed_b, id_a)] {
        let speed = limit(speed, rules.tuning.max_speed);
        // The whole tick will be spent at the new Speed; this makes up for the part before contact.
        body.nudge += (body.speed - speed) * stride * time;
        body.speed = speed;
        body.bounced_off = Some(other);
    }
}
