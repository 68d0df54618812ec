//! One system for each stage of [`dd_physics::stage`]: fetch, call, store.

use std::borrow::Cow;

use bevy::{ecs::system::SystemParam, prelude::*};
use dd_physics::{Clearings, Input, Rules, Zone, ZoneId, stage};

use super::{
    body::{Balance, Events, Handling, Intent, Position, Speed, Sprint, Stance, Turn},
    crash::{Crash, LatestCrash},
    parcel::Stack,
};
use crate::{
    ground::Ground,
    tick::{ActiveRules, RewindApp, Run, SimSystems, SimTick},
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
    app.snapshot_component::<Surroundings>().register_type::<Nudge>();
}

/// Motion in this tick that is not Speed, in cells: a rail's pull, or a contact's correction.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Deref, DerefMut)]
#[reflect(Component)]
pub struct Nudge(Vec2);

/// When and where a courier took its latest step.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Surroundings {
    pub(super) tick: u32,
    zones: Option<ZoneId>,
}

/// The rules as they are where a body is.
#[derive(SystemParam)]
struct LocalRules<'w> {
    rules: Res<'w, ActiveRules>,
    ground: Res<'w, Ground>,
}

impl LocalRules<'_> {
    fn zones(&self, surroundings: &Surroundings) -> impl Iterator<Item = &Zone> {
        self.ground.zones_acting(surroundings.zones, surroundings.tick)
    }

    #[inline(always)]
    fn for_courier(&self, surroundings: &Surroundings) -> Cow<'_, Rules> {
        self.rules.in_zones(surroundings.zones, &self.ground, surroundings.tick)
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
    local: LocalRules,
    run: Res<Run>,
    mut couriers: Query<(
        &mut Turn,
        &mut Handling,
        &mut Surroundings,
        &Intent,
        &Sprint,
        &Position,
        &Stance,
    )>,
) {
    // The tick's first look at the ground. In so short a loop, the waits for memory overlap.
    let tick = run.tick;
    for (_, _, mut surroundings, _, _, position, stance) in &mut couriers {
        *surroundings = Surroundings { tick, zones: stance.zones(**position, &local.ground) };
    }
    for (mut turn, mut handling, _, intent, sprint, position, stance) in &mut couriers {
        turn.begin(
            &mut handling,
            Input::new(**intent, **sprint),
            position.at,
            stance,
            &local.rules,
        );
    }
}

fn lean(
    local: LocalRules,
    mut couriers: Query<(&mut Balance, &Speed, &Position, &Handling, &Stance, &Surroundings)>,
) {
    for (mut balance, speed, position, handling, stance, surroundings) in &mut couriers {
        let rules = &local.for_courier(surroundings);
        stage::lean(&mut balance, **speed, handling, stance, position.at, rules);
    }
}

fn steer(
    local: LocalRules,
    mut couriers: Query<(&mut Speed, &mut Balance, &Position, &Handling, &Stance, &Surroundings)>,
) {
    for (mut speed, mut balance, position, handling, stance, surroundings) in &mut couriers {
        let rules = &local.for_courier(surroundings);
        stage::steer(&mut speed, handling, stance, position.at, rules);
        for zone in local.zones(surroundings) {
            stage::drift(&mut speed, &mut balance, handling, position.at, zone, rules);
        }
    }
}

fn coast(
    local: LocalRules,
    run: Res<Run>,
    mut props: Query<(&mut Speed, &Position), Without<Stance>>,
) -> Result {
    for (mut speeds, positions) in props.contiguous_iter_mut()? {
        let rows = speeds.iter_mut().zip(positions).map(|(speed, at)| (&mut speed.0, at.0));
        stage::coast_all(rows, &local.ground, run.tick, &local.rules);
    }
    Ok(())
}

fn meet_movers(
    local: LocalRules,
    run: Res<Run>,
    mut bodies: Query<(
        &Position,
        &mut Speed,
        &mut Nudge,
        &mut Events,
        Option<(&Stance, &Handling, &Surroundings)>,
    )>,
) {
    let (ground, tick) = (&local.ground, run.tick);
    if ground.movers().is_empty() {
        return;
    }
    for (position, mut speed, mut nudge, mut events, courier) in &mut bodies {
        let rules =
            &courier.map_or(Cow::Borrowed(&**local.rules), |(.., it)| local.for_courier(it));
        let courier = courier.map(|(stance, handling, _)| (&stance.0, &handling.0));
        stage::meet_movers(
            **position,
            &mut speed,
            &mut nudge,
            courier,
            &mut events,
            ground,
            tick,
            rules,
        );
    }
}

fn travel(
    local: LocalRules,
    run: Res<Run>,
    mut couriers: Query<(
        &mut Position,
        &mut Speed,
        &mut Stance,
        &mut Events,
        &Handling,
        &Nudge,
        &Surroundings,
    )>,
) {
    for (mut at, mut speed, mut stance, mut events, handling, nudge, surroundings) in &mut couriers
    {
        let (ground, rules) = (&local.ground, &local.for_courier(surroundings));
        stage::travel(
            &mut at,
            &mut speed,
            &mut stance,
            handling,
            &mut events,
            **nudge,
            ground,
            run.tick,
            rules,
        );
    }
}

fn slide(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    run: Res<Run>,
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
        stage::slide_all(rows, &mut clearings[table], &ground, run.tick, &rules);
    }
    Ok(())
}

fn fly(
    local: LocalRules,
    run: Res<Run>,
    mut couriers: Query<(
        &mut Position,
        &mut Stance,
        &mut Handling,
        &mut Events,
        &Speed,
        &Balance,
        &Surroundings,
    )>,
) {
    for (mut at, mut stance, mut handling, mut events, speed, balance, surroundings) in
        &mut couriers
    {
        let (ground, rules) = (&local.ground, &local.for_courier(surroundings));
        stage::fly(
            &mut at,
            **speed,
            **balance,
            &mut stance,
            &mut handling,
            &mut events,
            ground,
            run.tick,
            rules,
        );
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
        &mut Position,
        &mut Speed,
        &mut Balance,
        &mut Stance,
        &mut Handling,
        &mut Events,
        (&Surroundings, &Stack, &mut LatestCrash),
    )>,
) {
    for (mut at, mut speed, mut balance, mut stance, mut handling, mut events, rest) in
        &mut couriers
    {
        let (surroundings, stack, mut latest_crash) = rest;
        let (ground, rules) = (&local.ground, &local.for_courier(surroundings));
        let before = dd_physics::Courier {
            position: **at,
            speed: **speed,
            balance: **balance,
            stance: **stance,
            ..default()
        };
        stage::topple(
            &mut at,
            &mut speed,
            &mut balance,
            &mut stance,
            &handling,
            &mut events,
            ground,
            rules,
        );
        stage::recover(&mut handling, at.at, &events, ground, rules);
        if events.fell.is_some() {
            latest_crash.0 = Crash::of(&before, **stance, &events, *stack);
        }
    }
}

fn end_turns(rules: Res<ActiveRules>, mut couriers: Query<(&mut Turn, &Position, &Stance)>) {
    for (mut turn, position, stance) in &mut couriers {
        turn.end(position.at, stance, &rules);
    }
}
