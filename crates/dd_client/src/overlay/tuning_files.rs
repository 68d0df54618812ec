//! Presets, and the player's own tunings on disk.

use std::path::Path;

use dd_game::overlay::Say;
use dd_level::tuning_file::{self, Overrides};
use dd_words::{Phrase, phrase, tr};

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
            if ui
                .button(tr!(ui, "tuner-reset"))
                .on_hover_text(tr!(ui, "tuner-levels-standard-tuning"))
                .clicked()
            {
                chosen = Some(Ok(Overrides::default()));
            }
            for name in PRESETS {
                let label = ui.say(Phrase::known("preset", name));
                if ui.add(egui::Button::new(label).min_size(theme::least_target(ui))).clicked() {
                    chosen = Some(
                        bundled.load(&format!("tunings/{name}.ron"), tuning_file::parse_named),
                    );
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let field =
                egui::TextEdit::singleline(&mut self.name).hint_text(tr!(ui, "common-name"));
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
            let button = ui.button(if file::store::exists(&path) {
                tr!(ui, "tuner-replace")
            } else {
                tr!(ui, "common-save")
            });
            if button.clicked() || theme::entered(&field) {
                notices.push(match file::write_atomic(&path, tuning_file::to_ron(tuning)) {
                    Ok(()) => phrase!("common-saved", path = path.display()),
                    Err(error) => phrase!(
                        "common-could-not-save",
                        path = path.display(),
                        error = error.to_string()
                    ),
                });
            }
            ui.menu_button(tr!(ui, "tuner-load"), |ui| {
                let mut saved = file::store::files_in(folder);
                saved.retain(|path| path.extension().is_some_and(|ending| ending == "ron"));
                if saved.is_empty() {
                    ui.colored_label(MUTED, tr!(ui, "tuner-nothing-saved-yet"));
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
