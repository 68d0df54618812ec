//! Grind rails hold their riders. Any rail is touched by getting on to it.

use bevy::prelude::*;
use dd_level::obstacles::{Rail, RailPath};
use dd_physics::stage;

use super::touch::Touches;
use crate::{
    courier::{Balance, Events, Handling, Nudge, Position, Speed, Stance},
    tick::{ActiveRules, SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Rail>()
        .register_type::<RailPath>()
        .add_systems(SimTick, grind.in_set(SimSystems::Steer).after(SimSystems::Equations))
        .add_systems(
            SimTick,
            (report_touches, report_path_touches).chain().in_set(SimSystems::Touches),
        );
}

/// Holds each grinding courier to its rail, and makes it wobble.
fn grind(
    rules: Res<ActiveRules>,
    mut couriers: Query<(
        &mut Stance,
        &mut Speed,
        &mut Balance,
        &mut Handling,
        &mut Events,
        &mut Nudge,
        &Position,
    )>,
) {
    for (mut stance, mut speed, mut balance, mut handling, mut events, mut nudge, position) in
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

fn report_touches(touches: Touches<Rail>) {
    touches
        .when(|passage| passage.events.mounted && passage.rail.is_some())
        .report(|rail, passage| passage.rail == rail.line());
}

fn report_path_touches(touches: Touches<RailPath>) {
    touches.when(|passage| passage.events.mounted && passage.rail.is_some()).report(
        |path, passage| {
            path.legs().is_ok_and(|legs| legs.iter().any(|leg| passage.rail == Some(*leg)))
        },
    );
}
