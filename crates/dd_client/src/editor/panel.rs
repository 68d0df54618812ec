//! The editor's bars and panels, and its shortcuts.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Ui},
};
use dd_level::{MASS_RANGE, MAX_CARRY, Style, Tile, tuning_file::Overrides};
use dd_physics::{Edition, MAX_SIDE};

use super::{
    Editor,
    model::{Document, Tool, Toolbox, resize},
    request::{Departure, Request},
    solving::Solving,
};
use crate::{campaign::medal_times, palette, settings::Settings, theme};

const PANEL_WIDTH: f32 = 220.0;
const HAZARDS_WIDTH: f32 = 112.0;

/// The most problems that are listed.
const MOST_PROBLEMS: usize = 20;

pub(super) fn show(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    settings: Res<Settings>,
) -> Result {
    let (context, editor) = (contexts.ctx_mut()?.clone(), &mut *editor);
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let mut root = Ui::new(context.clone(), "editor".into(), builder);
    compact(root.style_mut());

    let frame = egui::Frame::side_top_panel(root.style()).inner_margin(8);
    let side = |panel: egui::Panel| panel.frame(frame).exact_size(PANEL_WIDTH).resizable(false);
    egui::Panel::top("commands")
        .frame(frame)
        .show(&mut root, |ui| ui.horizontal(|ui| commands(ui, editor)));
    side(egui::Panel::left("tools")).show(&mut root, |ui| {
        egui::ScrollArea::vertical().show(ui, |ui| {
            tools(ui, &mut editor.toolbox);
            ui.separator();
            properties(ui, &mut editor.document);
            own_tuning(ui, &mut editor.document, &settings.last_tuning);
            ui.separator();
            problems(ui, editor);
            solver(ui, editor);
        });
    });
    if editor.document.level().edition != Edition::First {
        side(egui::Panel::right("hazards")).exact_size(HAZARDS_WIDTH).show(&mut root, |ui| {
            egui::ScrollArea::vertical()
                .show(ui, |ui| tool_buttons(ui, &mut editor.toolbox, true, 1));
        });
    } else if editor.toolbox.is_for_version_2(editor.toolbox.tool) {
        editor.toolbox.tool = Tool::default();
    }
    egui::Panel::bottom("status")
        .frame(frame)
        .show(&mut root, |ui| ui.horizontal(|ui| status(ui, editor)));
    editor.is_typing = context.text_edit_focused();
    // A field hands over its text in the pass after it loses the focus, and requests wait for that.
    if editor.is_typing && !editor.requests.is_empty() {
        context.memory_mut(|memory| memory.stop_text_input());
    }
    let free = root.available_rect_before_wrap() * context.zoom_factor();
    editor.viewport = Rect::new(free.min.x, free.min.y, free.max.x, free.max.y);
    Ok(())
}

/// The menus' large buttons would leave no room for the map.
fn compact(style: &mut egui::Style) {
    style.override_font_id = Some(egui::FontId::proportional(14.0));
    style.spacing.item_spacing = egui::vec2(4.0, 4.0);
    style.spacing.button_padding = egui::vec2(8.0, 3.0);
    style.spacing.interact_size = egui::vec2(24.0, 22.0);
    style.spacing.slider_width = 80.0;
}

fn commands(ui: &mut Ui, editor: &mut Editor) {
    let document = &editor.document;
    let buttons = [
        ("Leave", "Esc", true, Request::Depart(Departure::Leave)),
        ("New", "A blank map", true, Request::Depart(Departure::NewLevel)),
        ("Save", "Ctrl+S", true, Request::Save(None)),
        ("Save as", "Ctrl+Shift+S", true, Request::SaveAs(None)),
        ("Undo", "Ctrl+Z", document.can_undo(), Request::Undo),
        ("Redo", "Ctrl+Y", document.can_redo(), Request::Redo),
        ("Test ride (F5)", "F5 or Esc comes back", true, Request::TestRide),
        ("Solve", "Finds a fast run and sets the medals", true, Request::Solve),
    ];
    for (label, tip, enabled, request) in buttons {
        if ui.add_enabled(enabled, egui::Button::new(label)).on_hover_text(tip).clicked() {
            editor.requests.push_back(request);
        }
    }
    let file = document.path().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
    let state = if document.has_unsaved_work() { " (unsaved changes)" } else { "" };
    ui.add_space(8.0);
    ui.add(egui::Label::new(format!("{}{state}", file.unwrap_or("No file yet".into()))).truncate());
}

fn tool_buttons(ui: &mut Ui, toolbox: &mut Toolbox, for_version_2: bool, columns: usize) {
    let mut tools = toolbox.all();
    tools.retain(|(tool, ..)| toolbox.is_for_version_2(*tool) == for_version_2);
    for row in tools.chunks(columns) {
        ui.columns(columns, |columns| {
            for (ui, &(tool, name, _)) in columns.iter_mut().zip(row) {
                let button = egui::Button::new(name).selected(toolbox.tool == tool);
                if ui.add_sized([ui.available_width(), 0.0], button).clicked() {
                    toolbox.tool = tool;
                }
            }
        });
    }
}

fn tools(ui: &mut Ui, toolbox: &mut Toolbox) {
    tool_buttons(ui, toolbox, false, 2);
    ui.separator();
    ui.horizontal_wrapped(|ui| tool_options(ui, toolbox));
}

pub(super) fn mass_field(mass: &mut f32) -> egui::DragValue<'_> {
    egui::DragValue::new(mass).custom_parser(theme::parse_number).range(MASS_RANGE).prefix("Mass ")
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

/// A field's change is previewed while it is typed or dragged, and undone as one.
fn properties(ui: &mut Ui, document: &mut Document) {
    let level = document.level();
    let (mut name, mut hint, mut size) = (level.name.clone(), level.hint.clone(), level.map.size());
    let field =
        |text, hint| egui::TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY);
    let texts = [ui.add(field(&mut name, "Name")), ui.add(field(&mut hint, "A line of advice"))];
    let sides = ui.horizontal(|ui| {
        ui.label("Map size");
        [&mut size.x, &mut size.y].map(|side| {
            ui.add(
                egui::DragValue::new(side)
                    .range(1..=MAX_SIDE)
                    .speed(0.2)
                    .update_while_editing(false),
            )
        })
    });
    let fields = || texts.iter().chain(&sides.inner);
    if fields().any(egui::Response::changed) {
        document.preview(|level| {
            level.name = name;
            level.hint = hint;
            if size != level.map.size() {
                resize(level, size);
            }
        });
    }
    if fields().any(|field| field.lost_focus() || field.drag_stopped()) {
        document.commit();
    }
    let mut is_second = document.level().edition != Edition::First;
    let version = ui.checkbox(&mut is_second, "Version 2");
    if version.on_hover_text("The newer rules. Older games cannot open such a level.").changed() {
        let edition = if is_second { Edition::Second } else { Edition::First };
        document.edit(|level| level.edition = edition);
    }
    if is_second {
        let mut carry = document.level().carry;
        ui.horizontal(|ui| {
            ui.label("Carry")
                .on_hover_text("Parcels at once. With more than one, they go in any order.");
            for parcels in 1..=MAX_CARRY {
                ui.add(egui::Button::selectable(carry == parcels, parcels.to_string()).small())
                    .clicked()
                    .then(|| carry = parcels);
            }
        });
        if carry != document.level().carry {
            document.edit(|level| level.carry = carry);
        }
    }
}

/// Makes the player's last tuning the level's standard, or takes it away again.
fn own_tuning(ui: &mut Ui, document: &mut Document, last: &Overrides) {
    let level = document.level();
    let wanted = Overrides::between(&default(), &last.on(level.standard()));
    let (is_tuned, is_new) =
        (!level.tuning.as_slice().is_empty(), wanted.tuning() != level.standard());
    if level.edition == Edition::First {
        return;
    }
    ui.horizontal(|ui| {
        let adopt = ui.add_enabled(is_new, egui::Button::new("Use my tuning"));
        let tip = "Makes your last tuning this level's standard. Press T in a test ride to tune.";
        if adopt.on_hover_text(tip).on_disabled_hover_text(tip).clicked() {
            document.edit(|level| level.tuning = wanted);
        }
        if is_tuned && ui.button("Untune").clicked() {
            document.edit(|level| level.tuning = default());
        }
    });
}

fn problems(ui: &mut Ui, editor: &mut Editor) {
    let mut shown = None;
    for (problem, colour) in editor.findings().take(MOST_PROBLEMS) {
        if ui.link(egui::RichText::new(&problem.message).color(colour)).clicked() {
            shown = problem.cell;
        }
    }
    if let Some(cell) = shown {
        editor.camera.at = cell.as_vec2();
    }
    match editor.findings().count() {
        0 if editor.document.level().deliveries.is_empty() => {
            ui.label("Add a delivery, so that the level can be finished.");
        }
        0 => {
            ui.label("No problems.");
        }
        count if count > MOST_PROBLEMS => {
            ui.label(format!("And {} more.", count - MOST_PROBLEMS));
        }
        _ => {}
    }
}

fn solver(ui: &mut Ui, editor: &mut Editor) {
    match &editor.solving {
        Solving::Idle => {}
        Solving::Busy(_, job) => {
            ui.add(egui::ProgressBar::new(job.progress()).text("Solving"));
            if ui.button("Cancel").clicked() {
                editor.solving = Solving::Idle;
            }
        }
        Solving::Failed(_, reason) => {
            ui.colored_label(palette::DANGER, format!("Not solved: {reason}."));
        }
        Solving::Solved(proof) if proof.cautious.contains(&None) => {
            ui.label("The cautious rider did not finish, so bronze may be hard.");
        }
        Solving::Solved(_) => {}
    }
    medal_times(ui, &editor.document.level().medals);
}

fn status(ui: &mut Ui, editor: &Editor) {
    let tile = |cell| Some((cell, editor.document.level().map.get(cell)?));
    ui.label(match editor.hovered.and_then(tile) {
        Some((cell, _)) if editor.document.level().map.is_water(cell) => {
            format!("({}, {}) water.", cell.x, cell.y)
        }
        Some((cell, Tile::Ground(height))) => format!("({}, {}) height {height}.", cell.x, cell.y),
        Some((cell, Tile::Wall)) => format!("({}, {}) wall.", cell.x, cell.y),
        None => "Right button or arrows pan, the wheel zooms, Home shows all.".to_owned(),
    });
    if let Some((.., help)) =
        editor.toolbox.all().into_iter().find(|it| it.0 == editor.toolbox.tool)
    {
        ui.add(egui::Label::new(help).truncate());
    }
}
