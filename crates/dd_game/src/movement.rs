//! One system for each stage of [`dd_physics::stage`]: fetch, call, store.

use std::hint::black_box;

use bevy::prelude::*;
use dd_physics::{cell_of, stage};

use crate::{
    body::{Balance, Events, Handling, Intent, Position, Speed, Stance, Turn},
    obstacles::Ground,
    run::ActiveRules,
    schedule::{SimSystems, SimTick},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (begin_tick, begin_turns, lean, steer, grind, coast).chain().in_set(SimSystems::Steer),
            (travel, slide).chain().in_set(SimSystems::Travel),
            (stagger, topple, end_turns).chain().in_set(SimSystems::Topple),
        ),
    );
}

/// Motion in this tick that is not Speed: a rail's pull, or a contact's correction.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub(crate) struct Nudge(Vec2);

fn begin_tick(mut bodies: Query<(&mut Events, &mut Nudge)>) -> Result {
    for (mut events, mut nudges) in bodies.contiguous_iter_mut()? {
        events.fill(default());
        nudges.fill(default());
    }
    Ok(())
}

fn begin_turns(
    rules: Res<ActiveRules>,
    mut couriers: Query<(&mut Turn, &mut Handling, &Intent, &Position, &Stance)>,
) {
    for (mut turn, mut handling, intent, position, stance) in &mut couriers {
        turn.begin(&mut handling, **intent, position.at, stance, &rules);
    }
}

fn lean(rules: Res<ActiveRules>, mut couriers: Query<(&mut Balance, &Speed, &Handling, &Stance)>) {
    for (mut balance, speed, handling, stance) in &mut couriers {
        stage::lean(&mut balance, **speed, handling, stance, &rules);
    }
}

fn steer(rules: Res<ActiveRules>, mut couriers: Query<(&mut Speed, &Handling, &Stance)>) {
    for (mut speed, handling, stance) in &mut couriers {
        stage::steer(&mut speed, handling, stance, &rules);
    }
}

fn grind(
    rules: Res<ActiveRules>,
    mut couriers: Query<(
        (&mut Stance, &mut Speed, &mut Balance, &mut Handling),
        (&mut Events, &mut Nudge, &Position),
    )>,
) {
    for ((mut stance, mut speed, mut balance, mut handling), (mut events, mut nudge, position)) in
        &mut couriers
    {
        **nudge = stage::grind(
            &mut stance,
            &mut speed,
            &mut balance,
            &mut handling,
            &mut events,
            position.at,
            &rules,
        );
    }
}

fn coast(rules: Res<ActiveRules>, mut props: Query<&mut Speed, Without<Stance>>) {
    props.iter_mut().for_each(|mut speed| stage::coast(&mut speed, &rules));
}

fn travel(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    mut couriers: Query<(&mut Position, &mut Speed, &mut Stance, &Handling, &mut Events, &Nudge)>,
) {
    // In a big city each courier's cell is a cache miss. In a loop this small, the misses overlap.
    couriers.iter().for_each(|(position, ..)| _ = black_box(ground.ground(cell_of(position.at))));
    for (mut position, mut speed, mut stance, handling, mut events, nudge) in &mut couriers {
        let rider = (&mut stance.0, &handling.0);
        stage::travel(&mut position, &mut speed, rider, &mut events, **nudge, &ground, &rules);
    }
}

fn slide(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    mut props: Query<(&mut Position, &mut Speed, &mut Events, &Nudge), Without<Stance>>,
) {
    for (mut position, mut speed, mut events, nudge) in &mut props {
        stage::slide(&mut position, &mut speed, &mut events, **nudge, &ground, &rules);
    }
}

fn stagger(rules: Res<ActiveRules>, mut couriers: Query<(&mut Balance, &mut Handling, &Events)>) {
    for (mut balance, mut handling, events) in &mut couriers {
        stage::stagger(&mut balance, &mut handling, events, &rules);
    }
}

fn topple(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    mut couriers: Query<(
        &mut Position,
        &mut Speed,
        &mut Balance,
        &mut Stance,
        &Handling,
        &mut Events,
    )>,
) {
    for (mut position, mut speed, mut balance, mut stance, handling, mut events) in &mut couriers {
        let rider = (&mut stance.0, &handling.0);
        stage::topple(&mut position, &mut speed, &mut balance, rider, &mut events, &ground, &rules);
    }
}

fn end_turns(rules: Res<ActiveRules>, mut couriers: Query<(&mut Turn, &Position, &Stance)>) {
    for (mut turn, position, stance) in &mut couriers {
        turn.end(position.at, stance, &rules);
    }
}
