//! A slider for a constant.

use std::cell::Cell;

use bevy_egui::egui::{self, SliderClamping, Ui};
use dd_physics::{Constant, Tuning};

use crate::{palette::*, theme};

/// Shows a constant with its meaning and its valid range, and returns whether it is being dragged.
/// The slider spans the values that play well; the field takes any valid one.
pub(super) fn slider(ui: &mut Ui, constant: &Constant, tuning: &mut Tuning) -> bool {
    let mut value = constant.get(tuning);
    let standard = constant.get(&Tuning::default());
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_unreadable = Cell::new(false);
    let name = ui.horizontal(|ui| {
        let name = ui.label(theme::strong(
            constant.name,
            15.0,
            if value == standard { CREAM } else { GRIND },
        ));
        if constant.name.ends_with("_damp") && value < 1.0 {
            ui.label(theme::note(format!("half-life {:.2} s", tuning.half_life(value))));
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            // A text that is no number is refused like one that is out of range.
            let field = egui::DragValue::new(&mut value)
                .custom_parser(|text| {
                    let number = theme::parse_number(text);
                    is_unreadable.set(number.is_none());
                    number
                })
                .speed(0.0)
                .custom_formatter(|value, _| (value as f32).to_string());
            ui.add_sized([58.0, 22.0], field.update_while_editing(false));
        });
        name
    });

    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().interact_size.y = 18.0;
    let slider = egui::Slider::new(&mut value, constant.sensible.clone()).show_value(false);
    // By default a slider would round and clamp its value just by being shown.
    let slider = slider.clamping(SliderClamping::Edits).smart_aim(false).max_decimals(3);
    let response = ui.add(slider).labelled_by(name.inner.id);
    let refused = is_unreadable.get()
        || (value != constant.get(tuning) && tuning.set(constant.name, value).is_err());

    ui.label(theme::note(constant.about).color(CREAM.gamma_multiply(0.85)));
    let range =
        theme::note(format!("Valid {}. Default {standard}.", constant.valid_range())).size(12.0);
    // A refused value leaves the old one, and the range lights up to say why.
    let alarm = ui.animate_bool_with_time(response.id, refused, if refused { 0.0 } else { 2.0 });
    ui.label(range.color(MUTED.lerp_to_gamma(DANGER, alarm)));
    ui.add_space(8.0);
    response.dragged()
}
