//! The list of the examples' scenes, and of the course's.

use crate::{
    flow::Back,
    lab::scene_words,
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
        let mut list = |ui: &mut Ui, heading: Phrase, scenes: &[LabScene]| {
            let passed = scenes.iter().filter(|scene| passes.has(scene.title)).count();
            let done = phrase!("labs-of-done", passed, count = scenes.len());
            ui.label(ui.say(Phrase::sentences([heading, done])));
            fit::columns(ui, COLUMNS, 140.0, |cells| {
                for scene in scenes {
                    let ui = cells.next();
                    let button = theme::preselect(theme::button(ui, scene_words(scene.title)));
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
        list(ui, phrase!("labs-small-scenes-each"), &scenes.0);
        list(ui, phrase!("labs-course-tuning-constant"), &COURSE.map(|exercise| exercise.scene));
        // A finger points at nothing, and each scene says this again.
        if !fingers::in_use(ui.ctx()) {
            ui.allocate_ui(vec2(ui.available_width(), 44.0), |ui| {
                ui.set_min_height(44.0);
                ui.label(ui.say(scene_words(about)));
            });
        }
    };
    if gui.menu_with_back(phrase!("labs-lab"), 980.0, contents) {
        commands.queue(Back);
    }
}
