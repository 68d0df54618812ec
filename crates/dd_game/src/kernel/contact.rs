//! Bounces between bodies.

use bevy::prelude::*;
use dd_physics::{Body, Contacts};

use super::{
    body::{BodyId, Events, Mass, Position, Speed, Stance},
    digest::{Digest, StateHasher},
    movement::Nudge,
    run::ActiveRules,
    schedule::{SimSystems, SimTick},
    state::RewindApp,
};

pub(super) fn plugin(app: &mut App) {
    app.rewind_component::<Shelter>()
        .add_systems(SimTick, (shelter_the_fallen, bounce).chain().in_set(SimSystems::Contact));
}

/// The body that this one bounced off in the latest tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref)]
pub struct BouncedOff(pub Option<BodyId>);

/// Whether other bodies pass through a courier.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct Shelter(dd_physics::Shelter);

impl Digest for Shelter {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.0);
    }
}

fn shelter_the_fallen(mut couriers: Query<(&mut Shelter, &Stance)>) {
    for (mut shelter, stance) in &mut couriers {
        shelter.update(stance);
    }
}

/// Copies the solid bodies into one list, lets [`Contacts`] resolve them, and copies back the few
/// that were touched. The copying goes a table at a time, since it is much of a crowded tick.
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
            for ((body, entity), _) in all.zip(table).zip(shelters).filter(|(_, it)| it.0.0 == 0) {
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
        body.hand_back(&mut speed, &mut nudge, &mut events);
    }
    Ok(())
}
