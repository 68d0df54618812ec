//! The menu over a ride that is on hold.

use dd_game::CheckpointTimes;

use super::clock_button;
use crate::{
    flow::{ContestClock, Leave, Restart, RestartFromCheckpoint},
    input::{Action, Actions},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Paused)));
}

fn show(
    mut gui: Gui,
    actions: Res<Actions>,
    mut rules: ResMut<ActiveRules>,
    mut next: ResMut<NextState<Screen>>,
    contest: Option<Res<ContestClock>>,
    passed: Option<Single<&CheckpointTimes, With<Player>>>,
    mut commands: Commands,
) {
    let is_networked = contest.as_deref() == Some(&ContestClock::Network);
    let title = if is_networked { "The others ride on" } else { "Paused" };
    gui.menu(title, 320.0, |ui| {
        let resume = theme::button_with_note(ui, "▶ Resume", &actions.label(Action::Pause));
        if theme::preselect(resume).clicked() {
            next.set(Screen::Playing);
        }
        if contest.is_none() {
            let key = actions.label(Action::Checkpoint);
            if passed.is_some_and(|times| !times.is_empty())
                && theme::button_with_note(ui, "🏁 Last checkpoint", &key).clicked()
            {
                commands.queue(RestartFromCheckpoint);
            }
            if theme::button_with_note(ui, "🔄 Restart", &actions.label(Action::Restart)).clicked()
            {
                commands.queue(Restart);
            }
            if let Some(clock) = clock_button(ui, rules.clock()) {
                rules.set_clock(clock);
            }
        }
        for (label, screen) in [("⚙ Options", Screen::Options), ("❓ Help", Screen::Help)] {
            if theme::button(ui, label).clicked() {
                next.set(screen);
            }
        }
        if theme::button(ui, "🚪 Leave").clicked() {
            commands.queue(Leave);
        }
    });
}
