//! Tells a player who can no longer get anywhere how to start again.

use crate::{
    input::{Action, Actions},
    prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let riding = in_state(Screen::Playing).and_then(in_state(Phase::Riding));
    app.add_systems(EguiPrimaryContextPass, show.run_if(riding).in_set(Cards::Messages));
}

fn show(mut gui: Gui, hint: Res<RouteHint>, actions: Res<Actions>) {
    if hint.is_trapped(Seat::FIRST) {
        gui.card("trapped", Align2::CENTER_BOTTOM, 340.0, |ui| {
            ui.vertical_centered(|ui| {
                ui.label(theme::strong(tr!(ui, "ride-no-way-out"), 19.0, DANGER));
                let [restart, rewind] =
                    [Action::Restart, Action::Rewind].map(|it| actions.label(it));
                ui.label(match actions.is_by_touch() {
                    true => tr!(ui, "ride-pause-restart-hold"),
                    false => tr!(ui, "ride-press-restart-hold", restart, rewind),
                });
            });
        });
    }
}
