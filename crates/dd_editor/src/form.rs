//! A widget for each [`Field`] of an obstacle. The inspector and the tools' options share them.

use std::ops::RangeInclusive;

use bevy_egui::egui::DragValue;
use dd_game::overlay::Say;
use dd_level::{
    MASS_RANGE,
    obstacles::{Choice, RailPoint},
};
use dd_physics::Constant;
use dd_words::{Phrase, ToPhrase, phrase, tr};

use crate::prelude::*;

/// The seconds on and off of a timetable that has just been switched on.
const FIRST_TIMETABLE: (f32, f32) = (2.0, 2.0);

/// The points over which a drag crosses a number's whole range.
const DRAG_LENGTH: f32 = 400.0;

/// Shows a field, in a layout that wraps.
pub(crate) fn field(ui: &mut Ui, field: Field) {
    match field {
        Field::Cell(at) => cell_row(ui, phrase!("form-at"), at),
        Field::Area(from, to) | Field::Straight(from, to) | Field::Ends(from, to) => {
            cell_row(ui, phrase!("form-from"), from);
            cell_row(ui, phrase!("form-to"), to);
        }
        Field::Path(corners) => path(ui, corners),
        Field::Points(points) => rail_points(ui, points),
        Field::Direction(chosen) => {
            for direction in Direction::ALL {
                let name = ui.say(Phrase::known("compass", format!("{direction:?}")));
                ui.selectable_value(chosen, direction, name);
            }
        }
        Field::Height(value) => height(ui, phrase!("form-height"), value),
        Field::Number(label, value, range) => {
            number(ui, Phrase::known("field", label), value, range);
        }
        Field::Choice(options) => choice(ui, options),
        Field::Constants(overrides) => constants(ui, overrides),
        Field::Timetable(times) => timetable(ui, times),
    }
}

/// The name of a kind as words: "One way" for `OneWay`.
pub(crate) fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            'A'..='Z' if words.ends_with(char::is_lowercase) => {
                words.extend([' ', letter.to_ascii_lowercase()]);
            }
            '_' => words.push(' '),
            _ => words.push(letter),
        }
    }
    words
}

pub(crate) fn no_options(ui: &mut Ui) {
    ui.weak(tr!(ui, "form-tool-no-options"));
}

pub(crate) fn mass(ui: &mut Ui, mass: &mut f32) {
    number(ui, phrase!("form-mass"), mass, MASS_RANGE);
}

pub(crate) fn height(ui: &mut Ui, label: impl ToPhrase, height: &mut u8) {
    ui.add(DragValue::new(height).range(0..=MAX_HEIGHT).speed(0.1).prefix(ui.say(label) + " "));
}

fn cell_row(ui: &mut Ui, label: impl ToPhrase, at: &mut IVec2) {
    cell(ui, label, at);
    ui.end_row();
}

fn cell(ui: &mut Ui, label: impl ToPhrase, at: &mut IVec2) {
    ui.add_sized([44.0, 20.0], egui::Label::new(ui.say(label)));
    for (part, name) in [(&mut at.x, "x "), (&mut at.y, "y ")] {
        let value = DragValue::new(part).range(0..=MAX_SIDE).clamp_existing_to_range(false);
        ui.add(value.speed(0.1).prefix(name));
    }
}

fn path(ui: &mut Ui, path: &mut Vec<IVec2>) {
    for index in 0..path.len() {
        cell(ui, format!("{}.", index + 1), &mut path[index]);
        let tip = tr!(ui, "form-adds-corner-after");
        if ui.button("+").on_hover_text(tip).clicked() {
            path.insert(index + 1, path[index].saturating_add(path[(index + 1) % path.len()]) / 2);
        }
        if ui.add_enabled(path.len() > 2, egui::Button::new("-")).clicked() {
            path.remove(index);
            break;
        }
        ui.end_row();
    }
}

fn rail_points(ui: &mut Ui, points: &mut Vec<RailPoint>) {
    for index in 0..points.len() {
        cell(ui, format!("{}.", index + 1), &mut points[index].at);
        height(ui, "↕", &mut points[index].height);
        if ui.add_enabled(points.len() > 2, egui::Button::new("-")).clicked() {
            points.remove(index);
            break;
        }
        ui.end_row();
    }
}

/// A value from a file that is outside the range stays until it is changed.
fn number(ui: &mut Ui, label: Phrase, value: &mut f32, range: RangeInclusive<f32>) {
    // A range as wide as that of a mass would leave no way to drag to a usual value.
    let speed = ((range.end() - range.start()) / DRAG_LENGTH).min(1.0);
    let value = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed);
    let prefix = if label.is_empty() { String::new() } else { ui.say(label) + " " };
    ui.add(value.custom_parser(theme::parse_number).prefix(prefix));
}

fn choice(ui: &mut Ui, Choice { names, chosen, choose }: Choice) {
    let mut now = chosen;
    for (place, name) in names.into_iter().enumerate() {
        ui.selectable_value(&mut now, Some(place), ui.say(Phrase::known("field", name)));
    }
    ui.end_row();
    if let Some(place) = now.filter(|_| now != chosen) {
        choose(place);
    }
}

fn timetable(ui: &mut Ui, times: &mut Option<(f32, f32)>) {
    let mut is_timed = times.is_some();
    ui.checkbox(&mut is_timed, tr!(ui, "form-timed"));
    *times = is_timed.then(|| times.unwrap_or(FIRST_TIMETABLE));
    if let Some((on, off)) = times {
        field(ui, Field::seconds("On", on));
        field(ui, Field::seconds("Off", off));
    }
}

fn constants(ui: &mut Ui, overrides: &mut Overrides) {
    let mut constants = overrides.as_slice().to_vec();
    for (index, (name, value)) in constants.iter_mut().enumerate() {
        ui.push_id(index, |ui| choose_constant(ui, name, value));
        ui.end_row();
    }
    let mut changed = Overrides::default();
    if constants.into_iter().all(|(name, value)| changed.set(name, value).is_ok()) {
        *overrides = changed;
    }
}

fn choose_constant(ui: &mut Ui, name: &mut &'static str, value: &mut f32) {
    let standard = |it: &Constant| it.get(&Tuning::default());
    let is_local = |it: &&Constant| dd_physics::Zone::can_change(it.name);
    egui::ComboBox::from_id_salt("constant").selected_text(*name).show_ui(ui, |ui| {
        for constant in Constant::ALL.iter().filter(is_local) {
            let option = ui.selectable_value(name, constant.name, constant.name);
            if option.on_hover_text(ui.say(Phrase::known("about", constant.about))).changed() {
                *value = standard(constant);
            }
        }
    });
    if let Ok(constant) = Constant::named(name) {
        number(ui, Phrase::default(), value, constant.sensible.clone());
    }
}
