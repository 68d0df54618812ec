//! The widgets that the tools' options and the inspector share.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Ui};
use dd_level::MASS_RANGE;
use dd_physics::{Constant, Direction, Tuning};

use crate::theme;

pub(super) const SECONDS: RangeInclusive<f32> = 0.5..=60.0;
pub(super) const SPEEDS: RangeInclusive<f32> = 0.5..=15.0;

pub(super) fn mass_field(mass: &mut f32) -> egui::DragValue<'_> {
    egui::DragValue::new(mass)
        .custom_parser(theme::parse_number)
        .range(MASS_RANGE)
        .clamp_existing_to_range(false)
        .prefix("Mass ")
}

pub(super) fn choose_direction(ui: &mut Ui, chosen: &mut Direction) {
    for direction in Direction::ALL {
        ui.selectable_value(chosen, direction, format!("{direction:?}"));
    }
}

/// A value from a file that is outside the range stays until it is changed.
pub(super) fn number(ui: &mut Ui, label: &str, value: &mut f32, range: RangeInclusive<f32>) {
    let speed = (range.end() - range.start()) / 400.0;
    ui.add(
        egui::DragValue::new(value)
            .custom_parser(theme::parse_number)
            .range(range)
            .clamp_existing_to_range(false)
            .speed(speed)
            .prefix(label),
    );
}

pub(super) fn choose_constant(ui: &mut Ui, name: &mut &'static str, value: &mut f32) {
    let standard = |it: &Constant| it.get(&Tuning::default());
    let is_local =
        |it: &&Constant| dd_physics::Zone::default().with_constant(it.name, standard(it)).is_ok();
    egui::ComboBox::from_id_salt("constant").selected_text(*name).show_ui(ui, |ui| {
        for constant in Constant::ALL.iter().filter(is_local) {
            if ui
                .selectable_value(name, constant.name, constant.name)
                .on_hover_text(constant.about)
                .changed()
            {
                *value = standard(constant);
            }
        }
    });
    if let Ok(constant) = Constant::named(name) {
        number(ui, "", value, constant.sensible.clone());
    }
}
