//! How to play, with the keys as they are bound now.

use crate::{
    flow::Back,
    input::{Action, Actions},
    overlay::{rail_legend, ring_legend},
    prelude::*,
};

const LESSONS: [(&str, Color32, &str); 8] = [
    ("Speed", PLAYER, "Steering pushes you; it does not place you. Turn early, because you drift."),
    (
        "Balance",
        PLAYER,
        "Turns tip it, and at the dial's rim you fall. At speed a right angle is safe and anything sharper is not: brake first.",
    ),
    (
        "Sprint",
        PLAYER,
        "It buys speed with Balance: hold it on straights, and let go before corners. Each parcel on the stack makes a lean last longer.",
    ),
    ("Walls", CREAM, "A bump is a fall. Ramps slow or speed you, and parapets only turn you back."),
    (
        "Grind rails",
        GRIND,
        "Ride on along them. Tap against the lean, press into a bend, and hold sideways to hop off.",
    ),
    ("Boost rails", BOOST, "They push the way their chevrons point, whichever way you go."),
    ("Gates", GATE, "They open one way. Bumpers and bins just bounce."),
    (
        "Traffic",
        DANGER,
        "Whatever is red and moves can knock you down. Water has no fence, so take kickers at speed.",
    ),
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
    if gui.menu_with_back("How to ride", 860.0, contents) {
        commands.queue(Back);
    }
}

fn lessons(ui: &mut Ui) {
    ui.set_max_width(ui.available_width() - 16.0);
    for (topic, colour, text) in LESSONS {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(theme::strong(topic, 16.0, colour));
            ui.label(text);
        });
    }
}

fn controls(ui: &mut Ui, actions: &Actions) {
    let others = COMMANDS.map(|action| (actions.label(action), action.title().to_owned()));
    let rows = actions.steering_help().into_iter().chain(others);
    let grid = egui::Grid::new("keys").num_columns(2).spacing([20.0, 3.0]).striped(true);
    grid.min_row_height(18.0).show(ui, |ui| {
        for (keys, what) in rows.filter(|(keys, _)| !keys.is_empty()) {
            ui.label(theme::strong(keys, 15.0, CREAM));
            ui.add(egui::Label::new(RichText::new(what).color(MUTED)).wrap());
            ui.end_row();
        }
    });
    ui.add_space(6.0);
    ui.vertical(|ui| {
        ring_legend(ui);
        rail_legend(ui);
    });
    if let Some(key) = actions.instead_of_shift() {
        ui.add_space(6.0);
        ui.label(theme::note(format!(
            "On Windows, sprint with {key} if you steer on the numeric pad, or if tapping Shift brings up Sticky Keys."
        )));
    }
}
