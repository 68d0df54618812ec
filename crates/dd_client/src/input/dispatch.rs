//! Gives each press to whoever it is for: a text field, a new binding, an action or the courier.

use bevy::prelude::*;
use bevy_egui::EguiContext;
use dd_game::{ActiveRules, Controls};
use dd_physics::Key;

use super::{
    Action, Actions, Bindings, Button,
    devices::{Edge, Edges, Source},
    steering::Steering,
    widgets,
};
use crate::{Screen, settings::Settings};

/// The action that the next button pressed will be bound to. Esc calls it off.
#[derive(Resource, Debug, Default, PartialEq)]
pub(crate) struct Rebinding(pub(crate) Option<Action>);

#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub(super) struct Steerer(Steering<Source>);

pub(super) fn dispatch(
    edges: Res<Edges>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    mut contexts: Query<&mut EguiContext>,
    mut settings: ResMut<Settings>,
    mut rebinding: ResMut<Rebinding>,
    mut actions: ResMut<Actions>,
    mut steerer: ResMut<Steerer>,
) {
    if settings.is_changed() {
        actions.bindings.clone_from(&settings.bindings);
        actions.keycaps.clone_from(&settings.keycaps);
    }
    let typing = contexts.iter_mut().any(|mut context| context.get_mut().text_edit_focused());
    let (now, playing) = (time.elapsed(), *screen.get() == Screen::Playing);
    actions.pressed.clear();
    actions.any_pressed = false;

    for &edge in &edges.list {
        if let Edge::Pressed(source, _) | Edge::Tilted(source, _) = edge {
            if typing && source.gamepad().is_none() {
                continue;
            }
            actions.any_pressed = true;
            actions.gamepad = source.gamepad();
        }
        match edge {
            Edge::Pressed(_, button) if let Some(action) = rebinding.0.take() => {
                if button != Bindings::WAY_OUT {
                    settings.bindings.bind(action, button);
                }
            }
            Edge::Pressed(_, Button::Pad(widgets::BACK)) if !playing => {
                actions.pressed.extend((!typing).then_some(Action::Pause));
            }
            Edge::Pressed(source, button) => {
                for action in settings.bindings.actions(button) {
                    actions.pressed.push(action);
                    actions.held.push((source, action));
                    if let Some(key) = action.key() {
                        steerer.press(source, key, now);
                    }
                }
            }
            Edge::Tilted(stick, direction) => steerer.press(stick, Key::Push(direction), now),
            Edge::Released(source) => {
                actions.held.retain(|&(held, _)| held != source);
                steerer.release(&source, now);
            }
            Edge::Interrupted => {
                actions.held.clear();
                *steerer = default();
            }
        }
    }
}

/// The button that chose a ride in a menu may also be the brake, which must not start its clock.
pub(super) fn forget_confirmation(mut steerer: ResMut<Steerer>, mut controls: ResMut<Controls>) {
    steerer.keep_only_directions();
    controls.release_all();
}

/// Keys are followed on every screen, so that one held while a pause ends already counts.
pub(super) fn steer(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    (rules, actions): (Res<ActiveRules>, Res<Actions>),
    mut was_playing: Local<bool>,
    mut steerer: ResMut<Steerer>,
    mut controls: ResMut<Controls>,
) {
    let steered = steerer.settle(rules.clock(), time.elapsed());
    let playing = *screen.get() == Screen::Playing;
    if std::mem::replace(&mut *was_playing, playing) && !playing {
        controls.release_all();
    }
    if !playing {
        return;
    }
    controls.sprint(actions.held(Action::Sprint));
    for key in steered.taps {
        controls.tap(key);
    }
    controls.hold(steered.hold);
}
