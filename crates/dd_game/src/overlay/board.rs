//! Widgets to go with a [board](super::Diagram::board). Like its points, they remember their own values.

use bevy_egui::egui::{self, RichText, Ui};
use dd_words::{Phrase, tr};

use super::style::{self, CREAM};
use super::words::Say;

/// A scene's English in the player's language, if it is the text of a `lab-` message.
pub fn say(ui: &Ui, english: &str) -> String {
    ui.say(Phrase::known("lab", english))
}

/// One of a few options, by its place. It is the first until another is chosen.
pub fn choice<const N: usize>(ui: &mut Ui, options: [&str; N]) -> usize {
    remembered(ui, options[0], 0, |ui, chosen| {
        for (index, option) in options.into_iter().enumerate() {
            ui.selectable_value(chosen, index, say(ui, option));
        }
    })
}

/// A slider for a mass.
pub fn mass(ui: &mut Ui, name: &str, first: f32) -> f32 {
    remembered(ui, name, first, |ui, mass| {
        let label = ui.label(tr!(ui, "board-mass-of", name));
        ui.spacing_mut().slider_width = ui.available_width() - 64.0;
        style::slider(ui, mass, |it| {
            egui::Slider::new(it, 5.0..=400.0).logarithmic(true).integer()
        })
        .labelled_by(label.id);
    })
}

/// A table of figures.
pub fn figures<const N: usize>(ui: &mut Ui, rows: impl IntoIterator<Item = [String; N]>) {
    let (gap, size) = if ui.available_width() < 280.0 { (4.0, 13.0) } else { (14.0, 14.0) };
    egui::Grid::new("figures").striped(true).min_row_height(18.0).spacing([gap, 2.0]).show(
        ui,
        |ui| {
            for row in rows {
                for figure in row {
                    ui.label(RichText::new(say(ui, &figure)).size(size).color(CREAM));
                }
                ui.end_row();
            }
        },
    );
}

fn remembered<T: Copy + Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    first: T,
    edit: impl FnOnce(&mut Ui, &mut T),
) -> T {
    let id = ui.id().with(name);
    let mut value = ui.data(|data| data.get_temp(id)).unwrap_or(first);
    ui.horizontal(|ui| edit(ui, &mut value));
    ui.data_mut(|data| data.insert_temp(id, value));
    value
}
