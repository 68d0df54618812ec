//! Riding by touch: a stick under one thumb, buttons under the other, and the marks of the ring.
//!
//! [`targets`] lays the controls out, [`fingers`] gives each finger to one of them or to egui,
//! and [`paint`] shows both.

mod fingers;
mod icons;
mod paint;
mod pointer;
mod stick;
mod targets;

use dd_ui::fingers::Fingers;

pub(super) use self::fingers::read_touches;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let are_shown = in_state(Screen::Playing).and_then(resource_equals(Fingers { in_use: true }));
    let show = (targets::lay_out, paint::paint).chain().run_if(are_shown).in_set(Cards::Controls);
    app.init_resource::<fingers::FingersDown>()
        .init_resource::<targets::Targets>()
        .add_systems(Startup, pointer::take_over)
        .add_systems(OnExit(Screen::Playing), targets::clear)
        .add_systems(EguiPrimaryContextPass, show);
}
