//! Whether the player is using a touch screen.

use bevy::{
    input::{
        InputSystems, gamepad::GamepadButtonStateChangedEvent, keyboard::KeyboardInput,
        mouse::MouseButtonInput,
    },
    prelude::*,
};
use bevy_egui::{EguiContext, EguiPreUpdateSet, egui};

pub(crate) fn plugin(app: &mut App) {
    let follow = follow_devices.in_set(NoteFingers).after(InputSystems);
    let follow = follow.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Fingers>().add_systems(PreUpdate, follow);
}

/// After this set of `PreUpdate`, [`Fingers`] is up to date.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NoteFingers;

/// Whether the player is using a touch screen. A phone's page starts so.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingers {
    /// From a touch until a key, a mouse's button or a gamepad's is pressed. Typing does not count.
    pub in_use: bool,
}

/// [`Fingers::in_use`], for code that has only egui.
pub fn in_use(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp(egui::Id::NULL)).is_some_and(|it: Fingers| it.in_use)
}

fn follow_devices(
    mut touches: MessageReader<TouchInput>,
    mut keys: MessageReader<KeyboardInput>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut contexts: Query<&mut EguiContext>,
    mut fingers: ResMut<Fingers>,
) {
    let is_typing = contexts.iter_mut().any(|mut it| it.get_mut().text_edit_focused());
    let presses = keys.read().filter(|it| it.state.is_pressed() && !is_typing).count()
        + clicks.read().filter(|it| it.state.is_pressed()).count()
        + buttons.read().filter(|it| it.state.is_pressed()).count();
    let in_use = touches.read().count() > 0 || fingers.in_use && presses == 0;
    fingers.set_if_neq(Fingers { in_use });
    for mut context in &mut contexts {
        context.get_mut().data_mut(|data| data.insert_temp(egui::Id::NULL, *fingers));
    }
}
