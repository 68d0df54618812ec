//! Bounces between bodies.

use bevy::prelude::*;
use dd_physics::{Body, Contacts, TICKS_PER_SECOND};

use crate::{
    body::{BodyId, Courier, Events, Mass, Position, Speed, Stance},
    digest::{Digest, StateHasher},
    movement::Nudge,
    run::ActiveRules,
    schedule::{SimSystems, SimTick},
    snapshot::RewindApp,
};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Courier, Shelter>()
        .rewind_component::<Shelter>()
        .add_systems(SimTick, (shelter_the_fallen, bounce).chain().in_set(SimSystems::Contact));
}

/// The body that this one bounced off in the latest tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct BouncedOff(pub Option<BodyId>);

/// The ticks for which other bodies pass through a courier: while it is down and for a second
/// after, so that nobody is knocked over again before they can move.
#[derive(Component, Clone, Copy, Debug, Default)]
struct Shelter(u32);

impl Digest for Shelter {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}

fn shelter_the_fallen(mut couriers: Query<(&mut Shelter, &Stance)>) {
    for (mut shelter, stance) in &mut couriers {
        shelter.0 = if stance.is_fallen() { TICKS_PER_SECOND } else { shelter.0.saturating_sub(1) };
    }
}

fn bounce(
    rules: Res<ActiveRules>,
    mut bodies: Query<(
        (Entity, &BodyId, &Position, &Mass, Option<&Shelter>),
        (&mut Speed, &mut Nudge, &mut Events, &mut BouncedOff),
    )>,
    mut contacts: Local<Contacts>,
    (mut solid, mut entities): (Local<Vec<Body>>, Local<Vec<Entity>>),
) {
    solid.clear();
    entities.clear();
    for ((entity, id, position, mass, shelter), (speed, .., mut partner)) in &mut bodies {
        partner.set_if_neq(BouncedOff(None));
        if shelter.is_none_or(|shelter| shelter.0 == 0) {
            solid.push(Body::new(id.0, **position, **speed, **mass));
            entities.push(entity);
        }
    }
    contacts.resolve(&mut solid, &rules);

    let was_touched = |body: &Body| body.nudge != Vec2::ZERO || body.bounced_off.is_some();
    for (body, &entity) in solid.iter().zip(&*entities).filter(|(body, _)| was_touched(body)) {
        let Ok((_, (mut speed, mut nudge, mut events, mut partner))) = bodies.get_mut(entity)
        else {
            continue;
        };
        partner.set_if_neq(BouncedOff(body.bounced_off.map(BodyId)));
        events.bounce = partner.is_some();
        events.jolt += body.speed - **speed;
        **speed = body.speed;
        **nudge += body.nudge;
    }
}
