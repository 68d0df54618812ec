//! The constants as text, for the clipboard.

use bevy_egui::egui::Ui;
use dd_level::tuning_file::{self, Overrides};
use dd_physics::Tuning;
use dd_words::tr;

use super::words::Say;

/// A button for each form.
pub(super) fn buttons(ui: &mut Ui, tuning: &Tuning, standard: &Tuning) {
    if ui.button(tr!(ui, "export-as-ron")).on_hover_text(tr!(ui, "export-file-tuning")).clicked() {
        ui.ctx().copy_text(tuning_file::to_ron(tuning));
    }
    if ui
        .button(tr!(ui, "export-as-rust"))
        .on_hover_text(tr!(ui, "export-value-activerules-set"))
        .clicked()
    {
        ui.ctx().copy_text(as_rust(tuning));
    }
    if ui
        .button(tr!(ui, "export-as-set-flags"))
        .on_hover_text(tr!(ui, "export-what-differs-levels"))
        .clicked()
    {
        ui.ctx().copy_text(as_flags(tuning, standard));
    }
}

fn as_rust(tuning: &Tuning) -> String {
    let changes = Overrides::between(&Tuning::default(), tuning);
    let field = |(name, value): &(&str, f32)| format!("    {name}: {value:?},\n");
    match String::from_iter(changes.as_slice().iter().map(field)) {
        fields if fields.is_empty() => "Tuning::default()".to_owned(),
        fields => format!("Tuning {{\n{fields}    ..Tuning::default()\n}}"),
    }
}

fn as_flags(tuning: &Tuning, standard: &Tuning) -> String {
    let flag = |(name, value): &(&str, f32)| format!("--set {name}={value}");
    Vec::from_iter(Overrides::between(standard, tuning).as_slice().iter().map(flag)).join(" ")
}
