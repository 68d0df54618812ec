//! One courier among props, for whoever looks ahead without the full simulation.

use glam::Vec2;

use super::{Contacts, coast};
use crate::{
    courier::{Body, Courier, Events, PassThrough, Stage, meet_movers, slide},
    rules::{Input, Rules},
    world::Terrain,
};

/// The props around a courier.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NearbyProps {
    /// Each of them.
    pub bodies: Vec<Body>,
    /// Whether they pass through the courier.
    pub pass_through: PassThrough,
}

impl Courier {
    /// [`Self::advance`] with props about, which move too, in the order of the full simulation.
    pub fn advance_with_props(
        &mut self,
        input: Input,
        props: &mut NearbyProps,
        contacts: &mut Contacts,
        terrain: &Terrain,
        rules: &Rules,
    ) -> Events {
        self.advance_watched_with_props(input, props, contacts, terrain, rules, |_, _, _| {})
    }

    pub(super) fn advance_watched_with_props(
        &mut self,
        input: Input,
        NearbyProps { bodies, pass_through }: &mut NearbyProps,
        contacts: &mut Contacts,
        terrain: &Terrain,
        rules: &Rules,
        watch: impl FnMut(Stage, Vec2, Vec2),
    ) -> Events {
        let tick = self.tick.wrapping_add(1);
        for prop in bodies.iter_mut() {
            coast(&mut prop.speed, &rules.for_prop(prop.position, terrain, tick));
        }
        let meet = |body, stance: &_| {
            pass_through.update(stance);
            if bodies.is_empty() {
                return None;
            }
            let is_solid = *pass_through == PassThrough::default();
            bodies.extend(is_solid.then_some(body));
            contacts.resolve(bodies, rules);
            bodies.pop_if(|_| is_solid)
        };
        let events = self.advance_watched(input, terrain, rules, meet, watch);
        for prop in bodies {
            let Body { id, mut position, mut speed, mass, mut nudge, .. } = *prop;
            let events = &mut Events::default();
            meet_movers(position, &mut speed, &mut nudge, None, events, terrain, tick, rules);
            slide(&mut position, &mut speed, events, nudge, terrain, tick, rules);
            *prop = Body::new(id, position, speed, mass);
        }
        events
    }
}
