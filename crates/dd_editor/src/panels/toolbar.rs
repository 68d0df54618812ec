//! The tools' buttons, and the chosen tool's options.

use bevy_egui::egui::AtomExt;
use dd_level::Style;
use dd_ui::palette::{INK, MUTED, PLAYER};

use crate::{
    form,
    model::{Tool, ToolButton, Toolbox},
    prelude::*,
};

/// The width that a button leaves for a tool's name, in points, and how far that may shrink to fit.
const NAME_ROOM: f32 = 72.0;
const SMALLEST_SHARE: f32 = 0.8;

pub(super) fn show(ui: &mut Ui, toolbox: &mut Toolbox) {
    let (tools, mut chosen) = (toolbox.all(), toolbox.tool);
    let is_obstacle = |it: &ToolButton| matches!(it.tool, Tool::Obstacle(_) | Tool::Fill(_));
    for group in tools.chunk_by(|a, b| is_obstacle(a) == is_obstacle(b)) {
        for row in group.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, button) in columns.iter_mut().zip(row) {
                    tool_button(ui, button, &mut chosen);
                }
            });
        }
        ui.separator();
    }
    toolbox.tool = chosen;
    ui.horizontal_wrapped(|ui| tool_options(ui, toolbox));
}

fn tool_button(ui: &mut Ui, button: &ToolButton, chosen: &mut Tool) {
    let is_chosen = *chosen == button.tool;
    let [accent, faint] = if is_chosen { [INK; 2] } else { [PLAYER, MUTED] };
    let key = button.key.map_or_else(String::new, |key| {
        let shift = if key.is_uppercase() { "⬆" } else { "" };
        format!("{shift}{}", key.to_ascii_uppercase())
    });
    let key = egui::RichText::new(key).font(egui::FontId::proportional(10.0)).color(faint);
    let icon = egui::RichText::new(button.icon).color(accent);
    let name = ui.say(Phrase::known("tool", button.name));
    // A long name gets smaller letters, and is then cut short.
    let font = egui::FontSelection::Default.resolve(ui.style());
    let width = ui.painter().layout_no_wrap(name.clone(), font.clone(), INK).size().x;
    let size = font.size * (NAME_ROOM / width).clamp(SMALLEST_SHARE, 1.0);
    let name = egui::RichText::new(name).font(egui::FontId::proportional(size)).atom_shrink(true);
    let widget = egui::Button::new((icon, name)).right_text(key).gap(3.0).truncate();
    ui.spacing_mut().button_padding.x = 4.0;
    if ui.add_sized([ui.available_width(), 0.0], widget.selected(is_chosen)).clicked() {
        *chosen = button.tool;
    }
}

fn tool_options(ui: &mut Ui, toolbox: &mut Toolbox) {
    match toolbox.tool {
        tool if tool.paints() => {
            ui.selectable_value(&mut toolbox.rectangle, true, tr!(ui, "toolbar-rectangle"));
            ui.selectable_value(&mut toolbox.rectangle, false, tr!(ui, "toolbar-brush"));
            let width = egui::DragValue::new(&mut toolbox.brush).range(1..=15).speed(0.1);
            ui.add_enabled(!toolbox.rectangle, width)
                .on_hover_text(tr!(ui, "toolbar-the-brushs-width"));
        }
        Tool::Obstacle(index) => toolbox.obstacle_tools[index].options(ui),
        Tool::Paste => _ = ui.label(tr!(ui, "toolbar-click-paste-m")),
        Tool::Rival => form::mass(ui, &mut toolbox.rival_mass),
        Tool::District => {
            for (style, name) in [
                (Style::Harbour, tr!(ui, "toolbar-harbour")),
                (Style::OldTown, tr!(ui, "toolbar-old-town")),
                (Style::Depot, tr!(ui, "toolbar-depot")),
            ] {
                ui.selectable_value(&mut toolbox.style, style, name);
            }
        }
        _ => form::no_options(ui),
    }
}
