//! Presets, and the player's own tunings on disk.

use std::path::Path;

use dd_level::tuning_file::{self, Overrides};

use crate::prelude::*;

const PRESETS: [&str; 3] = ["forgiving", "ice", "classic"];

/// The buttons and the name field that save and load tunings.
#[derive(Default)]
pub(super) struct TuningFiles {
    name: String,
}

impl TuningFiles {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        tuning: &mut Tuning,
        standard: Tuning,
        bundled: &Bundled,
        folder: &Path,
        notices: &mut Notices,
    ) {
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if ui.button("Reset").on_hover_text("The level's standard tuning").clicked() {
                chosen = Some(Ok(Overrides::default()));
            }
            for name in PRESETS {
                if ui.add(egui::Button::new(name).min_size(theme::least_target(ui))).clicked() {
                    chosen = Some(
                        bundled.load(&format!("tunings/{name}.ron"), tuning_file::parse_named),
                    );
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let field = egui::TextEdit::singleline(&mut self.name).hint_text("Name");
            let field = ui.add(
                field
                    .char_limit(40)
                    .desired_width(140.0)
                    .min_size(theme::least_target(ui))
                    .vertical_align(egui::Align::Center),
            );
            let name = Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("tuning");
            let path =
                folder.join(file::name_for(name.strip_suffix(".ron").unwrap_or(name), "ron"));
            let button = ui.button(if file::store::exists(&path) { "Replace" } else { "Save" });
            if button.clicked() || theme::entered(&field) {
                notices.push(match file::write_atomic(&path, tuning_file::to_ron(tuning)) {
                    Ok(()) => format!("Saved {}", path.display()),
                    Err(error) => format!("Could not save {}: {error}", path.display()),
                });
            }
            ui.menu_button("Load", |ui| {
                let mut saved = file::store::files_in(folder);
                saved.retain(|path| path.extension().is_some_and(|ending| ending == "ron"));
                if saved.is_empty() {
                    ui.colored_label(MUTED, "Nothing saved yet");
                }
                for path in saved {
                    if ui.button(path.file_stem().unwrap_or_default().to_string_lossy()).clicked() {
                        chosen = Some(file::load(&path, tuning_file::parse_named));
                    }
                }
            });
        });
        match chosen {
            Some(Ok(chosen)) => *tuning = chosen.on(standard),
            Some(Err(error)) => notices.push(error),
            None => {}
        }
    }
}
