//! Keyboards, gamepads and touch screens.
//!
//! Each frame, before the fixed loop, [`devices`] and [`touch`] list what went down and up, [`dispatch`]
//! turns that into [`Actions`] and the courier's controls, and [`typing`] and [`widgets`] decide what egui hears.

mod actions;
mod devices;
mod dispatch;
mod finish_line;
mod rumble;
mod seating;
mod skipping;
mod steering;
#[cfg(test)]
mod tests;
mod touch;
mod typing;
mod widgets;

use bevy::input::InputSystems;
use bevy_egui::EguiPreUpdateSet;
use dd_ui::fingers::{Fingers, NoteFingers};

use crate::prelude::*;

pub(crate) use self::{
    actions::Actions,
    dispatch::Rebinding,
    seating::{Device, Seating},
};
pub(crate) use crate::settings::{Action, Bindings, Button, Keycaps};

/// After this set of `PreUpdate`, [`Actions`] holds this frame's input.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadInput;

pub(crate) fn plugin(app: &mut App) {
    let read =
        (devices::read_focus, devices::read_keyboard, devices::read_gamepads, touch::read_touches)
            .chain();
    let sift = (
        seating::take_seats,
        skipping::skip_fly_over,
        finish_line::ignore_late_riding,
        widgets::close_lists,
    )
        .chain();
    let tell_egui =
        (typing::tell_egui, widgets::withhold_keys, widgets::navigate_by_gamepad).chain();
    let systems = (read, sift, tell_egui, dispatch::dispatch, dispatch::steer).chain();
    let after_devices =
        ReadInput.after(InputSystems).after(EguiPreUpdateSet::ProcessInput).after(NoteFingers);
    app.add_plugins(touch::plugin)
        .init_resource::<Actions>()
        .init_resource::<Fingers>()
        .init_resource::<Rebinding>()
        .init_resource::<dd_view::Director>()
        .init_resource::<devices::InputChanges>()
        .init_resource::<dispatch::SeatSteering>()
        .init_resource::<finish_line::StillRiding>()
        .configure_sets(PreUpdate, after_devices.before(EguiPreUpdateSet::BeginPass))
        .add_systems(PreUpdate, systems.in_set(ReadInput))
        .add_systems(Startup, typing::take_over)
        .add_systems(OnEnter(Screen::Results), finish_line::begin)
        .add_systems(OnEnter(Phase::Ready), dispatch::forget_confirmation)
        .add_systems(Update, rumble::rumble);
}
