//! A player is still riding for a moment after the finish. Those presses are not meant for the
//! results, though on a gamepad the brake is also the button that confirms.

use std::time::Duration;

use super::{
    devices::{InputChange, InputChanges},
    seating::{Seating, extra_action},
};
use crate::{prelude::*, settings::Settings};

/// The player has stopped riding when no button that rides has been pressed for this long.
const QUIET: Duration = Duration::from_millis(600);

/// While the player is still riding: the time of the latest such press, or of the finish.
#[derive(Resource, Default)]
pub(super) struct StillRiding {
    since: Option<Duration>,
    /// Whether a press was ignored in this frame.
    pub has_ignored: bool,
}

impl StillRiding {
    pub fn is_still_riding(&self) -> bool {
        self.since.is_some()
    }
}

pub(super) fn begin(mut riding: ResMut<StillRiding>, time: Res<Time<Real>>) {
    riding.since = Some(time.elapsed());
}

pub(super) fn ignore_late_riding(
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut riding: ResMut<StillRiding>,
    mut changes: ResMut<InputChanges>,
    seating: Option<Res<Seating>>,
) {
    riding.since.take_if(|since| *screen != Screen::Results || time.elapsed() > *since + QUIET);
    let rides = |change: &mut InputChange| match *change {
        InputChange::Pressed(_, button) => {
            let extra = extra_action(&settings.bindings, button).filter(|_| seating.is_some());
            settings.bindings.actions(button).chain(extra).any(|it| it.key().is_some())
        }
        InputChange::Tilted(..) | InputChange::Touched(..) => true,
        InputChange::Released(_) | InputChange::Interrupted => false,
    };
    riding.has_ignored = riding.since.is_some() && changes.list.extract_if(.., rides).count() > 0;
    if riding.has_ignored {
        riding.since = Some(time.elapsed());
    }
}
