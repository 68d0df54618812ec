//! The rivals' pilot at the player's controls.

use bevy::prelude::*;
use dd_physics::{Key, cell_of};

use super::{
    Cadence,
    pilot::{Course, Pilot, route_cell},
    roads::Roads,
    signposts::Signposts,
    watchdog::Watchdog,
};
use crate::{
    body::{BodyId, CourierState, Intent},
    delivery::{Waypoint, WaypointKind, Waypoints},
    obstacles::Ground,
    run::{ActiveRules, Run},
    shift::Shift,
};

/// Put it on the player, and it rides to the nearest active waypoint as a rival would, whatever the
/// [`Controls`](crate::Controls) say. Its keys are recorded, so the replay stands without it.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Autopilot {
    // Not rewound or hashed: like a player's hands, it is outside the simulation.
    goal: Option<IVec2>,
    watchdog: Watchdog,
}

pub(super) fn decide(
    (run, rules, ground): (Res<Run>, Res<ActiveRules>, Res<Ground>),
    (shift, roads, waypoints): (Option<Res<Shift>>, Res<Roads>, Res<Waypoints>),
    mut signposts: Local<Signposts>,
    mut couriers: Query<(&BodyId, CourierState, &mut Autopilot, &mut Intent)>,
) {
    for (id, state, mut autopilot, mut intent) in &mut couriers {
        let Some(courier) = Cadence::new(&rules, run.tick).due(*id, &state) else {
            **intent = state.get().handling.key;
            continue;
        };
        let from = route_cell(&courier);
        let (streets, way) = if let Some(shift) = &shift {
            (roads.streets(), nearest_job(from, shift, &roads, &waypoints))
        } else {
            signposts.update(from, &waypoints.active_cells(), &ground);
            let way = signposts.nearest(from);
            (signposts.streets(), way.map(|(goal, field)| (*goal, Course { field, walker: None })))
        };
        let Some((goal, course)) = way else {
            **intent = Key::Brake;
            continue;
        };
        if autopilot.goal != Some(goal) {
            *autopilot = Autopilot { goal: Some(goal), ..default() };
        }
        let pilot = Pilot { terrain: &ground, streets, rules: &rules };
        **intent = autopilot.watchdog.key(pilot, &courier, course, run.tick);
    }
}

/// The address of the nearest active waypoint of a shift, and the way there.
fn nearest_job<'a>(
    from: IVec2,
    shift: &Shift,
    roads: &'a Roads,
    waypoints: &Waypoints,
) -> Option<(IVec2, Course<'a>)> {
    let option = |waypoint: &Waypoint| {
        let recipient = shift.recipient_stop().filter(|_| waypoint.kind == WaypointKind::HandOver);
        let goal = recipient.or_else(|| roads.stop_at(cell_of(waypoint.position.at)))?;
        let stop = roads.stops().get(goal)?;
        let walker = Some(waypoint.position.at).filter(|at| *at != stop.cell.as_vec2());
        Some((stop.field.length(from)?, stop.cell, Course { field: &stop.field, walker }))
    };
    let options = waypoints.iter().filter(|waypoint| waypoint.active).filter_map(option);
    options.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, goal, course)| (goal, course))
}
