//! The list of the examples' scenes.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::back_button;
use crate::{flow::Screen, lab::Scenes, theme};

const COLUMNS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Lab)));
}

fn show(mut contexts: EguiContexts, scenes: Res<Scenes>, mut commands: Commands) -> Result {
    theme::menu(contexts.ctx_mut()?, "Lab", 760.0, |ui| {
        ui.label("One obstacle at a time, with the sliders that govern it.");
        for row in scenes.0.chunks(COLUMNS) {
            ui.columns(COLUMNS, |columns| {
                for (ui, scene) in columns.iter_mut().zip(row) {
                    if theme::preselect(theme::button(ui, scene.title))
                        .on_hover_text(scene.advice)
                        .clicked()
                    {
                        commands.queue(*scene);
                    }
                }
            });
        }
        back_button(ui, &mut commands);
    });
    Ok(())
}
