//! The menu over a ride that is on hold.

use dd_game::CheckpointTimes;

use super::clock_button;
use crate::{
    flow::{ContestClock, Leave, Restart, RestartFromCheckpoint},
    input::{Action, Actions},
    overlay::PanelState,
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
    mut panel: ResMut<PanelState>,
    mut commands: Commands,
) {
    let is_networked = contest.as_deref() == Some(&ContestClock::Network);
    let title = if is_networked { phrase!("pause-others-ride") } else { phrase!("pause-paused") };
    let buttons = |cells: &mut fit::Cells| {
        let resume = theme::button_with_note(
            cells.next(),
            phrase!("pause-resume"),
            actions.label(Action::Pause),
        );
        if theme::preselect(resume).clicked() {
            next.set(Screen::Playing);
        }
        if contest.is_none() {
            let key = actions.label(Action::Checkpoint);
            if passed.is_some_and(|times| !times.is_empty())
                && theme::button_with_note(cells.next(), phrase!("pause-last-checkpoint"), &key)
                    .clicked()
            {
                commands.queue(RestartFromCheckpoint);
            }
            if theme::button_with_note(
                cells.next(),
                phrase!("pause-restart"),
                actions.label(Action::Restart),
            )
            .clicked()
            {
                commands.queue(Restart);
            }
            if let Some(clock) = clock_button(cells.next(), rules.clock()) {
                rules.set_clock(clock);
            }
            if actions.is_by_touch()
                && theme::button(cells.next(), phrase!("pause-tuning")).clicked()
            {
                panel.open = true;
                next.set(Screen::Playing);
            }
        }
        for (label, screen) in
            [(phrase!("common-options"), Screen::Options), (phrase!("common-help"), Screen::Help)]
        {
            if theme::button(cells.next(), label).clicked() {
                next.set(screen);
            }
        }
        if theme::button(cells.next(), phrase!("common-leave")).clicked() {
            commands.queue(Leave);
        }
    };
    let (columns, width) = if fit::is_low(&gui.context()) { (2, 500.0) } else { (1, 320.0) };
    gui.menu(title, width, |ui| fit::columns(ui, columns, fit::BUTTON, buttons));
}
