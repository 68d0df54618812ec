//! The list of the examples' scenes.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::back_button;
use crate::{flow::Screen, lab::Scenes, theme};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Lab)));
}

fn show(mut contexts: EguiContexts, scenes: Res<Scenes>, mut commands: Commands) -> Result {
    theme::menu(contexts.ctx_mut()?, "Lab", 440.0, |ui| {
        ui.label("One obstacle at a time, with the sliders that govern it.");
        for scene in &scenes.0 {
            let slider = scene.sliders.first().copied().unwrap_or_default();
            if theme::preselect(theme::button_with_note(ui, scene.title, slider)).clicked() {
                commands.queue(*scene);
            }
        }
        back_button(ui, &mut commands);
    });
    Ok(())
}
