//! A wall is touched by running into it, hard or softly.

use bevy::prelude::*;
use dd_level::{Obstacle, obstacles::Wall};

use super::touch::Touches;
use crate::tick::{SimSystems, SimTick};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Wall>().add_systems(SimTick, report_touches.in_set(SimSystems::Touches));
}

fn report_touches(touches: Touches<Wall>) {
    touches
        .when(|passage| passage.events.struck.is_some())
        .report(|wall, passage| passage.struck(wall.bounds()));
}
