//! The menus around a ride. Each works by keyboard alone, by mouse and by finger.

use dd_words::phrase;

mod help;
mod incoming;
mod lab;
mod options;
mod pause;
mod replays;
mod results;
mod routes;
mod shift;
mod social;
mod splits;
mod title;
mod wardrobe;
mod watch;

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((title::plugin, shift::plugin, lab::plugin, replays::plugin, help::plugin))
        .add_plugins((incoming::plugin, wardrobe::plugin, pause::plugin, results::plugin))
        .add_plugins((watch::plugin, routes::plugin, options::plugin));
}

/// A button that names the clock, and gives the other one when pressed.
fn clock_button(ui: &mut Ui, clock: Clock) -> Option<Clock> {
    let pressed = theme::button_with_note(ui, phrase!("common-clock"), clock_name(clock)).clicked();
    pressed.then_some(clock.other())
}
