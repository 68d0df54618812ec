//! Tells egui what fingers do, in place of `bevy_egui`'s own system.
//!
//! That one makes the first finger down egui's pointer. Here that is the thumb on the stick, and the
//! other hand could then move no slider.

use bevy::input::touch::TouchPhase;
use bevy_egui::{
    EguiGlobalSettings,
    egui::{Event, Pos2},
};

use crate::prelude::*;

pub(super) fn take_over(mut settings: ResMut<EguiGlobalSettings>) {
    settings.input_system_settings.run_write_window_touch_messages_system = false;
}

/// Whether a finger that lands here during a ride is meant for egui. A card of words lets it through.
pub(super) fn is_wanted_at(context: &egui::Context, at: Pos2) -> bool {
    let takes_it = |widget: &egui::WidgetRect| {
        // An area senses clicks all over, only to come to the front.
        let is_area = widget.id == widget.layer_id.id.with("move");
        widget.sense.interactive() && widget.interact_rect.contains(at) && !is_area
    };
    context.text_edit_focused()
        || egui::Popup::is_any_open(context)
        || context.viewport(|it| it.prev_pass.widgets.layers().flat_map(|it| it.1).any(takes_it))
}

/// What egui hears of a finger. One finger at a time is also its pointer.
pub(super) fn events(id: u64, phase: TouchPhase, pos: Pos2, is_pointer: bool) -> Vec<Event> {
    let button = |pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    let (phase, of_pointer) = match phase {
        TouchPhase::Started => {
            (egui::TouchPhase::Start, vec![Event::PointerMoved(pos), button(true)])
        }
        TouchPhase::Moved => (egui::TouchPhase::Move, vec![Event::PointerMoved(pos)]),
        TouchPhase::Ended => (egui::TouchPhase::End, vec![button(false), Event::PointerGone]),
        TouchPhase::Canceled => (egui::TouchPhase::Cancel, vec![Event::PointerGone]),
    };
    let device_id = egui::TouchDeviceId(0);
    let touch = Event::Touch { device_id, id: id.into(), phase, pos, force: None };
    [touch].into_iter().chain(of_pointer.into_iter().filter(|_| is_pointer)).collect()
}
