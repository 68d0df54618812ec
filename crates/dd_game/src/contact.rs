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
) -> Result {
    solid.clear();
    entities.clear();
    for (facts, (speeds, .., mut partners)) in bodies.contiguous_iter_mut()? {
        let (table, ids, positions, masses, shelters) = facts;
        partners.fill(BouncedOff(None));
        let rows = ids.iter().zip(positions).zip(&*speeds).zip(masses);
        let all = rows.map(|(((id, at), speed), mass)| Body::new(id.0, **at, **speed, **mass));
        if let Some(shelters) = shelters {
            for ((body, entity), _) in all.zip(table).zip(shelters).filter(|(_, it)| it.0 == 0) {
                solid.push(body);
                entities.push(*entity);
            }
        } else {
            solid.extend(all);
            entities.extend(table);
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
    Ok(())
}
