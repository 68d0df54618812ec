//! The page of bindings.

use bevy_egui::egui::{self, RichText, Ui};

use super::{
    Settings,
    pages::{followed, row},
};
use crate::{
    input::{Action, Bindings},
    theme,
};

pub(super) fn show(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Option<Action>) {
    ui.horizontal_wrapped(|ui| {
        if followed(ui.button("Reset all")).clicked() {
            settings.bindings = Bindings::default();
        }
        let buttons = Action::ALL.iter().flat_map(|&action| settings.bindings.buttons(action));
        let advice = if settings.keycaps.is_sure_of(buttons.filter_map(|button| button.key())) {
            "Choose a key to remove it."
        } else {
            "Choose a key to remove it. Letters are a US keyboard's until you press them."
        };
        ui.label(theme::note(advice));
    });
    for &action in Action::ALL {
        row(ui, action.title(), |ui, name| binding(ui, name, action, settings, rebinding));
    }
}

fn binding(
    ui: &mut Ui,
    name: egui::Id,
    action: Action,
    Settings { bindings, keycaps, .. }: &mut Settings,
    rebinding: &mut Option<Action>,
) {
    let buttons = bindings.buttons(action).to_vec();
    // First in its row, so that it keeps its place and the focus as keys come and go.
    let waiting = *rebinding == Some(action);
    let add =
        egui::Button::new(if waiting { "Press a key, or Esc" } else { "Add" }).selected(waiting);
    if followed(ui.add_enabled(buttons.len() < Bindings::MOST, add)).labelled_by(name).clicked() {
        *rebinding = (!waiting).then_some(action);
    }

    let warning = ui.visuals().warn_fg_color;
    for &button in &buttons {
        let others =
            Vec::from_iter(bindings.actions(button).filter(|&a| a != action).map(Action::title));
        let text = if others.is_empty() {
            RichText::new(keycaps.name(button))
        } else {
            RichText::new(format!("{}: also {}!", keycaps.name(button), others.join(", ")))
                .color(warning)
        };
        let key = egui::Button::new(text).wrap_mode(egui::TextWrapMode::Extend);
        if followed(ui.add_enabled(button != Bindings::WAY_OUT, key)).clicked() {
            bindings.unbind(action, button);
        }
    }
    if buttons.is_empty() {
        ui.colored_label(warning, "No key!");
    }
}
