//! How to play, with the keys as they are bound now.

use crate::{
    flow::Back,
    input::{Action, Actions},
    overlay::{rail_legend, ring_legend},
    prelude::*,
};

const LESSONS: [(&str, Color32, &str); 8] = [
    ("help-speed", PLAYER, "help-speed-text"),
    ("help-balance", PLAYER, "help-balance-text"),
    ("help-sprint", PLAYER, "help-sprint-text"),
    ("help-walls", CREAM, "help-walls-text"),
    ("help-grind-rails", GRIND, "help-grind-rails-text"),
    ("help-boost-rails", BOOST, "help-boost-rails-text"),
    ("help-gates", GATE, "help-gates-text"),
    ("help-traffic", DANGER, "help-traffic-text"),
];

const COMMANDS: [Action; 7] = [
    Action::Restart,
    Action::Checkpoint,
    Action::Rewind,
    Action::SwitchClock,
    Action::Tuning,
    Action::Map,
    Action::Pause,
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Help)));
}

fn show(mut gui: Gui, actions: Res<Actions>, mut commands: Commands) {
    let contents = |ui: &mut Ui| {
        fit::text_rows(ui);
        fit::columns(ui, 2, 300.0, |cells| {
            lessons(cells.next());
            controls(cells.next(), &actions);
        });
    };
    if gui.menu_with_back(phrase!("help-how-to-ride"), 860.0, contents) {
        commands.queue(Back);
    }
}

fn lessons(ui: &mut Ui) {
    ui.set_max_width(ui.available_width() - 16.0);
    for (topic, colour, text) in LESSONS {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(theme::strong(tr!(ui, topic), 16.0, colour));
            ui.label(tr!(ui, text));
        });
    }
}

fn controls(ui: &mut Ui, actions: &Actions) {
    let others = COMMANDS.map(|action| (actions.label(action), action.title()));
    let rows = actions.steering_help().into_iter().chain(others);
    // A grid would give the keys all the room that they ask for, which some languages cannot spare.
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        fit::columns(ui, 2, 1.0, |cells| {
            for (keys, what) in rows.filter(|(keys, _)| !keys.is_empty()) {
                let cell = cells.next();
                cell.label(theme::strong(cell.say(keys), 15.0, CREAM));
                let cell = cells.next();
                cell.colored_label(MUTED, cell.say(what));
            }
        });
    });
    ui.add_space(6.0);
    ui.vertical(|ui| {
        ring_legend(ui);
        rail_legend(ui);
    });
    if let Some(key) = actions.instead_of_shift() {
        ui.add_space(6.0);
        ui.label(theme::note(tr!(ui, "help-windows-sprint-if", key)));
    }
}
