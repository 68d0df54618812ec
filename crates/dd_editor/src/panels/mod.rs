//! The editor's bars and panels.

mod findings;
mod inspector;
mod properties;
mod toolbar;

use dd_physics::TICK;

use crate::{
    host::EditorPreferences,
    prelude::*,
    session::{
        Editor,
        request::{Departure, Request},
    },
};

const TOOLS_WIDTH: f32 = 266.0;
const DETAILS_WIDTH: f32 = 268.0;

pub(crate) fn show(
    mut contexts: EguiContexts,
    mut editor: ResMut<Editor>,
    preferences: Res<EditorPreferences>,
    ground: Res<Ground>,
) -> Result {
    let (context, editor) = (contexts.ctx_mut()?.clone(), &mut *editor);
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background());
    let mut root =
        Ui::new(context.clone(), "editor".into(), builder.max_rect(context.content_rect()));
    compact(root.style_mut());
    let frame = egui::Frame::side_top_panel(root.style()).inner_margin(8);
    let side = |panel: egui::Panel, width| panel.frame(frame).exact_size(width).resizable(false);

    egui::Panel::top("commands")
        .frame(frame)
        .show(&mut root, |ui| ui.horizontal_wrapped(|ui| commands(ui, editor)));
    let has_sides = root.available_width() > TOOLS_WIDTH + DETAILS_WIDTH;
    if has_sides {
        side(egui::Panel::left("tools"), TOOLS_WIDTH).show(&mut root, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| toolbar::show(ui, &mut editor.toolbox));
        });
        side(egui::Panel::right("details"), DETAILS_WIDTH).show(&mut root, |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| {
                inspector::show(ui, editor);
                // With an id of its own, a field keeps the focus when what is above it changes.
                ui.scope_builder(egui::UiBuilder::new().id(egui::Id::new("level")), |ui| {
                    properties::show(ui, &mut editor.document, &preferences.tuning);
                });
                ui.separator();
                findings::problems(ui, editor);
                findings::test_ride(ui, editor);
                findings::solver(ui, editor);
            });
        });
    }
    egui::Panel::bottom("status").frame(frame).show(&mut root, |ui| {
        if !has_sides {
            ui.label(tr!(ui, "editor-tools-need-wider"));
            return;
        }
        if let Some(longest) = ground.movers().iter().map(|mover| mover.period()).max() {
            ui.horizontal(|ui| time_slider(ui, &mut editor.seconds, longest as f32 * TICK));
        }
        status(ui, editor);
    });

    editor.has_popup = egui::Popup::is_any_open(&context);
    editor.is_typing = context.text_edit_focused();
    // What was typed into one field, or dragged in it, is one step of the history.
    let typed_in = context.memory(|memory| memory.focused()).filter(|_| editor.is_typing);
    let in_use = context.dragged_id().or(typed_in);
    let has_changed = std::mem::replace(&mut editor.field_in_use, in_use) != in_use;
    if (has_changed || in_use.is_none()) && editor.gesture.is_none() {
        editor.document.commit();
    }
    // A field hands over its text in the pass after it loses the focus, and requests wait for that.
    if editor.is_typing && !editor.requests.is_empty() {
        context.memory_mut(|memory| memory.stop_text_input());
    }
    editor.viewport = dd_ui::fit::in_pixels(root.ctx(), root.available_rect_before_wrap());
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
    // The way out is here, so a finger must be able to hit it.
    ui.spacing_mut().interact_size = ui.spacing().interact_size.max(theme::least_target(ui));
    let ride_tip = tr!(ui, "editor-f5-esc-comes");
    let buttons = [
        (tr!(ui, "editor-leave"), tr!(ui, "editor-esc"), true, Request::Depart(Departure::Leave)),
        (
            tr!(ui, "editor-new"),
            tr!(ui, "editor-a-blank-map"),
            true,
            Request::Depart(Departure::NewLevel),
        ),
        (tr!(ui, "editor-open"), tr!(ui, "editor-ctrl-o-level"), true, Request::Open),
        (tr!(ui, "common-save"), tr!(ui, "editor-ctrl-s"), true, Request::Save(None)),
        (tr!(ui, "common-save-as"), tr!(ui, "editor-ctrl-shift-s"), true, Request::SaveAs(None)),
        (tr!(ui, "common-undo"), tr!(ui, "editor-ctrl-z"), document.can_undo(), Request::Undo),
        (tr!(ui, "common-redo"), tr!(ui, "editor-ctrl-y"), document.can_redo(), Request::Redo),
        (tr!(ui, "editor-test-ride-f5"), ride_tip, true, Request::TestRide(None)),
        (tr!(ui, "editor-solve"), tr!(ui, "editor-finds-fast-run"), true, Request::Solve),
        (tr!(ui, "common-copy-challenge"), tr!(ui, "editor-level-best-test"), true, Request::Share),
    ];
    for (label, tip, enabled, request) in buttons {
        if ui.add_enabled(enabled, egui::Button::new(label)).on_hover_text(tip).clicked() {
            editor.requests.push_back(request);
        }
    }
    if ui
        .add(
            egui::Button::new(tr!(ui, "editor-from-above-t")).selected(editor.viewpoint.from_above),
        )
        .clicked()
    {
        editor.viewpoint.from_above ^= true;
    }
    let grid =
        egui::Button::new(tr!(ui, "editor-heights-h")).selected(!editor.viewpoint.hides_grid);
    if ui.add(grid).on_hover_text(tr!(ui, "editor-grid-heights-terraces")).clicked() {
        editor.viewpoint.hides_grid ^= true;
    }
    let file = document.path().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
    let file = file.map_or_else(|| tr!(ui, "editor-no-file-yet"), Into::into);
    let state =
        if document.has_unsaved_work() { tr!(ui, "editor-unsaved-changes", file) } else { file };
    ui.add_space(8.0);
    ui.add(egui::Label::new(state).truncate());
}

/// It reaches at least to the end of the `longest` round of a mover.
fn time_slider(ui: &mut Ui, seconds: &mut f32, longest: f32) {
    ui.label(tr!(ui, "editor-movers-at"));
    ui.spacing_mut().slider_width = (ui.available_width() - 80.0).max(20.0);
    let slider = egui::Slider::new(seconds, 0.0..=longest.max(45.0));
    let unit = format!(" {}", tr!(ui, "unit-second-sign"));
    ui.add(slider.fixed_decimals(1).suffix(unit).custom_parser(theme::parse_number));
}

/// The cell under the pointer, and then how the tool is used. The first keeps to one line, so that
/// the bar does not change its height as the pointer moves.
fn status(ui: &mut Ui, editor: &Editor) {
    let tile = |cell| Some((cell, editor.document.level().map.get(cell)?));
    let cell = match editor.hovered.and_then(tile) {
        Some((cell, Tile::Water)) => tr!(ui, "editor-water", x = cell.x, y = cell.y),
        Some((cell, Tile::Lawn)) => tr!(ui, "editor-lawn", x = cell.x, y = cell.y),
        Some((cell, Tile::Ground(height))) => {
            tr!(ui, "editor-height", x = cell.x, y = cell.y, height)
        }
        Some((cell, Tile::Wall)) => tr!(ui, "editor-wall", x = cell.x, y = cell.y),
        None => tr!(ui, "editor-right-button-arrows"),
    };
    ui.add(egui::Label::new(egui::RichText::new(cell).color(palette::MUTED)).truncate());
    if let Some(button) = editor.toolbox.all().iter().find(|it| it.tool == editor.toolbox.tool) {
        ui.label(ui.say(Phrase::known("tool", button.help)));
    }
}
