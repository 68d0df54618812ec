//! Bounces between moving bodies.
//!
//! Contacts are found before the bodies move, along the paths that they are about to take, so fast
//! discs cannot pass through each other. The result does not depend on the order of the bodies.

use glam::Vec2;

use crate::{
    body::{Events, Position, RADIUS, Stance, within_a_level},
    bounce::{Disc, bounce_2d, line_of_centres},
    intersect::{self, Segment},
    neighbours::Neighbours,
    rules::{Rules, TICKS_PER_SECOND},
    speed::limit,
    sweep::EASE,
};

const TOUCHING: f32 = 2.0 * RADIUS;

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

    /// Writes what the contacts did to it into the state that it was made from.
    ///
    /// ```
    /// # use dd_physics::{Body, Events, Position, Vec2};
    /// let (mut speed, mut nudge, mut events) = (Vec2::X, Vec2::ZERO, Events::default());
    /// Body::new(7, Position::default(), Vec2::ZERO, 70.0).hand_back(&mut speed, &mut nudge, &mut events);
    /// assert_eq!((speed, events.jolt), (Vec2::ZERO, Vec2::NEG_X));
    /// ```
    #[inline]
    pub fn hand_back(&self, speed: &mut Vec2, nudge: &mut Vec2, events: &mut Events) {
        events.bounce = self.bounced_off.is_some();
        events.jolt += self.speed - *speed;
        *speed = self.speed;
        *nudge += self.nudge;
    }
}

/// The ticks for which other bodies pass through a courier: while it is down and for a second
/// after, so that nobody is knocked over again before they can move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shelter(pub u32);

impl Shelter {
    /// Counts one tick, before its contacts are resolved.
    ///
    /// ```
    /// # use dd_physics::{Shelter, Stance};
    /// let mut shelter = Shelter::default();
    /// shelter.update(&Stance::Fallen { ticks_left: 1 });
    /// shelter.update(&Stance::Running);
    /// assert_eq!(shelter, Shelter(63));
    /// ```
    #[inline]
    pub fn update(&mut self, stance: &Stance) {
        self.0 = if stance.is_fallen() { TICKS_PER_SECOND } else { self.0.saturating_sub(1) };
    }
}

/// Two bodies that touch in this tick, the lower id first.
#[derive(Clone, Copy, Debug)]
struct Pair {
    time: f32,
    ids: (u32, u32),
    indices: [usize; 2],
}

/// Finds and resolves contacts. It keeps its buffers, so a steady tick allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Contacts {
    neighbours: Neighbours,
    pairs: Vec<Pair>,
    /// The few bodies that may touch another, each with its index among all.
    involved: Vec<(usize, Body)>,
    /// For each body, its place in `involved`, which is stale unless that names it.
    slots: Vec<u32>,
    columns: (Vec<Vec2>, Vec<Vec2>),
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
        let mut columns = std::mem::take(&mut self.columns);
        columns.extend(bodies.iter().map(|body| (body.position.at, body.speed)));
        let (mut places, mut speeds) = columns;
        for &(index, body) in self.resolve_crowd((&places, &speeds), |index| bodies[index], rules) {
            bodies[index] = body;
        }
        places.clear();
        speeds.clear();
        self.columns = (places, speeds);
    }

    /// The same, from every body's place and Speed. Only those that may touch are fetched whole, by
    /// their index, and returned with it.
    ///
    /// ```
    /// # use dd_physics::*;
    /// let (places, speeds) = ([Vec2::ZERO, Vec2::X * 9.0, Vec2::X * 0.62], [Vec2::X, Vec2::X, Vec2::ZERO]);
    /// let fetch = |at: usize| Body::new(at as u32, Position { at: places[at], height: 0 }, speeds[at], 70.0);
    /// let mut contacts = Contacts::default();
    /// let involved = contacts.resolve_crowd((&places, &speeds), fetch, &Rules::default());
    /// assert_eq!(Vec::from_iter(involved.iter().map(|(at, body)| (*at, body.speed.x))), [(0, 0.0), (2, 1.0)]);
    /// ```
    pub fn resolve_crowd(
        &mut self,
        (places, speeds): (&[Vec2], &[Vec2]),
        fetch: impl Fn(usize) -> Body,
        rules: &Rules,
    ) -> &[(usize, Body)] {
        let Self { neighbours, pairs, involved, slots, .. } = self;
        pairs.clear();
        pairs.reserve(places.len());
        involved.clear();
        involved.reserve(places.len());
        slots.resize(places.len(), 0);

        let stride = rules.stride();
        let range = TOUCHING + 2.0 * fastest(speeds) * stride;
        for &(one, other) in neighbours.search(places, range, |index| fetch(index as usize).id) {
            let [one, other] = [one as usize, other as usize];
            if !could_touch(places[one] - places[other], (speeds[one] - speeds[other]) * stride) {
                continue;
            }
            let mut indices = [one, other].map(|index| {
                if involved.get(slots[index] as usize).is_none_or(|(it, _)| *it != index) {
                    slots[index] = involved.len() as u32;
                    involved.push((index, fetch(index)));
                }
                slots[index] as usize
            });
            indices.sort_unstable_by_key(|slot| involved[*slot].1.id);
            let [a, b] = indices.map(|slot| &involved[slot].1);
            pairs.extend(time_of_contact(a, b, stride).map(|time| Pair {
                time,
                ids: (a.id, b.id),
                indices,
            }));
        }

        pairs.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.ids.cmp(&b.ids)));
        for pair in pairs {
            if let Ok([(_, a), (_, b)]) = involved.get_disjoint_mut(pair.indices) {
                meet(a, b, rules);
            }
        }
        involved
    }
}

fn fastest(speeds: &[Vec2]) -> f32 {
    // The bits of floats that are not negative are in the same order, and can be compared four at a time.
    let bits = speeds.iter().map(|speed| speed.length_squared().to_bits() as i32);
    f32::from_bits(bits.fold(0, i32::max) as u32).sqrt()
}

/// A quick test that most neighbours fail, with room for rounding.
#[inline]
fn could_touch(apart: Vec2, closing: Vec2) -> bool {
    // No point of the tick's path is nearer than this, squared.
    let nearest = apart.length_squared() - 2.0 * (-apart.dot(closing)).max(0.0);
    nearest <= 1.01 * TOUCHING * TOUCHING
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
