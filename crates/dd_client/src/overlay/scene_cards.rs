//! The words around a scene of the Lab: its advice, its goal, and its demonstration's captions and keys.

use bevy::ecs::system::SystemParam;
use dd_game::{hindsight::RideLoop, overlay::Keypad};

use super::tuning_panel::{PanelState, show_sliders};
use crate::{
    flow::TimeRequests,
    input::{Action, Actions},
    lab::scene_words,
    lab::{LoopDemo, OpenScene, Scenes, WatchDemo},
    prelude::*,
};

const SCENE: Panel =
    Panel { name: "scene-scene", place: Align2::LEFT_TOP, width: 300.0, can_close: false };
const DEMO: Panel =
    Panel { name: "scene-demo", place: Align2::CENTER_BOTTOM, width: 470.0, can_close: false };

pub(super) fn plugin(app: &mut App) {
    let is_closed = |panel: Res<PanelState>| !panel.open;
    let cards = (
        introduce.run_if(is_closed).before(show_sliders).in_set(Cards::Sides),
        (show_goal.run_if(is_closed), show_demo).in_set(Cards::Messages),
    );
    let is_riding = in_state(Screen::Playing).and_then(resource_exists::<OpenScene>);
    app.add_systems(EguiPrimaryContextPass, cards.run_if(is_riding));
}

fn introduce(mut gui: Gui, open: Res<OpenScene>, mut goal: GoalLine) {
    let OpenScene { scene, exercise, attempt, .. } = &*open;
    let has_goal = gui.layout.has_sheet() && !attempt.is_met;
    gui.panel(SCENE, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        if has_goal && goal.words(true).is_some() {
            goal.show(ui);
            ui.separator();
        }
        ui.label(theme::strong(ui.say(scene_words(scene.title)), 24.0, PLAYER));
        ui.label(RichText::new(ui.say(scene_words(scene.advice))).size(15.0));
        if let Some(widget) = scene.widget {
            widget(ui, open.is_demonstrating);
        }
        fit::text_rows(ui);
        for check in &attempt.checks {
            ui.horizontal(|ui| {
                let (word, colour) = if check.is_met {
                    (tr!(ui, "scene-yes"), GATE)
                } else {
                    (tr!(ui, "scene-no"), DANGER)
                };
                ui.add_sized([30.0, 20.0], egui::Label::new(theme::strong(word, 15.0, colour)));
                ui.add(egui::Label::new(RichText::new(ui.say(&check.words)).size(15.0)).wrap());
            });
        }
        match exercise {
            Some(exercise) if attempt.is_met => {
                _ = ui.colored_label(GATE, ui.say(scene_words(exercise.lesson)));
            }
            Some(_) => {
                ui.label(theme::note(match fingers::in_use(ui.ctx()) {
                    true => tr!(ui, "scene-hold-a-slider"),
                    false => tr!(ui, "scene-point-at-a-slider"),
                }));
            }
            None => {}
        }
    });
}

/// Beside a sheet it is in the scene's tab, until it has been met.
fn show_goal(mut gui: Gui, mut goal: GoalLine) {
    let has_room = !gui.layout.has_sheet() || goal.open.attempt.is_met;
    if has_room && goal.words(gui.layout.is_compact()).is_some() {
        gui.card("goal", Align2::CENTER_TOP, 470.0, |ui| goal.show(ui));
    }
}

/// How the scene's goal stands, and the way on to the next scene.
#[derive(SystemParam)]
struct GoalLine<'w, 's> {
    open: Res<'w, OpenScene>,
    scenes: Res<'w, Scenes>,
    run: Res<'w, Run>,
    actions: Res<'w, Actions>,
    commands: Commands<'w, 's>,
}

impl GoalLine<'_, '_> {
    fn words(&self, is_compact: bool) -> Option<(Phrase, Color32)> {
        let Self { open, run, actions, .. } = self;
        let attempt = &open.attempt;
        Some(match open.scene.goal.map(|goal| scene_words(goal.words())) {
            // There the demonstration's own card is a tab, which may not be open.
            _ if is_compact && open.is_demonstrating && open.exercise.is_none() => {
                (scene_words(open.scene.caption(run.tick.saturating_sub(1))), CREAM)
            }
            None if attempt.is_met => (phrase!("scene-passed"), GATE),
            None if open.exercise.is_some() => (phrase!("scene-not-yet"), MUTED),
            None => return None,
            Some(goal) if attempt.is_met => (phrase!("scene-done", goal), GATE),
            Some(_) if attempt.has_fallen && !open.is_demonstrating => {
                let again = match actions.is_by_touch() {
                    true => phrase!("scene-pause-to-restart"),
                    false => phrase!("scene-tries-again", key = actions.label(Action::Restart)),
                };
                (Phrase::sentences([phrase!("scene-goal-allows-no"), again]), GRIND)
            }
            Some(goal) => (phrase!("scene-goal", goal), CREAM),
        })
    }

    fn show(&mut self, ui: &mut Ui) {
        let (is_compact, is_met) = (fit::is_compact(ui.ctx()), self.open.attempt.is_met);
        let (words, colour) = self.words(is_compact).unwrap_or_default();
        let words = theme::strong(ui.say(words), if is_compact { 14.0 } else { 16.0 }, colour);
        let button = |ui: &mut Ui| {
            let Some(next) = self.scenes.after(&self.open.scene) else { return };
            let label = if is_compact {
                phrase!("common-next")
            } else {
                phrase!("scene-next", scene = scene_words(next.title))
            };
            // The key for a checkpoint has no other use here.
            let key = Action::Checkpoint;
            let label = if is_met { self.actions.with_label(label, key) } else { label };
            let is_pressed = ui.add(egui::Button::new(ui.say(label)).selected(is_met)).clicked();
            if is_pressed || is_met && self.actions.just_pressed(key) {
                self.commands.queue(next);
            }
        };
        egui::Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(words), button);
    }
}

fn show_demo(
    mut gui: Gui,
    open: Res<OpenScene>,
    run: Res<Run>,
    ride_loop: Res<RideLoop>,
    mut requests: ResMut<TimeRequests>,
    mut commands: Commands,
) {
    if open.script.is_empty() || ride_loop.is_on_show() {
        return;
    }
    if !open.is_demonstrating {
        gui.panel(Panel { width: 270.0, ..DEMO }, |ui| {
            ui.horizontal_wrapped(|ui| {
                if open.exercise.is_none() && ui.button(tr!(ui, "scene-watch-the-demo")).clicked() {
                    commands.queue(WatchDemo);
                }
                if ui.button(tr!(ui, "scene-loop-the-demo")).clicked() {
                    commands.queue(LoopDemo);
                }
            });
        });
        return;
    }
    let tick = run.tick.saturating_sub(1);
    gui.panel(DEMO, |ui| {
        ui.horizontal(|ui| {
            ui.add(Keypad(open.script.input(tick).unwrap_or_default()));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
                ui.add(
                    egui::Label::new(theme::strong(
                        ui.say(scene_words(open.scene.caption(tick))),
                        16.0,
                        CREAM,
                    ))
                    .wrap(),
                );
                ui.horizontal_wrapped(|ui| {
                    requests.frozen ^= ui
                        .button(if requests.frozen {
                            tr!(ui, "common-play")
                        } else {
                            tr!(ui, "common-pause")
                        })
                        .clicked();
                    let step = ui
                        .button(tr!(ui, "scene-step"))
                        .on_hover_text(tr!(ui, "scene-one-tick-hold"));
                    let held_for =
                        ui.input(|it| it.pointer.press_start_time().map(|at| it.time - at));
                    if step.clicked() || step.is_pointer_button_down_on() && held_for > Some(0.4) {
                        (requests.frozen, requests.step) = (true, true);
                    }
                    if ui
                        .button(tr!(ui, "scene-loop"))
                        .on_hover_text(tr!(ui, "scene-scrub-tune"))
                        .clicked()
                    {
                        commands.queue(LoopDemo);
                    }
                    ui.label(theme::note(tr!(ui, "scene-demo-steer-take")).color(GRIND));
                });
            });
        });
    });
}
