//! A bumper is touched by bouncing off it.

use bevy::prelude::*;
use dd_level::obstacles::Bumper;

use super::touch::Touches;
use crate::tick::{SimSystems, SimTick};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Bumper>().add_systems(SimTick, report_touches.in_set(SimSystems::Touches));
}

fn report_touches(touches: Touches<Bumper>) {
    touches
        .when(|passage| passage.events.fixed_disc.is_some())
        .report(|bumper, passage| passage.events.fixed_disc == Some(bumper.at));
}
