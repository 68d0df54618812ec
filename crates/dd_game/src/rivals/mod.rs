//! Rival couriers. They write the same [`Intent`](crate::Intent) as the keyboard, and the physics
//! treats them as it does the player.

mod autopilot;
mod career;
mod errand;
mod give_way;
mod guide;
mod hint;
mod pilot;
mod rails;
mod roads;
mod signposts;
mod skill;
mod trial;
mod watchdog;

use bevy::prelude::*;
use dd_physics::{Clock, Courier, Rules, Turn};

use crate::{
    courier::Rival,
    ground::Ground,
    setup::Setup,
    tick::{BodyId, RewindApp, RunStarted, SimSystems, SimTick},
};

pub use self::{autopilot::Autopilot, career::Career, hint::RouteHint, skill::RivalSkill};
pub(crate) use self::{
    errand::Errand,
    guide::{Guide, Maps},
    pilot::{LONGEST_STROLL, route_cell},
    roads::Roads,
    signposts::Signposts,
};

pub(crate) fn plugin(app: &mut App) {
    let arrive = errand::arrive.in_set(ErrandSystems);
    app.add_plugins((roads::plugin, career::plugin))
        .register_required_components::<Rival, Errand>()
        .snapshot_component::<Errand>()
        .register_type::<Autopilot>()
        .init_resource::<RivalSkill>()
        .add_observer(plan_roads_before_the_first_tick)
        .add_observer(autopilot::seat_rivals)
        .add_systems(
            SimTick,
            (errand::decide, autopilot::decide).chain().in_set(SimSystems::Decide),
        )
        .add_systems(SimTick, arrive.in_set(SimSystems::Score))
        .add_systems(Update, hint::follow_seats.run_if(resource_exists::<RouteHint>));
}

/// The part of [`SimSystems::Score`] in which rivals reach their goals.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ErrandSystems;

fn plan_roads_before_the_first_tick(
    _: On<RunStarted>,
    setup: Res<Setup>,
    ground: Res<Ground>,
    mut roads: ResMut<Roads>,
) {
    if !setup.level.rivals.is_empty() {
        roads.update(&ground, Some(&setup));
    }
}

/// Says who thinks in a tick. In real time they take turns by id, which evens out the work.
struct Cadence {
    period: u32,
    phase: u32,
}

impl Cadence {
    fn new(rules: &Rules, tick: u32) -> Self {
        let period = if rules.clock() == Clock::Real { pilot::ticks_a_key(rules) } else { 1 };
        Self { period, phase: tick % period }
    }

    /// The courier that `state` gives, if it is time for its next key.
    fn due(&self, id: BodyId, state: impl FnOnce() -> Courier) -> Option<Courier> {
        let courier = (id.0 % self.period == self.phase).then(state);
        courier.filter(|courier| courier.turn == Turn::Ready && !courier.stance.is_fallen())
    }
}
