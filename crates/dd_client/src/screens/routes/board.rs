//! A route's board: the friends' runs that have been taken up, with the player's best among them.

use super::LevelAction;
use crate::{prelude::*, storage::FriendsRun};

const ROW_HEIGHT: f32 = 22.0;
const RACE_WIDTH: f32 = 50.0;
const GAP: f32 = 2.0;

/// The room that a board of these runs takes.
pub(super) fn height(runs: &[&FriendsRun]) -> f32 {
    // One more row is its title, and one the player's.
    if runs.is_empty() { 0.0 } else { (runs.len() + 2) as f32 * (ROW_HEIGHT + GAP) }
}

/// `best` is the player's time, in seconds.
pub(super) fn show(ui: &mut Ui, runs: &[&FriendsRun], best: Option<f32>) -> Option<LevelAction> {
    if runs.is_empty() {
        return None;
    }
    let seconds = |run: &FriendsRun| run.ticks as f32 * TICK;
    let ranked = runs.iter().filter(|run| run.is_standard).map(|run| seconds(run)).chain(best);
    let place = |time: f32| (1 + ranked.clone().filter(|other| *other < time).count()).to_string();
    let mut own = best;
    let mut own_row = |ui: &mut Ui, is_due: &dyn Fn(f32) -> bool| {
        if let Some(best) = own.take_if(|best| is_due(*best)) {
            row(ui, &place(best), &tr!(ui, "common-you"), best, PLAYER, |ui| {
                ui.add_space(RACE_WIDTH + 8.0);
            });
        }
    };
    let mut choice = None;
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) =
            (GAP, ROW_HEIGHT.max(theme::least_target(ui).y));
        ui.label(theme::strong(tr!(ui, "routes-friends"), 17.0, MUTED));
        for &run in runs {
            own_row(ui, &|best| !run.is_standard || best <= seconds(run));
            let (place, colour) =
                if run.is_standard { (place(seconds(run)), CREAM) } else { ("*".into(), MUTED) };
            let name = ui.say(shown_name(&run.name));
            row(ui, &place, &name, seconds(run), colour, |ui| {
                let button =
                    egui::Button::new(RichText::new(tr!(ui, "common-race")).size(13.0)).small();
                if ui
                    .add_sized(
                        vec2(RACE_WIDTH, ROW_HEIGHT - GAP).max(theme::least_target(ui)),
                        button,
                    )
                    .clicked()
                {
                    choice = Some(LevelAction::RaceFriend(run.clone()));
                }
            });
        }
        own_row(ui, &|_| true);
        if runs.iter().any(|run| !run.is_standard) {
            ui.label(theme::note(tr!(ui, "routes-not-standard-run")));
        }
    });
    choice
}

fn row(
    ui: &mut Ui,
    place: &str,
    name: &str,
    seconds: f32,
    colour: Color32,
    button: impl FnOnce(&mut Ui),
) {
    let who = |ui: &mut Ui| {
        ui.add_sized([12.0, ROW_HEIGHT], egui::Label::new(RichText::new(place).color(MUTED)));
        ui.colored_label(colour, name);
    };
    egui::Sides::new().shrink_left().truncate().show(ui, who, |ui| {
        button(ui);
        ui.colored_label(colour, theme::stopwatch(seconds));
    });
}
