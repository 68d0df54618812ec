//! The rivals' pilot at the player's controls.

use bevy::prelude::*;
use dd_physics::{Key, cell_of};

use super::{
    Cadence,
    pilot::{Course, Pilot, route_cell},
    roads::Roads,
    watchdog::Watchdog,
};
use crate::{
    body::{BodyId, CourierState, Intent},
    delivery::{Waypoint, WaypointKind, Waypoints},
    obstacles::Ground,
    run::{ActiveRules, Run, Setup},
    shift::Shift,
};

/// Put it on the player, and it rides to the nearest active waypoint as a rival would, whatever the
/// [`Controls`](crate::Controls) say. Its keys are recorded, so the replay stands without it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Autopilot {
    // Not rewound or hashed: like a player's hands, it is outside the simulation.
    goal: Option<usize>,
    watchdog: Watchdog,
}

pub(super) fn decide(
    (run, rules, ground): (Res<Run>, Res<ActiveRules>, Res<Ground>),
    (setup, shift): (Option<Res<Setup>>, Option<Res<Shift>>),
    waypoints: Res<Waypoints>,
    mut roads: ResMut<Roads>,
    mut couriers: Query<(&BodyId, CourierState, &mut Autopilot, &mut Intent)>,
) {
    for (id, state, mut autopilot, mut intent) in &mut couriers {
        let Some(courier) = Cadence::new(&rules, run.tick).due(*id, &state) else {
            **intent = state.get().handling.key;
            continue;
        };
        roads.survey(&ground, setup.as_deref());
        let option = |waypoint: &Waypoint| {
            let recipient = shift.as_ref().and_then(|shift| shift.recipient_stop());
            let recipient = recipient.filter(|_| waypoint.kind == WaypointKind::HandOver);
            let goal = recipient.or_else(|| roads.stop_at(cell_of(waypoint.position.at)))?;
            let stop = roads.stops().get(goal)?;
            let walker = Some(waypoint.position.at).filter(|at| *at != stop.cell.as_vec2());
            let length = stop.field.length(route_cell(&courier))?;
            Some((length, goal, Course { field: &stop.field, walker }))
        };
        let options = waypoints.iter().filter(|waypoint| waypoint.active).filter_map(option);
        let Some((_, goal, course)) = options.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            **intent = Key::Brake;
            continue;
        };
        if autopilot.goal != Some(goal) {
            *autopilot = Autopilot { goal: Some(goal), ..default() };
        }
        let pilot = Pilot { terrain: &ground, streets: roads.streets(), rules: &rules };
        **intent = autopilot.watchdog.key(pilot, &courier, course, run.tick);
    }
}
