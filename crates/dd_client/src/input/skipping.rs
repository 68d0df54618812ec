//! Any press skips a fly-over, and does nothing else: the key that a player reaches for must not
//! start the clock, nor turn the courier.

use std::time::Duration;

use bevy::input::touch::Touches;
use dd_view::Director;

use super::{
    Action, Button,
    devices::{InputChange, InputChanges, InputSource},
};
use crate::{prelude::*, settings::Settings};

/// Presses count as part of the skip for this long. A direction that is still held then was meant.
const SKIP_TIME: Duration = Duration::from_millis(350);

#[derive(Default)]
pub(super) struct Skip {
    ends: Option<Duration>,
    /// The presses that will count after all, unless they are released first.
    held: Vec<(InputSource, InputChange)>,
}

pub(super) fn skip_fly_over(
    mouse: Res<ButtonInput<MouseButton>>,
    touches: Res<Touches>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    mut skip: Local<Skip>,
    mut director: ResMut<Director>,
    mut changes: ResMut<InputChanges>,
) {
    let is_press =
        |it: &InputChange| !matches!(it, InputChange::Released(_) | InputChange::Interrupted);
    let has_pointed = mouse.get_just_pressed().next().is_some() || touches.any_just_pressed();
    if director.is_flying_over() && (changes.list.iter().any(is_press) || has_pointed) {
        director.shot = None;
        skip.ends = Some(time.elapsed() + SKIP_TIME);
    }
    let Some(ends) = skip.ends.filter(|_| *screen == Screen::Playing) else {
        return *skip = default();
    };
    let does =
        |button: Button, what: fn(Action) -> bool| settings.bindings.actions(button).any(what);
    let rides =
        |action: Action| action == Action::Sprint || matches!(action.key(), Some(Key::Push(_)));
    changes.list.retain(|&change| {
        match change {
            InputChange::Pressed(_, button) if does(button, |it| it == Action::Pause) => {
                return true;
            }
            InputChange::Pressed(_, button) if !does(button, rides) => {}
            InputChange::Touched(_, action) if !rides(action) => {}
            InputChange::Pressed(source, _)
            | InputChange::Tilted(source, _)
            | InputChange::Touched(source, _) => {
                skip.held.retain(|(held, _)| *held != source);
                skip.held.push((source, change));
            }
            InputChange::Released(source) => skip.held.retain(|(held, _)| *held != source),
            InputChange::Interrupted => skip.held.clear(),
        }
        !is_press(&change)
    });
    if time.elapsed() >= ends {
        changes.list.extend(std::mem::take(&mut *skip).held.into_iter().map(|(_, press)| press));
    }
}
