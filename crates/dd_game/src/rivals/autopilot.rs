//! The rivals' pilot at the player's controls.

use bevy::prelude::*;
use dd_physics::{Input, Key};

use super::{
    Cadence,
    pilot::{Nerve, Pilot, Target, route_cell},
    rails::key_on_a_span,
    roads::Roads,
    signposts::Signposts,
    skill::RivalSkill,
    watchdog::Watchdog,
};
use crate::{
    courier::{CourierState, Intent, Seat, Seats, Sprint, Waypoint, Waypoints},
    ground::Ground,
    setup::{Format, Setup},
    tick::{ActiveRules, BodyId, Run, RunStarted},
};

/// Put it on a seat's courier, and it rides to the nearest active waypoint as a rival would, whatever the
/// [`Controls`](crate::Controls) say. Its keys are recorded, so the replay stands without it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(opaque, Component, Debug)]
pub struct Autopilot {
    // Not rewound or hashed: like a player's hands, it is outside the simulation.
    goal: Option<IVec2>,
    watchdog: Watchdog,
    wish: Input,
}

impl Autopilot {
    /// The key that it last chose, even if [binding](crate::Inputs::binding) inputs overruled it.
    pub fn wish(&self) -> Input {
        self.wish
    }
}

/// Has the rivals among a contest's entrants steer themselves.
pub(super) fn seat_rivals(
    _: On<RunStarted>,
    setup: Res<Setup>,
    seats: Res<Seats>,
    mut commands: Commands,
) {
    for (_, courier) in
        seats.iter().filter(|(seat, _)| setup.entrant(*seat).is_some_and(|it| it.is_rival))
    {
        commands.entity(courier).insert(Autopilot::default());
    }
}

pub(super) fn decide(
    run: Res<Run>,
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    setup: Option<Res<Setup>>,
    roads: Res<Roads>,
    waypoints: Res<Waypoints>,
    skill: Res<RivalSkill>,
    mut signposts: Local<[Signposts; Seat::ALL.len()]>,
    mut couriers: Query<(
        &BodyId,
        Option<&Seat>,
        CourierState,
        &mut Autopilot,
        &mut Intent,
        &mut Sprint,
    )>,
) {
    // In a Crew they are on the players' side, and do their best.
    let contest = setup.as_ref().and_then(|it| it.mode.contest());
    let skill = contest.map(|it| if it.format == Format::Crew { RivalSkill::Hard } else { *skill });
    let nerve = skill.map_or(Nerve::STEADY, RivalSkill::nerve);
    // A shift's jobs run between addresses, to which the ways are known already.
    let is_shift = setup.is_some_and(|setup| setup.mode.scoring().is_some());
    for (id, seat, state, mut autopilot, mut intent, mut sprint) in &mut couriers {
        let seat = seat.copied().unwrap_or_default();
        let waypoints = &waypoints[seat];
        let Some(courier) = Cadence::new(&rules, run.tick).due(*id, || state.get()) else {
            let handling = state.get().handling;
            (**intent, **sprint) = (handling.key, handling.sprint);
            continue;
        };
        if let Some(key) = key_on_a_span(&courier, &ground, &rules) {
            autopilot.watchdog = default();
            (**intent, **sprint, autopilot.wish) = (key, false, key.into());
            continue;
        }
        let from = route_cell(&courier);
        // A spilled parcel lies at no address.
        let is_at_a_stop = |it: &Waypoint| !it.active || roads.stop_at(it.address).is_some();
        let (streets, way) = if is_shift && waypoints.iter().all(is_at_a_stop) {
            (roads.streets(), nearest_job(from, &roads, waypoints))
        } else {
            let signposts = &mut signposts[seat.index()];
            signposts.update(from, waypoints, &ground, &roads);
            let way = signposts.nearest(from);
            (signposts.streets(), way.map(|(goal, field)| (*goal, Target { field, walker: None })))
        };
        let Some((goal, target)) = way else {
            **intent = Key::Brake;
            autopilot.wish = Key::Brake.into();
            continue;
        };
        if autopilot.goal != Some(goal) {
            *autopilot = Autopilot { goal: Some(goal), ..default() };
        }
        let pilot = Pilot { terrain: &ground, streets, rules: &rules, nerve };
        let input = autopilot.watchdog.input(pilot, &courier, target, run.tick);
        let input = skill.map_or(input, |skill| skill.hold_back(input, &pilot, &courier));
        (**intent, **sprint) = (input.key, input.sprint);
        autopilot.wish = input;
    }
}

/// The address of the nearest active waypoint of a shift, and the way there.
fn nearest_job<'a>(
    from: IVec2,
    roads: &'a Roads,
    waypoints: &[Waypoint],
) -> Option<(IVec2, Target<'a>)> {
    let option = |waypoint: &Waypoint| {
        let stop = roads.stops().get(roads.stop_at(waypoint.address)?)?;
        let walker = Some(waypoint.position.at).filter(|at| *at != stop.cell.as_vec2());
        Some((stop.field.length(from)?, stop.cell, Target { field: &stop.field, walker }))
    };
    let options = waypoints.iter().filter(|waypoint| waypoint.active).filter_map(option);
    options.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, goal, target)| (goal, target))
}
