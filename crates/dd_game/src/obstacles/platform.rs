//! A platform is touched by stepping up or down on to it, or by riding into its side.

use std::cmp::Ordering;

use bevy::prelude::*;
use dd_level::{Obstacle, obstacles::Platform};

use super::touch::{Passage, Touches};
use crate::{
    ground::Ground,
    tick::{SimSystems, SimTick},
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Platform>()
        .add_systems(SimTick, report_touches.in_set(SimSystems::Touches));
}

fn report_touches(touches: Touches<Platform>, ground: Res<Ground>) {
    // A level's ground is cut into rectangles wherever they fit, so a seam between two of one height is no touch.
    let stepped = |passage: &Passage| {
        passage.changed_cell()
            && ground.ground(passage.earlier_cell()) != Some(passage.position.height)
    };
    touches.when(|passage| passage.events.struck.is_some() || stepped(passage)).report(
        |platform, passage| match passage.position.height.cmp(&platform.height.into()) {
            Ordering::Equal => passage.entered(platform.bounds()) && stepped(passage),
            Ordering::Less => passage.struck(platform.bounds()),
            Ordering::Greater => false,
        },
    );
}
