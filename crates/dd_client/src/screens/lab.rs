//! The list of the examples' scenes, and of the course's.

use super::back_button;
use crate::{
    lab::{COURSE, LabScene, Passes, Scenes},
    prelude::*,
};

const COLUMNS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Lab)));
}

fn show(mut gui: Gui, scenes: Res<Scenes>, passes: Res<Passes>, mut commands: Commands) {
    gui.menu("Lab", 980.0, |ui| {
        let mut about = "";
        let mut list = |ui: &mut Ui, heading: &str, scenes: &[LabScene]| {
            let passed = scenes.iter().filter(|scene| passes.has(scene.title)).count();
            ui.label(format!("{heading} {passed} of {} done.", scenes.len()));
            for row in scenes.chunks(COLUMNS) {
                ui.columns(COLUMNS, |columns| {
                    for (ui, scene) in columns.iter_mut().zip(row) {
                        let button = theme::preselect(theme::button(ui, scene.title));
                        if passes.has(scene.title) {
                            ui.painter().circle(
                                button.rect.right_top() + vec2(-5.0, 5.0),
                                6.0,
                                GATE,
                                (2.0, INK),
                            );
                        }
                        if button.has_focus() {
                            about = scene.advice;
                        }
                        if button.clicked() {
                            commands.queue(*scene);
                        }
                    }
                });
            }
        };
        list(ui, "Small scenes that each show one thing, with a goal to try.", &scenes.0);
        list(
            ui,
            "A course in tuning, a constant at a time.",
            &COURSE.map(|exercise| exercise.scene),
        );
        ui.allocate_ui(vec2(ui.available_width(), 44.0), |ui| {
            ui.set_min_height(44.0);
            ui.label(about);
        });
        back_button(ui, &mut commands);
    });
}
