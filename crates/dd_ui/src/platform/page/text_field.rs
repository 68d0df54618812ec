//! A phone shows its keyboard only for a field of the page. So a tap on one of egui's opens one of
//! those, and what is typed there replaces the text here.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet, EguiPreUpdateSet,
    egui::{self, Event, Key, Modifiers},
};
use wasm_bindgen::prelude::*;

use crate::fingers::Fingers;

// Their other side is `crates/launcher/web/text-field.js`.
#[wasm_bindgen(js_namespace = ddHost)]
extern "C" {
    /// Opens the page's field, or corrects its text.
    #[wasm_bindgen(js_name = showField)]
    fn show_field(text: &str, hint: &str);
    #[wasm_bindgen(js_name = closeField)]
    fn close_field();
    /// All of its text, if that has changed.
    #[wasm_bindgen(js_name = nextText)]
    fn next_text() -> Option<String>;
    /// Once it has been closed: whether that was by Enter.
    #[wasm_bindgen(js_name = nextClosing)]
    fn next_closing() -> Option<bool>;
}

/// A tap may focus a field so many frames later, as it does a number that is dragged.
const FRAMES_TO_FOCUS: u64 = 3;

pub(super) fn plugin(app: &mut App) {
    let type_in = type_in.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<PageField>()
        .add_systems(PreUpdate, type_in)
        .add_systems(PostUpdate, follow_focus.after(EguiPostUpdateSet::ProcessOutput));
}

#[derive(Resource, Default)]
struct PageField {
    /// The field of egui's that the page's stands for.
    open_for: Option<egui::Id>,
    /// Where and in which frame a finger was last lifted.
    tap: Option<(egui::Pos2, u64)>,
    /// What the focused field last said that it holds, and its hint.
    text: String,
    hint: String,
}

fn follow_focus(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    fingers: Res<Fingers>,
    mut field: ResMut<PageField>,
) {
    let (mut context, output) = egui.into_inner();
    let (context, field) = (context.get_mut(), &mut *field);
    let told = output.platform_output.events.iter().map(|event| event.widget_info());
    let told = told.filter(|info| info.typ == egui::WidgetType::TextEdit).next_back();
    if let Some(info) = told {
        field.text = info.current_text_value.clone().unwrap_or_default();
        field.hint = info.hint_text.clone().unwrap_or_default();
    }
    let frame = context.cumulative_frame_nr();
    let tap = context.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_click()));
    field.tap = tap.map(|at| (at, frame)).or(field.tap);
    field.tap.take_if(|(_, then)| !fingers.in_use || frame > *then + FRAMES_TO_FOCUS);

    let focused = context.memory(|it| it.focused()).filter(|_| context.text_edit_focused());
    if field.open_for.take_if(|id| Some(*id) != focused).is_some() {
        close_field();
    }
    let place = focused.and_then(|id| context.read_response(id)).map(|it| it.rect);
    let slack = context.global_style().interaction.interact_radius;
    let is_tapped =
        field.tap.take_if(|(at, _)| place.is_some_and(|it| it.expand(slack).contains(*at)));
    if is_tapped.is_some() || field.open_for.is_some() && told.is_some() {
        field.open_for = focused;
        show_field(&field.text, &field.hint);
    }
}

fn type_in(egui: Single<(&mut EguiContext, &mut EguiInput)>, mut field: ResMut<PageField>) {
    let (mut context, mut input) = egui.into_inner();
    let Some(id) = field.open_for else { return };
    if let Some(text) = next_text() {
        input.events.extend(stroke(Key::A, Modifiers::COMMAND));
        input.events.extend(stroke(Key::Backspace, Modifiers::NONE));
        input.events.push(Event::Text(text));
    } else if let Some(is_entered) = next_closing() {
        field.open_for = None;
        if is_entered {
            input.events.extend(stroke(Key::Enter, Modifiers::NONE));
        } else {
            context.get_mut().memory_mut(|memory| memory.surrender_focus(id));
        }
    }
}

fn stroke(key: Key, modifiers: Modifiers) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers,
    })
}
