//! The list of the examples' scenes, and of the course's.

use crate::{
    flow::Back,
    lab::{COURSE, LabScene, Passes, Scenes},
    prelude::*,
};

const COLUMNS: usize = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::Lab)));
}

fn show(mut gui: Gui, scenes: Res<Scenes>, passes: Res<Passes>, mut commands: Commands) {
    let contents = |ui: &mut Ui| {
        let mut about = "";
        let mut list = |ui: &mut Ui, heading: &str, scenes: &[LabScene]| {
            let passed = scenes.iter().filter(|scene| passes.has(scene.title)).count();
            ui.label(format!("{heading} {passed} of {} done.", scenes.len()));
            fit::columns(ui, COLUMNS, 140.0, |cells| {
                for scene in scenes {
                    let ui = cells.next();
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
        };
        list(ui, "Small scenes that each show one thing, with a goal to try.", &scenes.0);
        list(
            ui,
            "A course in tuning, a constant at a time.",
            &COURSE.map(|exercise| exercise.scene),
        );
        // A finger points at nothing, and each scene says this again.
        if !fingers::in_use(ui.ctx()) {
            ui.allocate_ui(vec2(ui.available_width(), 44.0), |ui| {
                ui.set_min_height(44.0);
                ui.label(about);
            });
        }
    };
    if gui.menu_with_back("Lab", 980.0, contents) {
        commands.queue(Back);
    }
}
