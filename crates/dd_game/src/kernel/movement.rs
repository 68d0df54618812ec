//! One system for each stage of [`dd_physics::stage`]: fetch, call, store.

use std::borrow::Cow;

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_physics::{Clearings, Input, Rules, Terrain, Zone, ZoneId, stage};

use super::{
    body::{Balance, Events, Handling, Intent, Position, Speed, Sprint, Stance, Turn},
    ground::Ground,
    run::{ActiveRules, Run},
    schedule::{SimSystems, SimTick},
    state,
};

pub(super) fn plugin(app: &mut App) {
    let equations = (begin_tick, begin_turns, lean, steer, coast);
    app.add_systems(
        SimTick,
        (
            equations.chain().in_set(SimSystems::Equations),
            (meet_movers, travel, slide, fly).chain().in_set(SimSystems::Travel),
            (stagger, topple, end_turns).chain().in_set(SimSystems::Topple),
        ),
    );
    state::rewind_unhashed::<Surroundings>(app);
}

/// Motion in this tick that is not Speed, in cells: a rail's pull, or a contact's correction.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct Nudge(Vec2);

/// When and where a courier took its latest step.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub(super) tick: u32,
    zone: Option<ZoneId>,
}

/// The rules as they are where a body is.
#[derive(SystemParam)]
struct LocalRules<'w> {
    rules: Res<'w, ActiveRules>,
    ground: Res<'w, Ground>,
    run: Res<'w, Run>,
}

impl LocalRules<'_> {
    fn zone(&self, surroundings: &Surroundings) -> Option<&Zone> {
        self.ground.zone(surroundings.zone?)
    }

    fn for_courier(&self, surroundings: &Surroundings) -> Cow<'_, Rules> {
        self.rules.within(self.zone(surroundings))
    }

    fn now(&self) -> (&Terrain, u32) {
        (&self.ground, self.run.tick)
    }
}

fn begin_tick(mut bodies: Query<(&mut Events, &mut Nudge)>) -> Result {
    // Copying a block is quicker than clearing each field.
    let blank = [Events::default(); 32];
    for (mut events, mut nudges) in bodies.contiguous_iter_mut()? {
        events.chunks_mut(blank.len()).for_each(|rows| rows.copy_from_slice(&blank[..rows.len()]));
        nudges.fill(default());
    }
    Ok(())
}

fn begin_turns(
    (rules, ground, run): (Res<ActiveRules>, Res<Ground>, Res<Run>),
    mut couriers: Query<(
        &mut Turn,
        &mut Handling,
        &mut Surroundings,
        (&Intent, &Sprint),
        &Position,
        &Stance,
    )>,
) {
    // The tick's first look at the ground. In so short a loop, the waits for memory overlap.
    for (_, _, mut surroundings, _, position, stance) in &mut couriers {
        let zone = ground.zone_under(**position, stance, run.tick);
        *surroundings = Surroundings { tick: run.tick, zone };
    }
    for (mut turn, mut handling, _, (intent, sprint), position, stance) in &mut couriers {
        turn.begin_with(&mut handling, Input::new(**intent, **sprint), position.at, stance, &rules);
    }
}

fn lean(
    local: LocalRules,
    mut couriers: Query<(&mut Balance, &Speed, &Handling, &Stance, &Surroundings)>,
) {
    for (mut balance, speed, handling, stance, surroundings) in &mut couriers {
        stage::lean(&mut balance, **speed, handling, stance, &local.for_courier(surroundings));
    }
}

fn steer(
    local: LocalRules,
    mut couriers: Query<(&mut Speed, &mut Balance, &Position, &Handling, &Stance, &Surroundings)>,
) {
    for (mut speed, mut balance, position, handling, stance, surroundings) in &mut couriers {
        let rules = &local.for_courier(surroundings);
        stage::steer(&mut speed, handling, stance, rules);
        if let Some(zone) = local.zone(surroundings) {
            stage::drift(&mut speed, &mut balance, handling, position.at, zone, rules);
        }
    }
}

fn coast(
    (rules, ground, run): (Res<ActiveRules>, Res<Ground>, Res<Run>),
    mut props: Query<(&mut Speed, &Position), Without<Stance>>,
) -> Result {
    for (mut speeds, positions) in props.contiguous_iter_mut()? {
        let rows = speeds.iter_mut().zip(positions).map(|(speed, at)| (&mut speed.0, at.0));
        stage::coast_all(rows, (&ground, run.tick), &rules);
    }
    Ok(())
}

fn meet_movers(
    local: LocalRules,
    mut bodies: Query<(
        (&Position, &mut Speed, &mut Nudge, &mut Events),
        Option<(&Stance, &Handling, &Surroundings)>,
    )>,
) {
    if local.ground.movers().is_empty() {
        return;
    }
    for ((position, mut speed, mut nudge, mut events), courier) in &mut bodies {
        let rider = courier.map(|(stance, handling, _)| (&stance.0, &handling.0));
        let rules = &local.rules.within(courier.and_then(|(.., around)| local.zone(around)));
        stage::meet_movers(
            **position,
            (&mut speed, &mut nudge),
            rider,
            &mut events,
            local.now(),
            rules,
        );
    }
}

fn travel(
    local: LocalRules,
    mut couriers: Query<(
        (&mut Position, &mut Speed, &mut Stance, &mut Events),
        (&Handling, &Nudge, &Surroundings),
    )>,
) {
    for (motion, (handling, nudge, surroundings)) in &mut couriers {
        let (mut position, mut speed, mut stance, mut events) = motion;
        let (rider, rules) = ((&mut stance.0, &handling.0), &local.for_courier(surroundings));
        stage::travel(&mut position, &mut speed, rider, &mut events, **nudge, &local.ground, rules);
    }
}

fn slide(
    (rules, ground): (Res<ActiveRules>, Res<Ground>),
    mut props: Query<(&mut Position, &mut Speed, &mut Events, &Nudge), Without<Stance>>,
    mut clearings: Local<Vec<Clearings>>,
) -> Result {
    if ground.is_changed() {
        clearings.clear();
    }
    for (table, columns) in props.contiguous_iter_mut()?.enumerate() {
        let (mut positions, mut speeds, mut events, nudges) = columns;
        if table == clearings.len() {
            clearings.push(default());
        }
        let rows = positions.iter_mut().zip(speeds.iter_mut()).zip(events.iter_mut()).zip(nudges);
        let rows = rows.map(|(((at, speed), events), nudge)| {
            (&mut at.0, &mut speed.0, &mut events.0, nudge.0)
        });
        stage::slide_all(rows, &mut clearings[table], &ground, &rules);
    }
    Ok(())
}

fn fly(
    local: LocalRules,
    mut couriers: Query<(
        (&mut Position, &mut Stance, &mut Handling, &mut Events),
        (&Speed, &Surroundings),
    )>,
) {
    for ((mut position, mut stance, mut handling, mut events), (speed, surroundings)) in
        &mut couriers
    {
        let (rider, rules) = ((&mut stance.0, &mut handling.0), &local.for_courier(surroundings));
        stage::fly(&mut position, **speed, rider, &mut events, local.now(), rules);
    }
}

fn stagger(
    local: LocalRules,
    mut couriers: Query<(&mut Balance, &mut Handling, &Events, &Surroundings)>,
) {
    for (mut balance, mut handling, events, surroundings) in &mut couriers {
        stage::stagger(&mut balance, &mut handling, events, &local.for_courier(surroundings));
    }
}

fn topple(
    local: LocalRules,
    mut couriers: Query<(
        (&mut Position, &mut Speed, &mut Balance, &mut Stance, &mut Events),
        (&mut Handling, &Surroundings),
    )>,
) {
    for (motion, (mut handling, surroundings)) in &mut couriers {
        let (mut position, mut speed, mut balance, mut stance, mut events) = motion;
        let rider = (&mut stance.0, &handling.0);
        let (ground, rules) = (&local.ground, &local.for_courier(surroundings));
        stage::topple(&mut position, &mut speed, &mut balance, rider, &mut events, ground, rules);
        stage::recover(&mut handling, &events, ground);
    }
}

fn end_turns(rules: Res<ActiveRules>, mut couriers: Query<(&mut Turn, &Position, &Stance)>) {
    for (mut turn, position, stance) in &mut couriers {
        turn.end(position.at, stance, &rules);
    }
}
