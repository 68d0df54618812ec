//! Water is touched by falling into it.

use bevy::prelude::*;
use dd_level::{Obstacle, obstacles::Water};
use dd_physics::cell_of;

use super::touch::Touches;
use crate::tick::{SimSystems, SimTick};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Water>().add_systems(SimTick, report_touches.in_set(SimSystems::Touches));
}

fn report_touches(touches: Touches<Water>) {
    touches.when(|passage| passage.events.splash.is_some()).report(|water, passage| {
        passage.events.splash.is_some_and(|at| water.bounds().contains(cell_of(at)))
    });
}
