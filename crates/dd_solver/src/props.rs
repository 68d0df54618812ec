//! The props as a search sees them. They all lie where they were when it began, but for the few
//! that each of its riders has knocked, which that rider carries along.

use bevy::prelude::*;
use dd_game::{BodyId, CourierState, Mass, Player, Position, Prop, Speed};
use dd_physics::{Body, Contacts, Courier, Events, Input, NearbyProps, RADIUS, Rules, TICK};

use super::{clear_disc::ClearDisc, course::Course};

/// Beyond this many, a rider forgets the props that are furthest off. If that ever matters, the
/// full simulation shows it, and the solver plans again.
const MOST_KNOCKED: usize = 8;

/// How far around a rider looks for the nearest prop, in cells.
const LOOK: f32 = 4.0;

/// Every prop at the start of a search.
pub(super) struct Props {
    /// From west to east.
    bodies: Vec<Body>,
    /// Bodies further apart than this cannot touch within a tick.
    range: f32,
}

/// A courier, and the props that are not as the search found them.
#[derive(Clone)]
pub(super) struct Scene {
    pub courier: Courier,
    knocked: NearbyProps,
    /// Where the courier can touch no prop. It is empty while any moves.
    clear: ClearDisc,
}

impl Props {
    /// The props of a world, and its player's scene.
    pub fn of(world: &mut World, rules: &Rules) -> (Self, Scene) {
        let mut props = world.query_filtered::<(&BodyId, &Position, &Speed, &Mass), With<Prop>>();
        let body = |(id, position, speed, mass): (&BodyId, &Position, &Speed, &Mass)| {
            Body::new(id.0, **position, **speed, **mass)
        };
        let mut bodies: Vec<_> = props.iter(world).map(body).collect();
        bodies.sort_by(|a, b| a.position.at.x.total_cmp(&b.position.at.x).then(a.id.cmp(&b.id)));

        let mut players = world.query_filtered::<CourierState, With<Player>>();
        let player = players.iter(world).next().map(|state| (state.get(), state.pass_through()));
        let (courier, pass_through) = player.unwrap_or_default();
        let moving = bodies.iter().copied().filter(is_moving).collect();
        let knocked = NearbyProps { bodies: moving, pass_through };
        let mut scene = Scene { courier, knocked, clear: ClearDisc::default() };
        scene.forget_the_furthest();

        let fastest = Vec2::splat(rules.tuning().max_speed).length() * rules.tuning().pace * TICK;
        (Self { bodies, range: 2.0 * (RADIUS + fastest) }, scene)
    }

    fn within(&self, range: f32, at: Vec2) -> impl Iterator<Item = &Body> {
        let first = self.bodies.partition_point(|prop| prop.position.at.x < at.x - range);
        self.bodies[first..]
            .iter()
            .take_while(move |prop| prop.position.at.x <= at.x + range)
            .filter(move |prop| prop.position.at.distance_squared(at) <= range * range)
    }

    /// Where a courier at `at` can go without touching these props or the `knocked` ones.
    fn clear_disc(&self, at: Vec2, knocked: &[Body]) -> ClearDisc {
        let props = self.within(LOOK, at).chain(knocked).map(|prop| prop.position.at);
        // There may be one just out of sight.
        ClearDisc::around(at, self.range, props.chain([at + Vec2::X * LOOK]))
    }

    fn in_range(&self, prop: &Body, at: Vec2) -> bool {
        prop.position.at.distance_squared(at) <= self.range * self.range
    }
}

fn is_moving(prop: &Body) -> bool {
    prop.speed != Vec2::ZERO
}

impl Scene {
    /// Runs one tick, with the stages in the order of the full simulation.
    pub fn advance(
        &mut self,
        input: Input,
        course: &Course,
        props: &Props,
        contacts: &mut Contacts,
    ) -> Events {
        let at = self.courier.position.at;
        if !self.clear.holds(at) {
            let known = self.knocked.bodies.len();
            self.take_in_neighbours(props);
            if self.knocked.bodies.iter().any(|it| is_moving(it) || props.in_range(it, at)) {
                self.clear = ClearDisc::default();
                return self.advance_among_props(input, course, props, known, contacts);
            }
            self.clear = props.clear_disc(at, &self.knocked.bodies);
        }
        self.knocked.pass_through.update(&self.courier.stance);
        self.courier.advance(input, course.terrain, course.rules)
    }

    /// The props after the first `known` have only just been taken in, and are kept if they move.
    fn advance_among_props(
        &mut self,
        input: Input,
        course: &Course,
        props: &Props,
        known: usize,
        contacts: &mut Contacts,
    ) -> Events {
        let Course { terrain, rules, .. } = *course;
        let events =
            self.courier.advance_with_props(input, &mut self.knocked, contacts, terrain, rules);
        let mut index = 0;
        self.knocked.bodies.retain(|prop| {
            index += 1;
            let is_in_its_place = || props.within(0.0, prop.position.at).any(|it| it.id == prop.id);
            index <= known || is_moving(prop) || !is_in_its_place()
        });
        self.forget_the_furthest();
        events
    }

    /// Adds the props that the courier, or a moving prop, could touch in this tick.
    fn take_in_neighbours(&mut self, props: &Props) {
        for index in 0..=self.knocked.bodies.len() {
            let at = match index.checked_sub(1).map(|index| &self.knocked.bodies[index]) {
                None => self.courier.position.at,
                Some(prop) if is_moving(prop) => prop.position.at,
                Some(_) => continue,
            };
            for prop in props.within(props.range, at).take(MOST_KNOCKED) {
                if !self.knocked.bodies.iter().any(|known| known.id == prop.id) {
                    self.knocked.bodies.push(Body::new(
                        prop.id,
                        prop.position,
                        Vec2::ZERO,
                        prop.mass,
                    ));
                }
            }
        }
    }

    fn forget_the_furthest(&mut self) {
        if self.knocked.bodies.len() > MOST_KNOCKED {
            let distance = |prop: &Body| prop.position.at.distance(self.courier.position.at);
            self.knocked.bodies.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            self.knocked.bodies.truncate(MOST_KNOCKED);
        }
    }
}
