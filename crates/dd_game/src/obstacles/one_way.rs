//! A gate is touched by going through it, or by being turned back.

use bevy::prelude::*;
use dd_level::{Obstacle, obstacles::OneWay};

use super::touch::Touches;
use crate::tick::{SimSystems, SimTick};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<OneWay>().add_systems(SimTick, report_touches.in_set(SimSystems::Touches));
}

fn report_touches(touches: Touches<OneWay>) {
    touches
        .when(|passage| passage.changed_cell() || passage.events.struck.is_some())
        .report(|gate, passage| passage.entered(gate.bounds()) || passage.struck(gate.bounds()));
}
