//! The page of bindings.

use bevy::prelude::KeyCode;
use bevy_egui::egui::{Key, Response, WidgetInfo, WidgetType};

use super::{
    Settings,
    pages::{followed, row},
};
use crate::{
    input::{Action, Bindings},
    prelude::*,
};

/// What the arrow keys need to know of a row.
struct BindingRow {
    first: Response,
    has_focus: bool,
}

pub(super) fn show(ui: &mut Ui, settings: &mut Settings, rebinding: &mut Option<Action>) {
    let mut rows = Vec::new();
    ui.horizontal_wrapped(|ui| {
        let reset = followed(ui.button(tr!(ui, "common-reset-all")));
        if reset.clicked() {
            settings.bindings = Bindings::default();
        }
        rows.push(BindingRow { has_focus: reset.has_focus(), first: reset });
        ui.label(theme::note(ui.say(advice(settings))));
    });
    for &action in Action::ALL {
        row(ui, action.title(), |ui, _| {
            // First in its row, so that it keeps its place and the focus as keys come and go.
            let add = add_button(ui, action, &settings.bindings, rebinding);
            let has_focus = bound_buttons(ui, action, settings) || add.has_focus();
            rows.push(BindingRow { has_focus, first: add });
        });
    }
    step_between_rows(ui, &rows);
}

fn advice(Settings { bindings, keycaps, .. }: &Settings) -> Phrase {
    let buttons = Action::ALL.iter().flat_map(|&action| bindings.buttons(action));
    let keys = buttons.filter_map(|button| button.key());
    let is_control = |key| matches!(key, KeyCode::ControlLeft | KeyCode::ControlRight);
    if IS_BROWSER && keys.clone().any(is_control) {
        phrase!("controls-ctrl-w-closes")
    } else if keycaps.is_sure_of(keys) {
        phrase!("controls-choose-key-remove")
    } else {
        phrase!("controls-choose-key-remove-letters")
    }
}

fn add_button(
    ui: &mut Ui,
    action: Action,
    bindings: &Bindings,
    rebinding: &mut Option<Action>,
) -> Response {
    let (waiting, full) =
        (*rebinding == Some(action), bindings.buttons(action).len() >= Bindings::MOST);
    let text = match (waiting, full) {
        (true, _) => tr!(ui, "controls-press-key-esc"),
        (false, true) => tr!(ui, "controls-full"),
        (false, false) => tr!(ui, "controls-add"),
    };
    let add =
        followed(ui.add(egui::Button::new(text).selected(waiting).frame_when_inactive(waiting)));
    let label = tr!(ui, "controls-add-to", action = action.title());
    add.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    if add.clicked() && !full {
        *rebinding = (!waiting).then_some(action);
    }
    add
}

/// Returns whether one of them has the focus.
fn bound_buttons(ui: &mut Ui, action: Action, settings: &mut Settings) -> bool {
    let Settings { bindings, keycaps, .. } = settings;
    let (buttons, warning) = (bindings.buttons(action).to_vec(), ui.visuals().warn_fg_color);
    if buttons.is_empty() {
        ui.colored_label(warning, tr!(ui, "controls-no-key"));
    }
    let mut has_focus = false;
    for button in buttons {
        let name = keycaps.name(button);
        let others = bindings.actions(button).filter(|&other| other != action);
        let text = match Phrase::list(others.map(Action::title)) {
            others if others.is_empty() => RichText::new(ui.say(name)),
            others => RichText::new(tr!(ui, "controls-also", name, others)).color(warning),
        };
        let key = egui::Button::new(text)
            .wrap_mode(egui::TextWrapMode::Extend)
            .min_size(theme::least_target(ui));
        let response = followed(ui.add_enabled(button != Bindings::WAY_OUT, key));
        has_focus |= response.has_focus();
        if response.clicked() {
            bindings.unbind(action, button);
        }
    }
    has_focus
}

/// egui moves the focus to whatever lies straight above or below, which would skip short rows.
fn step_between_rows(ui: &Ui, rows: &[BindingRow]) {
    let Some(current) = rows.iter().position(|row| row.has_focus) else { return };
    let [up, down] =
        [Key::ArrowUp, Key::ArrowDown].map(|key| ui.input(|input| input.key_pressed(key)));
    let next = current.checked_add_signed(isize::from(down) - isize::from(up));
    let next = next.and_then(|next| rows.get(next)).filter(|_| up != down);
    if let Some(BindingRow { first, .. }) = next {
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        first.request_focus();
        first.scroll_to_me(Some(egui::Align::Center));
    }
}
