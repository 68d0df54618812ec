//! The tools' buttons, and the chosen tool's options.

use bevy_egui::egui::{self, Ui};
use dd_level::Style;

use super::{
    fields::mass_field,
    model::{Tool, Toolbox},
};
use crate::palette::{INK, MUTED, PLAYER};

pub(super) fn show(ui: &mut Ui, toolbox: &mut Toolbox, is_version_2: bool) {
    tool_buttons(ui, toolbox, false);
    ui.separator();
    if is_version_2 {
        tool_buttons(ui, toolbox, true);
        ui.separator();
    } else if toolbox.is_for_version_2(toolbox.tool) {
        toolbox.tool = Tool::default();
    }
    ui.horizontal_wrapped(|ui| tool_options(ui, toolbox));
}

fn tool_buttons(ui: &mut Ui, toolbox: &mut Toolbox, for_version_2: bool) {
    let mut tools = toolbox.all();
    tools.retain(|it| toolbox.is_for_version_2(it.tool) == for_version_2);
    for row in tools.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, it) in columns.iter_mut().zip(row) {
                let is_chosen = toolbox.tool == it.tool;
                let [accent, faint] = if is_chosen { [INK; 2] } else { [PLAYER, MUTED] };
                let key = it.key.map(|key| {
                    format!(
                        "{}{}",
                        if key.is_uppercase() { "⬆" } else { "" },
                        key.to_ascii_uppercase()
                    )
                });
                let key = egui::RichText::new(key.unwrap_or_default())
                    .font(egui::FontId::proportional(10.0))
                    .color(faint);
                let button =
                    egui::Button::new((egui::RichText::new(it.icon).color(accent), it.name))
                        .right_text(key);
                ui.spacing_mut().button_padding.x = 4.0;
                if ui
                    .add_sized(
                        [ui.available_width(), 0.0],
                        button.gap(3.0).truncate().selected(is_chosen),
                    )
                    .clicked()
                {
                    toolbox.tool = it.tool;
                }
            }
        });
    }
}

fn tool_options(ui: &mut Ui, toolbox: &mut Toolbox) {
    match toolbox.tool {
        tool if tool.paints() => {
            ui.selectable_value(&mut toolbox.rectangle, true, "Rectangle");
            ui.selectable_value(&mut toolbox.rectangle, false, "Brush");
            let width = egui::DragValue::new(&mut toolbox.brush).range(1..=15).speed(0.1);
            ui.add_enabled(!toolbox.rectangle, width).on_hover_text("The brush's width");
        }
        Tool::Obstacle(index) => toolbox.obstacle_tools[index].options(ui),
        Tool::Paste => {
            ui.label("Click to paste. M mirrors, R rotates, and Esc calls it off.");
        }
        Tool::Rival => {
            ui.add(mass_field(&mut toolbox.rival_mass));
        }
        Tool::District => {
            for (style, name) in
                [(Style::Harbour, "Harbour"), (Style::OldTown, "Old town"), (Style::Depot, "Depot")]
            {
                ui.selectable_value(&mut toolbox.style, style, name);
            }
        }
        _ => {
            ui.weak("This tool has no options.");
        }
    }
}
