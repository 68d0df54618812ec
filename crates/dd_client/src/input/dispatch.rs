//! Gives each press to whoever it is for: a text field, a new binding, an action or the courier.

use bevy_egui::EguiContext;
use dd_ui::fingers::Fingers;

use super::{
    Action, Actions, Bindings, Button,
    devices::{InputChange, InputChanges, InputSource},
    seating::{Seating, extra_action},
    steering::Steering,
    widgets,
};
use crate::{prelude::*, settings::Settings};

/// The action that the next button pressed will be bound to. Esc calls it off.
#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) struct Rebinding(pub(crate) Option<Action>);

/// Each seat's.
#[derive(Resource, Debug, Default)]
pub(super) struct SeatSteering([Steering<InputSource>; Seat::ALL.len()]);

pub(super) fn dispatch(
    changes: Res<InputChanges>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    fingers: Res<Fingers>,
    mut contexts: Query<&mut EguiContext>,
    mut settings: ResMut<Settings>,
    mut rebinding: ResMut<Rebinding>,
    mut actions: ResMut<Actions>,
    mut seats_steering: ResMut<SeatSteering>,
    seating: Option<Res<Seating>>,
) {
    let seating = seating.as_deref();
    if settings.is_changed() {
        actions.bindings.clone_from(&settings.bindings);
        actions.keycaps.clone_from(&settings.keycaps);
    }
    let typing = contexts.iter_mut().any(|mut context| context.get_mut().text_edit_focused());
    let (now, playing) = (time.elapsed(), *screen.get() == Screen::Playing);
    actions.pressed.clear();
    actions.buttons.clear();
    actions.has_tilted = false;
    actions.is_by_touch = fingers.in_use;
    actions.gamepad.take_if(|_| fingers.in_use);
    let press = |source, action: Action, actions: &mut Actions, steering: &mut SeatSteering| {
        actions.pressed.push(action);
        actions.held.push((source, action));
        let Some(seat) = seat_of(seating, source) else { return };
        if let Some(key) = action.key() {
            steering.0[seat.index()].press(source, key, now);
        } else if action == Action::Sprint {
            steering.0[seat.index()].press_sprint(source);
        }
    };

    for &change in &changes.list {
        if let InputChange::Pressed(source, _) | InputChange::Tilted(source, _) = change {
            if typing && source.gamepad().is_none() {
                continue;
            }
            actions.has_tilted |= matches!(change, InputChange::Tilted(..));
            actions.gamepad = source.gamepad();
        }
        match change {
            InputChange::Pressed(_, button) if let Some(action) = rebinding.0.take() => {
                if button != Bindings::WAY_OUT {
                    settings.bindings.bind(action, button);
                }
            }
            InputChange::Pressed(_, Button::Pad(widgets::BACK)) if !playing => {
                actions.pressed.extend((!typing).then_some(Action::Pause));
            }
            InputChange::Pressed(source, button) => {
                actions.buttons.push(button);
                let extra = extra_action(&settings.bindings, button)
                    .filter(|_| seating.is_some() && playing);
                for action in settings.bindings.actions(button).chain(extra) {
                    press(source, action, &mut actions, &mut seats_steering);
                }
            }
            InputChange::Touched(source, action) => {
                press(source, action, &mut actions, &mut seats_steering);
            }
            InputChange::Tilted(stick, direction) => {
                if let Some(seat) = seat_of(seating, stick) {
                    seats_steering.0[seat.index()].press(stick, Key::Push(direction), now);
                }
            }
            InputChange::Released(source) => {
                actions.held.retain(|&(held, _)| held != source);
                seats_steering.0.iter_mut().for_each(|steering| steering.release(&source, now));
            }
            InputChange::Interrupted => {
                actions.held.clear();
                *seats_steering = default();
            }
        }
    }
}

fn seat_of(seating: Option<&Seating>, source: InputSource) -> Option<Seat> {
    seating.map_or(Some(Seat::FIRST), |seating| seating.seat_of(source))
}

/// The button that chose a ride in a menu may also be the brake, which must not start its clock.
pub(super) fn forget_confirmation(
    mut seats_steering: ResMut<SeatSteering>,
    mut controls: ResMut<Controls>,
) {
    seats_steering.0.iter_mut().for_each(Steering::keep_only_directions);
    controls.release_all();
}

/// Keys are followed on every screen, so that one held while a pause ends already counts.
pub(super) fn steer(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    next: Res<NextState<Screen>>,
    rules: Res<ActiveRules>,
    mut was_playing: Local<bool>,
    mut seats_steering: ResMut<SeatSteering>,
    seating: Option<Res<Seating>>,
    mut controls: ResMut<Controls>,
) {
    // States change after this system, but before the frame's ticks.
    let is_resuming = *screen == Screen::Paused && coming(&next) == Some(Screen::Playing);
    let playing = *screen.get() == Screen::Playing || is_resuming;
    let has_stopped = std::mem::replace(&mut *was_playing, playing) && !playing;
    let seats = if seating.is_some() { Seat::ALL.len() } else { 1 };
    for (seat, steering) in Seat::ALL.into_iter().zip(&mut seats_steering.0).take(seats) {
        let steered = steering.settle(rules.clock(), time.elapsed());
        let controls = &mut controls[seat];
        if has_stopped {
            controls.release_all();
        } else if playing {
            for tap in steered.taps {
                controls.sprint(tap.sprint);
                controls.tap(tap.key);
            }
            controls.sprint(steered.is_sprinting);
            controls.hold(steered.hold);
        }
    }
}
