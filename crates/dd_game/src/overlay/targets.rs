//! Widgets that suit a finger, once an app's style asks for that.

use bevy_egui::egui::{self, Response, Slider, Ui, style::ScrollAnimation};

/// The side of a target for a finger, in points. Make egui's `interact_size` as high, and every
/// widget of the overlay grows to it.
pub const FINGER: f32 = 44.0;

/// How far a finger moves before it is clear which way it is going.
const SLOP: f32 = 8.0;

/// The size that anything to press must have: a [`FINGER`]'s if the style is made for one, or else none.
pub fn least_target(ui: &Ui) -> egui::Vec2 {
    let is_for_fingers = ui.ctx().global_style().spacing.interact_size.y >= FINGER;
    egui::Vec2::splat(if is_for_fingers { FINGER } else { 0.0 })
}

/// Shows the slider that `make` gives for a value. A finger that goes up or down from it scrolls the
/// list that it is in, and leaves the value as it was.
pub fn slider<T: Copy>(
    ui: &mut Ui,
    value: &mut T,
    make: impl FnOnce(&mut T) -> Slider<'_>,
) -> Response {
    let (least, mut moved) = (least_target(ui).y, *value);
    let usual = ui.spacing().interact_size.y;
    ui.spacing_mut().interact_size.y = usual.max(least);
    let response = ui.add(make(&mut moved));
    ui.spacing_mut().interact_size.y = usual;
    if least == 0.0 || !response.dragged() && !response.drag_stopped() {
        *value = moved;
        return response;
    }
    let (id, way) = (response.id.with("scrolls"), response.total_drag_delta().unwrap_or_default());
    let known = ui.data(|data| data.get_temp(id)).filter(|_| !response.drag_started()).flatten();
    let scrolls = known.or((way.length() > SLOP).then(|| way.y.abs() > way.x.abs()));
    ui.data_mut(|data| data.insert_temp::<Option<bool>>(id, scrolls));
    match scrolls {
        Some(true) => {
            let step = egui::vec2(0.0, response.drag_delta().y);
            ui.scroll_with_delta_animation(step, ScrollAnimation::none());
        }
        None if response.dragged() => {}
        _ => *value = moved,
    }
    response
}
